import copy
import multiprocessing
import pickle
from pathlib import Path

import pytest

import tureen

MAIL = b"MIME-Version: 1.0\nContent-Type: text/html; charset=koi8-r\n\n<p>\xd3\xd5\xd0"


def stored_results():
    """What `pickles/version-1.pickle` holds. That file is never written again."""
    page = tureen.parse("<a href=/é id=1 id=2>ann@shop.example</a>", url="https://a.example/")
    return {
        "tokens": page.tokens(),
        "errors": page.errors(),
        "links": page.links(),
        "diagnostics": page.check(),
        "finds": page.extract(),
        "records": list(tureen.read_archive(MAIL)),
        "address": tureen.parse_email("ann@shop.example"),
        "readings": tureen.inspect_url("https://u@a.example:1/p/../p?q#f"),
    }


def stored_objects():
    row = tureen.parse(b"<td>\xe9<template><b>x", encoding="latin1", fragment="tr", url="a:b")
    return {
        "bytes": row,
        "node": row.select_one("template").template_contents.select_one("b"),
        "str": tureen.parse("<td>é\ud800<!-- -- ><i/>", as_written=True, legacy_comments=True),
        "allowlist": tureen.Allowlist(["https://a.example"], base="https://a.example/x/"),
    }


def check_objects(objects):
    row, node, written = objects["bytes"], objects["node"], objects["str"]
    assert (bytes(row), row.encoding, row.url) == (b"<td>\xe9<template><b>x", "windows-1252", "a:b")
    assert [it.name for it in row] == ["td"]
    assert (node.document, node.source, node.span) == (row, "<b>x", (15, 19))
    assert str(written) == "<td>é\ud800<!-- -- ><i/>"
    assert written.select_one("td > i").span == (15, 19)
    assert objects["allowlist"].check("y") == "https://a.example/x/y"


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_round_trip(protocol):
    results, objects = pickle.loads(pickle.dumps((stored_results(), stored_objects()), protocol))
    assert results == stored_results()
    assert {*results["tokens"]} == {*stored_results()["tokens"]}
    check_objects(objects)


def test_the_first_release_s_pickles_still_open():
    stored = Path(__file__).parent / "pickles" / "version-1.pickle"
    results, objects = pickle.loads(stored.read_bytes())
    check_objects(objects)
    assert results["tokens"][0].attributes[0].value_span == (8, 10)
    assert results["errors"][1].code == "duplicate-attribute"
    assert results["finds"][0].value == str(results["address"]) == "ann@shop.example"
    assert results["links"][0].url == "https://a.example/%C3%A9"
    [duplicate] = [it for it in results["diagnostics"] if it.code == "duplicate-attribute"]
    assert (duplicate.related[0].start, duplicate.fix.replacement) == (11, "")
    assert results["records"][0].parse().text == "суп"
    assert results["readings"].whatwg.port == results["readings"].urlsplit.port == 1
    assert [it.part for it in results["readings"].differences] == ["path"]


def test_a_stored_document_keeps_its_guessed_encoding():
    restore, (version, name, fields) = tureen.parse(b"\xd3\xd5\xd0").__reduce__()
    assert restore(version, name, fields | {"read_as": "KOI8-U"}).text == "суп"


def test_a_later_format_is_refused_with_advice():
    restore, (version, name, fields) = tureen.parse("").__reduce__()
    with pytest.raises(tureen.Error, match="upgrade"):
        restore(version + 1, name, fields)


def test_every_node_of_a_reordered_tree_comes_back():
    page = tureen.parse("<table><b>1<tr><td><template><i>2</template></table><a><p>3</a>4")
    nodes = [*page.descendants, *page.select_one("template").template_contents.descendants]
    assert list(map(repr, copy.deepcopy(nodes))) == list(map(repr, nodes))


def test_documents_and_errors_cross_processes():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(tureen.parse, ["<b>x"]).select_one("b").text == "x"
        with pytest.raises(tureen.AddressError) as caught:
            pool.apply(tureen.parse_email, ["a b@c"])
    assert caught.value.offset == 1
