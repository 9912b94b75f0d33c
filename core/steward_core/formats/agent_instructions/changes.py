"""What a pull request makes stale, and the broken links that it adds."""

import re
from collections.abc import Iterator, Mapping

from steward_core.formats.agent_instructions import codes
from steward_core.formats.agent_instructions.files import Instructions
from steward_core.formats.agent_instructions.manifests import Manifests
from steward_core.formats.agent_instructions.paths import Removal, Snapshot, anchored, candidates
from steward_core.formats.agent_instructions.references import (
    Reference,
    read_links,
    read_references,
)
from steward_core.formats.agent_instructions.stale import Citing, Comparison, Stale, gone_symbols
from steward_core.formats.agent_instructions.suggestions import suggestions
from steward_core.formats.agent_instructions.symbols import Symbols
from steward_core.git.ignore import is_ignored
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.records.change import Change
from steward_core.text.document import Document
from steward_core.text.lines import numbered
from steward_core.text.paths import parent

# A link's target is a file's name, and not a stand-in such as `url` or `path/to/{name}.md`.
_REAL_TARGET = re.compile(r"(?!.*(?:[<>{}$*…~]|\.\.\.|path/to))(?:[^/].*/|.*\.[A-Za-z]\w*+$)")
_MOST_NAMES = 1000  # past this, searching for each is no shortcut
_CHOICES = re.compile(r"\{[^\s{}]*+\}")
_BETWEEN_WORDS = re.compile(r"""[\s"'`“”‘’()\[\]<>,;|&=]""")
_IN_GLOB = re.compile(r"/|\.[\w*]")
_LETTERS = re.compile(r"\w+")
_ESCAPE = re.compile(r"%[0-9A-Fa-f]{2}")


def check_change(
    base: Instructions,
    head: Instructions,
    change: Change,
    removed: Mapping[str, str],
) -> Iterator[Finding]:
    """Reports stale references. `removed` holds the cited names that the changed files lost."""
    snapshot, manifests = Snapshot(head.ctx.tree), Manifests(head.ctx.tree.objects)
    removal = Removal(base.ctx.tree, snapshot, change.files)
    earlier = _earlier_versions(base, head, change)
    lost = {*removal.by_name, *removed, *manifests.lost_words(change.files)}
    removed_paths = "\n".join(removal.paths)
    citing = [
        Citing(document, old.path, document.parsed(read_references))
        for document, old in earlier.items()
        if parent(old.path) != parent(document.path) or _may_cite(document, lost, removed_paths)
    ]
    cited = {each.name for file in citing for each in file.references if each.kind == "symbol"}
    homes = {name: home for name, home in removed.items() if name in cited}
    gone = gone_symbols(Symbols(head.ctx.tree.objects, homes), homes, snapshot, head.ctx.notes)
    stale = _written_earlier(
        Comparison(change.files, removal, manifests, gone).stale(citing), earlier
    )
    moves = change.renames({each.target for each in stale if not each.home}) if stale else {}
    for each, fix in zip(stale, suggestions(stale, moves), strict=True):
        if not each.home and head.ctx.tree.exists(each.target):
            said = f"This file has moved, which breaks its reference to {quote(each.target)}."
        else:
            said = each.describe("this pull request", moves.get(each.target), is_past=False)
        yield each.finding(said, fix)
    for document in head.documents.values():
        if document.path in change.files and "]" in document.text:
            yield from _new_broken_links(document, earlier.get(document), snapshot)


def _earlier_versions(
    base: Instructions, head: Instructions, change: Change
) -> dict[Document, Document]:
    """Each file's text at the base, also if it has moved or taken the place of a link's target."""
    left = base.documents.keys() - head.documents.keys()
    is_new = head.documents.keys() - base.documents.keys()
    moved_from = {new: old for old, new in change.renames(left).items()} if left and is_new else {}
    found = {}
    for path, document in head.documents.items():
        opened = (
            base.opened.get(each) for each in head.loaded_by[path] if head.opened[each] == path
        )
        old = next((p for p in (path, moved_from.get(path), *opened) if p in base.documents), None)
        if old:
            found[document] = base.documents[old]
        elif path not in change.files:  # it has only now been imported
            found[document] = document
    return found


def _may_cite(document: Document, lost: set[str], removed_paths: str) -> bool:
    """False if the file surely cites nothing that is lost. It is far quicker than parsing."""
    text = document.text.replace("\\_", "_")
    if len(lost) > _MOST_NAMES or any(name in text for name in lost):
        return True
    globs = document.parsed(_glob_parts) if removed_paths else ()
    return any(all(part in removed_paths for part in parts) for parts in globs)


def _glob_parts(document: Document) -> set[tuple[str, ...]]:
    """What a path must contain to match each glob. A percent escape could spell any path."""
    text = document.text.replace("\\_", "_")
    if _ESCAPE.search(text):
        return {()}
    lines = "\n".join(line for line in text.split("\n") if "*" in line or "{" in line)
    words = _BETWEEN_WORDS.split(_CHOICES.sub("*", lines)) if "*" in text else []
    globs = (_LETTERS.findall(word) for word in words if "*" in word and _IN_GLOB.search(word))
    return {tuple(parts) for parts in globs if parts}


def _written_earlier(stale: list[Stale], earlier: Mapping[Document, Document]) -> list[Stale]:
    """Keeps the references that the change did not write. This is slow, so it comes last."""
    documents = {each.document for each in stale}
    older = {
        document: set(_older_references(document, earlier[document])) for document in documents
    }
    return [
        each._replace(references=references)
        for each in stale
        if (references := tuple(r for r in each.references if r in older[each.document]))
    ]


def _older_references(document: Document, old: Document) -> list[Reference]:
    """The references on old lines only, since a new line may say that the thing is gone."""
    references = document.parsed(read_references)
    if document is old:
        return references
    from steward_core.text.normalize import added_lines

    written = {line.number for line in added_lines(numbered(old.lines), numbered(document.lines))}
    before = {(each.kind, each.name) for each in old.parsed(read_references)}
    # A rule's scope empties only as a whole.
    is_rescoped = any(r.kind == "scope" and (r.kind, r.name) not in before for r in references)
    return [
        each
        for each in references
        if (each.kind, each.name) in before
        and not (is_rescoped if each.kind == "scope" else each.line in written)
    ]


def _new_broken_links(
    document: Document, old: Document | None, head: Snapshot
) -> Iterator[Finding]:
    seen = {each.name for each in read_links(old)} if old else set()
    for link in read_links(document):
        paths = candidates(document.path, link.name)
        if link.name in seen or not paths or not _REAL_TARGET.match(link.name):
            continue
        seen.add(link.name)
        if parent(document.path).count("/") + bool(parent(document.path)) < link.name.count("../"):
            continue  # it leaves the repository, perhaps for its issues or its wiki
        # A documentation site serves `guide.md` as `guide` or `guide.html`.
        page = link.name.removesuffix(".html").rstrip("/") + ".md"
        if any(anchored(head.tree, document.path, each) for each in (link.name, page)):
            continue
        if not any(is_ignored(head.tree, path, link.name.endswith("/")) for path in paths):
            message = (
                f"A new link points to {quote(link.written)}, which does not exist. "
                f"{codes.LINK_BROKEN.remedy}"
            )
            yield codes.LINK_BROKEN.at(
                document.path, link.line, message, subject=link.name, cites=paths[0]
            )
