"""Dates as records write them."""

import re
from datetime import date

DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}+\.?"
_DAY = r"[0-9]{1,2}+(?:st|nd|rd|th)?"
# What a person would take for a date, valid or not.
ROUGH_DATE = (
    r"(?:[0-9]{4}[-/.][0-9]{1,2}+[-/.][0-9]{1,2}+|[0-9]{1,2}+[-/.][0-9]{1,2}+[-/.][0-9]{4}"
    rf"|(?:{_DAY} {_MONTH}|{_MONTH} {_DAY})(?:,? [0-9]{{4}})?)(?![0-9])"
)
_DATE = re.compile(DATE)


def parse_date(text: object) -> date | None:
    """The date, if the text is a valid one and exactly `YYYY-MM-DD`."""
    if not isinstance(text, str) or not _DATE.fullmatch(text):
        return None
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None


def days_since(day: date | None, today: date) -> int | None:
    return None if day is None else (today - day).days
