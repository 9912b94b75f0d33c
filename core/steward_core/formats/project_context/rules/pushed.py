"""The files that a Hub pushes, against their stamps."""

import hashlib
from collections.abc import Iterator

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.layout import MARKER, PUSHED_FOLDERS
from steward_core.formats.project_context.parsing.marker import stamp_text
from steward_core.limits import MAX_FILE_BYTES
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.text.paths import resolve

HOW_TO_OBJECT = "To object, add a question to `QUESTIONS.md` or a `proposal` capsule to `inbox/`."


def check_pushed_files(facts: Facts) -> Iterator[Finding]:
    stamps, tree = facts.marker.stamps if facts.marker else {}, facts.ctx.tree
    paths = {name: stamped_path(facts, name) for name in stamps}
    entries = {name: tree.entry(path) for name, path in paths.items() if path}
    files = {name: entry.id for name, entry in entries.items() if entry and entry.is_file}
    sizes = tree.objects.sizes(files.values())
    for name, stamp in stamps.items():
        path, digest = paths[name] or facts.path(MARKER), stamp_text(stamp, "sha256")
        if digest is None:
            message = (
                f"The stamp of {quote(name)} has no `sha256`. {codes.INVALID_PUSHED_STAMP.remedy}"
            )
            yield codes.INVALID_PUSHED_STAMP.at(path, None, message, subject=name)
        elif name not in files:
            message = (
                f"{quote(name)} was pushed by the Hub, and no regular file is there now. "
                f"Restore it: only the Hub withdraws its files. {HOW_TO_OBJECT}"
            )
            yield codes.PUSHED_FILE_MISSING.at(path, None, message, subject=name)
        elif sizes[files[name]] > MAX_FILE_BYTES:
            facts.ctx.document(path)  # reports it as unreadable
        elif _digest(content := tree.objects.blobs([files[name]])[files[name]]) != digest:
            yield _modified(facts, name, path, content, digest)
    for name in facts.names:
        if name.startswith(PUSHED_FOLDERS) and name not in stamps:
            message = f"{quote(name)} is in the Hub's folders, but has no stamp."
            rule = codes.PUSHED_FILE_UNSTAMPED
            yield rule.at(facts.path(name), None, f"{message} {rule.remedy}")


def stamped_path(facts: Facts, name: str) -> str | None:
    return resolve(facts.path(""), name) or None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _modified(facts: Facts, name: str, path: str, content: bytes, digest: str) -> Finding:
    as_sent = content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    if digest in (_digest(as_sent), _digest(as_sent + b"\n")):
        message = (
            f"{quote(name)} differs from the Hub's copy only in its line ends or byte order mark. "
            "Restore it, and mark the folder `-text` in `.gitattributes`."
        )
    else:
        message = (
            f"{quote(name)} is a copy from the Hub, and no longer matches its stamp. "
            f"Restore it, and make the change in the Hub. {HOW_TO_OBJECT}"
        )
    return codes.PUSHED_FILE_MODIFIED.at(path, _first_changed_line(facts, name), message)


def _first_changed_line(facts: Facts, name: str) -> int:
    page, base = facts.pages.get(name), facts.ctx.base
    before = base.peek([page.path]).get(page.path) if page and base else None
    if not (page and before) or before is page.document:
        return 1
    pairs = enumerate(zip(before.lines, page.document.lines, strict=False), 1)
    first = next((n for n, (old, new) in pairs if old != new), len(before.lines) + 1)
    return max(min(first, len(page.document.lines)), 1)
