"""IDs that two records share."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from steward_core.formats.project_context import codes
from steward_core.formats.project_context.facts import Facts
from steward_core.formats.project_context.parsing.pages import Page
from steward_core.model.findings import Finding
from steward_core.quoting import quote, quote_all
from steward_core.text.paths import name_of

Place = tuple[Page, int]


def check_duplicates(facts: Facts) -> Iterator[Finding]:
    clashes: dict[str, set[Place]] = {}
    for uses in (_heading_uses(facts), _entry_uses(facts), _detail_uses(facts)):
        places: dict[tuple[str, str], list[Place]] = {}
        for id, scope, place in uses:
            places.setdefault((id, scope), []).append(place)
        for (id, _), found in places.items():
            if len(found) > 1:
                clashes.setdefault(id, set()).update(found)
    for id, found_at in clashes.items():
        yield from _report(facts, id, sorted(found_at, key=lambda p: (p[0].path, p[1])))


def _heading_uses(facts: Facts) -> Iterator[tuple[str, str, Place]]:
    for page in facts.own_pages:
        own = page.records[0].declared_id if page.frontmatter else None
        for line, id in page.id_headings:
            if id[0] in "DL" and id != own:
                yield id, "", (page, line)


def _entry_uses(facts: Facts) -> Iterator[tuple[str, str, Place]]:
    for page in facts.registries:
        yield from ((record.id, page.path, (page, record.line)) for record in page.records)


def _detail_uses(facts: Facts) -> Iterator[tuple[str, str, Place]]:
    for page in facts.details:
        if page.frontmatter and (id := page.frontmatter.text("id")):
            yield id, "", (page, page.frontmatter.keys["id"].line)


def _report(facts: Facts, id: str, places: list[Place]) -> Iterator[Finding]:
    """Once in each file involved; in a file that has the ID itself repeated, at each repeat."""
    free = facts.next_free_id(id)
    advice = f"Give the newer one {f'the next free ID, {quote(free)}' if free else 'a new ID'}."
    older = _titles_at_base(facts, id)
    for _, group in groupby(places, key=lambda place: place[0].path):
        in_file = sorted(group, key=lambda place: _described(*place) not in older)
        for page, line in in_file[1:] or in_file:
            others = [_described(*p) for p in places[:4] if p != (page, line)][:3]
            message = f"{quote(id)} is also the ID of {quote_all(others)}. {advice}"
            yield replace(page.report(codes.DUPLICATE_RECORD_ID, line, message), record=id)


def _titles_at_base(facts: Facts, id: str) -> set[str]:
    return {record.title for record in facts.at_base.parts.get(id, ())} if facts.at_base else set()


def _described(page: Page, line: int) -> str:
    record = page.record_at(line)
    is_entry = record and not record.is_detail and record.line == line
    return record.title if record and is_entry and record.title else name_of(page.path)
