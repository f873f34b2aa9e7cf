import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

import tureen


@pytest.mark.parametrize(
    ("arguments", "status", "output"),
    [
        (["select", "b", "-t"], 0, b"x\n"),
        (["dump"], 0, b"<b>x"),
        (["select", "i"], 1, b""),
        (["soup"], 2, b""),
        (["--version"], 0, f"tureen {tureen.__version__}\n".encode()),
    ],
)
def test_output_and_status(command, arguments, status, output):
    for start in [[command], [sys.executable, "-m", "tureen"]]:
        done = subprocess.run(start + arguments, input=b"<b>x", capture_output=True, check=False)
        assert (done.returncode, done.stdout) == (status, output)


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names that are not UTF-8")
def test_any_file_name(command, tmp_path):
    page = tmp_path / "caf\udce9.html"
    page.write_text("<b>x")
    assert subprocess.check_output([command, "text", page]) == b"x\n"


def test_a_closed_pipe_ends_it_quietly(command, tmp_path):
    page = tmp_path / "long.html"
    page.write_text("<p>soup" * 100_000)
    with subprocess.Popen([command, "tokens", page], stdout=PIPE, stderr=PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_ends_it_at_once(command):
    # A test run in the background inherits an ignored SIGINT, and would pass that on.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen([command, "extract"], stdin=PIPE, stdout=PIPE, stderr=PIPE)
    signal.signal(signal.SIGINT, usual)
    with process:
        process.stdin.write(b"ann@shop.example and more\n" * 1000)
        process.stdin.flush()
        assert process.stdout.readline() == b"ann@shop.example\n"
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (-signal.SIGINT, b"")
