"""What a pull request does to a project's session logs."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from steward_core.formats.synthesis import codes
from steward_core.formats.synthesis.projects import Place, Project
from steward_core.model.findings import Finding
from steward_core.quoting import quote_all
from steward_core.rules.immutable import rewritten_record
from steward_core.text.document import Document
from steward_core.text.markdown import Line, numbered, paragraphs
from steward_core.text.preserved import same_lines
from steward_core.text.wording import plain_wording

_LABELS = ("agent", "model", "effort", "scope", "verified", "ref")
_ATTRIBUTION = re.compile(r"^(?=[*_]Attribution)", re.MULTILINE)
_CLOSING = re.compile(r"[*_][ \t]*+\n")
_LABEL = re.compile(rf"\b({'|'.join(_LABELS)}):")


def check_change(old: Project, new: Project) -> Iterator[Finding]:
    for path, log in old.monthly_logs.items():
        found = rewritten_record(codes.SESSION_REWRITTEN, log, new.monthly_logs.get(path))
        yield from (replace(f, record=new.id, title=new.title, subject=path) for f in found)
    is_later = (new.newest_day or date.min) > (old.newest_day or date.min)
    if is_later and new.is_live and not new.is_blank and _is_untouched(old.document, new.document):
        message = (
            f"This pull request logs a session of {new.label} on `{new.newest_day}`, and leaves "
            "its context as it was. Update the current state and `**Last session:**`."
        )
        yield new.finding(codes.CONTEXT_NOT_UPDATED, new.in_context(), message)


def check_attributions(old: Project | None, new: Project) -> Iterator[Finding]:
    for path, log in new.monthly_logs.items():
        before = old.monthly_logs.get(path) if old else None
        if log is before:
            continue
        known = _attributions(before) if before else {}
        for key, (line, text) in _attributions(log).items():
            given = set(_LABEL.findall(text.lower()))
            if key not in known and (absent := [name for name in _LABELS if name not in given]):
                message = f"An attribution in the log of {new.label} is incomplete."
                message += f" Add {quote_all((f'{name}:' for name in absent), len(_LABELS))}."
                yield new.finding(codes.ATTRIBUTION_FORMAT, Place(path, line), message, path + key)


def _is_untouched(old: Document, new: Document) -> bool:
    return same_lines(numbered(old.lines), numbered(new.lines))


def _attributions(log: Document) -> dict[str, Line]:
    """By their wording, and which repeat of it. One may wrap, and ends where its italics do."""
    found: dict[str, Line] = {}
    seen: Counter[str] = Counter()
    for number, paragraph in paragraphs(numbered(log.prose)) if "Attribution" in log.text else ():
        before, *texts = _ATTRIBUTION.split(paragraph)
        number += before.count("\n")
        for text in texts:
            own = _CLOSING.split(text, maxsplit=1)[0]
            seen[wording := plain_wording(own)] += 1
            found[f"{wording} {seen[wording]}"] = Line(number, own)
            number += text.count("\n")
    return found
