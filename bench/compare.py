"""`check` against another install of Context Steward, on real repositories.

python -m bench.compare OTHER/bin/context-steward CLONE...
"""

import statistics
import sys
from pathlib import Path

from bench.measure import STEWARD, run_once
from bench.replay import COMMITS, check_command, first_parents, sample

SAMPLES = 5
TARGET = 1.5

Pair = tuple[float, float]  # the other's CPU seconds, and ours


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    other, *clones = sys.argv[1:]
    print(f"{'CPU time: other, this, ratio':42}{'check --base, median':>24}{'audit':>24}")
    checks, audits = [], []
    for clone in clones:
        commits = sample(first_parents(clone, COMMITS), SAMPLES)
        pairs = [both(other, check_command(STEWARD, clone, commit)) for commit in commits]
        theirs, ours = map(statistics.median, zip(*pairs, strict=True))
        checks.append((theirs, ours))
        audits.append(both(other, [STEWARD, "check", clone, "--head", "HEAD"]))
        print(f"{Path(clone).name[:42]:42}{cells(checks[-1])}{cells(audits[-1])}", flush=True)
    summarise("check --base", checks)
    summarise("audit", audits)


def both(other: str, command: list[str]) -> Pair:
    """They take turns, so that a busy moment falls on both."""
    theirs, ours = run_once([other, *command[1:]]), run_once(command)
    if max(theirs.status, ours.status) > 1:
        sys.exit(f"`{' '.join(command[1:])}` could not run")
    return theirs.cpu_seconds, ours.cpu_seconds


def cells(pair: Pair) -> str:
    theirs, ours = pair
    return f"{theirs:6.2f} s {ours:5.2f} s {ours / theirs:6.2f}x"


def summarise(name: str, pairs: list[Pair]) -> None:
    ratios = [ours / theirs for theirs, ours in pairs]
    print(
        f"{name}: median {statistics.median(ours for _, ours in pairs):.2f} s, "
        f"{statistics.median(ratios):.2f}x the other; at most {max(ratios):.1f}x; "
        f"{sum(ratio <= TARGET for ratio in ratios)} of {len(ratios)} within {TARGET}x"
    )


if __name__ == "__main__":
    main()
