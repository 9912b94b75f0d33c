"""What keeps an agent from loading instructions: a broken link or import, a name, or length."""

import re
from collections.abc import Iterator

from steward_core.claims.citations import from_folders_above
from steward_core.claims.fixes import MentionEdits, fixes_for, link_to
from steward_core.formats.agent_instructions import codes
from steward_core.formats.agent_instructions.files import Instructions
from steward_core.formats.agent_instructions.layout import is_miscased
from steward_core.formats.agent_instructions.records import is_text, written_imports
from steward_core.git.ignore import is_ignored
from steward_core.git.symlinks import link_target, real_path
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all
from steward_core.records.change import Change
from steward_core.records.context import Context
from steward_core.text.document import Document
from steward_core.text.paths import folders_above, join, name_of, parent, resolve

_CODEX_BYTES = 32 * 1024
_CODEX_SETTINGS = ".codex/config.toml"
_CODEX_LIMIT = re.compile(r"^[ \t]*+project_doc_max_bytes *+= *+(\d[\d_]{0,15})", re.MULTILINE)
_STAND_IN = re.compile(r"path/to|\.\.\.|\b(?:file(?:name)?|example|name)\.\w+$")


def misplaced_imports(instructions: Instructions) -> Iterator[Finding]:
    """Those of a file that exists, but not where the import leads."""
    return (finding for finding in _broken_imports(instructions) if finding.fix)


def new_broken_imports(base: Instructions, head: Instructions, _: Change) -> Iterator[Finding]:
    """Those of a file that is nowhere to be found. If it was there before, it is a lost path."""
    old = {finding.cites for finding in _broken_imports(base)}
    for finding in _broken_imports(head):
        if not (finding.fix or finding.cites in old or base.ctx.tree.exists(finding.cites or "")):
            yield finding


def dangling_links(instructions: Instructions) -> Iterator[Finding]:
    tree = instructions.ctx.tree
    for path in instructions.dangling:
        entry = tree.entry(path)
        assert entry
        written = link_target(tree, entry)
        target = resolve(parent(path), written.strip()) or path
        if written != written.strip() and tree.exists(target):
            why = "its target has a space or a line break around it"
        elif is_ignored(tree, target, is_folder=not target.endswith((".md", ".mdc"))):
            continue  # it is generated
        else:
            why = "that does not exist"
        message = (
            f"{quote(path)} is a symbolic link to {quote(written)}, and {why}, so agents do not "
            f"load it. {codes.NOT_LOADED.remedy}"
        )
        yield codes.NOT_LOADED.at(path, None, message, cites=target)


def _broken_imports(instructions: Instructions) -> Iterator[Finding]:
    for path, document in instructions.documents.items():
        importers = [each for each in instructions.loaded_by[path] if each.place.imports]
        # Most agents that read `AGENTS.md` take `@path` for a mere mention.
        is_strict = any("AGENTS" not in each.place.path for each in importers)
        found: dict[str, Finding] = {}
        for line, written in document.parsed(written_imports) if importers else ():
            is_alone = document.lines[line - 1].strip(" \t-*") == f"@{written}"
            has_suffix = "." in name_of(written)[1:]
            is_meant = (is_alone and has_suffix) or (is_strict and is_text(written))
            if not is_meant or _STAND_IN.search(written):
                continue
            if finding := _broken_import(instructions.ctx, document, line, written):
                found.setdefault(written, finding)
        yield from found.values()


def _broken_import(ctx: Context, document: Document, line: int, written: str) -> Finding | None:
    tree, path = ctx.tree, document.path
    target = resolve(parent(path), written)
    if not target or real_path(tree, target) is not None or is_ignored(tree, target, False):
        return None
    meant = next(filter(tree.is_file, from_folders_above(path, written)), None)
    if not meant and written.startswith("/"):
        return None  # a file of the machine
    message = f"Line {line} imports {quote(target)}, which does not exist, so agents load nothing."
    if not meant:
        message += f" {codes.NOT_LOADED.remedy}"
        return codes.NOT_LOADED.at(path, line, message, subject=target, cites=target)
    new = link_to(path, meant)
    message += f" An import starts in the folder of its own file: write {quote('@' + new)}."
    [fix] = fixes_for([MentionEdits(document, [(line, (written, new))], "")])
    return codes.NOT_LOADED.at(path, line, message, subject=target, cites=target, fix=fix)


def miscased_names(instructions: Instructions) -> Iterator[Finding]:
    for path, (_, file, place, _) in instructions.opened.items():
        right = join(parent(path), name_of(place.path))
        is_only_way = len(instructions.loaded_by[file]) == 1 and right not in instructions.opened
        if is_miscased(path, place) and is_only_way:
            message = (
                f"Agents look for {quote(right)}, so they miss {quote(path)} where letter case "
                "counts, as on Linux. Rename it."
            )
            yield codes.NOT_LOADED.at(path, None, message, severity="notice")


def long_chains(instructions: Instructions) -> Iterator[Finding]:
    """Names only the file in which a chain passes the limit, and not each one below it."""
    chosen = {
        parent(path): path
        for name in ("AGENTS.md", "AGENTS.override.md")  # the second takes the place of the first
        for path in instructions.opened
        if name_of(path) == name
    }
    settings = instructions.ctx.peek_one(_CODEX_SETTINGS) if chosen else None
    own = _CODEX_LIMIT.search(settings.text) if settings else None
    limit = int(own[1].replace("_", "")) if own else _CODEX_BYTES
    how = f"as {quote(_CODEX_SETTINGS)} is set," if own else "by default"
    for path in chosen.values():
        chain = [chosen[folder] for folder in (*folders_above(path), "") if folder in chosen]
        sizes = [instructions.documents[instructions.opened[each].file].size for each in chain]
        if sum(sizes[1:]) <= limit < sum(sizes):
            verb = "come" if chain[1:] else "comes"
            message = (
                f"{quote_all(reversed(chain))} {verb} to {sum(sizes):,} bytes, and {how} "
                f"Codex stops reading at {limit:,}. {codes.OVER_LIMIT.remedy}"
            )
            yield codes.OVER_LIMIT.at(path, None, message)
