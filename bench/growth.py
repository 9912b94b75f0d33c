"""How `check` grows with a pull request's size. Four times the input should cost four times."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench.measure import STEWARD, medians
from tests.support.records import CONFIG, DECISIONS, INSTRUCTIONS, decisions, entry, healthy_install
from tests.support.repos import Repo

MAX_GROWTH = 5  # four, and room for noise


def identical_files(repo: Repo, count: int) -> None:
    packages = [f"old/p{n}/__init__.py" for n in range(count)]
    _move_cited(repo, dict.fromkeys(packages, ""), packages)


def cited_folders(repo: Repo, count: int) -> None:
    files = {f"old/p{n}/m{m}.py": f"A = {n}, {m}\n" for n in range(count) for m in range(10)}
    _move_cited(repo, files, [f"old/p{n}" for n in range(count)])


def _move_cited(repo: Repo, files: dict[str, str], cited: list[str]) -> None:
    pin = repo.commit(healthy_install() | files)[:12]
    records = (
        entry(f"D-{n:04}", f"Rule {n}", evidence=f"`{path}@{pin}`")
        for n, path in enumerate(cited, 1)
    )
    repo.commit({DECISIONS: decisions(*records)})
    repo.git("mv", "old", "new")
    repo.commit()


def many_roots(repo: Repo, count: int) -> None:
    roots = [f"packages/p{n}" for n in range(count)]
    install = {path: text for path, text in healthy_install().items() if "/" in path}
    shared = {CONFIG: f"roots: {roots}", "AGENTS.md": INSTRUCTIONS, "CLAUDE.md": INSTRUCTIONS}
    repo.commit(shared | {f"{r}/{path}": text for r in roots for path, text in install.items()})
    repo.commit({f"{r}/projects/m{m}.py": f"A = {r!r}, {m}\n" for r in roots for m in range(10)})


SHAPES: dict[str, tuple[Callable[[Repo, int], None], int]] = {
    "identical files moved": (identical_files, 2_000),
    "cited folders moved": (cited_folders, 1_000),
    "roots with ten new files each": (many_roots, 800),
}


def main() -> None:
    for name, (build, count) in SHAPES.items():
        quarter, whole = cpu_seconds(build, count // 4), cpu_seconds(build, count)
        verdict = "linear" if whole / quarter <= MAX_GROWTH else "NOT LINEAR"
        print(
            f"{count:5,} {name:30} {whole:5.2f} s of CPU, a quarter of them {quarter:5.2f} s: "
            f"{whole / quarter:.1f}x, {verdict}"
        )


def cpu_seconds(build: Callable[[Repo, int], None], count: int) -> float:
    with tempfile.TemporaryDirectory(prefix="steward-bench-") as folder:
        repo = Repo.create(Path(folder))
        repo.git("config", "gc.auto", "0")
        build(repo, count)
        [cost] = medians([[STEWARD, "check", folder, "--base", "HEAD~1", "--head", "HEAD"]], 1)
    if cost.status not in (0, 1):
        sys.exit(f"check could not run on {build.__name__}")
    return cost.cpu_seconds


if __name__ == "__main__":
    main()
