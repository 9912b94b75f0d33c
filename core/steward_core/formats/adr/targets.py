"""Where a link leads, in the repository or on the site that is built from it."""

from collections.abc import Iterator
from posixpath import splitext

from steward_core.git.tree import Tree
from steward_core.records.context import Context
from steward_core.text.document import Document
from steward_core.text.inline import Link, links
from steward_core.text.paths import folders_above, join, parent, resolve


def links_in(document: Document) -> list[Link]:
    """The links of a page. Call it through `document.parsed`."""
    return links(document.prose)


def target_of(from_file: str, path: str) -> str | None:
    """The path that a link has on GitHub. None if it leaves the repository."""
    return resolve("" if path.startswith("/") else parent(from_file), path)


def locate(ctx: Context, from_file: str, path: str) -> str | None:
    """The file or folder that a link reaches."""
    found = (each for each in _readings(from_file, path) if _is_there(ctx.tree, each))
    return next(found, None)


def _readings(from_file: str, path: str) -> Iterator[str]:
    target = target_of(from_file, path)
    if target is not None:
        yield target
        if target.endswith(".html"):
            page = target.removesuffix(".html")
            yield from (f"{page}.md", f"{page}.mdx", join(page, "index.md"), f"{page}.rst")
            yield from [join(parent(page), "README.md")] if page.endswith("index") else ()
        elif not target.endswith(".md"):
            yield from (f"{target}.md", f"{target}.mdx")
    # A site may publish each page as a folder, so that a sibling is `../name/`.
    is_page = path.startswith("../") and not splitext(path.rstrip("/"))[1]
    if is_page and (sibling := resolve(from_file, path)):
        yield from (f"{sibling}.md", join(sibling, "index.md"))


def _is_there(tree: Tree, path: str) -> bool:
    """What lies behind a submodule or a symbolic link is taken to exist."""
    if tree.exists(path):
        return True
    above = next(filter(None, map(tree.entry, folders_above(path))), None)
    return above is not None and not (above.is_folder or above.is_file)
