"""Checks each of a branch's last commits as a pull request into the commit before it."""

from collections.abc import Callable
from datetime import date
from functools import cached_property, partial
from typing import TYPE_CHECKING

from steward_core.claims.citations import candidates
from steward_core.claims.screens import Screens
from steward_core.claims.watch import has_pin_in_prose
from steward_core.config.model import CONFIG_PATH, Config
from steward_core.engine.check import config_change_findings, pair_findings
from steward_core.engine.detect import Install, is_record_path
from steward_core.engine.finishing import run_notes, without_repeats
from steward_core.engine.pairs import Pair, Sides, find_pairs
from steward_core.engine.policy import apply_policy
from steward_core.engine.runs import ContextFactory, FormatRun, format_names
from steward_core.engine.still_applies import Tip
from steward_core.engine.unread import unread_notes
from steward_core.errors import StewardError
from steward_core.git.commits import Commit
from steward_core.git.diff import diff
from steward_core.git.repository import UNSHALLOW_HINT, Repository
from steward_core.model.findings import Finding
from steward_core.model.replay import PastFinding, Replay, ReplayedCommit
from steward_core.model.verdict import PullRequest
from steward_core.quoting import plural, quote, shorten, visible
from steward_core.records.change import Change
from steward_core.records.documents import DocumentCache
from steward_core.rules.codes import STATEMENT_DOUBTED

if TYPE_CHECKING:
    from steward_core.doubts.inquiry import SecondReader

# Listings and history are cached for this many commits at a time, which bounds the memory.
BATCH = 250

Progress = Callable[[int, int], None]  # given the commits done, and their total


def replay(
    repository: Repository,
    head: str,
    config: Config,
    last: int,
    on_progress: Progress = lambda *_: None,
    reader: "SecondReader | None" = None,
) -> Replay:
    """Replays the last commits, all under one configuration so that a team can try settings."""
    tip = repository.commit(head)
    days = repository.first_parents(tip, last)
    commits = repository.history().commits(days)
    is_cut_off = any(not repository.find_commit(parent) for parent in commits[0].parents[:1])
    commits = commits[is_cut_off:]
    formats: dict[str, None] = {}
    unchecked: dict[str, None] = {}
    done: list[ReplayedCommit] = []
    for start in range(0, len(commits), BATCH):
        repository.objects.clear()
        batch = _Batch(repository, config, tip, days[tip], reader)
        for commit in commits[start : start + BATCH]:
            on_progress(len(done), len(commits))
            done.append(batch.replay(commit, days[commit.id]))
        formats |= batch.formats
        unchecked |= batch.notes
    contexts = ContextFactory(repository.history(tip), config, days[tip])
    notes = run_notes(repository, config, bool(formats)) + tuple(unchecked)
    notes += unread_notes(contexts, repository.tree(tip), tip)
    if is_cut_off:
        notes += (
            f"Only {plural(len(commits), 'commit')} could be replayed in this shallow clone. "
            + UNSHALLOW_HINT,
        )
    if not commits:
        formats = dict.fromkeys(format_names(contexts.detect(repository.tree(tip), tip)))
    return Replay(tuple(formats), tuple(done), notes)


class _Checked:
    def __init__(self, run: FormatRun) -> None:
        self.run = run

    @cached_property
    def cited(self) -> set[str]:
        """Every path that a record in a file with pins may mean."""
        records = self.run.watch.records_of(lambda document: document.parsed(has_pin_in_prose))
        ctx = self.run.ctx
        return {path for r in records for each in r.citations for path in candidates(ctx, r, each)}


class _Batch:
    """Consecutive commits, oldest first, which share one history and the parsed documents."""

    def __init__(
        self,
        repository: Repository,
        config: Config,
        tip: str,
        day: date,
        reader: "SecondReader | None",
    ) -> None:
        self._reader = reader
        self._repository = repository
        self._contexts = ContextFactory(repository.history(tip), config, day)
        self._tip = Tip(repository, self._contexts, tip, day)
        self.formats: dict[str, None] = {}
        self.notes: dict[str, None] = {}
        self._last_checked: dict[Install, _Checked] = {}
        self._installs: list[Install] = []  # of the commit before

    def replay(self, commit: Commit, day: date) -> ReplayedCommit:
        replayed = ReplayedCommit(commit.id, day, commit.subject)
        try:
            findings, limit = self._check(commit, day)
            return replayed._replace(findings=findings, error=limit)
        except Exception as error:  # even a bug in one rule should not cost the other commits
            self._contexts.cache = DocumentCache()  # it may be what went past a limit
            self._last_checked.clear()
            cause = "" if isinstance(error, StewardError) else f"{type(error).__name__}: "
            return replayed._replace(error=visible(shorten(f"{cause}{error}", 300)))

    def _check(self, commit: Commit, day: date) -> tuple[tuple[PastFinding, ...], str | None]:
        """The findings, and any limit that kept a format from being checked."""
        repository, contexts = self._repository, self._contexts
        parent = next(iter(commit.parents), None)
        base, tree = repository.tree(parent), repository.tree(commit.id)
        sides = Sides(parent, base, tree, base)
        pull = PullRequest(title=commit.subject, body=commit.message.partition("\n")[2])
        change = Change(repository, diff(base, tree), pull, parent, commit.id, True, day)
        contexts.today = day
        if self._is_quiet(sides, change):
            return (), None
        pairs = find_pairs(contexts, sides, change)
        self._installs = [pair.head.install for pair in pairs]
        self.formats |= dict.fromkeys(format_names(pair.head for pair in pairs))
        pairs = [p for p in pairs if self._may_be_affected(p.head.install, p.screens, change)]
        self._last_checked |= {pair.head.install: _Checked(pair.head) for pair in pairs}
        found = [pair_findings(pair, change) for pair in pairs]
        self.notes |= dict.fromkeys(note for pair in pairs for note in sorted(pair.head.ctx.notes))
        findings: list[PastFinding] = []
        for pair, own in zip(pairs, without_repeats(found), strict=True):
            findings += self._reported(own, pair, change)
        if CONFIG_PATH in change.files:
            findings += self._reported(config_change_findings(sides, change), None, change)
        if self._reader:
            findings += self._doubted(
                [f for own in found for f in own], pairs, change, self._reader
            )
        contexts.cache.drop_replaced(change.files, tree)
        limits = (pair.head.exceeded_limit for pair in pairs)
        return tuple(findings), next(filter(None, limits), None)

    def _is_quiet(self, sides: Sides, change: Change) -> bool:
        """Whether the records are where they were, and none of them can be affected."""
        is_record = partial(is_record_path, config=self._contexts.config)
        if not (self._installs and change.edits_only_code) or any(map(is_record, change.files)):
            return False
        screens = Screens(sides.base, self._contexts.make(sides.head, "", None), change, list)
        return not any(self._may_be_affected(each, screens, change) for each in self._installs)

    def _may_be_affected(self, install: Install, screens: Screens, change: Change) -> bool:
        """The quick tests know what the rules look for, and not what a model may doubt."""
        last = self._last_checked.get(install)
        if self._reader or last is None or last.run.format.may_be_affected(last.run.parsed, change):
            return True
        is_cited = any(map(change.under, last.cited))
        return is_cited or any(map(screens.passes, last.run.watch.documents))

    def _doubted(
        self, found: list[Finding], pairs: list[Pair], change: Change, reader: "SecondReader"
    ) -> list[PastFinding]:
        from steward_core.engine.second_reader import with_doubts

        by_rules = apply_policy(found, self._contexts.config)
        findings, notes = with_doubts(by_rules, pairs, change, reader)
        self.notes |= dict.fromkeys(f"{quote(str(change.head_tip)[:7])}: {note}" for note in notes)
        doubts = (f for f in findings if f.rule is STATEMENT_DOUBTED and f.needs_attention)
        return [PastFinding(doubt, self._tip.still_says(doubt)) for doubt in doubts]

    def _reported(
        self, found: list[Finding], pair: Pair | None, change: Change
    ) -> list[PastFinding]:
        """What the comment would have said: no notices, and nothing that was there before."""
        own = apply_policy((finding for finding in found if finding.is_own), self._contexts.config)
        reported = [finding for finding in own if finding.needs_attention]
        if not reported:
            return []
        try:
            return list(map(PastFinding, reported, self._tip.still_apply(reported, pair, change)))
        except StewardError:
            return list(map(PastFinding, reported))
