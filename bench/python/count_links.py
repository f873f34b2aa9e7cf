"""The script that someone would write in place of `tureen select --count 'a[href]' FOLDER`."""

import sys
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

for path in sorted(Path(sys.argv[1]).glob("*.html")):
    links = LexborHTMLParser(path.read_bytes()).css("a[href]")
    print(f"{path}:{len(links)}")
