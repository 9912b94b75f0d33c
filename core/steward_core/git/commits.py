"""Reads commit objects."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from steward_core.git.graph import utc_moment
from steward_core.git.objects import Objects

_WHEN = re.compile(r"> (\d+) ([+-])(\d\d)(\d\d)$")


class Commit(NamedTuple):
    id: str
    tree: str
    parents: tuple[str, ...]
    author: str
    authored_on: date  # on the author's own calendar
    message: str

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]


def read_commits(objects: Objects, ids: Iterable[str]) -> list[Commit]:
    return [_parse(id, raw.decode("utf-8", "replace")) for id, raw in objects.stored(list(ids))]


def _parse(id: str, text: str) -> Commit:
    header, _, message = text.partition("\n\n")
    fields = [line.partition(" ")[::2] for line in header.split("\n")]
    author = next((value for key, value in fields if key == "author"), "")
    parents = tuple(value for key, value in fields if key == "parent")
    return Commit(id, fields[0][1], parents, author.partition(" <")[0], _local_day(author), message)


def _local_day(signature: str) -> date:
    found = _WHEN.search(signature)
    seconds, sign, hours, minutes = found.groups() if found else ("0", "+", "0", "0")
    offset = timedelta(hours=int(sign + hours), minutes=int(sign + minutes))
    return (utc_moment(seconds) + offset).date()
