"""Remembers fetches that filled the volume, as each retry would evict every other clone again."""

import time
from contextlib import suppress
from pathlib import Path

from steward_bot.mirror.gc import Space, bytes_in

RETRY_AFTER = 86_400  # seconds; the repository may have shrunk by then


def remember(root: Path, fetch: str, clone: Path) -> None:
    """Notes how large the clone had grown when the volume was full."""
    with suppress(OSError):
        _delete_old_notes(root)
        (root / f"{fetch}.full").write_text(str(bytes_in(clone)))


def cannot_fit(root: Path, fetch: str) -> bool:
    """Whether this fetch recently took about all the room that evicting everything would make.

    False for a fetch that was stopped because another was large, or once the volume is larger.
    """
    with suppress(OSError, ValueError):
        note = root / f"{fetch}.full"
        if time.time() - note.stat().st_mtime < RETRY_AFTER:
            space = Space.at(root)
            return int(note.read_text()) > 0.8 * (space.free + bytes_in(root) - space.reserve)
    return False


def _delete_old_notes(root: Path) -> None:
    for note in root.glob("*.full"):
        with suppress(FileNotFoundError):
            if time.time() - note.stat().st_mtime >= RETRY_AFTER:
                note.unlink()
