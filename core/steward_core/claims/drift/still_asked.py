"""The questions that no edit of a pin or a citation ends.

A contradiction ends when the record is corrected or retired, or a person answers. Where the team
has made drift an error, so does every question. Since the head may no longer cite the code, these
start from what the base watched.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from steward_core.claims.citations import Cited, cited_paths
from steward_core.claims.code.words import words_of
from steward_core.claims.drift.counterparts import counterparts, key_of
from steward_core.claims.drift.moves import where_code_went
from steward_core.claims.drift.questions import for_content, needs_a_person, question
from steward_core.claims.drift.spans import Versions, before_squash, weigh_all
from steward_core.claims.drift.weigh import Weight, weigh
from steward_core.claims.related import watched_paths
from steward_core.claims.watch import Watch
from steward_core.git.diff import FileChange
from steward_core.git.objects import Entry
from steward_core.model.findings import Finding
from steward_core.records.change import Change
from steward_core.records.record import Record
from steward_core.rules.codes import EVIDENCE_DRIFT
from steward_core.text.lines import collapse
from steward_core.text.markdown import paragraphs, without_bullet

_MOST_NEW_CITATIONS = 10  # of one record, that are searched for the code


class _Case(NamedTuple):
    old: Cited  # as the base has it
    new: Cited  # the same path, with what the head's record says
    then: Entry | None
    now: Entry | None  # at that path or, if it is renamed, at the new one
    is_earlier: bool  # the code changed before this pull request


def still_asked(
    base: Watch, head: Watch, change: Change, found: Collection[Finding]
) -> list[Finding]:
    """Asks what `found` does not, because the pull request also edits the records."""
    documents = (*base.documents, *head.documents)
    if not (head.asks and any(document.path in change.files for document in documents)):
        return []
    said = {(f.record or (f.path, f.title), f.cites): f for f in found if f.needs_attention}
    cases = [case for case in _cases(base, head, change) if not _is_said(base, case, said)]
    spans = (Versions(cited, c.then, c.now) for c in cases for cited in (c.old, c.new))
    weights = weigh_all(head.ctx.tree.objects, spans)
    asked: dict[object, Finding] = {}
    for case in cases:
        was, now = (weights[Versions(cited, case.then, case.now)] for cited in (case.old, case.new))
        if weight := _remaining(base, head, change, case, was, now):
            finding = question(head, case.new, weight)
            asked.setdefault(finding.identity, finding)
    return list(asked.values())


def _is_said(base: Watch, case: _Case, said: Mapping[Any, Finding]) -> bool:
    """A fact about the path will do only if the base's citation would have got the same one."""
    finding = said.get((key_of(case.new.record), case.new.path))
    own = base.rule(case.old.record, case.old.citations[0], "gone")
    return finding is not None and (finding.drift is not None or finding.rule is own)


def _cases(base: Watch, head: Watch, change: Change) -> Iterator[_Case]:
    before, after = base.ctx.tree, head.ctx.tree
    cited = (for_content(c) if after.exists(c.path) else c for c in watched_paths(base, change))
    starts = [(each, before.entry(each.path), False) for each in filter(None, cited)]
    starts += [(each, then, True) for each, then in _passed_over(base, head)]
    if not starts:
        return
    parts = {old: new for each, new in counterparts(base.records(), head.records()) for old in each}
    renames = change.renames({each.path for each, _, _ in starts if not after.exists(each.path)})
    for old, then, is_earlier in starts:
        new = parts[old.record] or _reworded(old, base, head)
        if new and not (base.is_retired(old.record) or any(map(head.is_retired, new))):
            record = next((part for part in new if part.path == old.record.path), new[0])
            path = renames.get(old.path, old.path)
            if cited_now := _as_now(head, old, record, path):
                yield _Case(old, cited_now, then, after.entry(path), is_earlier)


def _passed_over(base: Watch, head: Watch) -> Iterator[tuple[Cited, Entry]]:
    """The baselines with earlier changes behind them, which the pull request moves or drops."""
    old = [each for each in base.baselines(None) if each.commit]
    kept = {(key_of(b.cited.record), b.cited.path): b for b in head.baselines(None)} if old else {}
    new = {each.cited: kept.get((key_of(each.cited.record), each.cited.path)) for each in old}
    moved = [b for b in old if not (now := new[b.cited]) or now.commit != b.commit]
    for cited, then, *_ in before_squash(base.ctx, moved):
        now = new[cited]
        if then and then not in (base.ctx.tree.entry(cited.path), now and now.then):
            yield cited, then


def _reworded(old: Cited, base: Watch, head: Watch) -> Sequence[Record]:
    """The new record with most of its words, since one without an ID is known only by those."""
    known = {key_of(record) for record in base.records()}
    others = (r for r in head.records() if r.path == old.record.path and key_of(r) not in known)
    by_text = {record.claim: record for record in others if not record.id}
    text = _most_like(old.record.claim, by_text)
    return [by_text[text]] if text else []


def _as_now(head: Watch, old: Cited, record: Record, path: str) -> Cited | None:
    """What the record now says in place of `old`; None if those words are gone."""
    for each in cited_paths(head.ctx, [record]):
        if each.path == path:
            return each._replace(path=old.path)
    citation = old.citations[0]._replace(line=record.line)
    if citation.statement and not citation.pin:
        blocks = {collapse(without_bullet(text)): line for line, text in paragraphs(record.prose)}
        if not (text := _most_like(citation.statement, blocks)):
            return None
        citation = citation._replace(line=blocks[text], statement=text)
    elif citation.statement and citation.statement.partition("@")[0] not in collapse(record.text):
        return None
    return Cited(record, old.path, (citation,))


def _most_like(text: str, others: Collection[str]) -> str | None:
    own = words_of(text)
    best = max(others, key=lambda other: len(own & words_of(other)), default=None)
    return best if best and 2 * len(own & words_of(best)) > len(own) else None


def _remaining(
    base: Watch, head: Watch, change: Change, case: _Case, was: Weight, now: Weight
) -> Weight | None:
    """What is left to ask, given the weight of the change against the old and the new words."""
    old, new = case.old, case.new
    rule = head.rule(new.record, new.citations[0], "touched") or EVIDENCE_DRIFT
    if was.lost:
        # To mention the new value elsewhere in the record opens no gate.
        if needs_a_person(head, rule) and not now.lost and _still_states(old, new, was.lost):
            now = was
        if not now.lost or _is_followed(base, head, change, case, now.lost):
            return None
        if case.is_earlier:
            passes = f"moves its pin past a change that {now.change}"
            return now._replace(change=passes, path=None, line=None)
        return now if head.ctx.tree.exists(old.path) else now._replace(path=None, line=None)
    if case.is_earlier or not needs_a_person(head, rule) or was.is_taken_up(old.text, new.text):
        return None
    move = where_code_went(head.ctx.tree.objects, change.files, {old: was}).get(old)
    if move and move.path in _newly_cited(base, head, case):
        return None
    if was.tier != "minor" or not case.now:
        return was._replace(tier="likely")
    is_strict = head.ctx.config.drift == "all" or any(
        each.is_strict and each.cited[:2] == old[:2] for each in base.baselines(change)
    )
    if not (is_strict and head.ctx.tree.exists(old.path)):
        return None
    first = weigh(new.text, change.revisions([old.path])[old.path], first_drift=True)
    return None if first.tier == "minor" else first


def _still_states(old: Cited, new: Cited, lost: str) -> bool:
    stating = [collapse(line) for line in old.text.split("\n") if lost in line]
    return bool(stating) and all(line in collapse(new.text) for line in stating)


def _is_followed(base: Watch, head: Watch, change: Change, case: _Case, lost: str) -> bool:
    """Whether the record now cites another file, which has the name and agrees on the numbers."""
    entries = {path: head.ctx.tree.entry(path) for path in _newly_cited(base, head, case)}
    edits = [(p, FileChange(case.then, e)) for p, e in entries.items() if e and e.is_file]
    for revision in change.read(edits[:_MOST_NEW_CITATIONS]).values():
        texts, other = revision.comparison, weigh(case.new.text, [revision]).lost or " "
        if texts and not lost[0].isdigit() and texts.new.holds(lost) and not other[0].isdigit():
            return True
    return False


def _newly_cited(base: Watch, head: Watch, case: _Case) -> list[str]:

    before = {each.path for each in cited_paths(base.ctx, [case.old.record])}
    now = [each.path for each in cited_paths(head.ctx, [case.new.record])]
    return [path for path in now if path not in before]
