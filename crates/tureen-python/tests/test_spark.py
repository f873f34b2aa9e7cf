"""On a real cluster of two executor processes, on loopback."""

import io
import os
import runpy
import sys
import time

import pytest

pytest.importorskip("pyspark", reason="needs the spark extra")

from pyspark.sql import SparkSession

from tureen.spark import Crawl

PAGE = """<title> Żurek </title><a href="/b#top">B</a> <a href=/b>ann@shop.example</a>
<img src=i.png alt=Bowl> www.shop.example <a href="#self"></a>""".encode()
WET = (
    b"WARC/1.0\r\nWARC-Type: conversion\r\nWARC-Record-ID: <id:wet>\r\nContent-Type: text/plain\r\n"
    b"Content-Length: 22\r\n\r\n<p>\r\nbo@shop.example\r\n\r\n\r\n"
)


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        environment.setenv("SPARK_LOCAL_HOSTNAME", "127.0.0.1")
        environment.setenv("PYSPARK_PYTHON", sys.executable)
        builder = SparkSession.builder.master("local-cluster[2,1,1024]")
        settings = {
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.sql.shuffle.partitions": "2",
            "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
        }
        with builder.config(map=settings).getOrCreate() as session:
            yield session


@pytest.fixture(scope="module")
def folder(tmp_path_factory, warc_member):
    """Three files, with one record that is corrupt and one that is cut off."""
    folder = tmp_path_factory.mktemp("crawl")
    a, b = (warc_member(f"https://{name}.example/", PAGE) for name in "ab")
    (folder / "1.warc.gz").write_bytes(a + a[:20] + b"\xff" * 40 + b)
    (folder / "2.warc.gz").write_bytes(warc_member("https://c.example/", b"<p>\xe9") + a[:-60])
    (folder / "3.wet").write_bytes(WET)
    (folder / "notes.txt").write_text("not a crawl")
    return folder


def test_records_are_those_of_the_command(spark, folder, json_rows):
    fields = {"from": "title", "a `b`[]": "a@href", "image": ["q", "img@src"]}
    frame = Crawl(spark, folder / "1.warc.gz").records("html", fields, absolute=True)
    flags = ["--field=from=title", "--field=a `b`[]=a@href", "--field=image=img@src", "--absolute"]
    expected = [row["fields"] for row in json_rows("select", "html", *flags, folder / "1.warc.gz")]
    assert expected[0]["image"] == "https://a.example/i.png"
    assert [row.fields.asDict() for row in frame.collect()] == expected


def assert_same_as_command(crawl, files, json_rows):
    for frame, arguments in [
        (crawl.text(), ["text"]),
        (crawl.text(main=True), ["text", "--main"]),
        (crawl.metadata().drop("json_ld", "microdata", "open_graph"), ["meta"]),
        (crawl.markdown(), ["markdown"]),
        (crawl.chunks(200, main=True), ["markdown", "--main", "--chunks=200"]),
        (crawl.links(), ["links"]),
        (crawl.addresses(), ["extract", "--all"]),
    ]:
        expected = [
            {it: row.get(it) for it in frame.columns} for row in json_rows(*arguments, *files)
        ]
        if "value" in frame.columns:
            firsts = {}
            for row in expected:
                firsts.setdefault((row["path"], row["record"], row["value"]), row)
            expected = list(firsts.values())
        assert expected
        assert [row.asDict() for row in frame.collect()] == expected


def test_two_executors_share_the_files(spark, folder):
    def executor(_):
        time.sleep(0.2)
        return os.getcwd()

    tasks, seen = spark.sparkContext.parallelize(range(4), 4).map(executor), set()
    # The second executor may still be starting.
    assert any(seen.update(tasks.collect()) or len(seen) == 2 for _ in range(100))
    assert Crawl(spark, folder).pages().rdd.getNumPartitions() == 3


def test_rows_match_the_command_and_bad_records_count_once(spark, folder, json_rows):
    crawl = Crawl(spark, folder)
    assert crawl.bad_records == 0
    assert_same_as_command(crawl, sorted(folder.glob("[123].*")), json_rows)
    assert crawl.bad_records == 2


def test_real_crawls_match_the_command(spark, corpus, json_rows):
    files = sorted((corpus / "archives").glob("*.warc*"))
    assert_same_as_command(Crawl(spark, files), files, json_rows)


def test_tables(spark, warc_member):
    stored = warc_member("https://a.example/", b"<table><tr><th>Code<tr><td>007</table>")
    [row] = Crawl(spark, "store://crawl", opener=lambda _: io.BytesIO(stored)).tables().collect()
    assert (row.rows, row.header_rows, row.caption, row.start) == ([["Code"], ["007"]], 1, None, 0)


def test_pages(spark, folder):
    page = Crawl(spark, (folder / "1.warc.gz").as_uri()).pages().first()
    assert (page.record_url, page.record_status) == ("https://a.example/", 200)
    assert (page.title, page.encoding, page.html) == ("Żurek", "UTF-8", PAGE.decode())


def test_an_opener_and_a_size_limit(spark, warc_member):
    stored = {"store://crawl": warc_member("a:small", b"x") + warc_member("a:large", b"x" * 5000)}
    crawl = Crawl(spark, stored, opener=lambda url: io.BytesIO(stored[url]), max_size=1000)
    assert [(row.path, row.text) for row in crawl.text().collect()] == [("store://crawl", "x")]
    assert crawl.bad_records == 1


def test_a_pattern_may_have_choices(spark, folder, tmp_path):
    for pattern, count in [("{1,2}.warc.gz", 2), ("{1,9,1}.*", 1), ("{3.wet,{1,2}.warc{,.gz}}", 3)]:
        assert Crawl(spark, folder / pattern).text().rdd.getNumPartitions() == count
    (tmp_path / "{a,b}.wet").write_bytes(WET)
    assert repr(Crawl(spark, tmp_path / "{a,b}.*")) == "<Crawl of 1 files>"
    with pytest.raises(FileNotFoundError):
        Crawl(spark, folder / "{8,9}.warc.gz")


def test_reserved_keywords_may_be_enforced(spark, folder):
    spark.conf.set("spark.sql.ansi.enforceReservedKeywords", "true")
    try:
        crawl = Crawl(spark, folder / "1.warc.gz")
        for frame in [crawl.links(), crawl.addresses()]:
            assert frame.columns[-4:] == ["start", "end", "line", "column"]
        assert crawl.links().first()["line"] == 1
    finally:
        spark.conf.unset("spark.sql.ansi.enforceReservedKeywords")


def test_records_are_chosen_by_status(spark, folder):
    path = folder / "1.warc.gz"
    assert [len(Crawl(spark, path, status=it).text().collect()) for it in (200, "4xx")] == [2, 0]
    with pytest.raises(ValueError, match="no HTTP status"):
        Crawl(spark, path, status="ok")


def test_no_files(spark, tmp_path):
    assert Crawl(spark, []).links().collect() == []
    with pytest.raises(FileNotFoundError):
        Crawl(spark, tmp_path / "*.warc")
    with pytest.raises(ValueError, match="opener"):
        Crawl(spark, "store://crawl")


def test_the_link_graph_example(spark, folder, root, tmp_path, capsys):
    example, output = runpy.run_path(root / "examples" / "link_graph.py"), str(tmp_path / "graph")
    example["write_link_graph"](spark, str(folder / "*.warc.gz"), output)
    assert "bad records: 2" in capsys.readouterr().out
    assert sorted(map(tuple, spark.read.parquet(output).collect())) == [
        ("https://a.example/", "https://a.example/b", 2),
        ("https://b.example/", "https://b.example/b", 2),
    ]
