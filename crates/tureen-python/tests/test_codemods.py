"""Renames, values from the element, files of edits, and verbatim blocks and classes."""

from pathlib import Path

import pytest

import tureen


def test_renames_keep_every_other_byte() -> None:
    page = tureen.parse("<A  DATA-TOGGLE='tab' class='hot  ml-2'>")
    editor = page.edit().rename_attribute("a", "data-*", "data-bs-*")
    edited = editor.rename_class("a", "ml-*", "ms-*").apply()
    assert str(edited) == "<A  data-bs-TOGGLE='tab' class='hot  ms-2'>"


def test_bad_names_are_refused_at_the_call() -> None:
    editor = tureen.parse("<p>").edit()
    with pytest.raises(ValueError, match="as many"):
        editor.rename_class("p", "a", "b-*")
    with pytest.raises(ValueError, match="text, slug or @ATTRIBUTE"):
        editor.set_attribute_from("p", "id", "title")


def test_what_is_left_alone_gives_a_warning() -> None:
    page = tureen.parse("<h2>Soup</h2>\n<h2>Soup</h2>\n<h2>!</h2>")
    with pytest.warns(tureen.LeftAloneWarning, match="line 3, column 1: .* has no words"):
        edited = page.edit().set_attribute_from("h2", "id", "slug").apply()
    assert [it.get("id") for it in edited.select("h2")] == ["soup", "soup-1", None]


def test_a_file_of_edits_reads_a_template_as_the_command_does(tmp_path: Path) -> None:
    file = tmp_path / "edits.toml"
    file.write_text('version = 1\n[[edit]]\nrename-attr = { a = "b" }\n', encoding="utf-8")
    codemod = tureen.read_edits(file)
    page = tureen.parse('<p {% if x > "1" %}a="1"{% endif %}><i a=1 b=2>')
    with pytest.raises(tureen.EditError, match="another value") as raised:
        codemod.apply(page)
    assert raised.value.node.tag == "i"

    refused: list[tureen.EditError] = []
    edited = codemod.apply(page, on_error=refused.append)
    assert (str(edited), len(refused)) == ('<p {% if x > "1" %}b="1"{% endif %}><i a=1 b=2>', 1)


def test_a_bad_file_of_edits_names_the_line(tmp_path: Path) -> None:
    file = tmp_path / "edits.toml"
    with pytest.raises(FileNotFoundError):
        tureen.read_edits(file)
    file.write_text("version = 1\n[[edit]]\nselect = 'a['\nremov = true\n", encoding="utf-8")
    with pytest.raises(ValueError, match=r"edits\.toml:4: unknown field `remov`"):
        tureen.read_edits(file)


def test_verbatim_settings_are_keywords(tmp_path: Path) -> None:
    table = "[verbatim]\nblocks = ['mjml']\nclasses = ['poem']\n"
    (tmp_path / "tureen.toml").write_text(table, encoding="utf-8")
    settings = tureen.find_settings(tmp_path)
    page = tureen.parse("<p class=poem>a  b</p>{% mjml %}<p>c  d</p>{% endmjml %}<p>e  f</p>")
    minified = page.scrub(**(settings.scrub | {"minify": True}))
    for result in map(str, [page.format(**settings.format), minified]):
        assert ("a  b" in result, "c  d" in result, "e  f" in result) == (True, True, False)
