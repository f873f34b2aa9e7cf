"""Posts and comments from WordPress blogs."""

import scrapy

import tureen


class BlogSpider(scrapy.Spider):
    name = "blog"

    def parse(self, response):
        page = tureen.parse(response.text)
        yield {
            "title": page.css("h1.entry-title::text").get(default="").strip(),
            "image": page.css('meta[property="og:image"]::attr(content)').get(),
            "date": page.css("time::attr(datetime), abbr.published::attr(title)").get(),
            "tags": page.css('a[rel~="tag"]::text').getall(),
            "words": " ".join(page.css(".entry-content p ::text").getall()).split(),
        }
        for comment in page.css("li.comment"):
            yield {
                "id": comment.css("li::attr(id)").get(),
                "author": comment.css(".fn ::text").get(),
                "replies": len(comment.css("ol.children > li, ul.children > li")),
            }
        for href in page.css('a[rel~="next"]::attr(href), a[rel~="prev"]::attr(href)').getall():
            yield response.follow(href, self.parse)
