"""Checks the files that a Hub pushes: their stamps, who changes those, and the plan's epic."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.layout import MARKER, PUSHED_FOLDERS
from steward_core.formats.project_context.marker import Marker, stamp_text
from steward_core.formats.project_context.parse import RecordFile, key_of
from steward_core.formats.project_context.project import ProjectContext
from steward_core.formats.project_context.sync import why_not_a_sync
from steward_core.limits import MAX_FILE_BYTES
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all
from steward_core.records.change import Change
from steward_core.records.record import Record
from steward_core.text.lines import Line
from steward_core.text.paths import resolve

HOW_TO_OBJECT = (
    "If you disagree, add a question to `QUESTIONS.md` or a `proposal` capsule to `inbox/`."
)


def check_pushed_files(project: ProjectContext) -> Iterator[Finding]:
    stamps, tree = project.marker.stamps if project.marker else {}, project.ctx.tree
    paths = {name: stamped_path(project, name) for name in stamps}
    entries = {name: tree.entry(path) for name, path in paths.items() if path}
    files = {name: entry.id for name, entry in entries.items() if entry and entry.is_file}
    sizes = tree.objects.sizes(files.values())
    for name, stamp in stamps.items():
        path, digest = paths[name] or project.path(MARKER), stamp_text(stamp, "sha256")
        if digest is None:
            message = (
                f"The stamp of {quote(name)} in `{MARKER}` has no `sha256`. "
                f"{codes.INVALID_PUSHED_STAMP.remedy}"
            )
            yield codes.INVALID_PUSHED_STAMP.at(path, None, message, subject=name)
        elif name not in files:
            message = (
                f"{quote(name)} was pushed by the Hub, and is now missing or not a regular file. "
                f"Restore it: only the Hub may remove its files. {HOW_TO_OBJECT}"
            )
            yield codes.PUSHED_FILE_MISSING.at(path, None, message, subject=name)
        elif sizes[files[name]] > MAX_FILE_BYTES:
            project.ctx.document(path)  # reports it as unreadable
        elif _digest(content := tree.objects.blobs([files[name]])[files[name]]) != digest:
            yield _modified(project, name, path, content, digest)
    for name in project.names:
        if name.startswith(PUSHED_FOLDERS) and name not in stamps:
            message = (
                f"{quote(name)} is in a folder reserved for the Hub, but has no stamp in "
                f"`{MARKER}`."
            )
            rule = codes.PUSHED_FILE_UNSTAMPED
            yield rule.at(project.path(name), None, f"{message} {rule.remedy}")


def stamped_path(project: ProjectContext, name: str) -> str | None:
    return resolve(project.path(""), name) or None


def _digest(content: bytes) -> str:
    import hashlib  # slow to load, and few runs need it

    return hashlib.sha256(content).hexdigest()


def _modified(
    project: ProjectContext, name: str, path: str, content: bytes, digest: str
) -> Finding:
    as_sent = content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    if digest in (_digest(as_sent), _digest(as_sent + b"\n")):
        message = (
            f"{quote(name)} differs from the Hub's copy only in its line ends or byte order mark. "
            "Restore it, and mark the folder `-text` in `.gitattributes`."
        )
    else:
        message = (
            f"{quote(name)} is a copy from the Hub, and no longer matches its stamp (checksum). "
            f"Restore it, and make the change in the Hub. {HOW_TO_OBJECT}"
        )
    return codes.PUSHED_FILE_MODIFIED.at(path, _first_changed_line(project, name), message)


def _first_changed_line(project: ProjectContext, name: str) -> int:
    page, base = project.pages.get(name), project.ctx.base
    before = base.peek_one(page.path) if page and base else None
    if not (page and before) or before is page.document:
        return 1
    pairs = enumerate(zip(before.lines, page.document.lines, strict=False), 1)
    first = next((n for n, (old, new) in pairs if old != new), len(before.lines) + 1)
    return max(min(first, len(page.document.lines)), 1)


def check_stamps(base: ProjectContext, head: ProjectContext, change: Change) -> Iterator[Finding]:
    if head.path(MARKER) not in change.files:
        return
    changed = _changed_stamps(base.marker, head.marker) if base.marker else {}
    objection = why_not_a_sync(change, head.ctx.config.hub_senders)
    if objection is None:
        yield from _plan_errors_of_the_new_epic(base, head)
        return
    for name, verb in changed.items():
        message = (
            f"This pull request {verb} the stamp of {quote(name)}, but does not count as a sync "
            f"from the Hub: {objection}. {codes.PUSHED_STAMP_CHANGED.remedy}"
        )
        line = head.marker.line_of(name) if head.marker else None
        cites = stamped_path(head, name)
        yield codes.PUSHED_STAMP_CHANGED.at(
            head.path(MARKER), line, message, subject=name, cites=cites
        )


def _changed_stamps(old: Marker, new: Marker | None) -> dict[str, str]:
    if new and new.error:
        return {}  # it has a finding of its own, and nothing can be read from it
    after = new.stamps if new else {}
    if old.error:
        # Fixing a broken marker brings its stamps back; only a digest that it never had is new.
        text = old.document.text
        digests = {name: stamp_text(stamp, "sha256") or "" for name, stamp in after.items()}
        return {name: "adds" for name, digest in digests.items() if text and digest not in text}
    return {
        name: "adds" if name not in old.stamps else "changes" if name in after else "removes"
        for name in {**old.stamps, **after}
        if (name in old.stamps, old.stamps.get(name)) != (name in after, after.get(name))
    }


def _plan_errors_of_the_new_epic(base: ProjectContext, head: ProjectContext) -> Iterator[Finding]:
    before = {finding.identity for finding in check_plan(base)}
    for finding in check_plan(head):
        if finding.severity == "error" and finding.identity not in before:
            yield replace(
                finding, waiver="a Hub sync brought the new epic and cannot change the plan"
            )


_EPIC = "blueprint/EPIC.md"
_EPIC_ITEM = re.compile(r"[ \t]*+[-*+][ \t]++(?:\*\*|__)(E-[0-9]{3,}+) *+[—-]([^*]*+)")
_EPIC_ID = re.compile(r"(?<![A-Za-z0-9])E-[0-9]{3,}+")


def check_plan(project: ProjectContext) -> Iterator[Finding]:
    plan, epic = project.pages.get("PLAN.md"), project.pages.get(_EPIC)
    if plan is None or not project.ctx.tree.is_folder(project.path("blueprint")):
        return
    if epic is None:
        message = (
            f"`blueprint/` has no `EPIC.md` to check the plan against. {codes.MISSING_EPIC.remedy}"
        )
        yield codes.MISSING_EPIC.at(project.path(_EPIC), None, message)
        return
    if plan.document.problem or epic.document.problem:
        return
    lines = enumerate(epic.document.prose, 1)
    defined = {
        m[1]: Line(n, m[2].strip(" ._")) for n, text in lines if (m := _EPIC_ITEM.match(text))
    }
    served = {item: _served_by(item) for item in plan.records if key_of(item).startswith("M-")}
    for item, ids in served.items():
        yield from _check_item(plan, item, ids, defined)
    wanted = {id for ids in served.values() for id in ids}
    for id, (line, title) in defined.items():
        if id not in wanted:
            message = f"No plan item serves {quote(id)}. {codes.EPIC_ITEM_UNSERVED.remedy}"
            yield codes.EPIC_ITEM_UNSERVED.at(epic.path, line, message, record=id, title=title)


def _served_by(item: Record) -> dict[str, int]:
    """The epic items that a plan item serves, each with the line that names it."""
    field = next((field for field in item.fields if field.name == "serves"), None)
    return dict.fromkeys(_EPIC_ID.findall(field.value), field.line) if field else {}


def _check_item(
    plan: RecordFile, item: Record, served: Mapping[str, int], defined: Mapping[str, Line]
) -> Iterator[Finding]:
    choices = f" The epic has {quote_all(list(defined)[:50])}." if 0 < len(defined) <= 50 else ""
    if not served and item.status.name != "dropped":
        message = f"{item.label} serves no epic item. {codes.PLAN_ITEM_UNANCHORED.remedy}"
        yield plan.report(codes.PLAN_ITEM_UNANCHORED, item.line, message + choices)
    for id, line in served.items():
        if id not in defined:
            message = (
                f"{item.label} serves {quote(id)}, which is not in the epic. Name another item."
            )
            yield plan.report(codes.PLAN_SERVES_UNKNOWN, line, message + choices, id)
