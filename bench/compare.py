"""`check --base` against another install of Context Steward, on commits of real repositories.

python -m bench.compare OTHER/bin/context-steward CLONE...
"""

import statistics
import sys

from bench.measure import STEWARD, run_once
from bench.replay import COMMITS, check_command, first_parents, sample

SAMPLES = 5
TARGET = 1.5


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    other, *clones = sys.argv[1:]
    print(f"{'repository (median CPU time)':42}  other    this   ratio")
    everything = []
    for clone in clones:
        pairs = [both(other, clone, c) for c in sample(first_parents(clone, COMMITS), SAMPLES)]
        everything += pairs
        report(clone[-42:], pairs)
    report(f"all {len(everything)} commits (target {TARGET}x)", everything)


def both(other: str, clone: str, commit: str) -> tuple[float, float]:
    """They take turns, so that a busy moment falls on both."""
    theirs, ours = (run_once(check_command(p, clone, commit)) for p in (other, STEWARD))
    if max(theirs.status, ours.status) > 1:
        sys.exit(f"`check` could not run on {commit} in {clone}")
    return theirs.cpu_seconds, ours.cpu_seconds


def report(name: str, pairs: list[tuple[float, float]]) -> None:
    theirs, ours = map(statistics.median, zip(*pairs, strict=True))
    print(f"{name:42}{theirs:5.2f} s {ours:5.2f} s {ours / theirs:6.2f}x", flush=True)


if __name__ == "__main__":
    main()
