"""`replay` of 200 commits against one run of `check`, by CPU time.

Given clones as arguments, it measures those. Otherwise it generates two repositories.
"""

import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.check import SIZES, generate
from bench.measure import STEWARD, run_once

COMMITS = 200
SAMPLES = 10
TARGET = 20


def main() -> None:
    print(f"{'repository':42}  check   replay   ratio  target  memory")
    for clone in sys.argv[1:]:
        measure(str(Path(clone))[-42:], clone)
    for size in () if sys.argv[1:] else ("small", "medium"):
        with tempfile.TemporaryDirectory(prefix="steward-bench-") as folder:
            generate(folder, SIZES[size][0])
            add_commits(folder)
            measure(size, folder)


def add_commits(folder: str) -> None:
    """The generator adds its records last, so a replay of its own commits would read none.

    Each of these edits two source files, and every tenth also edits a record.
    """
    rng = random.Random(1)
    sources = sorted(Path(folder, "src").rglob("*.py"))
    identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
    for number in range(COMMITS):
        edited = dict.fromkeys(rng.sample(sources, 2), f"LIMIT_{number} = {number}\n")
        if number % 10 == 0:
            edited[Path(folder, "project-context/NOW.md")] = f"\nStep {number} is done.\n"
        for path, text in edited.items():
            path.write_text(path.read_text() + text)
        commit = ["commit", "--quiet", "--no-gpg-sign", "--all", "--message", f"Step {number}"]
        subprocess.run(["git", "-C", folder, *identity, *commit], check=True)


def measure(name: str, folder: str) -> None:
    """`check` is the mean over an even sample of the same commits."""
    commits = first_parents(folder, COMMITS)
    checks = [run_once(check_command(STEWARD, folder, c)) for c in sample(commits, SAMPLES)]
    replay = run_once([STEWARD, "replay", folder, "--last", str(COMMITS)])
    if replay.status or any(cost.status > 1 for cost in checks):
        sys.exit(f"a command could not run on {name}")
    check = statistics.mean(cost.cpu_seconds for cost in checks)
    print(
        f"{name:42}{check:5.2f} s {replay.cpu_seconds:6.2f} s {replay.cpu_seconds / check:6.1f}x "
        f"{TARGET:6}x {replay.megabytes:4.0f} MB",
        flush=True,
    )


def first_parents(folder: str, most: int) -> list[str]:
    """The last commits of the branch, without the root commit."""
    options = ["--first-parent", "--min-parents=1", f"--max-count={most}"]
    command = ["git", "-C", folder, "rev-list", *options, "HEAD"]
    return subprocess.check_output(command, text=True).split()


def sample(commits: list[str], count: int) -> list[str]:
    return commits[:: max(len(commits) // count, 1)][:count]


def check_command(program: str, folder: str, commit: str) -> list[str]:
    return [program, "check", folder, "--base", f"{commit}^", "--head", commit]


if __name__ == "__main__":
    main()
