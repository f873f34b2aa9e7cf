"""A blog post and its comments."""

import lxml.html


def scrape(html, url):
    page = lxml.html.fromstring(html)
    page.make_links_absolute(url)
    comments = [
        {
            "id": item.get("id"),
            "author": item.cssselect(".author")[0].text_content().strip(),
            "date": item.xpath("string(.//time/@datetime)"),
            "text": " ".join(item.cssselect("blockquote")[0].text_content().split()),
            "is_reply": "depth-1" not in item.classes,
        }
        for item in page.xpath("//li[starts-with(@id, $prefix)]", prefix="comment-")
    ]
    body = page.cssselect("article .entry-content")[0]
    return {
        "title": page.xpath("normalize-space(//h1[@class='entry-title'])"),
        "headings": [it.text_content().strip() for it in body.iter("h3", "h4")],
        "images": [img.get("src") for img in body.iter("img")],
        "bugs": body.xpath(".//a[contains(@href, 'bugzilla')]/@href"),
        "comments": comments,
    }
