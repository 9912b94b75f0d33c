"""Binds claims and compares them, and groups those that do not hold into findings."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from steward_core.claims.claim import Binding, Claim, ClaimKind, Fate
from steward_core.claims.diff import Diff, Snapshot
from steward_core.claims.record_claims import states_facts
from steward_core.claims.sentences import is_forbidden, is_struck_out
from steward_core.claims.watch import Watch
from steward_core.errors import MissingContent
from steward_core.model.findings import Rule
from steward_core.records.record import Record
from steward_core.rules.codes import STATEMENT_OUTDATED
from steward_core.text.document import Document
from steward_core.text.marker import marked_lines
from steward_core.text.paths import folders_above
from steward_core.text.patterns import lazy_re

# The last word of a command that copies a file, or takes one from another branch.
_WRITES = lazy_re(r"(?m)^[ \t]*+(?:cp(?: ++\S++(?= ++\S))++|git show \S++ ++>) ++(\S++)[ \r]*+$")

Claims = Mapping[ClaimKind, Sequence[Claim]]


class Broken(NamedTuple):
    """One claim that does not hold."""

    kind: ClaimKind
    claim: Claim
    binding: Binding
    fate: Fate


class Stale(NamedTuple):
    """One thing that a record has wrong, with every claim of it there. It is one finding."""

    rule: Rule
    each: tuple[Broken, ...]  # in the order of their lines

    @property
    def first(self) -> Broken:
        return self.each[0]

    @property
    def record(self) -> Record:
        return self.first.claim.record


@contextmanager
def on_its_own(head: Snapshot, kind: ClaimKind) -> Iterator[None]:
    """A partial clone may lack a file that one kind reads. The others are still checked."""
    try:
        yield
    except MissingContent as error:
        config = head.ctx.config
        is_gate = config.rules.get(STATEMENT_OUTDATED.code) == "error"
        if kind.name == "path" or is_gate or "block" in config.formats.values():
            raise
        head.ctx.notes.add(f"Claims of the kind `{kind.name}` were not fully checked: {error}.")


def bind(diff: Diff, claims: Claims) -> dict[ClaimKind, dict[Claim, Binding]]:
    bound = {}
    for kind, own in claims.items():
        with on_its_own(diff.after, kind):
            bound[kind] = dict(kind.bind(diff, own)) if own else {}
    return bound


def compare(diff: Diff, bound: Mapping[ClaimKind, Mapping[Claim, Binding]]) -> list[Broken]:
    found = []
    for kind, own in bound.items():
        with on_its_own(diff.after, kind):
            fates = kind.compare(diff, own) if own else ()
            found += [Broken(kind, claim, own[claim], fate) for claim, fate in fates]
    return found


def slips(watch: Watch, head: Snapshot, unbound: Claims) -> Iterator[Broken]:
    """A plan or a working note may well name what does not exist yet."""
    for kind, claims in unbound.items():
        own = [claim for claim in claims if states_facts(watch, claim.record)]
        for claim, fate in kind.slips(head, own) if kind.slips and own else ():
            yield Broken(kind, claim, Binding(claim.name, (), is_content=False), fate)


def is_watched(watch: Watch, broken: Broken) -> bool:
    record, mention, _ = broken.claim
    return mention.kind != "path" or watch.watches(record, mention, broken.binding.target)


def is_lost_path(broken: Broken) -> bool:
    return broken.binding.paths == (broken.binding.target,) and broken.fate.outcome == "gone"


def moved(broken: Broken, new_path: str | None) -> Broken:
    fate = broken.fate._replace(outcome="moved", now=new_path) if new_path else broken.fate
    return broken._replace(fate=fate)


def gathered(watch: Watch, found: Iterable[Broken]) -> list[Stale]:
    """Groups the claims for which the format has a code, by record and target."""
    groups: dict[tuple[Rule, Record, str], list[Broken]] = {}
    for each in sorted(found, key=lambda each: (each.claim.record.path, each.claim.mention.line)):
        record, mention, _ = each.claim
        if each.fate.outcome == "gone" and is_forbidden(record.document, mention):
            continue
        if is_struck_out(record.document, mention) or _is_installed(each):
            continue
        if rule := watch.rule(record, mention, each.fate.outcome):
            groups.setdefault((rule, record, each.binding.target), []).append(each)
    stale = [Stale(rule, _unmarked(group)) for (rule, _, _), group in groups.items()]
    lost = {(each.record, each.first.binding.target) for each in stale if is_lost_path(each.first)}
    return [each for each in stale if not _went_with_its_file(each, lost)]


def _is_installed(broken: Broken) -> bool:
    """Whether it has left with a file that its skill puts there, and that is absent until then."""
    record, paths = broken.claim.record, broken.binding.paths
    is_lost = record.kind == "skill" and broken.fate.outcome in ("gone", "moved")
    return is_lost and bool(paths) and paths[0] in record.document.parsed(_written_files)


def _written_files(document: Document) -> set[str]:
    return set(_WRITES.findall(document.text))


def _unmarked(group: Sequence[Broken]) -> tuple[Broken, ...]:
    """Without the lines that are meant as written. If all are, the engine drops the finding."""
    marked = group[0].claim.record.document.parsed(marked_lines)
    return tuple([each for each in group if each.claim.mention.line not in marked] or group)


def _went_with_its_file(stale: Stale, lost: Container[tuple[Record, str]]) -> bool:
    """If so, the finding about the file says enough, unless the format has a code for both."""
    files = stale.first.binding.paths[:1] if stale.rule is STATEMENT_OUTDATED else ()
    return any((stale.record, p) in lost for file in files for p in (file, *folders_above(file)))
