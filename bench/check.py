"""`check --base main --head change` against the floor, on generated repositories of three sizes."""

import subprocess
import sys
import tempfile
from pathlib import Path

from bench.measure import STEWARD, medians

HERE = Path(__file__).parent
# Records, anchors, commits and files; then the most times the floor that it should take.
SIZES = {
    "small": ((50, 25, 500, 500), 3),
    "medium": ((500, 250, 5_000, 5_000), 1.5),
    "large": ((5_000, 2_500, 20_000, 20_000), 1.5),
}
ROUNDS = 7


def main() -> None:
    print("size     floor    check   ratio  (by CPU)  target  memory    audit   review")
    seconds = {}
    for size, (counts, target) in SIZES.items():
        with tempfile.TemporaryDirectory(prefix="steward-bench-") as folder:
            generate(folder, counts)
            floor_command = [sys.executable, str(HERE / "floor.py"), folder]
            check_command = [STEWARD, "check", folder, "--base", "main", "--head", "change"]
            floor, check = medians([floor_command, check_command], ROUNDS)
            audit, review = medians([[STEWARD, name, folder] for name in ("check", "review")], 3)
        if (floor.status, check.status, audit.status, review.status) != (0, 1, 0, 0):
            sys.exit(f"a command did not give its expected exit status at the {size} size")
        seconds[size] = check.seconds
        print(
            f"{size:7}{floor.seconds:6.2f} s {check.seconds:6.2f} s "
            f"{check.seconds / floor.seconds:6.1f}x {check.cpu_seconds / floor.cpu_seconds:7.1f}x "
            f"{target:6}x {check.megabytes:5.0f} MB {audit.seconds:6.2f} s {review.seconds:6.2f} s"
        )
    growth = seconds["medium"] / seconds["small"], seconds["large"] / seconds["medium"]
    print(
        "Ten times the records and anchors: {:.1f}x, then {:.1f}x the time (target 11x)".format(
            *growth
        )
    )


def generate(folder: str, counts: tuple[int, ...]) -> None:
    names = ("records", "anchors", "commits", "files")
    options = [f"--{name}={count}" for name, count in zip(names, counts, strict=True)]
    subprocess.run([sys.executable, str(HERE / "make_repo.py"), folder, *options], check=True)


if __name__ == "__main__":
    main()
