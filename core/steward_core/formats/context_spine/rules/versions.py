"""The protocol version: declared, supported, and the same in three files."""

from collections.abc import Iterator

from steward_core.formats.context_spine import codes
from steward_core.formats.context_spine.layout import AGENTS, HANDOFF, STATE
from steward_core.formats.context_spine.spine import Spine
from steward_core.formats.context_spine.syntax import marker
from steward_core.model.findings import Edit, Finding, Fix
from steward_core.quoting import quote, quote_all
from steward_core.rules.fixes import line_fix
from steward_core.text.document import Document
from steward_core.text.markdown import headings, numbered
from steward_core.text.paths import name_of

_V2 = "Protocol version: 2"


def check(spine: Spine) -> Iterator[Finding]:
    agents, path = spine.files.get(AGENTS), spine.path(AGENTS)
    others = [spine.files[name] for name in (STATE, HANDOFF) if name in spine.files]
    declared = marker(agents)
    marked = [name_of(document.path) for document in others if marker(document)]
    if spine.is_v2:
        yield from filter(None, map(_disagreement, others))
    elif declared:
        yield codes.VERSION_UNSUPPORTED.at(
            path,
            declared.number,
            f"`AGENTS.md` declares protocol version {quote(declared.text, 20)}, and only 2 can be "
            "declared. Write 2, or remove the line from all three files to mean version 1.",
            fix=_fix_to_match(agents, others),
        )
    elif marked:
        yield codes.VERSION_MISMATCH.at(
            path,
            1,
            f"`AGENTS.md` has no protocol version, unlike {quote_all(marked)}. "
            f"Add the line `{_V2}`.",
            fix=_fix_to_match(agents, others),
        )
    elif agents:
        yield codes.VERSION_ABSENT.at(
            path,
            1,
            "No core file declares a protocol version, so the records are read as version 1. "
            f"To upgrade, add the sections of version 2 and the line `{_V2}` to `AGENTS.md`, "
            "`CURRENT_STATE.md` and `HANDOFF.md`.",
        )


def _disagreement(document: Document) -> Finding | None:
    found = marker(document)
    if found and found.text == "2":
        return None
    says = f"declares version {quote(found.text, 20)}" if found else "declares none"
    return codes.VERSION_MISMATCH.at(
        document.path,
        found.number if found else 1,
        f"`AGENTS.md` declares protocol version 2, but {quote(name_of(document.path))} {says}. "
        f"Give it the line `{_V2}`.",
        fix=_declare(document),
    )


def _fix_to_match(agents: Document | None, others: list[Document]) -> Fix | None:
    agree = others and all((found := marker(other)) and found.text == "2" for other in others)
    return _declare(agents) if agents and agree else None


def _declare(document: Document) -> Fix | None:
    lines = numbered(document.prose)
    attempts = (
        line for line in lines if line.text.lower().lstrip("-*_ ").startswith("protocol version")
    )
    if found := marker(document) or next(attempts, None):
        return line_fix(document.path, found.number, _V2)
    title = next(iter(headings(document.prose)), None)
    if title is None:
        return None
    is_tight = bool("".join(document.lines[title.line : title.line + 1]).strip())
    edit = Edit.insert(title.line + 1, "", _V2, *[""] * is_tight)
    return Fix(document.path, f"Add the line `{_V2}`", (edit,))
