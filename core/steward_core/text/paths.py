"""Paths inside a repository: separated by "/", with "" for its root."""

from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder and name else folder or name


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def resolve(folder: str, path: str) -> str | None:
    """`path` as seen from `folder`, without `.` or `..`; None if it leaves the repository."""
    parts = folder.split("/") if folder else []
    for part in path.split("/"):
        if part == "..":
            if not parts:
                return None
            parts.pop()
        elif part not in ("", "."):
            parts.append(part)
    return "/".join(parts)


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies below it. `src/apiary.py` is not within `src/api`."""
    return not folder or path == folder or path.startswith(folder + "/")


def folders_above(path: str) -> Iterator[str]:
    """Nearest first, and without the root."""
    while path := parent(path):
        yield path


def by_enclosing_path(files: Iterable[str]) -> dict[str, list[str]]:
    """Lists the files under each of their own paths and under every folder above them."""
    found: dict[str, list[str]] = {}
    for file in files:
        for path in (file, *folders_above(file)):
            found.setdefault(path, []).append(file)
    return found


def is_glob(pattern: str) -> bool:
    return any(sign in pattern for sign in "*?[")


def anchored(pattern: str) -> str:
    """A `.gitignore` pattern as a glob from the top. One with no inner `/` matches at any depth."""
    bare = pattern.rstrip("/")
    return bare.lstrip("/") if "/" in bare else f"**/{bare}"


def matches_glob(
    path: str, pattern: str, *, or_below: bool = False, star_crosses_folders: bool = False
) -> bool:
    """Matches a glob. `*` stays within a name by default, and `**` is any number of folders.

    Brackets are tried as they stand first, since `app/[id]` is a real path.
    """
    if star_crosses_folders:
        forms = {pattern, pattern.replace("**/", "")}
        return any(_fits(path, one) or (or_below and _fits(path, f"{one}/*")) for one in forms)
    names = path.split("/") if path else []
    consumed = {0}
    for part in pattern.split("/") if pattern else ():
        if part == "**":
            consumed = set(range(min(consumed), len(names) + 1))
        else:
            consumed = {n + 1 for n in consumed if n < len(names) and _fits(names[n], part)}
        if not consumed:
            return False
    return or_below or len(names) in consumed


def _fits(text: str, pattern: str) -> bool:
    """Matches with `fnmatch`, which never backtracks past a `*`, so no pattern is slow."""
    if text == pattern or ("[" in text and fnmatchcase(text, pattern.replace("[", "[[]"))):
        return True
    return is_glob(pattern) and fnmatchcase(text, pattern)


def expand_braces(pattern: str, most: int = 1000) -> list[str]:
    """`*.{js,ts}` gives `*.js` and `*.ts`. Past `most` patterns, braces are left as they are."""
    patterns, rest = [""], pattern
    while (start := rest.find("{")) >= 0 and (end := rest.find("}", start)) >= 0:
        choices = rest[start + 1 : end].split(",")
        if len(patterns) * len(choices) > most:
            break
        patterns = [each + rest[:start] + choice.strip() for each in patterns for choice in choices]
        rest = rest[end + 1 :]
    return [each + rest for each in patterns]
