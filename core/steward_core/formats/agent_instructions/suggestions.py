"""Rewrites the references to a path that has moved."""

from collections.abc import Mapping, Sequence

from steward_core.formats.agent_instructions.paths import placeholder_in
from steward_core.formats.agent_instructions.references import Reference
from steward_core.formats.agent_instructions.stale import Stale
from steward_core.model.findings import Fix
from steward_core.quoting import quote
from steward_core.rules.citations import line_edits, link_to
from steward_core.text.paths import folders_above, is_within, name_of, parent, resolve


def suggestions(stale: Sequence[Stale], moves: Mapping[str, str]) -> list[Fix | None]:
    """A fix for each, where its target has a new path and a line outside tree diagrams cites it."""
    replacements = [
        {
            reference: new
            for reference in each.references
            if reference.written and each.target in moves and not each.home
            if (new := _new_reference(each, reference, moves[each.target]))
        }
        for each in stale
    ]
    edits = line_edits(
        (each.document, reference.line, reference.written, new)
        for each, texts in zip(stale, replacements, strict=True)
        for reference, new in texts.items()
    )
    fixes: list[Fix | None] = []
    for each, texts in zip(stale, replacements, strict=True):
        keys = sorted({(each.document.path, reference.line) for reference in texts} & edits.keys())
        description = f"Cite {quote(next(iter(texts.values()), ''))}"
        own = tuple(edits[key] for key in keys)
        fixes.append(Fix(each.document.path, description, own) if own else None)
    return fixes


def _new_reference(stale: Stale, reference: Reference, new: str) -> str | None:
    """Writes the new path relative to the same folder as the old one."""
    file, written = stale.document.path, reference.written
    tail = placeholder_in(written) or "/" * written.endswith("/")
    cited = reference.name.removesuffix(placeholder_in(reference.name))
    starts = (f for f in (*folders_above(file), "") if resolve(f, cited) == stale.target)
    start = "" if reference.name.startswith("/") else next(starts, None)
    lead = next((each for each in ("./", "/") if written.startswith(each)), "")
    if reference.kind != "path" or written.startswith("../"):
        link = link_to(file if start == parent(file) else "README.md", new)
        is_plain = reference.kind == "link" or "%" not in link
        return lead * (not link.startswith("../")) + link + tail if is_plain else None
    if not all(sign.isalnum() or sign in "_-./@+[]" for sign in new):
        return None
    if "/" not in cited.strip("/") and not lead:
        return name_of(new) + tail
    if start is None:  # it was matched by its ending
        start = stale.target.removesuffix(resolve("", cited) or "").rstrip("/")
    return lead + (new.removeprefix(f"{start}/") if is_within(new, start) else new) + tail
