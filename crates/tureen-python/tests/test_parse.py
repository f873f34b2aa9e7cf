import io
import sys
import threading
from pathlib import Path

import pytest

import tureen

PAGE = "<meta charset=koi8-r><P>суп"


@pytest.mark.parametrize("wrap", [bytes, bytearray, memoryview, io.BytesIO])
def test_bytes_are_decoded_and_kept(wrap):
    data = PAGE.encode("koi8-r")
    document = tureen.parse(wrap(data))
    assert (bytes(document), str(document), document.text) == (data, PAGE, "суп")
    assert (document.encoding, document.encoding_source) == ("KOI8-R", "declaration")


@pytest.mark.parametrize("wrap", [str, io.StringIO])
def test_text_is_never_decoded_again(wrap):
    document = tureen.parse(wrap(PAGE), encoding="latin1")
    assert (bytes(document), str(document), document.text) == (PAGE.encode(), PAGE, "суп")


@pytest.mark.parametrize(
    ("label", "text"), [("latin-1", "é"), ("euc_kr", "국"), ("cp932", "汁"), ("utf_16_le", "é")]
)
def test_python_codec_names_work(label, text):
    assert tureen.parse(text.encode(label), encoding=label).text == text


def test_options():
    assert tureen.parse("<td>1", fragment=True).root.inner_html == "<td>1</td>"
    assert tureen.parse("<td>1", fragment="div").root.inner_html == "1"
    assert tureen.parse("<td>1", fragment=False).body.inner_html == "1"
    assert tureen.parse("<body><noscript><b>").select("b")
    assert not tureen.parse("<body><noscript><b>", scripting=True).select("b")
    old = tureen.parse("<!-- a -- ><b>", as_written=True, legacy_comments=True)
    assert [node.kind for node in old] == ["comment", "element"]
    assert tureen.parse("<p>").quirks_mode == "quirks"


@pytest.mark.parametrize(
    ("data", "options", "error", "words"),
    [
        (None, {}, TypeError, "not NoneType"),
        (7, {}, TypeError, "not int"),
        (Path("a.html"), {}, TypeError, "read_bytes"),
        (b"", {"encoding": "soup"}, ValueError, "soup"),
        ("", {"fragment": "<"}, ValueError, "context"),
        ("<p>long", {"max_size": 3}, tureen.LimitError, "3 bytes"),
    ],
)
def test_refusals(data, options, error, words):
    with pytest.raises(error, match=words):
        tureen.parse(data, **options)


def test_other_threads_run_during_a_parse():
    page, ready, has_run = b"<p>soup" * 200_000, threading.Lock(), threading.Event()
    ready.acquire()
    other = threading.Thread(target=lambda: ready.acquire() and has_run.set())
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # So that only giving up the GIL lets the other thread run.
    try:
        other.start()
        ready.release()
        assert any(tureen.parse(page) and has_run.is_set() for _ in range(200))
    finally:
        sys.setswitchinterval(usual)
        other.join()


def test_deep_nesting_needs_no_stack():
    document = tureen.parse("<div>" * 100_000 + "x")
    assert sum(1 for _ in document.body.descendants) == 100_001
    assert sum(1 for _ in document.body.traverse()) == 200_004
    assert document.text == "x"
