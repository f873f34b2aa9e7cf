"""What the readers in Python share. The README describes what a reader prints."""

import json
import sys
from collections.abc import Callable
from pathlib import Path

Output = str | list["Output"] | dict[str, object]
VALUE: Output = {"value": True}


def choice(condition: str, branches: list[Output], *, loop: bool = False) -> Output:
    return {"choice": condition, "branches": branches, "loop": loop}


def serve(read: Callable[[str], tuple[list[str], Output]], failure: type[Exception]) -> None:
    """Answers each path on standard input. `failure` is the engine's syntax error."""
    for path in sys.stdin.read().splitlines():
        try:
            code, output = read(Path(path).read_text(encoding="utf-8"))
            print(json.dumps({"code": code, "output": output}))
        except failure as error:
            print(json.dumps({"error": str(error)}))
