"""Tells a formatter's work from a change of meaning."""

from steward_core.drift.revision import Revision


def is_layout_only(revision: Revision) -> bool:
    if revision.before is None or revision.after is None:
        return False
    return _filled(revision.before) == _filled(revision.after)


def _filled(data: bytes) -> list[bytes]:
    return [line.rstrip() for line in data.splitlines() if line.strip()]
