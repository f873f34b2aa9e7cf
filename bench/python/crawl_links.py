"""The script that someone would write in place of `tureen links CRAWL`.

It does less: it reads only `href` and `src`. With `--as-written` it does not resolve them either.
"""

import sys
from urllib.parse import urljoin

from fastwarc.warc import ArchiveIterator, WarcRecordType
from selectolax.lexbor import LexborHTMLParser


def resolve(base: str, url: str) -> str:
    try:
        return urljoin(base, url)
    except ValueError:
        return url


with open(sys.argv[1], "rb") as crawl:
    for record in ArchiveIterator(crawl, record_types=WarcRecordType.response):
        page = LexborHTMLParser(record.reader.read())
        nodes = (node.attrs for node in page.css("[href], [src]"))
        urls = [attrs.get("href") or attrs.get("src") or "" for attrs in nodes]
        if "--as-written" not in sys.argv:
            base = record.headers["WARC-Target-URI"]
            urls = [resolve(base, url) for url in urls]
        sys.stdout.write("".join(f"{url}\n" for url in urls))
