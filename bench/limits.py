"""How time and memory grow towards the limits, and what a refusal past one costs."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from bench.measure import STEWARD, Cost, run_once
from steward_core.limits import MAX_FILE_BYTES, MAX_RECORDS
from tests.support.records import DECISIONS, QUESTIONS, decisions, entry, healthy_install
from tests.support.repos import Repo

Files = Callable[[int], dict[str, str]]
AWKWARD = "[a](`` `**a/@ pr:x doc:a:@ \\|<"


def entries(count: int) -> dict[str, str]:
    made = (entry(f"D-{n:06}", f"Rule {n}", decision=f"Keep part {n}.") for n in range(1, count))
    return {DECISIONS: decisions(*made)}


def long_line(size: int) -> dict[str, str]:
    return {QUESTIONS: entry("Q-001", "Why", "open", evidence=AWKWARD * (size // len(AWKWARD)))}


# Each is measured at a tenth of its size, at its size, and past the limit.
SHAPES: dict[str, tuple[Files, int, int]] = {
    "records in one registry": (entries, MAX_RECORDS - 10, MAX_RECORDS + 10),
    "bytes in one awkward line": (long_line, MAX_FILE_BYTES // 8, MAX_FILE_BYTES + 100),
}


def main() -> None:
    for name, (files, size, too_large) in SHAPES.items():
        print(name)
        for count in (size // 10, size, too_large):
            cost = audit(files(count))
            print(
                f"{count:>14,}: {cost.seconds:5.2f} s, {cost.megabytes:4.0f} MB, exit {cost.status}"
            )


def audit(files: dict[str, str]) -> Cost:
    with tempfile.TemporaryDirectory(prefix="steward-bench-") as folder:
        Repo.create(Path(folder)).commit(healthy_install() | files)
        return run_once([STEWARD, "check", folder, "--head", "HEAD"])


if __name__ == "__main__":
    main()
