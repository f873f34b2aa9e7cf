import pickle

import pytest

import tureen

PAGE = "<DIV><B  class='a b'>x</B></DIV>"


@pytest.mark.parametrize(
    ("method", "arguments", "content", "inside"),
    [
        ("set_attribute", ["class", "&"], {}, "<B  class='&amp;'>x</B>"),
        ("remove_attribute", ["class"], {}, "<B>x</B>"),
        ("add_class", ["c"], {}, "<B  class='a b c'>x</B>"),
        ("remove_class", ["a"], {}, "<B  class='b'>x</B>"),
        ("rename", ["i"], {}, "<i  class='a b'>x</i>"),
        ("set_text", ["<"], {}, "<B  class='a b'>&lt;</B>"),
        ("set_inner_html", ["<br>"], {}, "<B  class='a b'><br></B>"),
        ("wrap", ["<u>"], {}, "<u><B  class='a b'>x</B></u>"),
        ("insert_before", [], {"text": "<"}, "&lt;<B  class='a b'>x</B>"),
        ("insert_after", [], {"html": "<br>"}, "<B  class='a b'>x</B><br>"),
        ("prepend", [], {"html": "<br>"}, "<B  class='a b'><br>x</B>"),
        ("append", [], {"text": "<"}, "<B  class='a b'>x&lt;</B>"),
        ("replace", [], {"html": "<br>"}, "<br>"),
        ("unwrap", [], {}, "x"),
        ("remove", [], {}, ""),
    ],
)
def test_each_edit_on_each_kind_of_target(method, arguments, content, inside):
    document = tureen.parse(PAGE)
    for target in ["b", document.select_one("b"), document.select("b")]:
        editor = getattr(document.edit(), method)(target, *arguments, **content)
        assert str(editor.apply()) == f"<DIV>{inside}</DIV>"
    assert str(document) == PAGE


def test_edits_chain_and_keep_the_encoding():
    document = tureen.parse(b"<meta charset=latin1><p>\xe9", url="https://a.example/")
    edited = document.edit().append("p", text="ü汁").set_attribute("p", "id", "x").apply()
    assert bytes(edited) == b'<meta charset=latin1><p id="x">\xe9\xfc&#27713;'
    assert edited.url == "https://a.example/"


def test_a_refused_edit_names_its_node():
    document = tureen.parse("<script></script>")
    with pytest.raises(tureen.EditError, match="<script> at 1:1") as caught:
        document.edit().set_text("script", "</script>").apply()
    assert (caught.value.kind, caught.value.node) == ("unwritable", document.select_one("script"))


def test_misuse_is_refused_at_once():
    document = tureen.parse(PAGE)
    editor = document.edit()
    with pytest.raises(ValueError, match="another document"):
        editor.remove([document.select_one("b"), tureen.parse(PAGE).body])
    for target in [None, document]:
        with pytest.raises(TypeError, match="a node or a selector"):
            editor.remove(target)
    for content in [{}, {"text": "a", "html": "b"}]:
        with pytest.raises(TypeError, match="either"):
            editor.append("b", **content)
    assert repr(editor) == "<Editor with 0 edits>"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, '<p id="a">x  y<!--c-->\n'),
        ({"case": "keep", "quotes": "keep", "tidy_tags": False}, "<P  ID='a'>x  y<!--c-->\n"),
        ({"strip_comments": True, "line_ends": "crlf"}, '<p id="a">x  y\r\n'),
        ({"collapse_whitespace": True, "close_tags": True}, '<p id="a">x y<!--c--></p>'),
        ({"minify": True}, "<p id=a>x y"),
        ({"minify": True, "quotes": "single"}, "<p id='a'>x y"),
        ({"xml": True}, '<P ID="a">x  y<!--c-->\n'),
    ],
)
def test_scrub(options, expected):
    assert str(tureen.parse("<P  ID='a'>x  y<!--c-->\n").scrub(**options)) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "<ul>\n  <li>Leek and potato</li>\n</ul>\n"),
        ({"indent": 1, "width": 12}, "<ul>\n <li>\n  Leek and\n  potato\n </li>\n</ul>\n"),
        ({"tabs": True}, "<ul>\n\t<li>Leek and potato</li>\n</ul>\n"),
        ({"whitespace": "strict"}, "<ul><li>Leek and potato</li></ul>\n"),
    ],
)
def test_format(options, expected):
    assert str(tureen.parse("<ul><li>Leek and  potato</li></ul>\n").format(**options)) == expected


def test_styles_and_json_are_changed_on_request():
    doc = tureen.parse('<p style="a : b">c</p><script type=importmap>[ 1,2 ]</script>')
    minified = doc.scrub(minify=True, minify_css=True, minify_json=True, keep_optional_tags=True)
    assert str(minified) == "<p style=a:b>c</p><script type=importmap>[1,2]</script>"
    assert '"a: b"' in str(doc.format(format_css=True))
    assert "\n  [1, 2]\n" in str(doc.format(format_json=True))
    with pytest.warns(tureen.LeftAloneWarning, match="syntax error"):
        assert str(tureen.parse("<p style=a>").scrub(minify_css=True)) == '<p style="a">'


def test_a_bad_choice_lists_the_good_ones():
    with pytest.raises(ValueError, match="case must be one of 'lower', 'upper', 'keep'"):
        tureen.parse("").scrub(case="title")


def test_a_template_is_edited_around_its_syntax():
    template = tureen.parse('<a href="{% url "x" %}">').as_template()
    for doc in template, pickle.loads(pickle.dumps(template)):
        assert str(doc.edit().set_attribute("a", "href", "/").apply()) == '<a href="/">'
    plain = tureen.parse("<a>")
    assert plain.as_template() is plain


@pytest.mark.parametrize(
    ("option", "message"),
    [({"width": 0}, "width must be at least 1"), ({"indent": 17}, "over the limit of 16")],
)
def test_a_layout_out_of_range_is_refused(option, message):
    with pytest.raises(ValueError, match=message):
        tureen.parse("").format(**option)
