"""The references that resolved in one tree, and resolve no longer in a later one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from steward_core.formats.agent_instructions import codes
from steward_core.formats.agent_instructions.manifests import Manifests, defines
from steward_core.formats.agent_instructions.paths import Removal, Snapshot, placeholder_in
from steward_core.formats.agent_instructions.references import Reference
from steward_core.formats.agent_instructions.symbols import Symbols
from steward_core.git.diff import FileChange
from steward_core.model.findings import Finding, Fix, Rule
from steward_core.quoting import quote, quote_all
from steward_core.text.document import Document

_MOST_LINES = 10  # named in a message
_ADVICE = {
    codes.PATH_GONE: "Update or remove the reference.",
    codes.NOT_LOADED: "Agents no longer load it. Update or remove the import.",
    codes.SYMBOL_GONE: "Name what replaced it, or remove the reference.",
    codes.COMMAND_GONE: "Name what replaced it, or remove the reference.",
    codes.GLOB_EMPTY: "Update or remove it.",
}


class Citing(NamedTuple):
    """The references in one file that were written before the change."""

    document: Document
    old_path: str  # differs from the document's own if the file has moved
    references: Sequence[Reference]


class Stale(NamedTuple):
    """One missing target, with everything in one file that cites it."""

    rule: Rule
    document: Document
    target: str  # a path from the root, a glob or a name
    home: str  # the file that defined a name; empty for a path or a glob
    references: tuple[Reference, ...]

    @property
    def cites(self) -> str:
        is_path = self.rule is codes.PATH_GONE
        tails = [placeholder_in(each.name) if is_path else "" for each in self.references]
        return self.target + min(tails, key=len)

    @property
    def advice(self) -> str:
        is_scope = self.references[0].kind == "scope"
        return "Agents no longer load this rule. " * is_scope + _ADVICE[self.rule]

    def describe(self, who: str, new_path: str | None, is_past: bool) -> str:
        """What cites it, and what `who`, a commit or a pull request, did to it."""
        lines = list(dict.fromkeys(reference.line for reference in self.references))
        listed = quote_all(lines, _MOST_LINES).replace("`", "")
        subject = f"Lines {listed} cite" if len(lines) > 1 else f"Line {listed} cites"
        removes = "removed" if is_past else "removes"
        if self.rule is codes.GLOB_EMPTY:
            return f"{subject} {quote(self.target)}, and {who} {removes} the last matching file."
        if self.home:
            what = f"{removes} from {quote(self.home)}"
        elif new_path:
            what = f"{'moved' if is_past else 'moves'} to {quote(new_path)}"
        else:
            what = "deleted" if is_past else "deletes"
        return f"{subject} {quote(self.target)}, which {who} {what}."

    def finding(self, description: str, fix: Fix | None) -> Finding:
        return self.rule.at(
            self.document.path,
            self.references[0].line,
            f"{description} {'Cite the new path.' if fix else self.advice}",
            subject=self.target,
            cites=self.cites,
            fix=fix,
        )


class Comparison(NamedTuple):
    files: Mapping[str, FileChange]
    removal: Removal
    manifests: Manifests
    symbols: Mapping[str, str]  # the names that are gone, each with the file that defined it

    def stale(self, citing: Iterable[Citing]) -> list[Stale]:
        found: dict[tuple[Rule, Document, str, str], list[Reference]] = {}
        for each in citing:
            for rule, target, home, reference in self._in_file(each):
                found.setdefault((rule, each.document, target, home), []).append(reference)
        return [Stale(*key, tuple(references)) for key, references in found.items()]

    def _in_file(self, citing: Citing) -> Iterator[tuple[Rule, str, str, Reference]]:
        path, removal = citing.document.path, self.removal
        scope = [each for each in citing.references if each.kind == "scope"]
        if scope and removal.empties([each.name for each in scope], path, is_scope=True):
            target = ", ".join(each.name for each in scope)
            yield from ((codes.GLOB_EMPTY, target, "", each) for each in scope)
        seen: dict[Reference, tuple[Rule, str, str] | None] = {}
        for reference in citing.references:
            key = reference._replace(line=0)
            if key not in seen:
                seen[key] = self._judge(reference, citing)
            if verdict := seen[key]:
                yield *verdict, reference

    def _judge(self, reference: Reference, citing: Citing) -> tuple[Rule, str, str] | None:
        kind, name, path = reference.kind, reference.name, citing.document.path
        if kind in ("path", "link", "import"):
            lost = self.removal.lost_path(reference, citing.old_path, path)
            rule = codes.NOT_LOADED if kind == "import" else codes.PATH_GONE
            return (rule, lost, "") if lost else None
        if kind == "glob" and self.removal.empties([name], path, is_scope=False):
            return codes.GLOB_EMPTY, name, ""
        if kind == "symbol" and name in self.symbols:
            return codes.SYMBOL_GONE, name, self.symbols[name]
        if reference.family and (manifest := self._lost_from(reference.family, name)):
            return (codes.SYMBOL_GONE if kind == "package" else codes.COMMAND_GONE), name, manifest
        return None

    def _lost_from(self, family: str, name: str) -> str | None:
        """The manifest that defined a command or package, if none does now."""
        head = self.removal.head
        before = self.manifests.before(self.files)
        home = next((p for p, names in before.items() if defines(names, family, name)), None)
        if not home:
            return None
        own = {home: entry} if (entry := head.tree.entry(home)) else {}
        if self.manifests.may_define(own, family, name):
            return None  # without listing the whole tree
        if self.manifests.may_define(head.entries, family, name):
            return None
        # A package's name may still be a folder's, and a command's a script's.
        return None if family in ("package", "entry point") and name in head.by_name else home


def gone_symbols(
    symbols: Symbols, removed: Mapping[str, str], head: Snapshot, notes: set[str]
) -> dict[str, str]:
    """Of the names that their files have lost, those that are nowhere else in the tree either."""
    names = {
        name: home
        for name, home in removed.items()
        if name not in head.stems and name not in head.by_name
    }
    absent = symbols.absent_from(head.entries, names) if names else {}
    if absent and not symbols.can_search(head.entries):
        notes.add(
            f"The search for {quote_all(sorted(absent), 3)} stopped at its limit, so it is not "
            "known whether the instructions cite a name that is gone."
        )
        return {}
    return absent
