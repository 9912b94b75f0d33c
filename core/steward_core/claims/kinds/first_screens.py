"""The first screens of the kinds that care about nearly every edit.

They are apart from their kinds, so that most pull requests import none of those. A new way to word
such a claim must pass here too. "efault" and "alue" find their words with or without a capital.
"""

from collections.abc import Iterator

from steward_core.claims.claim import Screen
from steward_core.claims.code.edits import edited_keys, last_part, lost_names, setting_key
from steward_core.claims.diff import Diff
from steward_core.text.encoding import to_bytes, to_text
from steward_core.text.paths import name_of
from steward_core.text.patterns import lazy_re
from steward_core.text.phrases import Phrases

PAGES = (".md", ".mdx", ".mdc", ".markdown")
# A setting that is named in plain words, as in "line length: 100", ends in one of these.
MEASURES = (
    *("length", "width", "size", "timeout", "limit", "interval", "depth", "delay", "port"),
    *("threshold", "retries", "attempts", "workers"),
)
_UNSPELT = {"port": "localhost:", "linelength": "char"}  # what else may stand for a measure
_QUOTED = lazy_re(r"`(?:-\w,? |[$@])?([\w.:-]++)(?=[` =])")
_OPTION = lazy_re(r"--[a-z][\w-]++")
_CAPITALS = bytes(b if bytes([b]).isupper() or b in b"0123456789_" else 32 for b in range(256))
_FIRST_CELL = lazy_re(r"\n[ \t>|*]*+([\w.:-]++)[ \t*]*+\|")
_DEFAULT_OF = lazy_re(r"efault(?:(?<= \(default)|s to | ([a-z]++(?: [a-z]++)??)(?: is|:) )")
_WORD = lazy_re(r"[\w-]++")


def for_names(diff: Diff) -> Screen | None:
    return Phrases(diff.computed(lost_names)).screen()


def for_sections(diff: Diff) -> Screen | None:
    pages = (path for path, sides in diff.files.items() if sides.is_edit and path.endswith(PAGES))
    names = Phrases(map(name_of, pages))
    return (lambda text: "](#" in text or bool(names.found_in(text))) if names else None


def for_values(diff: Diff) -> Screen | None:
    """Whether a text names an edited setting in a way that `claims/stated_values.py` reads."""
    edited = diff.computed(edited_keys)
    keys, files = set[str]().union(*edited.values()), Phrases(map(name_of, edited))
    measures = {key for key in keys if key.endswith((*MEASURES, "ttl"))}
    measures.update(sign for key, sign in _UNSPELT.items() if key in keys)

    def may_state(text: str) -> bool:
        names = _distinctive_names(text)
        # A plain word could be anything, unless it comes with a default or with its file.
        signs = ["efault", "EFAULT", *files.found_in(text)]
        for block in text.split("\n\n"):
            names.update(_plain_names(block) if any(map(block.__contains__, signs)) else ())
        letters = to_text(to_bytes(text).lower().translate(None, b" _-")) if measures else ""
        is_named = any(setting_key(last_part(name.rstrip(":"))) in keys for name in names)
        return is_named or any(measure in letters for measure in measures)

    return may_state if keys else None


def _distinctive_names(text: str) -> set[str]:
    capitals = set(to_bytes(text).translate(_CAPITALS).split()) if "_" in text else ()
    cells = _FIRST_CELL.findall(text) if "alue" in text else ()
    marked = (x for x in (*_QUOTED.findall(text), *cells) if not (x.isalpha() and x.islower()))
    return {*marked, *_OPTION.findall(text), *(to_text(each) for each in capitals if b"_" in each)}


def _plain_names(block: str) -> Iterator[str]:
    yield from _QUOTED.findall(block)
    yield from _FIRST_CELL.findall(block) if "|" in block else ()
    for sign in _DEFAULT_OF.finditer(block):
        before = _WORD.findall(block, sign.start() - 80, sign.start())[-3:-1]
        words = sign[1].split() if sign[1] else before
        yield from (*words, "".join(words))
