"""Each instruction file as a record: what it imports and cites, and which paths it governs."""

import re
from collections.abc import Iterator

from steward_core.claims.pieces import LONGEST
from steward_core.formats.agent_instructions.agents import DOCUMENT, SKILL_PAGE, Loading
from steward_core.formats.agent_instructions.opened import Opened
from steward_core.git.symlinks import real_path
from steward_core.git.tree import Tree
from steward_core.records.parsing import first_paragraph, without_position
from steward_core.records.record import Mention, Record, Syntax
from steward_core.text.document import Document
from steward_core.text.front_matter import front_matter_end, front_matter_keys
from steward_core.text.lines import Line
from steward_core.text.paths import expand_braces, join, name_of, parent, resolve
from steward_core.text.patterns import lazy_re
from steward_core.text.spans import mask_code

_LIST_ITEM = lazy_re(r"(?:\{[^{}]*+\}|[^,])++")
_SKILL_FOLDER = lazy_re(r"(?:^|/)(?:\.[\w-]++/)?skills/.*")
# How Kiro and Copilot attach a file: `#[[file:api.yaml]]` and `#file:api.yaml`.
_ATTACHED = lazy_re(r"#(?:\[\[)?file:([^\s\]`'\",;)]{1,500}+)")
_IMPORT = re.compile(r"(?<![A-Za-z0-9_/@.\\-])@([\w./-]{1,500}+)")
_TEXT = (".md", ".mdc", ".mdx", ".markdown", ".txt")


def record_of(document: Document, loaded_by: list[Opened]) -> Record:
    kinds = [each.place.kind for each in loaded_by] or ["instructions"]
    own = (each for each in loaded_by if each.file == document.path)
    globs = (glob for each in own for glob in _front_matter(document, each.place.loading)[1])
    return Record(
        _SYNTAX,
        document,
        line=1,
        end=document.last_line,
        id=None,
        kind=min(kinds, key=lambda kind: kind in (DOCUMENT.kind, SKILL_PAGE.kind)),
        title=_title(document),
        scope=tuple(dict.fromkeys(glob for each in loaded_by for glob in _scope(document, each))),
        written_scope=list(dict.fromkeys(globs)),
    )


def _title(document: Document) -> str:
    """Its first heading. The text below that is not parsed, since there may be a thousand files."""
    lines = document.lines
    marked = (at for at in range(front_matter_end(lines), len(lines)) if lines[at][:1] == "#")
    top = Document(document.path, "\n".join(lines[: next(marked, len(lines)) + 1]))
    headings = document.headings if document.markup else top.headings or document.headings
    return headings[0].title if headings else document.path


def _scope(document: Document, opened: Opened) -> Iterator[str]:
    loading = opened.place.loading
    home = _SKILL_FOLDER.sub("", opened.home) if opened.place.kind == "skill" else opened.home
    is_always, globs = _front_matter(document, loading)
    if is_always:
        yield join(home, "**")
    for glob in (one for _, written in globs for one in expand_braces(written)):
        is_deep = loading.deep == "all" or (loading.deep == "bare" and "/" not in glob)
        is_deep = is_deep and not glob.startswith(("/", "./", "**"))
        yield resolve(home, f"**/{glob}" if is_deep else glob) or glob


def _front_matter(document: Document, loading: Loading) -> tuple[bool, list[Line]]:
    """Whether a file is always loaded and, if not, the globs for which it is."""
    values = {key.name: key.lines for key in front_matter_keys(document.lines) if key.name}
    mode = next((each.text.lower() for each in _items(values.get(loading.mode, []))), "")
    if loading.mode and mode == loading.always:
        return True, []
    if loading.by_glob and mode != loading.by_glob and (mode or loading.is_default):
        return not mode, []
    globs = list(_items(values.get(loading.globs, [])))
    return loading.is_default and not (globs or mode), globs


def _items(lines: list[Line]) -> Iterator[Line]:
    """The items of a value, as a list in either of YAML's ways or with commas between."""
    for number, text in lines:
        value = text.partition(" #")[0].strip().removeprefix("- ")
        value = value.removeprefix("[").removesuffix("]") if value[:1] in "[]" else value
        for written in _LIST_ITEM.findall(value) if len(value) <= LONGEST else ():
            item = written.strip("\"' ").replace("\\\\", "\\")
            if item and item[0] not in "#>|":
                yield Line(number, item)


def _citations(record: Record) -> list[Mention]:
    from steward_core.claims.kinds.paths import loose_citations  # most pull requests need none

    document = record.document
    # Nothing but the `@` marks `@README` as a path.
    bare = (each for each in document.parsed(written_imports) if not {*"./"} & {*each.text})
    found = [Mention(line, name, (name,), form="import") for line, name in bare]
    for line, text in document.body if "file:" in document.text else ():
        paths = (without_position(each.rstrip(".")) for each in _ATTACHED.findall(text))
        found += [Mention(line, path, (path,), form="loose") for path in paths]
    return sorted([*loose_citations(record), *found], key=lambda citation: citation.line)


def written_imports(document: Document) -> list[Line]:
    """Everything that follows an `@` outside code, so people's and packages' names too."""
    lines = (line for line in document.body if "@" in line.text) if "@" in document.text else ()
    return [
        Line(number, written)
        for number, text in lines
        for found in _IMPORT.findall(mask_code(text))
        if (written := found.rstrip("."))
    ]


def is_text(written: str) -> bool:
    return written.lower().endswith(_TEXT)


def imported_texts(tree: Tree, document: Document) -> Iterator[str]:
    """The files that its imports bring in, other than code and settings."""
    for _, written in document.parsed(written_imports):
        if is_text(written) or name_of(written).upper() == "README" or written.endswith("rules"):
            target = real_path(tree, join(parent(document.path), written))
            if target and tree.is_file(target):
                yield target


_SYNTAX = Syntax(lambda record: first_paragraph(record.document.body), citations=_citations)
