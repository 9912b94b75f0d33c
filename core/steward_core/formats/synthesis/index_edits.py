"""Changes one value in the index, and leaves its comments and layout alone."""

import re

from steward_core.formats.synthesis.projects import Project
from steward_core.formats.synthesis.workspace import Workspace
from steward_core.model.findings import Fix
from steward_core.rules.fixes import line_fix

_PLAIN_PAIR = re.compile(r"""([ -]*+(\w++): ++["']?)([\w-]++)(["']?\s*+(?:#.*)?)""")


def value_fix(workspace: Workspace, project: Project, key: str, value: str) -> Fix | None:
    """None unless the old value is one word, on a line of its own."""
    line = project.entry.line(key)
    lines = workspace.index_document.lines if workspace.index_document else []
    found = _PLAIN_PAIR.fullmatch(lines[line - 1]) if line <= len(lines) else None
    if not found or (found[2], found[3]) != (key, project.entry.text(key)):
        return None
    # A value that an alias or `<<` brings in may belong to other projects too.
    if workspace.line_uses[line] > 1:
        return None
    return line_fix(project.index_path, line, f"{found[1]}{value}{found[4]}")
