"""References that never held, and look like a slip.

Most references that lead nowhere are meant so: samples, output, plans, other repositories. So only
two cases count, a real file one slip away and a manifest that plainly lacks a command, and only in
a sentence that gives no other explanation.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from steward_core.claims.citations import candidates
from steward_core.claims.claim import Claim, Fate
from steward_core.claims.diff import Diff, Snapshot
from steward_core.claims.sentences import DENIAL_WORDS, EXAMPLE_WORDS, PAST_WORDS, sentence_around
from steward_core.git.ignore import is_ignored
from steward_core.git.symlinks import real_path
from steward_core.text.file_types import is_foreign, is_source, suffix_of
from steward_core.text.paths import is_within, name_of, parent, resolve
from steward_core.text.patterns import lazy_re
from steward_core.text.spans import mask_code

_DOCUMENTS = ("md", "mdx", "mdc", "rst", "yml", "yaml", "toml", "json")
_PLAIN_PATH = lazy_re(r"[\w.][\w./@+-]*+")
_PLACEHOLDER = lazy_re(
    r"(?<![a-z])(?:(?i:foo|bar|baz|my|your|some|path|example|sample|name|new|x+|yyyy)|N{2,}|My|Your)"
    r"(?![a-z])|\.\.\."
)
_TEMPLATE = lazy_re(r"(?i)(?:^|/)[_.]?templates?/")
_EXPLAINS = lazy_re(
    rf"\b(?:{EXAMPLE_WORDS}|sample|suppose|if|unless|optional(?:ly)?|any"
    r"|creat\w++|add(?:s|ed|ing)?|new|generat\w++|writ(?:es?|ten)|outputs?|produc\w++|emit\w*+"
    r"|sav(?:e|es|ed)|cop(?:y|ies|ied)|scaffold\w*+|will|would|planned|future|todo|yet"
    rf"|{DENIAL_WORDS}|instead|wrong|bad|{PAST_WORDS}|legacy|(?:re)?mov(?:e|ed|ing)|delet\w++"
    r"|renam\w++|replac\w++|deprecat\w++|split|extract\w*+|migrat(?:e|ed)"
    r"|upstream|downstream|external|repo|repos|repositor\w++|consumers?|sibling)\b|❌|~~|→|->",
    re.IGNORECASE,
)
_EXPLAINING_HEADING = lazy_re(
    r"\b(?:examples?|samples?|templates?|outputs?|add(?:ing)?|creat\w++|new|planned|future)\b",
    re.IGNORECASE,
)
_SHORTEST_MISTYPED = 7  # letters before the suffix; shorter names are often one letter apart


def is_unexplained(claim: Claim) -> bool:
    """Whether nothing around it says why it might not exist."""
    (record, mention, _), headings = claim, claim.record.document.headings
    if record.kind in ("skill", "skill page") or _TEMPLATE.search(record.path):
        return False  # these mostly speak of the project that they will be used in
    if _PLACEHOLDER.search(claim.name):
        return False
    level = 7
    for heading in reversed(headings[: bisect_right(headings, mention.line, key=lambda h: h.line)]):
        if heading.level < level and _EXPLAINING_HEADING.search(heading.title):
            return False
        level = min(level, heading.level)
    sentence = sentence_around(record.document, mention.line, mention.written, with_lead=True)
    above = record.document.lines[max(mention.line - 2, 0)]
    if not record.document.prose[mention.line - 1] and above.startswith("# "):
        sentence = f"{above}\n{sentence}"  # a command's comment
    if "e.g." in sentence:  # even inside a code span
        return False
    return not _EXPLAINS.search(mask_code(sentence).replace(mention.written, " "))


def missing_files(head: Snapshot, claims: Sequence[Claim]) -> Iterator[tuple[Claim, Fate]]:
    """The paths that are a near miss, and the links and imports that lead nowhere."""
    for claim in filter(_names_a_file, claims):
        record, mention, _ = claim
        paths = candidates(head.ctx, record, mention)
        if record.path.count("/") < claim.name.count("../"):
            # It may mean the folder beside the checkout, unless it only climbs too far.
            meant = claim.name.rpartition("../")[2]
            if mention.is_link and head.tree.is_file(meant) and is_unexplained(claim):
                yield claim, Fate("not found", meant)
            continue
        if not paths or any(real_path(head.tree, path) is not None for path in paths):
            continue
        if not is_unexplained(claim) or any(is_ignored(head.tree, path, False) for path in paths):
            continue
        line = record.document.lines[mention.line - 1].lstrip()
        is_import = mention.form == "import" and line.startswith(f"@{mention.written}")
        is_exact = is_import or mention.is_link
        nearest = _nearest(head, claim.name, paths, is_exact) if "/" in claim.name else None
        if nearest or is_exact:
            yield claim, Fate("not found", nearest or "", cites=paths[0])


def failed_mend(diff: Diff, claim: Claim, earlier: Iterable[str]) -> str | None:
    """The removed path that stood where the claim's does, if the new one does not exist either."""
    (record, mention, _), head = claim, diff.after
    if not (diff.removed and _names_a_file(claim)):
        return None
    paths = candidates(head.ctx, record, mention)
    if any(head.tree.exists(path) or path in diff.removed for path in paths):
        return None
    before, _, after = record.document.lines[mention.line - 1].partition(mention.written)
    alike = (line for line in earlier if line.startswith(before) and line.endswith(after))
    olds = (mention._replace(readings=(x.removeprefix(before).removesuffix(after),)) for x in alike)
    lost = (p for old in olds for p in candidates(head.ctx, record, old) if p in diff.removed)
    if not (path := next(lost, None)) or _is_an_ending(head, claim.name):
        return None
    return None if any(is_ignored(head.tree, p, False) for p in paths) else path


def _is_an_ending(head: Snapshot, cited: str) -> bool:
    """People leave out a path's first folders on purpose."""
    ending = f"/{resolve('', cited) or cited}"
    return any(f"/{path}".endswith(ending) for path in head.by_name.get(name_of(cited), ()))


def _names_a_file(claim: Claim) -> bool:
    """A format that parses links checks them itself, and an entry of a diagram has no `written`."""
    mention, name = claim.mention, claim.name
    if mention.pin or not mention.written or (mention.is_link and not mention.form):
        return False
    has_suffix = "." in name_of(name)[1:] and (is_source(name) or suffix_of(name) in _DOCUMENTS)
    return has_suffix and _PLAIN_PATH.fullmatch(name) is not None


def _nearest(head: Snapshot, cited: str, paths: Sequence[str], is_exact: bool) -> str | None:
    tree, plain = head.tree, resolve("", cited) or cited
    if not is_exact and _is_an_ending(head, cited):
        return None
    named = head.by_name.get(name_of(cited), ())
    namesakes = [path for path in named if tree.is_file(path) and not is_foreign(path)]
    for path in paths:
        folder, name = parent(path), name_of(path)
        neighbours = tree.children(folder) if tree.is_folder(folder) else {}
        alike = [n for n, e in neighbours.items() if e.is_file and _is_misspelt(name, n)]
        if len(alike) == 1:
            return resolve(folder, alike[0])
        start = path.removesuffix(plain) + plain.partition("/")[0]
        if neighbours or tree.is_folder(start):
            deeper = [p for p in namesakes if is_within(p, start) and _has_in_order(p, path)]
            # Each tool's folder has its own `settings.json`.
            own = [p for p in namesakes if is_within(p, start) or not plain.startswith(".")]
            if len(deeper or namesakes) == 1 and own:
                return (deeper or own)[0]
    return None


def is_a_guess(fate: Fate) -> bool:
    """Whether the nearest file only shares its name with the cited one. No fix rests on that."""
    is_namesake = fate.outcome == "not found" and name_of(fate.now) == name_of(fate.cites)
    return is_namesake and not _has_in_order(fate.now, fate.cites)


def is_often_meant(claim: Claim, fate: Fate) -> bool:
    """Whether it is a slip of a sort that is too often wrong to warn of in old text."""
    if claim.mention.kind == "command":
        return fate.outcome == "not found"
    return is_a_guess(fate) and not claim.mention.is_link


def _has_in_order(real: str, cited: str) -> bool:
    parts = iter(real.split("/"))
    return all(part in parts for part in cited.split("/"))


def _is_misspelt(cited: str, real: str) -> bool:
    """Whether they differ only in case, `-` and `_`, or by a letter too many or too few."""
    short, long = sorted((re.sub("[-_]", "", name.lower()) for name in (cited, real)), key=len)
    if len(long) != len(short) + 1 or len(long.partition(".")[0]) < _SHORTEST_MISTYPED:
        return short == long
    return any(long[:i] + long[i + 1 :] == short for i, sign in enumerate(long) if sign.isalpha())
