"""The `tureen` command."""

import signal
import sys

from ._tureen import run_command

# Unlike `-m tureen`, this imports nothing from the current folder.
_AGAIN = "import sys; del sys.path[0]; from tureen.__main__ import main; sys.exit(main())"


def main() -> int:
    """Run the command line in `sys.argv`, and return its exit status."""
    # Python's handler only sets a flag, which nothing would look at until the command was over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(sys.argv[1:], [sys.executable, "-c", _AGAIN] if sys.executable else None)


if __name__ == "__main__":
    sys.exit(main())
