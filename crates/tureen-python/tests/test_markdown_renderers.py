"""Markdown, judged by two real renderers: markdown-it-py, and GitHub's own cmark-gfm."""

import json
import random
import re
from collections import Counter
from html import escape
from html.parser import HTMLParser
from urllib.parse import unquote

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from markdown_it import MarkdownIt

import tureen

MARKDOWN_IT = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
INLINE = {"a", "code", "del", "em", "img", "input", "strong", "sub", "sup"}


def markdown_it(markdown):
    return re.sub(r"<(/?)s>", r"<\1del>", MARKDOWN_IT.render(markdown))


def github(markdown, autolinks=True):
    """With raw HTML let through, so that a missing escape shows."""
    extensions = ["table", "strikethrough", "tasklist"] + ["autolink"] * autolinks
    options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES
    return cmarkgfm.markdown_to_html_with_extensions(markdown, options, extensions)


RENDERERS = pytest.mark.parametrize("render", [markdown_it, github])


class Tags(HTMLParser):
    """Tags and text, with only the whitespace that can show. That in code stays exact."""

    def __init__(self, html):
        super().__init__()
        self.parts, self.in_code = [], False
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        attributes = {name: value or "" for name, value in attributes}
        if "style" in attributes:
            attributes["align"] = attributes.pop("style").removeprefix("text-align:")
        self.add_tag(tag, sorted(attributes.items()))
        self.in_code |= tag == "code"

    def handle_startendtag(self, tag, attributes):
        self.handle_starttag(tag, attributes)

    def handle_endtag(self, tag):
        self.add_tag(f"/{tag}", [])
        self.in_code &= tag != "code"

    def add_tag(self, tag, attributes):
        if tag.lstrip("/") not in INLINE and self.parts and isinstance(self.parts[-1], str):
            self.parts[-1:] = filter(None, [self.parts[-1].rstrip(" ")])
        self.parts.append((tag, attributes))

    def handle_data(self, data):
        if not self.in_code:
            data = re.sub(r"[ \t\n]+", " ", data)
            if not self.parts or self.parts[-1][0].lstrip("/") not in INLINE:
                data = data.lstrip(" ")
        self.parts += filter(None, [data])


def test_every_plain_example_of_the_specifications_comes_back(corpus):
    suites = corpus.parent / "suites" / "markdown"
    lines = [line for path in suites.glob("*.jsonl") for line in path.read_bytes().splitlines()]
    examples = [it for it in map(json.loads, lines) if not it["raw_html"]]
    assert len(examples) == 604
    changed = []
    for example in examples:
        markdown = tureen.parse(example["html"]).markdown()
        # Only cmark-gfm has task lists, and only markdown-it keeps `strong` in `strong`.
        has_tasks = example.get("extension") not in (None, "table", "strikethrough", "autolink")
        renderings = [] if has_tasks else [markdown_it(markdown)]
        if not tureen.parse(example["html"]).select("strong > strong"):
            renderings.append(github(markdown, autolinks=False))
        assert renderings
        if any(Tags(it).parts != Tags(example["html"]).parts for it in renderings):
            changed.append((example["example"], example["html"], markdown))
    assert changed == []


def letters(text):
    """Spaces and signs may come and go, as between two buttons or around a quotation."""
    return "".join(re.findall(r"[^\W_]+", text))


# What the manual says is left out or written in another form.
NOT_TEXT = """
    :is([style*='display:none' i], [style*='display: none' i], [style*='visibility:hidden' i],
        [style*='visibility: hidden' i]):not(html, body),
    math, .math, mjx-container, [class^=MathJax], pre button, td.gutter, .lineno, .linenos
"""


@RENDERERS
def test_the_words_links_and_headings_of_real_pages_come_back(corpus, render):
    pages = sorted((corpus / "pages").iterdir())
    assert len(pages) == 193
    losses = {}
    for path in pages:
        page = tureen.parse(path.read_bytes(), url="https://site.example/a/b")
        back = tureen.parse(render(page.markdown(without=NOT_TEXT)))
        left_out = f"{NOT_TEXT}, [hidden], dialog:not([open]), [popover], svg, video, audio"
        unseen = set(page.select(f"{left_out}, :is({left_out}) *"))

        # Every letter, in order. Only the names of icons and of missing images may be added.
        kept = iter(letters(back.text))
        if not all(letter in kept for letter in letters(page.text_without(NOT_TEXT))):
            losses[path.name, "words"] = True

        anchors = (it for it in page.select("a[href]") if is_worded(it, unseen))
        worded = {it.find_attribute("href").value_span[0] for it in anchors}
        links = {
            unquote(it.url)
            for it in page.links()
            if it.element == "a" and it.attribute == "href" and it.url.startswith("http")
            if it.start in worded
        }
        if lost := links - {unquote(it["href"]) for it in back.select("a[href]")}:
            losses[path.name, "links"] = lost

        wanted = headings(it for it in page.select(OUTER_HEADINGS) if it not in unseen)
        if lost := wanted - headings(back.select(OUTER_HEADINGS)):
            losses[path.name, "headings"] = lost
    assert losses == {}


OUTER_HEADINGS = ":is(h1, h2, h3, h4, h5, h6):not(:is(h1, h2, h3, h4, h5, h6) *)"


def is_worded(link, unseen):
    """Markdown's blocks of code hold no links."""
    is_in_code = any(it.name == "pre" for it in link.ancestors)
    return link not in unseen and not is_in_code and letters(link.text_without(NOT_TEXT))


def headings(nodes):
    found = ((it.name, letters(it.text_without(NOT_TEXT))) for it in nodes)
    return Counter(it for it in found if it[1])


PIECES = [
    *"*_~`\\[]()<>!&#+-=|:$.\"'^@ ab1é€。，中",
    *[
        "**",
        "__",
        "~~",
        "```",
        "~~~",
        "---",
        "===",
        "1. ",
        "2) ",
        "- ",
        "> ",
        "# ",
        "  ",
        "\n",
        "\xa0",
    ],
    *["<script>", "</p>", "<!--", "&amp;", "&#35;", "](x)", "]: y", "[x] ", "[^1]", "![", "|-|"],
    *["http://a.example/", "www.a.example", "<b@c.example>", "word", " word "],
]
STYLES = ["em", "strong", "del", "code", "a"]
BLOCKS = ["<p>{}</p>", "<h2>{}</h2>", "<ul><li>{}</li></ul>", "<ol start=7><li>{}</li></ol>"]
BLOCKS += ["<blockquote>{}</blockquote>", "<table><tr><th>{}<th>x</table>", "<pre>{}</pre>"]


def random_inline(rng, styles=STYLES):
    parts = []
    for _ in range(rng.randint(1, 5)):
        if styles and rng.random() < 0.3:
            name = rng.choice(styles)
            inner = [] if name == "code" else [it for it in styles if it != name]
            noise = escape("".join(rng.choices(PIECES, k=2)))
            attributes = f' href="/u{noise}" title="t{noise}"' if name == "a" else ""
            content = random_inline(rng, inner)
            # A link with no text would get its title for one.
            if name == "a" and not tureen.parse(content).text.strip():
                content += "x"
            parts.append(f"<{name}{attributes}>{content}</{name}>")
        elif rng.random() < 0.1:
            parts.append("<br>")
        else:
            parts.append(escape("".join(rng.choices(PIECES, k=rng.randint(1, 4)))))
    return "".join(parts)


def random_blocks(rng, depth=0):
    blocks = []
    for _ in range(rng.randint(1, 3)):
        block = rng.choice(BLOCKS)
        nests = depth < 3 and block.startswith(("<ul", "<ol", "<blockquote")) and rng.random() < 0.5
        blocks.append(block.format(random_blocks(rng, depth + 1) if nests else random_inline(rng)))
    return "".join(blocks)


def styled_characters(html):
    """Each character that shows, with the elements around it that give it a meaning."""
    characters = []
    for text in tureen.parse(html).descendants:
        if text.kind == "text":
            around = [
                it.name
                for it in text.ancestors
                if it.name not in ("p", "thead", "tbody")
                # GitHub makes links of bare addresses.
                if it.name != "a" or it["href"].startswith("/u")
            ]
            if "pre" in around:
                around = around[around.index("pre") :]
            characters += [(it, sorted(around)) for it in text.data if not it.isspace()]
    return characters


@RENDERERS
@pytest.mark.parametrize("seed", range(4))
def test_text_stays_text_and_keeps_its_styles(render, seed):
    rng = random.Random(seed)
    for _ in range(500):
        html = random_blocks(rng)
        markdown = tureen.parse(html).markdown()
        assert styled_characters(render(markdown)) == styled_characters(html), (html, markdown)


@RENDERERS
def test_text_stays_text_in_each_chunk(render):
    rng = random.Random(0)
    for _ in range(500):
        html, size = random_blocks(rng), rng.choice([2, 5, 12, 30, 80])
        page = tureen.parse(html)
        chunks = page.chunks(size)
        assert all(0 < len(it.markdown) <= size for it in chunks), (html, size)
        shown = [it for chunk in chunks for it, _ in styled_characters(render(chunk.markdown))]
        assert shown == [it for it, _ in styled_characters(html)], (html, size)


@pytest.mark.parametrize("size", [200, 2000])
def test_the_chunks_of_real_pages_point_at_their_words(corpus, size):
    for path in sorted((corpus / "pages").iterdir())[::4]:
        source = path.read_bytes()
        page = tureen.parse(source)
        # Without these, every word of a chunk is text of the page.
        repeated = "table:has(th, [rowspan]), img, a:is([title], [aria-label], :has(*))"
        chunks = page.chunks(size, without=f"{NOT_TEXT}, {repeated}")
        for chunk in chunks:
            assert len(chunk.markdown) <= size
            assert 0 <= chunk.start < chunk.end <= len(source)
            excerpt = source[chunk.start : chunk.end]
            written = tureen.parse(excerpt, encoding=page.encoding, fragment=True).root.text_content
            kept = iter(letters(written))
            shown = letters(tureen.parse(github(chunk.markdown)).text)
            assert all(letter in kept for letter in shown), (path.name, chunk)
