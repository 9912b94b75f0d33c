"""Keeps the cache tidy and within its size, away from any job's path."""

import logging
import os
import shutil
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from steward_bot.mirror.clone import FETCH_LOCK
from steward_bot.mirror.locks import Lock, alone
from steward_bot.mirror.remote import PARTIAL_CLONE, as_environment
from steward_bot.mirror.runner import Aborted, Runner
from steward_core.errors import StewardError

MAX_PACKS = 100  # every fetch adds one

_SURVEY_SECONDS = 30

log = logging.getLogger(__name__)


def clones_in(root: Path) -> list[Path]:
    return [path for path in root.glob("*.git") if path.stem.isdecimal()]


def remove(clone: Lock) -> None:
    """For whoever holds the clone alone. It is moved aside first, so nobody meets half of it."""
    if clone.is_current:
        trash = clone.path.with_name(f"{uuid.uuid4().hex}.trash")
        clone.path.rename(trash)
        shutil.rmtree(trash, ignore_errors=True)


class GarbageCollector:
    def __init__(self, root: Path, max_bytes: int) -> None:
        self._root, self._max_bytes = root, max_bytes
        self._thread = ThreadPoolExecutor(1, "cache-gc")
        self._runner = Runner()
        self._due: set[Path] = set()
        self._scheduling = threading.Lock()
        self._sizes: dict[Path, tuple[int, int]] = {}  # when last used, and the bytes then
        self._next_survey = 0.0

    def after_use(self, clone: Path) -> None:
        with self._scheduling, suppress(RuntimeError):  # closed meanwhile
            if clone not in self._due:
                self._due.add(clone)
                self._thread.submit(self._visit, clone)

    def close(self) -> None:
        """Abandons a repack, but still enforces the size."""
        self._runner.abort()
        self._thread.shutdown()

    def _visit(self, clone: Path) -> None:
        self._due.discard(clone)
        for chore in (self._tidy, self._keep_to_size):
            try:
                chore(clone)
            except (Aborted, FileNotFoundError):  # shutting down, or the clone was deleted
                pass
            except (StewardError, OSError) as error:
                log.warning("Could not tidy the git cache: %s", error)

    def _tidy(self, clone: Path) -> None:
        packs = clone / "objects" / "pack"
        is_littered = any(packs.glob("*tmp*"))
        is_scattered = len(list(packs.glob("*.pack"))) > MAX_PACKS
        if not (is_littered or is_scattered):
            return
        with closing(Lock(clone, is_folder=True)) as in_use:
            if not (in_use.take(shared=True) and in_use.is_current):
                return
            with alone(clone / "repacking", self._runner):
                with alone(clone / FETCH_LOCK, self._runner):
                    for litter in packs.glob("*tmp*"):  # left by a git that was killed
                        litter.unlink()
                if is_scattered:
                    self._repack(clone)

    def _repack(self, clone: Path) -> None:
        """Readers and fetches carry on meanwhile: it deletes only the packs that it began with."""
        command = ("repack", "-a", "-d", "-q", "-n", "--no-write-bitmap-index", "--threads=1")
        self._runner.git(clone, *command, env=as_environment(PARTIAL_CLONE), timeout=1800)

    def _keep_to_size(self, clone: Path) -> None:
        """Other processes use the folder too, so now and then all of it is looked over."""
        self._sizes[clone] = clone.stat().st_mtime_ns, _bytes_in(clone)
        if self._excess() > 0 or time.monotonic() >= self._next_survey:
            self._next_survey = time.monotonic() + _SURVEY_SECONDS
            self._evict()

    def _excess(self) -> int:
        return sum(size for _, size in self._sizes.values()) - self._max_bytes

    def _evict(self) -> None:
        for trash in self._root.glob("*.trash"):
            shutil.rmtree(trash, ignore_errors=True)
        self._sizes = {clone: self._measure(clone) for clone in clones_in(self._root)}
        excess = self._excess()
        # The one used last stays, however large: else each of its jobs would clone it again.
        for clone in sorted(self._sizes, key=self._sizes.__getitem__)[:-1]:
            if excess <= 0:
                return
            with closing(Lock(clone, is_folder=True)) as lock:
                if lock.take():
                    remove(lock)
                    excess -= self._sizes.pop(clone)[1]

    def _measure(self, clone: Path) -> tuple[int, int]:
        used = clone.stat().st_mtime_ns
        known = self._sizes.get(clone)
        return known if known and known[0] == used else (used, _bytes_in(clone))


def _bytes_in(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):
                total += Path(parent, name).lstat().st_blocks * 512
    return total
