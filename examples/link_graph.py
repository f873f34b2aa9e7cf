"""Writes a crawl's link graph to Parquet: how often each page links to each other one.

Usage: spark-submit examples/link_graph.py 'crawl/*.warc.gz' graph.parquet
"""

import sys

from pyspark.sql import SparkSession
from pyspark.sql.functions import col, substring_index

from tureen.spark import Crawl


def write_link_graph(spark: SparkSession, warcs: str, output: str) -> None:
    crawl = Crawl(spark, warcs)
    links = crawl.links().where("element = 'a' AND attribute = 'href' AND url RLIKE '^https?:'")
    target = substring_index("url", "#", 1).alias("target")
    edges = links.select(col("record_url").alias("source"), target).where("source != target")
    edges.groupBy("source", "target").count().write.parquet(output)
    print(f"bad records: {crawl.bad_records}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    write_link_graph(SparkSession.builder.getOrCreate(), sys.argv[1], sys.argv[2])
