import gzip
import json
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def corpus():
    folder = ROOT.parent / "shared" / "corpus"
    if not folder.is_dir():
        pytest.skip("needs the shared material in ../shared")
    return folder


@pytest.fixture(scope="session")
def command():
    """The `tureen` command that the package installed."""
    path = shutil.which("tureen", path=sysconfig.get_path("scripts"))
    assert path, "the package installs the command"
    return path


@pytest.fixture(scope="session")
def json_rows(command):
    def run(*arguments):
        done = subprocess.run([command, *arguments, "--json"], capture_output=True, check=False)
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


@pytest.fixture(scope="session")
def warc_member():
    """Makes one gzipped response record."""

    def make(url, body, content_type="text/html"):
        block = f"HTTP/1.1 200 OK\r\nContent-Type: {content_type}\r\n\r\n".encode() + body
        headers = (
            f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Record-ID: <id:{url}>\r\n"
            f"WARC-Target-URI: {url}\r\nContent-Type: application/http; msgtype=response\r\n"
            f"Content-Length: {len(block)}\r\n\r\n"
        )
        return gzip.compress(headers.encode() + block + b"\r\n\r\n")

    return make
