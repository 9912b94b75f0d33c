"""What a pull request does to the records' own lines. To edit a line is not to mend it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from steward_core.claims.claim import Claim, ClaimKind
from steward_core.claims.sentences import now_says_it_is_gone, sentence_around
from steward_core.claims.stale import Broken
from steward_core.claims.watch import Watch
from steward_core.claims.wordings import RemovedLines
from steward_core.records.change import Change
from steward_core.records.record import Mention, Record
from steward_core.text.document import Document
from steward_core.text.lines import Line, numbered
from steward_core.text.normalize import added_lines
from steward_core.text.paths import name_of

_Places = dict[tuple[object, ...], list[tuple[Document, Mention]]]


class RecordEdits:
    """Compares the record files that a pull request edits with their versions at the base."""

    def __init__(self, base: Watch, head: Watch, change: Change) -> None:
        self._base, self._changed = base, change.files
        before = {document.path: document for document in base.documents}
        kept = {document.path for document in head.documents}
        left = [document for path, document in before.items() if path not in kept]
        self._earlier = {
            document: before.get(document.path) or _origin(document, left)
            for document in head.documents
            if document.path in change.files
        }
        self._written: dict[Document, set[int]] = {}
        self._mentioned: dict[ClaimKind, _Places] = {}

    def is_edited(self, document: Document) -> bool:
        return document in self._earlier

    def old_path(self, document: Document) -> str:
        return (self._earlier.get(document) or document).path

    def is_written(self, record: Record) -> bool:
        lines = self.written_lines(record.document)
        return bool(lines) and not lines.isdisjoint(range(record.line, record.end + 1))

    def is_new(self, kind: ClaimKind, claim: Claim) -> bool:
        document, mention = claim.record.document, claim.mention
        is_written = mention.line in self.written_lines(document) or mention.form == "scope"
        return is_written and _key(claim.record, mention) not in self._mentioned_before(kind)

    def still_claims(self, broken: Broken) -> bool:
        """Whether it is meant as before. A line that the change wrote may know that it is gone."""
        record, mention, _ = broken.claim
        document, token = record.document, mention.written or name_of(broken.claim.name)
        if mention.pin or broken.fate.outcome == "not found" or not self.is_edited(document):
            return True
        if self.is_new(broken.kind, broken.claim):
            is_cited = mention.kind == "path" and not mention.form
            if is_cited and (mention.is_link or broken.fate.outcome == "moved"):
                return True
            line = document.lines[mention.line - 1]
            return self.removed.source_of(broken.claim, line) is not None
        places = self._mentioned_before(broken.kind).get(_key(record, mention), ())
        earlier = [sentence_around(old, each.line, token) for old, each in places]
        sentence = sentence_around(document, mention.line, token)
        if any(sentence.strip() in old.lines[each.line - 1] for old, each in places):
            return True
        if earlier and _tells_of_the_move(broken, sentence, earlier):
            return False
        return not (earlier and now_says_it_is_gone(sentence, earlier, token))

    @cached_property
    def removed(self) -> RemovedLines:
        """Of all the files, since a line may move from one to another."""
        old = (document for document in self._base.documents if document.path in self._changed)
        kept = {line for document in self._earlier for line in document.lines}
        return RemovedLines({line for document in old for line in document.lines} - kept)

    def _mentioned_before(self, kind: ClaimKind) -> _Places:
        if kind not in self._mentioned:
            found = self._mentioned[kind] = {}
            for record in self._base.records_of(lambda each: each.path in self._changed):
                for mention in kind.find(record):
                    found.setdefault(_key(record, mention), []).append((record.document, mention))
        return self._mentioned[kind]

    def written_lines(self, document: Document) -> set[int]:
        if document not in self._written and self.is_edited(document):
            old, new = map(_sections, (self._earlier[document] or Document(""), document))
            added = added_lines(_not_in(old, new), _not_in(new, old))
            self._written[document] = {number for number, _ in added}
        return self._written.get(document, set())


def _sections(document: Document) -> list[list[Line]]:
    starts = [0, *(heading.line - 1 for heading in document.headings), len(document.lines)]
    return [numbered(document.lines[a:b], a + 1) for a, b in pairwise(starts)]


def _not_in(sections: Sequence[list[Line]], others: Sequence[list[Line]]) -> Iterator[Line]:
    """Comparing by words is slow, and most sections are the same to the letter."""
    unmatched = Counter(tuple(text for _, text in each) for each in others)
    for each in sections:
        unmatched[texts := tuple(text for _, text in each)] -= 1
        yield from each if unmatched[texts] < 0 else ()


def _tells_of_the_move(broken: Broken, sentence: str, earlier: Sequence[str]) -> bool:
    """A new sentence beside the new name is about the old one. A half correction is not new."""
    (record, mention, _), name = broken.claim, name_of(broken.fate.now)
    line = record.document.lines[mention.line - 1].replace(mention.written, " ")
    if broken.fate.outcome != "moved" or not mention.written or name not in line:
        return False
    own = set(sentence.split())
    return all(2 * len(own.intersection(each.split())) < len(own) for each in earlier)


def _key(record: Record, mention: Mention) -> tuple[object, ...]:
    is_caseless = mention.kind == "dependency"
    readings = tuple(map(str.lower, mention.readings)) if is_caseless else mention.readings
    return record.id, readings, mention.is_link, mention.value


def _origin(document: Document, left: Sequence[Document]) -> Document | None:
    """The file that it was, going by their lines: it may now stand behind a symbolic link."""
    own = set(document.lines) - {""}

    def shared(other: Document) -> float:
        lines = other.parsed(_distinct_lines)
        return len(own & lines) / max(len(own), len(lines), 1)

    best = max(left, key=shared, default=None)
    return best if best and shared(best) >= 0.5 else None


def _distinct_lines(document: Document) -> set[str]:
    return set(document.lines) - {""}
