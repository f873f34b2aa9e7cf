"""Files, settings and sites, as the command line sees them."""

import pickle

import pytest

import tureen


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_a_dialect_wins_over_the_name(tmp_path):
    write(tmp_path, {"a.html": "<title/>Leek", "tureen.toml": "dialect = 'xhtml'"})
    path = tmp_path / "a.html"
    page = tureen.parse_file(path, dialect=tureen.find_settings(path).dialect)
    assert (page.dialect, page.text, tureen.parse_file(path).text) == ("xhtml", "Leek", "")
    assert pickle.loads(pickle.dumps(page)).text == "Leek"
    with pytest.raises(ValueError, match="dialect must be one of"):
        tureen.parse_file(path, dialect="razor")


def test_find_files_follows_the_settings(tmp_path):
    write(tmp_path, dict.fromkeys(["a.html", "b.vue", "c.cshtml", "old/d.html"], ""))

    def names(**keywords):
        return [path.name for path in tureen.find_files(tmp_path, **keywords)]

    assert names() == ["a.html", "d.html"]
    assert names(globs=["*.vue"]) == ["b.vue"]
    write(tmp_path, {"tureen.toml": "templates = true\nexclude = ['old']"})
    assert (names(), names(templates=False)) == (["a.html", "b.vue"], ["a.html"])
    assert tureen.find_settings(tmp_path).templates
    write(tmp_path, {"tureen.toml": "exclud = []"})
    with pytest.raises(ValueError, match="exclud"):
        names()
    with pytest.raises(FileNotFoundError):
        tureen.find_files(tmp_path / "gone")


def test_unsupported_languages_are_named(tmp_path):
    files = {"a.cshtml": "", "b.html": "@model Menu\n<p>", "c.html.erb": "<p>"}
    write(tmp_path, files)
    found = [tureen.unsupported_language(tmp_path / name) for name in files]
    assert found == ["Razor", "Razor", None]


def test_a_file_named_as_an_unsupported_language_is_read_and_not_changed(tmp_path):
    write(tmp_path, {"a.cshtml": "<P>Leek"})
    page = tureen.parse_file(tmp_path / "a.cshtml")
    assert page.text == "Leek"
    for method in ["format", "scrub", "edit", "check"]:
        for document in [page, pickle.loads(pickle.dumps(page))]:
            with pytest.raises(ValueError, match="Razor"):
                getattr(document, method)()
    assert str(tureen.parse_file(tmp_path / "a.cshtml", dialect="html").scrub()) == "<p>Leek"


def test_broken_links_take_the_settings(tmp_path):
    settings = "templates = true\n[links]\nclean-urls = true\nignore = ['/api/*']"
    index = "<a href=/about></a><a href=/api/x></a>"
    view = "<a href=abuot.html></a>"
    write(tmp_path, {"tureen.toml": settings, "index.html": index, "about.html": ""})
    write(tmp_path, {"v.html.erb": view})
    assert [it.url for it in tureen.broken_links(tmp_path)] == ["/about", "/api/x"]
    [broken] = tureen.broken_links(tmp_path, **tureen.find_settings(tmp_path).links)
    assert (broken.url, broken.suggestion) == ("abuot.html", "about.html")


def test_broken_links_in_style_sheets(tmp_path):
    write(tmp_path, {"index.html": "<link href=a.css>", "a.css": "p { background: url(b.png) }"})
    assert tureen.broken_links(tmp_path) == []
    assert [it.url for it in tureen.broken_links(tmp_path, globs=["*.{html,css}"])] == ["b.png"]


def test_the_settings_turn_rules_on(tmp_path):
    write(tmp_path, {"tureen.toml": "check.enable = ['unclosed-block']"})
    assert tureen.find_settings(tmp_path).check == {"enable": ["unclosed-block"]}
