import doctest
import inspect
import subprocess
import sys

import tureen


def test_the_stubs_match_the_module(tmp_path):
    # PyO3 gives the private module an `__all__`, which nothing reads.
    (tmp_path / "allowed").write_text("tureen._tureen.__all__")
    check = [sys.executable, "-m", "mypy.stubtest", "--allowlist", "allowed", "tureen._tureen"]
    done = subprocess.run(check, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout


def test_everything_public_has_a_docstring():
    public = [getattr(tureen, name) for name in tureen.__all__]
    methods = [
        method
        for owner in filter(inspect.isclass, public)
        for name, method in vars(owner).items()
        if callable(method) and not name.startswith("_")
    ]
    assert [it for it in public + methods if not it.__doc__] == []


def test_the_examples_in_the_manual(root, monkeypatch):
    monkeypatch.chdir(root)
    pages = [
        doctest.testfile(f"docs/{page}.md", False) for page in ["python", "porting", "scraping"]
    ]
    for results in [doctest.testmod(tureen), *pages]:
        assert (results.failed, results.attempted > 0) == (0, True)
