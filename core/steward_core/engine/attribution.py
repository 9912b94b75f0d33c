"""Who is blamed: splits findings into introduced, inherited and fixed."""

from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from dataclasses import replace

from steward_core.model.findings import Finding, State


def attribute(
    base: Sequence[Finding],
    head: Sequence[Finding],
    changed: Container[str],
    of_change: Sequence[Finding] = (),
) -> list[Finding]:
    """Gives each finding its state. One in `of_change` replaces its equal in either tree."""
    superseded = {finding.identity for finding in of_change}
    base, head = ([f for f in side if f.identity not in superseded] for side in (base, head))
    new, kept, gone = match(base, head)
    edited = [f for f in kept if f.rule.blames_editor and f.path in changed]
    untouched = [f for f in kept if not (f.rule.blames_editor and f.path in changed)]
    return [
        *with_state("introduced", [*of_change, *new, *edited]),
        *with_state("inherited", untouched),
        *(replace(finding, state="fixed", fix=None) for finding in gone),
    ]


def match(
    base: Sequence[Finding], head: Sequence[Finding]
) -> tuple[list[Finding], list[Finding], list[Finding]]:
    """Compares as multisets: (only at head, at both as the head has them, only at base).

    Among findings of one identity, those that look most alike are paired first, so that it is the
    new one that is blamed. What is left pairs by title, since a record may have been renumbered.
    """
    new, gone = list(head), list(base)
    kept: list[Finding] = []
    for key in (lambda f: (f.identity, f.path, f.title), lambda f: f.identity, _by_title):
        (paired, unpaired), (_, gone) = _split(new, gone, key), _split(gone, new, key)
        kept += paired
        new = unpaired
    return new, kept, gone


def with_state(state: State, findings: Iterable[Finding]) -> list[Finding]:
    return [replace(finding, state=state) for finding in findings]


def _by_title(finding: Finding) -> Hashable:
    if not finding.title or finding.rule.is_id_clash:
        return finding.identity
    return finding.root, finding.code, finding.subject, finding.title, "by title"


def _split(
    findings: Sequence[Finding], others: Sequence[Finding], key: Callable[[Finding], Hashable]
) -> tuple[list[Finding], list[Finding]]:
    available = Counter(map(key, others))
    paired: list[Finding] = []
    unpaired: list[Finding] = []
    for finding in findings:
        available[found := key(finding)] -= 1
        (paired if available[found] >= 0 else unpaired).append(finding)
    return paired, unpaired
