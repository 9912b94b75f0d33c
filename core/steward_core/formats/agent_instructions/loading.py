"""What keeps an agent from loading instructions: a broken symbolic link, or too much text."""

from collections.abc import Iterator

from steward_core.formats.agent_instructions import codes
from steward_core.formats.agent_instructions.files import Instructions
from steward_core.git.symlinks import link_target
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all
from steward_core.text.paths import folders_above, name_of, parent, resolve

_CODEX_BYTES = 32 * 1024


def check_tree(instructions: Instructions) -> Iterator[Finding]:
    yield from dangling_links(instructions)
    yield from _long_chains(instructions)


def dangling_links(instructions: Instructions) -> Iterator[Finding]:
    tree = instructions.ctx.tree
    for path in instructions.dangling:
        from steward_core.git.ignore import is_ignored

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


def _long_chains(instructions: Instructions) -> Iterator[Finding]:
    """Names only the file in which a chain passes the limit, and not each one below it."""
    chosen = {
        parent(path): path
        for name in ("AGENTS.md", "AGENTS.override.md")  # the second takes the place of the first
        for path in instructions.opened
        if name_of(path) == name
    }
    for path in chosen.values():
        chain = [chosen[folder] for folder in (*folders_above(path), "") if folder in chosen]
        sizes = [instructions.documents[instructions.opened[each]].size for each in chain]
        if sum(sizes[1:]) <= _CODEX_BYTES < sum(sizes):
            verb = "come" if chain[1:] else "comes"
            message = (
                f"{quote_all(reversed(chain))} {verb} to {sum(sizes):,} bytes, and by default "
                f"Codex stops reading at {_CODEX_BYTES:,}. {codes.OVER_LIMIT.remedy}"
            )
            yield codes.OVER_LIMIT.at(path, None, message)
