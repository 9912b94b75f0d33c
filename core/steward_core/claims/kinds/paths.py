"""Claims that a file or folder exists.

Most formats say where their citations start. One that is `loose` was only picked out of the text,
so it may start in any folder above its file, or be the end of a longer path.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from steward_core.claims.citations import candidates, chosen, from_folders_above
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
from steward_core.claims.fixes import link_to, spelt_as_before
from steward_core.claims.past import Past
from steward_core.claims.pieces import LONGEST, path_words, pieces_of
from steward_core.claims.slips import missing_files
from steward_core.claims.spellings import choices_in, lead_of, shortened_again, spelt_out
from steward_core.git.ignore import is_ignored
from steward_core.git.objects import FILE, Entry
from steward_core.git.symlinks import real_path
from steward_core.git.tree import Tree
from steward_core.records.change import name_test
from steward_core.records.parsing import without_position
from steward_core.records.record import Mention, Record
from steward_core.text.file_types import is_foreign
from steward_core.text.inline import links
from steward_core.text.paths import folders_above, is_within, name_of, parent, resolve
from steward_core.text.patterns import lazy_re

_PLACEHOLDER = lazy_re(r"/[^/<{$*…]*+(?:[<{$*…]|(?<=\.\.\.)).*")
_WORD = lazy_re(r"[^./\\]++")
_SKILL = lazy_re(r"(?:^|/)skills/[^/]++(?=/)")
# A link's target is a file's name, and not a stand-in such as `url` or `path/to/{name}.md`.
_REAL_TARGET = lazy_re(r"(?!.*(?:[<>{}$*…~]|\.\.\.|path/to))(?:[^/].*/|.*\.[A-Za-z]\w*+$)")


def _screen(diff: Diff) -> Screen | None:
    test = name_test(diff.removed)
    return (lambda text: test(text) or test(choices_in(text))) if diff.removed else None


def absent_candidates(head: Snapshot, claim: Claim) -> list[str]:
    """The paths that an exact citation may mean, if none of them exists."""
    record, mention, _ = claim
    paths = [] if _WORD.fullmatch(mention.written) else candidates(head.ctx, record, mention)
    return [] if any(map(head.tree.exists, paths)) else paths


def _is_doubtful(head: Snapshot, claim: Claim) -> bool:
    (record, mention, _), past = claim, head.computed(Past)
    if not mention.form:
        return any(path in past.removed for path in absent_candidates(head, claim))
    text = _fixed_part(claim.name)
    names = {name_of(claim.name), name_of(_plain(text))}
    is_known = not head.by_name.keys().isdisjoint(names)
    if is_known and mention.form != "import" and _reached(head.tree, record.path, claim.name):
        return False
    if not past.removed_by_name.keys().isdisjoint(names):
        return True
    # The line may have come from another folder, from which it led to a file that is still there.
    endings = _endings(head.by_name, _plain(text), record.path)
    return is_known and not (_may_be_ending(mention, text) and any(endings))


def _bind(diff: Diff, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Binding]]:
    for claim in claims:
        if binding := (_bind_loosely if claim.mention.form else _bind_exactly)(diff, claim):
            yield claim, binding


def _bind_exactly(diff: Diff, claim: Claim) -> Binding | None:
    paths = candidates(diff.after.ctx, claim.record, claim.mention)
    if diff.removed.keys().isdisjoint(paths):
        return None
    path = chosen(claim.mention, paths, diff.after.tree, diff.before)
    return Binding(path, (path,), is_content=False) if path and path in diff.removed else None


def _bind_loosely(diff: Diff, claim: Claim) -> Binding | None:
    """The binding's value is the part of the text that led to the path."""
    (record, mention, file), base, removed = claim, diff.before, diff.removed_by_name
    is_route = "$" in claim.name and name_of(claim.name) in removed  # as in `routes/$id.tsx`
    text = claim.name if is_route else _fixed_part(claim.name)
    if name_of(_plain(text)) not in removed and parent(file) == parent(record.path):
        return None
    if not text.strip("./"):
        return None  # the slash in "read / write" is no path
    whole = mention._replace(readings=(mention.written,), is_short=False)
    if mention.is_short and _bind_loosely(diff, claim._replace(mention=whole)):
        return None  # the folder before its braces has gone, which says it all
    may_be_ending = _may_be_ending(mention, text)
    root, _, below = text.removeprefix("/").partition("/")
    if not mention.written and not _reached(base, file, root):
        # A tree diagram may start with the repository's own name.
        if below and _reached(base, file, below):
            text = below
        elif not below and text.endswith("/"):
            return None
    old = reached = _reached(base, file, text)
    if not old and may_be_ending:
        old = next(_endings(removed, _plain(text), file), None)
    if not old or (text.endswith("/") and base.is_file(old)):
        return None
    if text[0] == "/" and "/" in old and _WORD.fullmatch(text[1:]):
        return None  # `/review` is a skill's command, and not the folder beside the citing skill
    if mention.form == "loose" and not mention.is_link and _WORD.fullmatch(mention.written):
        # A word such as `retry` is more likely a name in the code than the folder of that name,
        # and an empty `HEAD` or `main` is what a mistyped command leaves behind.
        is_empty = base.entry(old) == Entry(FILE, base.objects.hash("blob", b""))
        if is_empty or base.is_folder(old) or not (reached or text[0].isupper()):
            return None
    return Binding(old, (old,), text, is_content=False)


def _compare(diff: Diff, bound: Bound) -> Fates:
    for claim, (old, _, text, _) in bound.items():
        if not claim.mention.form:
            yield claim, Fate("gone")
        elif _is_lost(diff, claim, old, text):
            is_import = claim.mention.form == "import"
            cites = old + ("" if is_import else _placeholder_in(claim.name))
            remark = "Agents no longer load it." if is_import else ""
            yield claim, Fate("gone", cites=cites, remark=remark)


def _is_lost(diff: Diff, claim: Claim, old: str, text: str) -> bool:
    head, file, path = diff.after, claim.record.path, _plain(text)
    # An import starts beside its file. Most agents also take an `@path` from the root.
    is_import = claim.mention.form == "import" and old == resolve(parent(claim.was_in), text)
    if _reached(head.tree, file, text, is_import):
        return False
    is_exact = "/" in path and old in diff.removed and old in from_folders_above(claim.was_in, text)
    may_move = _may_be_ending(claim.mention, text) and not is_exact
    # It may be where it was, or in an archive that the line names.
    line = claim.record.document.lines[claim.mention.line - 1]
    named = (p for p in head.by_name.get(path, ()) if f"`{name_of(parent(p))}/`" in line)
    endings = (old, *named, *_endings(head.by_name, path, file)) if may_move else ()
    if any(real_path(head.tree, each) is not None for each in endings):
        return False
    return not is_ignored(head.tree, old, diff.before.is_folder(old))


def _slips(head: Snapshot, claims: Sequence[Claim]) -> Fates:
    claims = [claim for claim in claims if not claim.mention.is_short]
    return (dict(_broken_links(head, claims)) | dict(missing_files(head, claims))).items()


def _broken_links(head: Snapshot, claims: Sequence[Claim]) -> Fates:
    """A pull request's new links that lead nowhere. Formats that parse links check their own."""
    for claim in claims if head.ctx.base else ():
        file, name = claim.record.path, claim.name
        if not (claim.mention.form and claim.mention.is_link and _REAL_TARGET.match(name)):
            continue
        if file.count("/") < name.count("../"):
            continue  # it leaves the repository, perhaps for its issues or its wiki
        # A documentation site serves `guide.md` as `guide` or `guide.html`.
        page = name.removesuffix(".html").rstrip("/") + ".md"
        paths = from_folders_above(file, name)
        if not paths or any(_reached(head.tree, file, each) for each in (name, page)):
            continue
        if not any(is_ignored(head.tree, path, name.endswith("/")) for path in paths):
            yield claim, Fate("not found", cites=paths[0])


def _respell(head: Snapshot, claim: Claim, binding: Binding, fate: Fate) -> str | None:
    """Writes the new path relative to the same folder as the old one."""
    (record, mention, _), new = claim, fate.now
    if mention.is_short:
        return _respell_short(head.tree, claim, binding.target, new)
    if not mention.form:
        return spelt_as_before(head.ctx, record, mention, new)
    file, written = record.path, mention.written
    tail = _placeholder_in(written) or ("/" if written.endswith("/") else "")
    cited = claim.name.removesuffix(_placeholder_in(claim.name))
    old = fate.cites if fate.outcome == "not found" else binding.target
    starts = (f for f in (*folders_above(file), "") if resolve(f, cited) == old)
    start = "" if claim.name.startswith("/") else next(starts, None)
    lead = next((each for each in ("./", "/") if written.startswith(each)), "")
    if mention.is_link or mention.form == "import" or written.startswith("../"):
        is_from_root = start != parent(file) and bool(old)
        link = link_to("README.md" if is_from_root else file, new)
        is_plain = mention.is_link or "%" not in link
        start = "" if link.startswith("../") else lead
        return start + link + tail if is_plain else None
    if not all(sign.isalnum() or sign in "_-./@+[]" for sign in new):
        return None
    if "/" not in cited.strip("/") and not lead:
        return name_of(new) + tail
    if start is None:  # it was matched by its ending
        start = binding.target.removesuffix(resolve("", cited) or "").rstrip("/")
    return lead + (new.removeprefix(f"{start}/") if is_within(new, start) else new) + tail


def _respell_short(tree: Tree, claim: Claim, old: str, new: str) -> str | None:
    """Only while it stays below the folder that it starts in."""
    cited = claim.name.rstrip("/")
    start, tail = old.removesuffix(cited), claim.name.removeprefix(cited)
    if not (old.endswith(cited) and new.startswith(start) and re.fullmatch(r"[\w./@+-]++", new)):
        return None
    path, written = new.removeprefix(start) + tail, claim.mention.written
    return shortened_again(written, claim.name, path, lambda p: tree.exists(start + p.rstrip("/")))


def _reached(tree: Tree, file: str, cited: str, only_beside: bool = False) -> str | None:
    paths = from_folders_above(file, cited)[: 1 if only_beside else None]
    return next((path for path in paths if real_path(tree, path) is not None), None)


def _endings(by_name: Mapping[str, list[str]], cited: str, file: str) -> Iterator[str]:
    """The paths that end in `cited`, nearest first. Fixtures and other skills do not count."""
    paths = [path for path in by_name.get(name_of(cited), ()) if f"/{path}".endswith(f"/{cited}")]
    for path in sorted(paths, key=lambda path: not is_within(path, parent(file))):
        above = path.removesuffix(cited)
        skill = _SKILL.search(above)
        if not is_foreign(above) and (not skill or is_within(file, above[: skill.end()])):
            yield path


def _may_be_ending(mention: Mention, text: str) -> bool:
    """Links and imports are exact, and `/remember` may be a route or a slash command."""
    is_exact = mention.is_link or mention.form == "import" or text.startswith("../")
    return not (is_exact or lead_of(mention.written)) and (text[:1] != "/" or "/" in _plain(text))


def _plain(text: str) -> str:
    return resolve("", text) or text.strip("/")


def _fixed_part(written: str) -> str:
    """`src/adapter/<agent>/` cites `src/adapter/`."""
    found = _PLACEHOLDER.search(written)
    is_specific = found and "/" in written[: found.start()].strip("./")
    return written[: found.start() + 1] if found and is_specific else written


def _placeholder_in(written: str) -> str:
    """The part of a path from its first placeholder on, with the slash before it."""
    fixed = _fixed_part(written)
    return written[len(fixed) - 1 :] if fixed != written else ""


def loose_citations(record: Record) -> list[Mention]:
    """Everything that may be a path, for a format that has no way of its own to cite one."""
    found = list(_links(record))
    for piece in pieces_of(record):
        line, text, form, _ = piece
        if form == "word" and text.startswith("@"):
            found.append(_loose(line, text[1:])._replace(form="import"))
            continue
        own = [] if "*" in text or form == "shell" else [_loose(line, text)]
        if form == "entry":  # no fix is offered in a diagram
            own = [each._replace(written="", readings=(text,)) for each in own]
        elif form == "word":
            name = without_position(text.replace("\\_", "_"))
            own = [each._replace(readings=(name,)) for each in own]
        else:
            own += [_loose(n, w.removeprefix("@")) for n, w in path_words(piece) if "*" not in w]
        found += (each for each in own if not piece.is_sample(each.readings[0]))
    return sorted(dict.fromkeys(found), key=lambda citation: citation.line)


def _links(record: Record) -> Iterator[Mention]:
    for link in links(record.document.prose):
        written = link.target.partition("#")[0].partition("?")[0].removeprefix("mdc:")
        path = link._replace(target=written).path
        if path and len(path) <= LONGEST:
            name = ("/" if link.target.startswith("mdc:") else "") + without_position(path)
            yield Mention(link.line, written, (name,), is_link=True, form="loose")


def _loose(line: int, text: str) -> Mention:
    written = without_position(text)
    return Mention(line, written, (written.replace("\\", "/"),), form="loose")


PATH = ClaimKind(
    name="path",
    find=lambda record: spelt_out(record.citations),
    bind=_bind,
    compare=_compare,
    screen=_screen,
    doubtful=one_by_one(_is_doubtful),
    slips=_slips,
    respell=_respell,
    gone=", which {who} delete{s}",
)
