"""The table of record formats. A format's code is imported only where one of its signs exists."""

from steward_core.formats.entry import FormatEntry

FORMATS = (
    FormatEntry(
        "project_context",
        "Project Context",
        signs=("project-context/NOW.md", "project-context/.project-context.json"),
        homes=("project-context",),
    ),
)
