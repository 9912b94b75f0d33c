"""Finds the ADR folders and logs of a tree, parsing as little as it can, and says what it skips."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from steward_core.formats.adr import names
from steward_core.formats.adr.files import AdrFile, grouped, is_companion_name
from steward_core.formats.adr.folders import Adrs, Folder, belongs_to_other_format, is_usual_index
from steward_core.formats.adr.names import AdrName, folder_of, home_of
from steward_core.formats.adr.words import CONTEXT, DECISION
from steward_core.quoting import quote
from steward_core.records.context import Context
from steward_core.records.contract import Skipped
from steward_core.text.document import Document
from steward_core.text.file_types import is_sample
from steward_core.text.paths import folders_above, name_of, parent, resolve
from steward_core.text.patterns import lazy_re

_FEWEST_PREFIXED = 3
_PLAIN_DECISION = lazy_re(r"\n## Decision(?: Outcome)? *\n")
_PLAIN_CONTEXT = lazy_re(r"\n## Context")
_PLAIN_STATUS = lazy_re(r"\n(?:## Status *\n|(?:[-*] )?\**[Ss]tatus\**:)")
_PLAIN_KNOWN_STATUS = lazy_re(
    r"\A(?:(?!##|```|<!--).*+\n){0,12}?(?:## Status *\n++|(?:[-*] )?\*{0,2}[Ss]tatus[*: ]{2,4})"
    r"(?:[Aa]ccepted|[Pp]roposed)\b"
)
_MAY_BE_HEADING = r"(?i)\n(?:[^\w\n]|[\d_])*+(?:(?:the|final|proposed|our) )?(?:%s)"
_NAME_IT = "To have a folder read, name it in `adr.folders`"
_NUMBER = "number or date, as `0001-title.md` has"


def detect(ctx: Context) -> bool:
    return bool(read(ctx).folders)


def read(ctx: Context) -> Adrs:
    return ctx.computed(_read)


def _tool_folders(ctx: Context) -> dict[str, str]:
    """Each folder that an ADR tool's file names, with that file. Call it through `computed`."""
    files = ctx.peek(filter(names.is_tool_file, ctx.tree.markdown_files()))
    return {
        folder: path
        for path, file in files.items()
        for written in re.findall(names.TOOL_FILES[name_of(path)], file.text)
        if (folder := resolve(parent(path), written.strip().replace("\\", "/"))) is not None
    }


def _read(ctx: Context) -> Adrs:
    named = [*names.configured(ctx.config), *ctx.computed(_tool_folders)]
    found = _record_names(ctx, named)
    documents = ctx.peek(path for each in found.values() for path in each)
    every = [
        Folder(ctx, folder, [AdrFile(name, documents[p]) for p, name in each.items()], folder)
        for folder, each in found.items()
    ]
    fitting = [folder for folder in every if _holds_records(folder, named)]
    others = {folder.path: folder for folder in every if folder not in fitting}
    folders = list(_with_shared_numbers(fitting, named))
    folders += _logs(ctx, folders)
    return Adrs(ctx, others | {folder.path: folder for folder in folders}, folders)


def _record_names(ctx: Context, named: list[str]) -> dict[str, dict[str, AdrName]]:
    """By folder, the files whose names fit."""
    found: dict[str, dict[str, AdrName]] = {}
    own_folders = set()
    for path in ctx.tree.markdown_files():
        if (name := names.record_name(path, ctx.config, named)) and ctx.tree.is_file(path):
            found.setdefault(folder := folder_of(path), {})[path] = name
            own_folders |= {parent(path)} - {folder}
    found = {folder: _in_series(each) for folder, each in found.items()}
    return {
        folder: each
        for folder, each in found.items()
        if each and own_folders.isdisjoint((folder, *folders_above(folder)))
        if _may_be_ours(ctx, folder, len(each), named)
    }


def _in_series(found: Mapping[str, AdrName]) -> dict[str, AdrName]:
    """Leaves out `review-of-adr-3` and a lone `RFC-7807`, whose first words are no prefix."""
    counts = Counter(name.series for name in found.values())

    def is_prefix(name: AdrName) -> bool:
        is_alone = len(counts) == 1 and (name.says_adr or name.digits.startswith("0"))
        is_code = name.prefix.isupper() and (name.says_adr or name.digits.startswith("0"))
        is_usual = is_alone or is_code or counts[name.series] >= _FEWEST_PREFIXED
        return is_usual and not is_companion_name(name.prefix)

    return {p: name for p, name in found.items() if name.series == "ADR" or is_prefix(name)}


def _may_be_ours(ctx: Context, folder: str, count: int, named: list[str]) -> bool:
    home = home_of(folder, named)
    if home is not None and _is_side_folder(folder.removeprefix(home)):
        return False
    is_likely = home is not None or count >= _FEWEST_PREFIXED
    return is_likely and not belongs_to_other_format(ctx, folder)


def _is_side_folder(below_home: str) -> bool:
    """Whether a subfolder of an ADR folder holds translations, or papers about the records."""
    side = rf"(?!id$|it$|hi$|hr$|en$){names.LANGUAGE}|translations?|i18n|assets|attachments"
    parts = filter(None, below_home.lower().split("/"))
    return any(re.fullmatch(side, part) or is_companion_name(part) for part in parts)


def _holds_records(folder: Folder, named: list[str]) -> bool:
    home = home_of(folder.path, named)
    if names.is_configured(folder.path, folder.ctx.config):
        return True
    if home is None:
        return _holds_for_half(folder.files, _guess_complete, _is_complete)
    return _holds_for_half(folder.files, _guess_status_or_decision, _has_status_or_decision)


def _with_shared_numbers(folders: Sequence[Folder], named: list[str]) -> Iterator[Folder]:
    """Joins to an ADR folder each subfolder that continues its numbers, as an archive does."""
    families: dict[str, list[Folder]] = {}
    for folder in folders:
        home = home_of(folder.path, named)
        families.setdefault(folder.path if home is None else home, []).append(folder)
    for home, family in families.items():
        uses = Counter(id for folder in family for id in {file.name.id for file in folder.files})
        apart = [each for each in family if each.path != home and _counts_alone(each, uses)]
        yield from apart
        if files := [file for each in family if each not in apart for file in each.files]:
            yield Folder(family[0].ctx, home, sorted(files, key=lambda file: file.path), home)


def _counts_alone(folder: Folder, uses: Counter[str]) -> bool:
    """Whether it starts at 1 as another folder does, or most of its numbers are another's too."""
    ids = grouped(folder.files, lambda file: file.name.id)
    shared = [id for id in ids if uses[id] > 1]
    return any(id.endswith(("-0", "-1")) for id in shared) or len(shared) > max(len(ids) / 2, 1)


def _logs(ctx: Context, folders: Sequence[Folder]) -> list[Folder]:
    """The files that hold every decision. One that sums up a folder's records is its index."""
    paths = [
        path
        for path in ctx.tree.markdown_files()
        if names.may_be_log(path, ctx.config) and ctx.tree.is_file(path)
        if not any(parent(path) == folder.path for folder in folders)
        or path in names.configured(ctx.config)
    ]
    found = []
    for path, document in ctx.peek(p for p in paths if not belongs_to_other_format(ctx, p)).items():
        from steward_core.formats.adr.logs import log_entries  # most repositories have no such file

        files = [AdrFile(name, document, entry) for name, entry in document.parsed(log_entries)]
        is_index = files and any(path in folder.pages for folder in folders)
        if path in names.configured(ctx.config) or (files and not is_index):
            found.append(Folder(ctx, path, files, path))
    return found


def _holds_for_half(
    files: Sequence[AdrFile],
    guess: Callable[[Document], bool | None],
    test: Callable[[AdrFile], bool],
) -> bool:
    """Whether half of the files pass `test`. `guess` answers without parsing, or gives None."""
    readable = [file for file in files if file.document.text] or files
    guesses = [file.document.parsed(guess) for file in readable]
    doubtful = [file for file, answer in zip(readable, guesses, strict=True) if answer is None]
    lacking = (len(readable) + 1) // 2 - guesses.count(True)
    while 0 < lacking <= len(doubtful):
        lacking -= test(doubtful.pop())
    return lacking <= 0


def _guess_status_or_decision(document: Document) -> bool | None:
    signs = (_PLAIN_DECISION, _PLAIN_KNOWN_STATUS)
    return bool(document.problem or any(sign.search(document.text) for sign in signs)) or None


def _has_status_or_decision(file: AdrFile) -> bool:
    status = file.record.status
    return bool(file.outline.decision or status.name or (file.name.says_adr and status.written))


def _guess_complete(document: Document) -> bool | None:
    if all(sign.search(document.text) for sign in (_PLAIN_DECISION, _PLAIN_CONTEXT, _PLAIN_STATUS)):
        return True
    signs = (_MAY_BE_HEADING % words for words in (CONTEXT, DECISION))
    return None if all(re.search(sign, "\n" + document.text) for sign in signs) else False


def _is_complete(file: AdrFile) -> bool:
    parts = file.outline
    return parts.has_context and bool(parts.decision) and file.record.status.written is not None


def skipped(adrs: Adrs) -> Iterator[Skipped]:
    """What looks like decision records and is not read, so that nobody takes it for checked."""
    ctx, known = adrs.ctx, {path for f in adrs.folders for path in (*f.documents, *f.pages, f.path)}
    by_tools = ctx.computed(_tool_folders)
    for folder, tool_file in by_tools.items():
        if not (ctx.tree.is_folder(folder) or is_sample(tool_file)):
            yield Skipped(folder, f"it does not exist, though {quote(tool_file)} names it")
    for path in sorted(adrs.candidates.keys() - known):
        yield Skipped(path, f"most files there have no status or no Decision. {_NAME_IT}")
    seen = known | {path for folder in adrs.candidates.values() for path in folder.documents}
    homes = {parent(path) for path in seen}
    named = [*names.configured(ctx.config), *by_tools]
    found = {
        why
        for path in ctx.tree.markdown_files()
        if path not in seen and path.lower().endswith(names.ENDINGS)
        if (why := _why(adrs, path, named, is_beside_records=parent(path) in homes))
    }
    yield from (each for each in sorted(found) if not belongs_to_other_format(ctx, each.path))


def _why(adrs: Adrs, path: str, named: list[str], *, is_beside_records: bool) -> Skipped | None:
    folder, name = names.folder_of(path), names.read_name(path)
    home = names.home_of(folder, named)
    if is_usual_index(path) or "template" in path.lower() or path.endswith("/SKILL.md"):
        return None
    if names.may_be_log(path, adrs.ctx.config) and names.stem_of(path).lower() != "adr":
        return Skipped(path, "its headings are not numbered, as `## ADR-1: Title` is")
    if name and is_sample(folder) and (home is not None or name.says_adr):
        return Skipped(folder, f"it lies among tests, examples or vendored code. {_NAME_IT}")
    if name and name.says_adr and home is None:
        return Skipped(folder, f"it has fewer than three records and another name. {_NAME_IT}")
    if name and home is not None and not adrs.ctx.tree.is_file(path):
        return Skipped(path, "it is a symbolic link, which is never followed")
    if name or folder != home or is_sample(folder):
        return None
    if is_beside_records:
        text = adrs.ctx.peek([path])[path].text.lower()
        is_decision = "status" in text and "# decision" in text
        return Skipped(path, f"its name has no {_NUMBER}") if is_decision else None
    has_records = any(folder in folders_above(each) for each in adrs.candidates)
    return None if has_records else Skipped(folder, f"no file's name there has a {_NUMBER}")
