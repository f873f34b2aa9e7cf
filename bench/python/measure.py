"""Runs a command, and prints its seconds of CPU, its peak resident bytes and its lines of output."""

import os
import subprocess
import sys

with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE) as child:
    assert child.stdout
    lines = 0
    while block := child.stdout.read(1 << 16):
        lines += block.count(b"\n")
    _, status, usage = os.wait4(child.pid, 0)
if status != 0:
    sys.exit(f"{sys.argv[1]} failed")
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024, lines)
