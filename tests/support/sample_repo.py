"""A healthy install of a format, from its conformance cases, and small edits to it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from steward_core.render.patch import verdict_patch
from tests.support.engine import apply_fixes, audit, judge
from tests.support.repos import Repo

INSTALLED = "2026-03-02T09:00:00Z"
EDITED = "2026-03-03T10:00:00Z"
TODAY = "2026-04-01"

# How people and their tools save a file.
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "byte order mark": lambda text: "\ufeff" + text,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no final newline": lambda text: text.rstrip("\n"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
}


@cache
def healthy(name):
    cases = Path(__file__).parents[1] / "cases" / f"{name}.yaml"
    return yaml.safe_load(cases.read_text(encoding="utf-8").partition("\ncases:")[0])["base"]


@dataclass(frozen=True)
class Install:
    repo: Repo

    @classmethod
    def of_cases(cls, repo, name, root="", files=None):
        moved = {root + path: text for path, text in healthy(name).items()}
        repo.commit(moved | (files or {}), date=INSTALLED)
        return cls(repo)

    def commit(self, *edits, date=EDITED, **details):
        """An edit is (path, old, new), or (path, content). An empty `old` appends."""
        for path, *rest in edits:
            self.repo.write({path: self._edited(path, *rest) if rest[1:] else rest[0]})
        self.repo.commit(date=date, **details)
        return self.repo

    def assert_fixes_hold(self, base=None):
        """The patch removes the findings that have a fix, causes none, and leaves none to make."""

        def run():
            return judge(self.repo, base) if base else audit(self.repo)

        before = run()
        unfixed = {f.identity for f in before.findings if f.is_own and not f.fix}
        assert verdict_patch(before)
        apply_fixes(self.repo, before)
        after = run()
        assert {f.identity for f in after.findings if f.is_own} <= unfixed
        assert not verdict_patch(after)

    def _edited(self, path, old, new):
        text = self.repo.read(path)
        assert old in text
        return text.replace(old, new, 1) if old else text + new


def places(verdict):
    """The verdict's own findings, each as "code path:line"."""
    own = (finding for finding in verdict.findings if finding.is_own)
    return sorted(f"{f.code} {f.path}:{f.line}" for f in own)
