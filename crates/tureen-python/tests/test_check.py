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


def test_rules_that_are_off_can_be_enabled():
    page = tureen.parse("{% if soup %}<p>Leek</p>", dialect="jinja")
    assert page.check() == []
    assert [it.code for it in page.check(enable="unclosed-block")] == ["unclosed-block"]
    with pytest.raises(ValueError, match="soup"):
        page.check(enable=["soup"])


def test_severities_and_groups(tmp_path):
    page = tureen.parse("<tt id=a>a</tt><p id=a>")
    chosen = {"obsolete-element": "error", "markup": "warning"}
    assert [it.severity for it in page.check(severity=chosen)] == ["error", "warning"]
    assert page.check(ignore=["markup"]) == []
    (tmp_path / "tureen.toml").write_text("[check.severity]\nduplicate-id = 'warning'")
    found = page.check(**tureen.find_settings(tmp_path).check)
    assert [it.severity for it in found] == ["warning", "warning"]
    with pytest.raises(ValueError, match="'error', 'warning'"):
        page.check(severity={"markup": "off"})


def test_own_attributes(tmp_path):
    page = tureen.parse("<a href=/soup up-follow>Soup</a>")
    assert [it.code for it in page.check(enable=["conformance"])] == ["unknown-attribute"]
    assert page.check(enable=["conformance"], attributes=["up-*"]) == []
    (tmp_path / "tureen.toml").write_text("[check]\nattributes = ['up-*']")
    assert tureen.find_settings(tmp_path).check == {"attributes": ["up-*"]}
