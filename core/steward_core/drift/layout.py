"""Tells a formatter's work from a change of meaning."""

from steward_core.drift.revision import Revision


def is_layout_only(revision: Revision) -> bool:
    """Whether the file says what it said before. When in doubt, it does not."""
    return revision.keeps_meaning
