"""WARC files as Spark DataFrames. It needs the `spark` extra, on the driver and the executors.

Example:
    crawl = tureen.spark.Crawl(spark, "crawl/*.warc.gz")
    crawl.links().groupBy("url").count().show()
    print(crawl.bad_records)
"""

import errno
import glob
import logging
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from typing import IO
from urllib.parse import urlsplit
from urllib.request import url2pathname

from . import Document, Error, Record, read_archive

try:
    from pyspark import Accumulator, AccumulatorParam
    from pyspark.sql import DataFrame, SparkSession
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("tureen.spark needs Spark: pip install 'tureen[spark]'") from error

__all__ = ["Crawl"]

_Path = str | os.PathLike[str]
_Opener = Callable[[str], AbstractContextManager[IO[bytes]]]
_Rows = Iterator[tuple[object, ...]]
_Counts = dict[str, int]

_WARC_NAMES = (".warc", ".warc.gz", ".wet", ".wet.gz")
_RECORD_COLUMNS = (
    "path string, record string, record_url string, record_offset long, record_status int"
)
_PLACE_COLUMNS = "start long, end long, line long, column long"


class Crawl:
    """A set of WARC or WET files, each of which one task streams.

    `paths` are files, folders or glob patterns that every executor can read under the same name.
    For an object store, list the URLs and give an `opener` such as `fsspec.open`, which takes one
    and returns a binary file. A record of over `max_size` bytes counts as bad.

    Every DataFrame starts with `path`, `record`, `record_url`, `record_offset` and
    `record_status`. Its columns mean what the JSON fields of the command line do.
    """

    def __init__(
        self,
        spark: SparkSession,
        paths: _Path | Iterable[_Path],
        *,
        opener: _Opener | None = None,
        max_size: int | None = None,
    ) -> None:
        given = [paths] if isinstance(paths, str | os.PathLike) else paths
        names = [os.fspath(path) for path in given]
        files = names if opener else (file for name in names for file in _local_files(name))
        self._files = list(dict.fromkeys(files))
        self._spark = spark
        self._bad = spark.sparkContext.accumulator(_Counts(), _LargestForEachFile())
        self._read = partial(_read_file, bad=self._bad, opener=opener, max_size=max_size)

    def pages(self) -> DataFrame:
        """A row for each page: `media_type`, `encoding`, `title` and its decoded source, `html`."""
        return self._frame(
            _page_rows, "media_type string, encoding string, title string, html string"
        )

    def text(self) -> DataFrame:
        """A row for each page: the `text` that a reader sees."""
        return self._frame(_text_rows, "text string")

    def links(self) -> DataFrame:
        """A row for each link: `url`, `raw`, `element`, `attribute`, `text` and its position."""
        columns = "url string, raw string, element string, attribute string, text string"
        return self._frame(_link_rows, f"{columns}, {_PLACE_COLUMNS}")

    def addresses(self) -> DataFrame:
        """A row for each find of `extract`, once a page: `kind`, `value`, `text` and its position."""
        return self._frame(
            _address_rows,
            f"kind string, value string, text string, {_PLACE_COLUMNS}",
            with_plain_text=True,
        )

    @property
    def bad_records(self) -> int:
        """How many records could not be read, in the files that actions have read so far.

        Each counts once, however often Spark reads its file. The executors log the causes.
        """
        return sum(self._bad.value.values())

    def _frame(
        self, rows: Callable[[Record, Document], _Rows], columns: str, with_plain_text: bool = False
    ) -> DataFrame:
        files = self._spark.sparkContext.parallelize(self._files, max(len(self._files), 1))
        data = files.flatMap(partial(self._read, rows=rows, with_plain_text=with_plain_text))
        return self._spark.createDataFrame(
            data, f"{_RECORD_COLUMNS}, {columns}", verifySchema=False
        )

    def __repr__(self) -> str:
        return f"<Crawl of {len(self._files)} files>"


class _LargestForEachFile(AccumulatorParam[_Counts]):
    """A sum would grow with each retry and each action."""

    def zero(self, value: _Counts) -> _Counts:
        return {}

    def addInPlace(self, value1: _Counts, value2: _Counts) -> _Counts:
        for path, count in value2.items():
            value1[path] = max(count, value1.get(path, 0))
        return value1


def _local_files(name: str) -> list[str]:
    if name.startswith("file:"):
        name = url2pathname(urlsplit(name).path)
    elif "://" in name:
        raise ValueError(f"{name} is not a local path; give an opener, such as fsspec.open")
    files = []
    for match in [name] if os.path.exists(name) else sorted(glob.glob(name, recursive=True)):
        if os.path.isdir(match):
            inside = glob.glob(os.path.join(glob.escape(match), "**"), recursive=True)
            files += sorted(path for path in inside if path.lower().endswith(_WARC_NAMES))
        else:
            files.append(match)
    if not files:
        raise FileNotFoundError(errno.ENOENT, "no WARC files", name)
    # Executors have working directories of their own.
    return [os.path.abspath(file) for file in files]


def _read_file(
    path: str,
    *,
    rows: Callable[[Record, Document], _Rows],
    with_plain_text: bool,
    bad: Accumulator[_Counts],
    opener: _Opener | None,
    max_size: int | None,
) -> _Rows:
    count = 0

    def skip(cause: object) -> None:
        nonlocal count
        count += 1
        bad.add({path: count})
        logging.getLogger(__name__).warning("%s: %s", path, cause)

    # Through a Python file a failing disk raises, so that Spark tries the task again.
    with opener(path) if opener else open(path, "rb") as file:
        for record in read_archive(
            file,
            kinds=("html", "page-text", "text") if with_plain_text else None,
            format="warc",
            on_error=skip,
            max_size=max_size,
        ):
            about = (path, record.name, record.url, record.offset, record.status)
            try:
                for row in rows(record, record.parse(max_size=max_size)):
                    yield about + row
            except Error as error:
                skip(f"record at offset {record.offset}: {error}")


def _page_rows(record: Record, page: Document) -> _Rows:
    title = page.select_one("title:not(svg *)")
    yield record.media_type, page.encoding, title and title.text.strip(), str(page)


def _text_rows(_: Record, page: Document) -> _Rows:
    yield (page.text,)


def _link_rows(_: Record, page: Document) -> _Rows:
    for it in page.links():
        yield it.url, it.raw, it.element, it.attribute, it.text, *it.span, it.line, it.column


def _address_rows(_: Record, page: Document) -> _Rows:
    for it in page.extract():
        yield it.kind, it.value, it.text, *it.span, it.line, it.column
