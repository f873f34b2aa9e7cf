import io
import pickle

import pytest

import tureen
from tureen import Policy, sanitize, sanitize_with_report

COMMENT = "<p id=a>Leek <x-y>soup</x-y><img src=a.png onerror=b><script>c</script>"


def test_presets():
    assert sanitize(COMMENT) == '<p>Leek soup<img src="a.png"></p>'
    assert sanitize(COMMENT, "standard") == "<p>Leek </p>"
    assert sanitize(COMMENT, preset="text") == Policy("text").clean(COMMENT) == "Leek soup"
    assert sanitize(COMMENT, "text", add_tags="p") == "<p>Leek soup</p>"


def test_kinds_of_input():
    assert sanitize("<meta charset=koi8-r>é\ud800") == "é\ufffd"
    assert sanitize(b"\xe9", encoding="latin-1") == sanitize(io.StringIO("é")) == "é"
    assert sanitize("<b>é" * 1000).count("</b>") == 1000
    assert sanitize("<td>a", fragment="tr") == "<td>a</td>"
    assert sanitize("a", document=True) == "<html><head></head><body>a</body></html>"
    with pytest.raises(tureen.LimitError):
        sanitize("abc", max_size=2)


@pytest.mark.parametrize(
    ("options", "html", "expected"),
    [
        ({"tags": {"a"}}, "<b><a href=/>x", '<a href="/">x</a>'),
        ({"tags": [], "disallowed": "escape"}, "List<String>", "List&lt;String&gt;"),
        ({"clean_content_tags": {"b"}, "unwrap_tags": {"i"}}, "<i>x<b>y", "x"),
        ({"attributes": {"a": ["id"]}}, "<a href=/ id=x>", '<a id="x"></a>'),
        ({"attributes": ["id"]}, "<b title=y id=x>", '<b id="x"></b>'),
        ({"add_attributes": {"*": {"id"}}, "id_prefix": "u-"}, "<b id=x>", '<b id="u-x"></b>'),
        ({"remove_attributes": {"a": {"title"}}}, "<a title=x>", "<a></a>"),
        ({"generic_attribute_prefixes": {"data-"}}, "<b data-x=y>", '<b data-x="y"></b>'),
        ({"tag_attribute_values": {"b": {"x": {"y"}}}}, "<b x=y><b x>", '<b x="y"><b></b></b>'),
        ({"set_tag_attribute_values": {"b": {"x": "y"}}}, "<b>", '<b x="y"></b>'),
        ({"allowed_classes": {"b": {"x"}}}, "<b class='x y'>", '<b class="x"></b>'),
        ({"link_rel": "ugc"}, "<a rel=me>", '<a rel="ugc"></a>'),
        ({"link_rel": None, "strip_comments": False}, "<a><!--x-->", "<a><!--x--></a>"),
        ({"url_schemes": {"tel"}}, "<a href=tel:1>", '<a href="tel:1"></a>'),
        ({"url_hosts": ["a.test"]}, "<a href=//b.test>", "<a></a>"),
        ({"resource_hosts": []}, "<img src=//b.test>", "<img>"),
        ({"url_relative": "deny"}, "<img src=x>", "<img>"),
        (
            {"url_relative": ("rewrite_with_base", "https://a.test")},
            "<img src=x>",
            '<img src="https://a.test/x">',
        ),
        (
            {"add_attributes": "style", "filter_style_properties": {"top"}},
            "<b style='top:0;color:red'>",
            '<b style="top: 0"></b>',
        ),
        ({"linkify": True}, "a@b.test", '<a href="mailto:a@b.test">a@b.test</a>'),
        ({"unsafe": True, "add_tags": {"iframe"}}, "<iframe>", "<iframe></iframe>"),
    ],
)
def test_keywords(options, html, expected):
    assert sanitize(html, **options) == expected
    assert pickle.loads(pickle.dumps(Policy(**options))).clean(html) == expected


def test_a_policy_does_not_change_with_what_it_was_made_from():
    tags = {"b"}
    policy = Policy(tags=tags, add_tags=iter(["u"]))
    tags.add("i")
    assert pickle.loads(pickle.dumps(policy)).clean("<b><i><u>") == "<b><u></u></b>"


def test_a_policy_file():
    policy = pickle.loads(pickle.dumps(Policy.from_json('{"removeElements": ["img"]}')))
    assert sanitize(COMMENT, policy) == '<p id="a">Leek <x-y>soup</x-y></p>'


def test_the_filter():
    policy = Policy(attribute_filter=lambda _, name, value: f"/{value}" if name == "src" else None)
    assert policy.clean("<img src=a alt=b>") == '<img src="/a">'
    with pytest.raises(ZeroDivisionError):
        sanitize(COMMENT, attribute_filter=lambda *_: 1 / 0)
    with pytest.raises(TypeError, match="a str or None"):
        sanitize(COMMENT, attribute_filter=lambda *_: True)


def test_the_report_indexes_what_was_passed():
    text = "🍲\n" + COMMENT
    for given in [text, text.encode()]:
        html, removed = sanitize_with_report(given)
        assert html == sanitize(given)
        parts = ["id=a", "<x-y>", "onerror=b", "<script>c</script>"]
        found = [given[it.start : it.end] for it in removed]
        assert found == [it if given is text else it.encode() for it in parts]
        assert [it.span for it in removed] == [(it.start, it.end) for it in removed]
    last = pickle.loads(pickle.dumps(removed[-1]))
    assert (last.kind, last.name, last.reason, last.line) == ("element", "script", "unsafe", 2)


@pytest.mark.parametrize(
    ("error", "message", "options"),
    [
        (ValueError, "called unsafe", {"tags": {"script"}}),
        (ValueError, "both allowed and removed", {"tags": {"b"}, "clean_content_tags": {"b"}}),
        (ValueError, "rich, standard, text", {"policy": "poor"}),
        (ValueError, "not safe", {"fragment": "script"}),
        (TypeError, "use url_schemes", {"protocols": ["http"]}),
        (TypeError, "attribute_filter", {"attributes": {"a": print}}),
        (TypeError, "unsafe", {"unsafe": "no"}),
        (TypeError, "not both", {"policy": Policy(), "linkify": True}),
    ],
)
def test_mistakes(error, message, options):
    with pytest.raises(error, match=message):
        sanitize("", **options)
