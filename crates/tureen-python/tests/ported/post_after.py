"""A blog post and its comments."""

import tureen


def scrape(html, url):
    page = tureen.parse(html, url=url)
    comments = [
        {
            "id": item.get("id"),
            "author": item.select(".author")[0].text_content.strip(),
            "date": item.xpath("string(.//time/@datetime)"),
            "text": " ".join(item.select("blockquote")[0].text_content.split()),
            "is_reply": "depth-1" not in item.classes,
        }
        for item in page.xpath("//li[starts-with(@id, $prefix)]", prefix="comment-")
    ]
    body = page.select("article .entry-content")[0]
    return {
        "title": page.xpath("normalize-space(//h1[@class='entry-title'])"),
        "headings": [it.text_content.strip() for it in body.find_all(["h3", "h4"])],
        "images": [img.get("src", absolute=True) for img in body.find_all("img")],
        "bugs": body.xpath(".//a[contains(@href, 'bugzilla')]/@href"),
        "comments": comments,
    }
