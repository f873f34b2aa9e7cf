import sys

import pytest

import tureen

pytest.importorskip("pyspark", reason="needs the spark extra")

from pyspark.sql import SparkSession

from tureen.spark import xpath


def test_a_column_has_the_type_of_its_expression(monkeypatch):
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    with builder.getOrCreate() as spark:
        pages = [("<a href=/leek>Leek</a>",), (None,), ("<a></a>" * 1000,)]
        expressions = ["//a[. = $name] | //@href", "string(//a)", "count(//a)", "not(//a)"]
        columns = [xpath("html", it, name="Leek", max_steps=500) for it in expressions]
        rows = spark.createDataFrame(pages, "html string").select(*columns).collect()
        assert [tuple(row) for row in rows] == [
            (['<a href="/leek">Leek</a>', "/leek"], "Leek", 1.0, False),
            (None, None, None, None),
            (None, "", None, False),
        ]
        with pytest.raises(tureen.XPathError):
            xpath("html", "//a[")
