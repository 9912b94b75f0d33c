"""The least that any checker must do: start Python, read the records, list and diff each commit."""

import subprocess
import sys


def git(*args: str, stdin: bytes = b"") -> bytes:
    command = ["git", "-C", sys.argv[1], *args]
    return subprocess.run(command, input=stdin, capture_output=True, check=True).stdout


rows = git("ls-tree", "-r", "-z", "change", "--", "project-context/").split(b"\0")[:-1]
git("cat-file", "--batch", "--buffer", stdin=b"".join(row.split()[2] + b"\n" for row in rows))
commits = git("rev-list", "--topo-order", "change")
git("diff-tree", "--stdin", "-r", "-t", "-z", "--raw", "--root", "--no-renames", stdin=commits)
