"""The tags and figures of a story in an archive, from a list of terms and definitions."""

import re

from bs4 import BeautifulSoup


def scrape(html, url):
    soup = BeautifulSoup(html, "html.parser")
    meta = soup.find("dl", "meta")
    tags = {}
    for term in meta.find_all("dt", class_="tags", recursive=False):
        values = term.find_next_sibling("dd").find_all("a", attrs={"class": "tag"})
        tags[term["class"][0]] = [a.get_text().strip() for a in values]
    words = soup.find(string=re.compile(r"Words:")).find_next("dd")
    summary = soup.select_one('h3:-soup-contains("Summary") + blockquote')
    return {
        "title": next(soup.find("h2", class_="title heading").stripped_strings),
        "authors": [a.get_text() for a in soup.find_all("a", rel="author")],
        "tags": tags,
        "words": int(words.get_text(strip=True)),
        "chapters": soup.find("dt", string=re.compile("Chapters")).find_next("dd").string.strip(),
        "summary": summary.get_text("\n", strip=True) if summary else None,
        "downloads": [a["href"] for a in soup.find("li", class_="download").find_all(href=True)],
    }
