"""Finds a record's status, however it is laid out, and reads it in a format's vocabulary."""

import re
from collections.abc import Sequence

from steward_core.records.parsing import first_paragraph
from steward_core.records.record import (
    Stage,
    Status,
    Vocabulary,
)
from steward_core.text.field_layouts import laid_out_fields, under_heading
from steward_core.text.fields import Field, undecorated
from steward_core.text.lines import Line

_FIRST_WORD = re.compile(r"[^\W\d_]++(?:-[^\W\d_]++)*+")


def read_status(written: Line | None, vocabulary: Vocabulary, otherwise: Stage) -> Status:
    """Reads a status in any case and with any decoration. `otherwise` is the stage without one."""
    if written is None:
        return Status(otherwise)
    if (plain := written.text.strip("`")) in vocabulary:
        return Status(vocabulary[plain], plain, written)
    text = undecorated(written.text).casefold()
    word = _FIRST_WORD.match(text)
    for candidate in (text, word[0] if word else ""):
        for name, stage in vocabulary.items():
            if name.casefold() == candidate:
                return Status(stage, name, written)
    return Status(otherwise, None, written)


def find_status(lines: Sequence[Line], field: Field | None = None) -> Line | None:
    """The value of a record's `Status:` field, or else a status under a heading or in a table."""
    if field:
        return Line(field.line, field.value)
    if paragraph := first_paragraph(under_heading(lines, "status")):
        return paragraph
    fields = laid_out_fields(lines, ("status", "date", "owner", "phase", "last session"))
    return next((Line(f.line, f.value) for f in fields if f.name == "status" and f.value), None)
