"""Claims that the code defines a name: a function, type, constant, variable or dotted setting."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from steward_core.claims.claim import (
    Binding,
    Bound,
    Claim,
    ClaimKind,
    Fate,
    Fates,
    Screen,
    has_code,
)
from steward_core.claims.code.edits import COMPOUND, lost_names
from steward_core.claims.code.environment import (
    VARIABLE,
    is_own_variable,
    lists_variables,
    renamed_variable,
)
from steward_core.claims.code.search import Search, is_defined_in, is_searched
from steward_core.claims.diff import Diff, Snapshot
from steward_core.claims.past import Past
from steward_core.claims.pieces import pieces_of
from steward_core.git.objects import Entry
from steward_core.quoting import quote, quote_all
from steward_core.records.record import Mention, Record
from steward_core.text.document import Document
from steward_core.text.file_types import language_of, suffix_of
from steward_core.text.patterns import lazy_re
from steward_core.text.phrases import Phrases

_NAME_OR_CALL = lazy_re(
    r"[@$.]?([A-Za-z_][\w-]*+(?:(?:\.|::|#)[A-Za-z_]\w*+)*+)!?(\(.*\))?", re.ASCII | re.DOTALL
)
_QUOTED = lazy_re(r"`([^`\n]++)(?=[`\n])")
_LONGEST_SYNTAX = 200
# What stands around a name where it is used, each with what is left of it. The order matters.
_SYNTAX = (
    (r"^[\w./@-]+\.[a-z]{1,5}+(?:::?|#)(?=[A-Za-z_])", ""),  # its file
    (r"^</?([A-Z][\w.]*+)(?: [^<>]*+|/)?>.*", r"\1"),  # a JSX tag
    (r"^#\[(.*)\]$|^\[([A-Z].*)\]$|^\$\{(\w++)\}$|^%(\w++)%$", r"\1\2\3\4"),
    (r"^(?:(?:pub|export|async|await|new|class|struct|enum|trait|interface|type|impl|dyn) )++", ""),
    (r"^(?:def|fn|func|function|raise|throw|throw new|extends|implements) |^[&*:]++(?:mut )?", ""),
    (r"(?<=\)) ?(?:->|=>|:) ?[^()]*+$|(?:[?;]|\[\])++$", ""),  # its result, or punctuation
    (r"(?<=\w)(?:->|\?\.|\\)(?=\w)", "::"),
)
# Inside these, a capital starts the name of a type.
_TYPE_ARGUMENTS = r"""(?<=\w)(?:::)?[<\[][\w ,.&'"|?:<>\[\]]*[>\]]"""
_SETS_VARIABLES = rf"^\W*+(?:export |env )?((?:{VARIABLE}=\S*+ ?)++)"
_TYPE = lazy_re(
    r"^ *+(?:(?:export|pub|public) )?(?:class|interface|struct|enum|trait|type) ([A-Z]\w++)",
    re.ASCII | re.MULTILINE,
)
_TEXT_SUFFIXES = ("md", "mdc", "txt", "lock")


def _find(record: Record) -> Iterator[Mention]:
    for piece in pieces_of(record):
        read = {"span": _names_in, "shell": _variables_set}.get(piece.form)
        for name in read(piece.text) if read else ():
            if not piece.is_sample(name):
                yield Mention(piece.line, name, (name,), kind="name")
    # A decision's code blocks often are its design, where an instruction's are samples.
    for line, text in record.lines if record.kind == "decision" else ():
        for name in () if record.document.prose[line - 1] else _types_in(text):
            yield Mention(line, name, (name,), kind="name")


def _types_in(code: str) -> list[str]:
    return [name for name in _TYPE.findall(code) if COMPOUND.search(name)]


def _variables_set(command: str) -> list[str]:
    """Those that it exports, or sets for a program. `A=$(…)` alone is the script's own."""
    found = re.match(_SETS_VARIABLES, command) if "=" in command else None
    names = re.findall(rf"({VARIABLE})=", found[1]) if found and "$(" not in found[1] else []
    return list(filter(is_own_variable, names))


def _names_in(span: str) -> list[str]:
    """The names in a span that is one name or call, with the syntax that its use needs."""
    if _NAME_OR_CALL.fullmatch(span) and not re.match(_SYNTAX[0][0], span):
        return _plain_names(span)
    if len(span) > _LONGEST_SYNTAX or not COMPOUND.search(span):
        return []
    bare = span
    for pattern, rest in _SYNTAX:
        bare = re.sub(pattern, rest, bare)
    types = re.findall(r"\b[A-Z]\w++", " ".join(re.findall(_TYPE_ARGUMENTS, bare)))
    if not _NAME_OR_CALL.fullmatch(bare := re.sub(_TYPE_ARGUMENTS, "", bare)):
        return _variables_set(span)
    return _plain_names(bare) + [name for name in types if COMPOUND.search(name)]


def _plain_names(span: str) -> list[str]:
    """The `camelCase`, `snake_case` and dotted names in a name or a call."""
    called = _NAME_OR_CALL.fullmatch(span)
    if not called or (not called[2] and _is_file_name(span)):
        return []
    parts = called[1].replace("::", ".").replace("#", ".").split(".")
    dotted = [called[1]] if "." in called[1] and not called[2] else []
    return [part for part in parts if COMPOUND.search(part) and "-" not in part] + dotted


def _is_file_name(text: str) -> bool:
    return "." in text and (language_of(text).role != "text" or suffix_of(text) in _TEXT_SUFFIXES)


def _quoted_names(document: Document) -> set[str]:
    """At least every name that a file mentions, without parsing it."""
    text = document.text
    spans = {span.strip() for span in _QUOTED.findall(text)}
    spans |= {span.partition("(")[0] + "()" for span in spans if "(" in span}  # it may wrap
    variables = (name for line in text.split("\n") for name in _variables_set(line))
    return {name for span in spans for name in _names_in(span)}.union(_types_in(text), variables)


def search(head: Snapshot) -> Search:
    """Looks for every name in the records. Call it through `computed`."""
    documents = head.documents_for("name")
    names = {name for document in documents for name in document.parsed(_quoted_names)}
    return Search(head.tree.objects, names)


def _versions(diff: Diff) -> tuple[dict[str, Entry], dict[str, Entry]]:
    """The old and the new version of each searched file that differs."""
    files = [(path, sides) for path, sides in diff.files.items() if is_searched(path)]
    before = {path: old for path, (old, _) in files if old}
    return before, {path: new for path, (_, new) in files if new}


def _screen(diff: Diff) -> Screen:
    """Whether a text has a lost name that the change defined, and did not only use."""
    lost = diff.computed(lost_names)
    names = Phrases(lost)

    @cache
    def was_defined(name: str) -> bool:
        return any(is_defined_in(lines, name) for lines in lost[name])

    return lambda text: any(map(was_defined, names.found_in(text)))


class _Present:
    """The names that the newer tree is known to have."""

    def __init__(self, _: Snapshot) -> None:
        self.names: set[str] = set()
        self.is_complete = False  # all of it has been searched


def _doubtful(head: Snapshot, claims: Sequence[Claim]) -> list[Claim]:
    """Those that no file has which has changed since the records were written."""
    changed = head.computed(Past).remaining
    absent = head.computed(search).narrow_to_absent(changed, {claim.name for claim in claims})
    return [claim for claim in claims if claim.name in absent]


def _bind(diff: Diff, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Binding]]:
    """Leaves out the names that a changed file still has, since finding a definition is slow."""
    finder, present = diff.after.computed(search), diff.after.computed(_Present).names
    if not (names := {claim.name for claim in claims} - present):
        return
    before, after = diff.computed(_versions)
    unseen = finder.absent_from(after, dict.fromkeys(names, ""))
    present |= names - unseen.keys()
    homes = finder.defined_in(before, unseen)
    yield from ((c, Binding(c.name, (homes[c.name],))) for c in claims if c.name in homes)


def _compare(diff: Diff, bound: Bound) -> Fates:
    head, finder, present = diff.after, diff.after.computed(search), diff.after.computed(_Present)
    homes = {claim.name: binding.paths[0] for claim, binding in bound.items()}
    named = head.computed(_file_names)
    absent = {n: home for n, home in homes.items() if n not in named and n not in present.names}
    if absent and not present.is_complete:
        absent = finder.absent_from(head.entries, absent)
        present.names |= homes.keys() - absent.keys()
        if absent and (every := finder.all_in(head.entries)) is not None:
            present.names, present.is_complete = present.names | every, True
    if absent and not present.is_complete:
        head.ctx.notes.add(
            f"The search for {quote_all(sorted(absent), 3)} stopped at its limit, so it is not "
            "known whether a record cites a name that is gone."
        )
        return ()
    fates = {name: _fate(diff, name, home) for name, home in absent.items()}
    return ((claim, fate) for claim in bound if (fate := fates.get(claim.name)))


def _fate(diff: Diff, name: str, home: str) -> Fate | None:
    """None for a variable that the code now puts together from a prefix and a field."""
    if not is_own_variable(name):
        return Fate("gone")
    halves = [(name[: sign.end()], name[sign.end() :].lower()) for sign in re.finditer("_", name)]
    files: Mapping[str, Entry] = diff.computed(_versions)[1]
    if lists_variables(home):  # the code that reads it need not have changed, nor spell it so
        if home not in files:
            return None
        files, halves = diff.after.entries, [*halves, (name.lower(), name.lower())]
    parts = {part: home for pair in halves for part in pair}
    absent = Search(diff.after.tree.objects, parts).absent_from(files, parts)
    if any(absent.keys().isdisjoint(pair) for pair in halves):
        return None
    new = renamed_variable(name, *diff.texts(home))
    return Fate("gone", new, remark=f"The code reads {quote(new)} instead." if new else "")


def _file_names(head: Snapshot) -> set[str]:
    return {each for name in head.by_name for each in (name, name.partition(".")[0])}


NAME = ClaimKind(
    name="name",
    find=_find,
    bind=_bind,
    compare=_compare,
    screen=_screen,
    may_be_in=has_code,
    doubtful=_doubtful,
)
