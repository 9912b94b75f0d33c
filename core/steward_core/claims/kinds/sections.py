"""Claims that a page has a section: `guide.md#setup`, or "Setup" in quotes beside the page."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from urllib.parse import unquote

from steward_core.claims.citations import from_folders_above
from steward_core.claims.claim import (
    Binding,
    Bound,
    Claim,
    ClaimKind,
    Fate,
    Fates,
    Screen,
    one_by_one,
)
from steward_core.claims.diff import Diff, Snapshot
from steward_core.claims.fixes import link_to
from steward_core.claims.kinds.first_screens import PAGES
from steward_core.claims.pieces import LONGEST, pieces_of
from steward_core.git.objects import Entry
from steward_core.limits import MAX_FILE_BYTES
from steward_core.quoting import quote
from steward_core.records.record import Mention, Record
from steward_core.text.document import Document
from steward_core.text.inline import links
from steward_core.text.paths import name_of
from steward_core.text.phrases import Phrases
from steward_core.text.scanner import without_plain_fences

_MOST_PAGES = 100  # changed ones, in which a section that has moved is looked for
_TITLE = r"""["“「]([^"”」`]{3,80}+)["”」]|§ ?+([^\W\d][\w -]{2,80}+)"""
_MARKS_SECTION = re.compile('[#"“「§]')
_OWN_ANCHOR = r"""<\w++ [^<>]{0,200}?\b(?:id|name)=["']?([^\s"'<>]++)|\{ ?#([\w-]++) ?\}"""
_MARKUP = (
    r"\]\([^()]*+\)|</?(?:a|img|span|code|sup|b|em)\b[^<>]*+>|\b_(?=[^_`]++_\b)|\{ ?#[\w-]++ ?\}"
)


def _find(record: Record) -> Iterator[Mention]:
    """A mention's readings are the section's anchor and its page, which is empty for this one."""
    pages: dict[int, set[str]] = {}
    found = [
        (record.line + link.line - 1, link.target, link.path or "", "link")
        for link in links([text.replace("](#", "](?#") for _, text in record.prose])
        if link.path or link.target.startswith("?#")
    ]
    found += [
        (line, text, text.partition("#")[0].removeprefix("@"), "text")
        for line, text, form, _ in pieces_of(record)
        if form in ("span", "word") and ".md" in text
    ]
    for line, written, page, form in found:
        if page and not page.endswith(PAGES):
            continue
        if anchor := unquote(written.partition("#")[2]).lower():
            yield Mention(line, written.lstrip("?"), (anchor, page), kind="section", form=form)
        elif page:
            pages.setdefault(line, set()).add(page)
    for line, (page, *others) in pages.items():
        text = "" if others else record.document.lines[line - 1][:LONGEST]
        for title in map("".join, re.findall(_TITLE, text)):
            title = title.strip(" .,")
            yield Mention(line, title, (_slug(title), page), kind="section", form="title")


def _slug(title: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w -]", "", re.sub(_MARKUP, "", title).strip().lower()).replace(" ", "-")


def _known(_: Snapshot) -> dict[Entry, list[str]]:
    return {}


def _anchors(head: Snapshot, entry: Entry | None) -> list[str]:
    """Those of the headings come first, in their order. A page that is not read has none."""
    if not (entry and entry.is_file):
        return []
    known = head.computed(_known)
    if entry not in known:
        content = dict(head.tree.objects.read([entry.id], MAX_FILE_BYTES)).get(entry.id, b"")
        page, seen, found = Document.from_bytes("", content), Counter[str](), []
        for slug in (_slug(heading.title) for heading in page.headings):
            found.append(f"{slug}-{seen[slug]}" if seen[slug] else slug)
            seen[slug] += 1
        own = ("".join(each).lower() for each in re.findall(_OWN_ANCHOR, page.text))
        known[entry] = [] if page.problem else ["", *found, "", *own]
    return known[entry]


def _screen(diff: Diff) -> Screen:
    """Whether a line has an edited page's name, and the words of a section that it loses."""
    edited: dict[str, list[str]] = {}
    for path, sides in diff.files.items():
        if sides.is_edit and path.endswith(PAGES):
            edited.setdefault(name_of(path), []).append(path)
    names, anchors = Phrases(edited), partial(_anchors, diff.after)

    @cache
    def lost(name: str) -> set[str]:
        pages = (diff.files[path] for path in edited[name] if not _keeps_headings(diff, path))
        return {each for old, new in pages for each in {*anchors(old)} - {*anchors(new)}}

    def may_cite(text: str) -> bool:
        for name in names.found_in(text):
            lines = unquote("\n".join(line for line in text.split("\n") if name in line))
            slugs = re.sub(r"[^\w -]", "", lines.lower()) if _MARKS_SECTION.search(lines) else ""
            if slugs and any(all(map(slugs.__contains__, re.split(r"\W", a))) for a in lost(name)):
                return True
        return False

    return may_cite


def _keeps_headings(diff: Diff, path: str) -> bool:
    """Whether it surely does, which spares a long changelog its parsing."""
    old, new = map(without_plain_fences, diff.texts(path))
    if not (old and new):
        return False
    has_underlines = "\n==" in old or "\n--" in old
    marked = (line for line in old.split("\n") if has_underlines or "#" in line or "<" in line)
    return not Counter(marked) - Counter(new.split("\n"))


def _page(head: Snapshot, claim: Claim) -> str:
    file, cited = claim.record.path, claim.mention.readings[1]
    paths = from_folders_above(file, cited) if cited else [file]
    return next(filter(head.tree.is_file, paths), "")


def _is_doubtful(head: Snapshot, claim: Claim) -> bool:
    anchors = _anchors(head, head.tree.entry(page)) if (page := _page(head, claim)) else []
    if claim.mention.form == "title":  # a reader finds it under a longer heading too
        return bool(anchors) and not any(claim.name in anchor for anchor in anchors)
    return bool(anchors) and claim.name not in anchors


def _bind(diff: Diff, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Binding]]:
    for claim in claims:
        page = _page(diff.after, claim)
        old = diff.files[page].before if page in diff.files else None
        if claim.name and claim.name in _anchors(diff.after, old):
            yield claim, Binding(f"{page}#{claim.name}", (page,))


def _compare(diff: Diff, bound: Bound) -> Fates:
    for claim, binding in bound.items():
        if _is_doubtful(diff.after, claim):
            now = _successor(diff, binding.paths[0], claim.name)
            yield claim, Fate("gone", now, remark=f"It may now be {quote(now)}." if now else "")


def _successor(diff: Diff, page: str, anchor: str) -> str:
    """The one other page that has gained the heading, or else a like heading in its place."""
    head = diff.after
    pages = [path for path, (_, new) in diff.files.items() if new and path.endswith(PAGES)]
    gained = [
        path
        for path in (pages if len(pages) <= _MOST_PAGES else ())
        if anchor in _anchors(head, diff.files[path].after)
        if anchor not in _anchors(head, diff.files[path].before)
    ]
    old, new = (_anchors(head, entry) for entry in diff.files[page])
    at, words = old.index(anchor), set(re.findall(r"[^\W\d]{3,}", anchor))
    between = zip(new, new[1:], new[2:], strict=False)
    renamed = [
        own
        for above, own, below in between
        if [above, anchor, below] == old[at - 1 : at + 2] and own not in old
        if not words.isdisjoint(own.split("-"))
    ]
    found = [f"{path}#{anchor}" for path in gained] + [f"{page}#{own}" for own in renamed]
    return found[0] if len(found) == 1 else ""


def _respell(_: Snapshot, claim: Claim, binding: Binding, fate: Fate) -> str | None:
    (record, mention, _was_in), (page, _sign, anchor) = claim, fate.now.rpartition("#")
    if mention.form == "title":
        return None
    if page == binding.paths[0]:
        return f"{mention.written.partition('#')[0]}#{anchor}"
    return f"{link_to(record.path if mention.form == 'link' else '', page)}#{anchor}"


SECTION = ClaimKind(
    name="section",
    find=_find,
    bind=_bind,
    compare=_compare,
    screen=_screen,
    may_be_in=lambda _, text: "]" in text or any(map(text.__contains__, PAGES)),
    doubtful=one_by_one(_is_doubtful),
    respell=_respell,
    gone=", a section that {who} remove{s} or rename{s}",
)
