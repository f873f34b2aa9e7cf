"""Offsets slice what was passed in, whatever it holds."""

import pickle
import random

import pytest

import tureen

PIECES = [
    *["<p>", "</p>", "<b t='é😀'>", "</b>", "<table>", "<!--ż-->", "&amp;", "</x>", "<", "'"],
    *["\n", "\r\n", "\0", "soup " * 9, "é", "汁", "😀", "\U00060000", "\ufffd", "\ufeff"],
    *["\ud800", "\udfff", "\ud83d\ude00", "<i a=\udc80>", " https://a.example/é ", " a@b.example "],
]


def soups():
    chance = random.Random(1)
    return ["".join(chance.choices(PIECES, k=chance.randrange(40))) for _ in range(300)]


def without_surrogates(text):
    return "".join("\ufffd" if "\ud800" <= it <= "\udfff" else it for it in text)


def test_offsets_slice_a_str():
    for page in soups():
        document, readable = tureen.parse(page), without_surrogates(page)
        assert str(document) == str(pickle.loads(pickle.dumps(document))) == page
        assert bytes(document) == readable.encode()
        assert "".join(page[it.start : it.end] for it in document.tokens()) == page
        for token in document.tokens():
            assert readable[token.start : token.end] == token.source
            assert document.position(token.start) == (token.line, token.column)
            for attribute in token.attributes:
                assert readable[slice(*attribute.value_span)] == attribute.raw_value
        for node in filter(lambda node: node.span, document.descendants):
            assert page[node.start : node.end] == node.source
            assert readable[node.start : node.end].encode() == bytes(node)
        for find in tureen.extract(page, all=True):
            assert readable[find.start : find.end] == find.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16le", "gb18030"])
def test_offsets_slice_bytes(encoding):
    for page in soups():
        data = ("x" + without_surrogates(page)).encode(encoding)
        for node in tureen.parse(data, encoding=encoding).descendants:
            if node.span:
                assert data[node.start : node.end] == bytes(node) == node.source.encode(encoding)


def test_inner_spans_and_pieces():
    page = "é<p>ka</x>lé</p>"
    p = tureen.parse(page).select_one("p")
    assert page[slice(*p.inner_span)] == "ka</x>lé"
    assert [page[start:end] for start, end in p.first_child.spans] == ["ka", "lé"]


@pytest.mark.parametrize("page", ["", "ab", "é" * 32, "a" + "😀" * 100, b"ab"])
def test_positions_run_to_the_end(page):
    document, offsets = tureen.parse(page), range(len(page) + 1)
    assert [document.position(it) for it in offsets] == [(1, it + 1) for it in offsets]
    for outside in [-1, len(page) + 1]:
        with pytest.raises(IndexError):
            document.position(outside)


def test_lone_surrogates_survive_changes():
    document = tureen.parse("<P t=\udc80>\ud83d\ude00")
    assert document.text == "\ufffd\ufffd"
    assert str(document.edit().append("p", text="é").apply()) == "<P t=\udc80>\ud83d\ude00é"
    assert str(document.scrub()) == '<p t="\udc80">\ud83d\ude00'
