"""WARC files as Spark DataFrames. It needs the `spark` extra, on the driver and the executors.

Example:
    crawl = tureen.spark.Crawl(spark, "crawl/*.warc.gz")
    crawl.links().groupBy("url").count().show()
    print(crawl.bad_records)
"""

import errno
import glob
import json
import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from functools import partial
from typing import IO, Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from . import Document, Error, LimitError, Record, XPathList, parse, read_archive

try:
    from pyspark import Accumulator, AccumulatorParam
    from pyspark.sql import Column, DataFrame, SparkSession
    from pyspark.sql.functions import udf
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("tureen.spark needs Spark: pip install 'tureen[spark]'") from error

__all__ = ["Crawl", "xpath"]

_Path = str | os.PathLike[str]
_Opener = Callable[[str], AbstractContextManager[IO[bytes]]]
_Rows = Iterator[tuple[object, ...]]
_Counts = dict[str, int]

_WARC_NAMES = (".warc", ".warc.gz", ".warc.zst", ".wet", ".wet.gz", ".wet.zst")
_INNERMOST_CHOICE = re.compile(r"\{([^{}]*)\}")
_RECORD_COLUMNS = (
    "path string, record string, record_url string, record_offset long, record_status int"
)
_PLACE_COLUMNS = "start long, end long, line long, column long"
_PLAIN_METADATA = (
    "title",
    "date",
    "modified",
    "description",
    "site",
    "language",
    "canonical",
    "image",
)
_NESTED_METADATA = ("json_ld", "microdata", "open_graph")


class Crawl:
    """A set of WARC or WET files, each of which one task streams.

    `paths` are files, folders or glob patterns that every executor can read under the same name.
    A pattern may have choices, as in `{2024,2025}/*.warc.gz`.
    For an object store, list the URLs and give an `opener` such as `fsspec.open`, which takes one
    and returns a binary file. A record of over `max_size` bytes counts as bad.
    `status` takes only the records with that HTTP status: `200`, or a string such as `"2xx,404"`.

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
        status: int | str | None = None,
    ) -> None:
        # A bad status is better raised here than in every task.
        read_archive(b"", status=status)
        given = [paths] if isinstance(paths, str | os.PathLike) else paths
        names = [os.fspath(path) for path in given]
        files = names if opener else (file for name in names for file in _local_files(name))
        self._files = list(dict.fromkeys(files))
        self._spark = spark
        self._bad = spark.sparkContext.accumulator(_Counts(), _LargestForEachFile())
        self._read = partial(
            _read_file, bad=self._bad, opener=opener, max_size=max_size, status=status
        )

    def pages(self) -> DataFrame:
        """A row for each page: `media_type`, `encoding`, `title` and its decoded source, `html`."""
        return self._frame(
            _page_rows, "media_type string, encoding string, title string, html string"
        )

    def text(self, *, main: bool = False) -> DataFrame:
        """A row for each page: the `text` that a reader sees, or with `main` its main content."""
        return self._frame(_main_text_rows if main else _text_rows, "text string")

    def metadata(self) -> DataFrame:
        """A row for each page, with the fields of `Metadata`. The last three are JSON text."""
        plain = (f"{name} string" for name in _PLAIN_METADATA + _NESTED_METADATA)
        return self._frame(_metadata_rows, f"authors array<string>, {', '.join(plain)}")

    def markdown(self, *, main: bool = False) -> DataFrame:
        """A row for each page: `title`, `date` and `markdown`, with `main` of its main content."""
        columns = "title string, date string, markdown string"
        return self._frame(partial(_markdown_rows, main=main), columns)

    def chunks(self, size: int = 2000, *, main: bool = False) -> DataFrame:
        """A row for each chunk: the page's `title` and `date`, `headings`, `markdown` and position."""
        # A bad size is better raised here than in every task.
        parse("").chunks(size)
        columns = "title string, date string, headings array<string>, markdown string"
        rows = partial(_chunk_rows, size=size, main=main)
        return self._frame(rows, f"{columns}, {_PLACE_COLUMNS}")

    def tables(self) -> DataFrame:
        """A row for each table: `caption`, `header_rows`, its grid as `rows`, and its position."""
        columns = "caption string, header_rows long, rows array<array<string>>"
        return self._frame(_table_rows, f"{columns}, {_PLACE_COLUMNS}")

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

    def records(
        self, selector: str, fields: Mapping[str, str | Iterable[str]], **options: Any
    ) -> DataFrame:
        """A row for each match: the struct `fields`, with what `Document.records` gives.

        `options` are that method's keywords, such as `absolute=True`.
        """
        # A mistake is raised here rather than in each task. The sample also tells the types.
        empty = parse("")
        empty.records(selector, fields, **options)
        [sample] = empty.records("html", fields)
        members = ", ".join(
            f"`{name.replace('`', '``')}`: {'array<string>' if value == [] else 'string'}"
            for name, value in sample.items()
        )
        rows = partial(_record_rows, selector=selector, fields=fields, options=options)
        return self._frame(rows, f"`fields` struct<{members}>")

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
        # `end` and `column` are keywords of SQL, which a session may be set to enforce.
        schema = re.sub(
            r"`[^`]*`|(\w+) (?=\w)",
            lambda found: f"`{found[1]}` " if found[1] else found[0],
            f"{_RECORD_COLUMNS}, {columns}",
        )
        return self._spark.createDataFrame(data, schema, verifySchema=False)

    def __repr__(self) -> str:
        return f"<Crawl of {len(self._files)} files>"


def xpath(html: Column | str, expression: str, /, **variables: str | float) -> Column:
    """For a column of pages, such as `html` of `Crawl.pages`, what an XPath expression gives.

    A path gives an array of strings, with the `outer_html` of each element. Other expressions give
    a string, a double or a boolean. A page that is null or passes a limit gives null, and the
    executors log the limit.
    """
    # On an empty page, a fault shows before any task starts, and so does the type.
    kinds = {list: "array<string>", str: "string", float: "double", bool: "boolean"}
    kind = kinds[type(_xpath_value("", expression, variables))]
    return udf(partial(_xpath_value, expression=expression, variables=variables), kind)(html)


def _xpath_value(html: str | bytes | None, expression: str, variables: dict[str, Any]) -> object:
    try:
        result = None if html is None else parse(html).xpath(expression, **variables)
    except LimitError as error:
        if not html:
            raise
        logging.getLogger(__name__).warning("%s: %s", expression, error)
        return None
    if isinstance(result, XPathList):
        return result.getall()
    return next((plain(result) for plain in (str, float) if isinstance(result, plain)), result)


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
    for match in [name] if os.path.exists(name) else _matches(name):
        if os.path.isdir(match):
            inside = glob.glob(os.path.join(glob.escape(match), "**"), recursive=True)
            files += sorted(path for path in inside if path.lower().endswith(_WARC_NAMES))
        else:
            files.append(match)
    if not files:
        raise FileNotFoundError(errno.ENOENT, "no WARC files", name)
    # Executors have working directories of their own.
    return [os.path.abspath(file) for file in files]


def _matches(pattern: str) -> list[str]:
    """As `glob`, with Hadoop's `{a,b}`. Braces that are part of a real name stay so."""
    found = glob.glob(pattern, recursive=True) or (
        path for spelling in _spellings(pattern) for path in glob.glob(spelling, recursive=True)
    )
    return sorted(set(found))


def _spellings(pattern: str) -> set[str]:
    done, due = set(), {pattern}
    while due:
        text = due.pop()
        if choice := _INNERMOST_CHOICE.search(text):
            before, after = text[: choice.start()], text[choice.end() :]
            due.update(before + option + after for option in choice[1].split(","))
        else:
            done.add(text)
    return done


def _read_file(
    path: str,
    *,
    rows: Callable[[Record, Document], _Rows],
    with_plain_text: bool,
    bad: Accumulator[_Counts],
    opener: _Opener | None,
    max_size: int | None,
    status: int | str | None,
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
            status=status,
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


def _main_text_rows(record: Record, page: Document) -> _Rows:
    yield (page.main().text if record.kind == "html" else page.text,)


def _metadata_rows(_: Record, page: Document) -> _Rows:
    found = page.metadata
    nested = (json.dumps(getattr(found, name), ensure_ascii=False) for name in _NESTED_METADATA)
    yield found.authors, *(getattr(found, name) for name in _PLAIN_METADATA), *nested


def _markdown_rows(_: Record, page: Document, main: bool) -> _Rows:
    about = page.metadata
    yield about.title, about.date, (page.main() if main else page).markdown()


def _chunk_rows(_: Record, page: Document, size: int, main: bool) -> _Rows:
    about = page.metadata
    for it in (page.main() if main else page).chunks(size):
        yield about.title, about.date, it.headings, it.markdown, *it.span, it.line, it.column


def _table_rows(_: Record, page: Document) -> _Rows:
    for it in page.tables():
        start, end = it.span or (None, None)
        yield it.caption, it.header_rows, it.rows, start, end, it.node.line, it.node.column


def _link_rows(_: Record, page: Document) -> _Rows:
    for it in page.links():
        yield it.url, it.raw, it.element, it.attribute, it.text, *it.span, it.line, it.column


def _record_rows(
    _: Record,
    page: Document,
    selector: str,
    fields: Mapping[str, str | Iterable[str]],
    options: dict[str, Any],
) -> _Rows:
    for record in page.records(selector, fields, **options):
        yield (tuple(record.values()),)


def _address_rows(_: Record, page: Document) -> _Rows:
    for it in page.extract():
        yield it.kind, it.value, it.text, *it.span, it.line, it.column
