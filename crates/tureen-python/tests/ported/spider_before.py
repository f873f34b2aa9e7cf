"""Posts and comments from WordPress blogs."""

import scrapy


class BlogSpider(scrapy.Spider):
    name = "blog"

    def parse(self, response):
        yield {
            "title": response.css("h1.entry-title::text").get(default="").strip(),
            "image": response.css('meta[property="og:image"]::attr(content)').get(),
            "date": response.css("time::attr(datetime), abbr.published::attr(title)").get(),
            "tags": response.css('a[rel~="tag"]::text').getall(),
            "words": " ".join(response.css(".entry-content p ::text").getall()).split(),
        }
        for comment in response.css("li.comment"):
            yield {
                "id": comment.css("li::attr(id)").get(),
                "author": comment.css(".fn ::text").get(),
                "replies": len(comment.css("ol.children > li, ul.children > li")),
            }
        for href in response.css('a[rel~="next"]::attr(href), a[rel~="prev"]::attr(href)').getall():
            yield response.follow(href, self.parse)
