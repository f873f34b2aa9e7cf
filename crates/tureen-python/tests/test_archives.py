import io
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import tureen


@pytest.fixture
def members(warc_member):
    return [
        warc_member("https://a.example/", "<p>суп".encode("koi8-r"), "text/html; charset=koi8-r"),
        warc_member("https://b.example/", b"<p>\n a", "text/plain"),
        warc_member("https://c.example/", b"<p>last", "text/html; charset=nonsense"),
    ]


def test_every_kind_of_source(members, tmp_path):
    path, data = tmp_path / "crawl.warc.gz", b"".join(members)
    path.write_bytes(data)
    for source in [path, str(path), data, bytearray(data), io.BytesIO(data)]:
        with tureen.read_archive(source) as archive:
            first, last = archive
        assert (archive.format, first.status, first.charset) == ("warc", 200, "koi8-r")
        assert (first.parse().text, first.parse().url) == ("суп", "https://a.example/")
        assert (last.parse().text, last.offset) == ("last", len(data) - len(members[2]))


def test_plain_text_is_not_markup(members):
    [record] = tureen.read_archive(b"".join(members), kinds=["text"])
    assert (record.data, record.parse().text, record.parse().select("p")) == (
        b"<p>\n a",
        "<p>\n a",
        [],
    )


def test_reading_goes_on_after_damage(members):
    damaged = members[0] + members[0][:20] + b"\xff" * 40 + members[2]
    errors = []
    records = list(tureen.read_archive(damaged, on_error=errors.append))
    assert [record.url for record in records] == ["https://a.example/", "https://c.example/"]
    assert [(error.kind, error.offset) for error in errors] == [("corrupt", len(members[0]))]

    archive = tureen.read_archive(damaged)
    assert next(archive) == records[0]
    with pytest.raises(tureen.ArchiveError):
        next(archive)
    assert list(archive) == records[1:]


def test_the_size_limit(warc_member):
    with pytest.raises(tureen.ArchiveError) as caught:
        list(tureen.read_archive(warc_member("a:b", b"x" * 5000), max_size=1000))
    assert caught.value.kind == "too-large"


def test_a_closed_archive_is_empty(members):
    with tureen.read_archive(b"".join(members)) as archive:
        next(archive)
    assert list(archive) == []


def test_errors_of_the_file_come_through(members, tmp_path):
    class Interrupted(io.BytesIO):
        def read(self, size):
            if chunk := super().read(size):
                return chunk
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(tureen.read_archive(Interrupted(members[0] * 2000), on_error=print))
    with pytest.raises(TypeError, match="binary mode"):
        tureen.read_archive(io.StringIO("WARC/1.0"))
    with pytest.raises(FileNotFoundError, match="absent"):
        tureen.read_archive(tmp_path / "absent.warc")
    with pytest.raises(IsADirectoryError):
        tureen.read_archive(tmp_path)


def test_threads_can_share_one(members):
    archive = tureen.read_archive(io.BytesIO(members[0] * 2000))
    with ThreadPoolExecutor(4) as pool:
        offsets = [it.offset for records in pool.map(list, [archive] * 4) for it in records]
    assert len(offsets) == len(set(offsets)) == 2000


def test_real_archives_match_the_command(corpus, json_rows):
    for path in sorted((corpus / "archives").iterdir()):
        ours = [(it.name, it.url, it.offset, it.parse().text) for it in tureen.read_archive(path)]
        rows = json_rows("text", path)
        assert ours == [(r["record"], r["record_url"], r["record_offset"], r["text"]) for r in rows]


def test_headers_dates_and_statuses():
    def response(status):
        block = f"HTTP/1.1 {status}\r\nContent-Type: text/html\r\nServer: pot\r\n\r\n<p>"
        head = "WARC/1.1\r\nWARC-Type: response\r\nWARC-Date: 2024-05-01T09:30:00Z\r\n"
        return f"{head}Content-Length: {len(block)}\r\n\r\n{block}\r\n\r\n".encode()

    crawl = response(200) + response(404)
    [record] = tureen.read_archive(crawl, status=404)
    assert (record.status, record.date) == (404, "2024-05-01T09:30:00Z")
    assert record.headers == [("Content-Type", "text/html"), ("Server", "pot")]
    assert (record.header("server"), record.header("warc-type")) == ("pot", "response")
    assert pickle.loads(pickle.dumps(record)) == record
    assert [it.status for it in tureen.read_archive(crawl, status="2xx")] == [200]
    with pytest.raises(ValueError, match="no HTTP status"):
        tureen.read_archive(crawl, status="fine")
