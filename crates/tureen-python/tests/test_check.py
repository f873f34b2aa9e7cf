import pytest

import tureen

PAGE = "<div>Żurek\n  <b id=a id=a>x</b></i>\n</div>"


def test_diagnostics_point_into_a_str():
    duplicate, stray = tureen.parse(PAGE).check()
    assert (duplicate.code, duplicate.line) == ("duplicate-attribute", 2)
    assert PAGE[duplicate.related[0].start :].startswith("id=a id=a")
    assert PAGE[stray.start : stray.end] == "</i>"
    assert PAGE[stray.fix.start : stray.fix.end] == "</i>"
    assert str(stray).startswith("2:21: error[stray-end-tag]: ")


def test_fix():
    assert str(tureen.parse(PAGE).fix()) == "<div>Żurek\n  <b id=a>x</b>\n</div>"
    assert "</i>" in str(tureen.parse(PAGE).fix(ignore=["stray-end-tag"]))
    with pytest.raises(tureen.EditError, match="size limit"):
        tureen.parse("a &amp b", max_size=8).fix()


def test_options():
    assert tureen.parse("<ul><li>a</ul>").check() == []
    assert [it.code for it in tureen.parse("<ul><li>a</ul>").check(strict=True)] == [
        "unclosed-element"
    ]
    assert tureen.parse("<div/>").check() != tureen.parse("<div/>").check(xml=True) == []
    with pytest.raises(ValueError, match="soup"):
        tureen.parse("").check(ignore=["soup"])
