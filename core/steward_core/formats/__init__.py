"""The table of record formats. A format's code is imported only where one of its signs exists."""

from steward_core.kit.entry import FormatEntry

FORMATS = (
    FormatEntry(
        "project_context",
        "Project Context",
        signs=("project-context/NOW.md", "project-context/.project-context.json"),
        homes=("project-context",),
    ),
    FormatEntry(
        "context_spine",
        "Context Spine",
        signs=("ai-state/CURRENT_STATE.md", "ai-state/HANDOFF.md"),
        homes=("ai-state", "AGENTS.md"),
    ),
    FormatEntry(
        "context_kernel",
        "Context Kernel",
        signs=(".kernel/KERNEL.md",),
        homes=(".kernel",),
    ),
    FormatEntry(
        "knowledge_graph",
        "Knowledge graph",
        signs=("docs/graph/graph-lint.py", "docs/graph/_schema.md", "docs/graph/index.md"),
        homes=("docs/graph", ".cypress"),
    ),
    FormatEntry(
        "synthesis",
        "Synthesis",
        signs=("projects/*/CONTEXT.md",),
        homes=("projects", "lessons"),
    ),
)
