"""Dates as records write them."""

import re
from datetime import date

DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
_DATE = re.compile(DATE)


def parse_date(text: object) -> date | None:
    """The date, if the text is exactly `YYYY-MM-DD` and that day is on the calendar."""
    if not isinstance(text, str) or not _DATE.fullmatch(text):
        return None
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None


def days_since(day: date | None, today: date) -> int | None:
    return None if day is None else (today - day).days
