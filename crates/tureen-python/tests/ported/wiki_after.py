"""The outline, references and categories of a Wikipedia article."""

import re

import tureen


def scrape(html, url):
    soup = tureen.parse(html, url=url).without(".mw-editsection, sup.reference, .mwe-math-element")
    sections = []
    for headline in soup.find_all("span", class_="mw-headline"):
        heading = headline.find_parent(re.compile("^h[2-4]$"))
        lead = heading.find_next_sibling(["p", "ul"])
        above = heading.find_previous("h2") if heading.name != "h2" else None
        links = lead.find_all("a", href=re.compile("^/wiki/"), limit=3) if lead else []
        sections.append(
            {
                "title": heading.get_text(strip=True),
                "under": above.get_text(strip=True) if above else None,
                "lead": lead.get_text(" ", strip=True) if lead else None,
                "links": [a.get("href", absolute=True) for a in links],
            }
        )
    references = {
        li["id"]: " ".join(li.find("span", {"class": "reference-text"}).stripped_strings)
        for li in soup.find_all("li", id=lambda value: value and value.startswith("cite_note"))
    }
    categories = [a.string for a in soup.find(id="mw-normal-catlinks").find("ul").find_all("a")]
    return {"sections": sections, "references": references, "categories": categories}
