"""The `tureen` command."""

import signal
import sys

from ._tureen import run_command


def main() -> int:
    """Run the command line in `sys.argv`, and return its exit status."""
    # Python's handler only sets a flag, which nothing would look at until the command was over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
