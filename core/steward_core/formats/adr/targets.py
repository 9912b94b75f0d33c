"""Where a link leads, in the repository or on the site that is built from it."""

import re
from collections.abc import Iterator
from posixpath import splitext

from steward_core.claims.fixes import link_to
from steward_core.formats.adr.names import ENDINGS
from steward_core.git.tree import Tree
from steward_core.limits import MAX_RECORDS
from steward_core.records.context import Context
from steward_core.text.document import Document
from steward_core.text.inline import Link, links
from steward_core.text.lines import numbered
from steward_core.text.paths import folders_above, is_within, join, parent, resolve
from steward_core.text.patterns import lazy_re

_NAV_ENTRY = lazy_re(r"""\s*+- (?:.*:\s++)?["']?([^\s"':]+\.md)["']?\s*+(?:#.*)?$""")
_DOCS_DIR = lazy_re(r"""^docs_dir:\s*+["']?([^\s"']++)""", re.MULTILINE)
_LONGEST_NAV_ENTRY = 500
_ANTORA_MODULE = r"((?:.*/)?modules/[^/]++)/(?:pages/|partials/|nav)"


def page_links(document: Document) -> list[Link]:
    return document.parsed(_prose_links if is_markdown(document) else _nav_links)


def is_markdown(document: Document) -> bool:
    return not document.path.lower().endswith(".yml")


def link_source(document: Document) -> str:
    """The file from which its links start. In `mkdocs.yml` they start in the docs folder."""
    if is_markdown(document):
        return document.path
    docs = _DOCS_DIR.search(document.text)
    return join(target_of(document.path, docs[1] if docs else "docs") or "", "index.md")


def target_of(from_file: str, path: str) -> str | None:
    """The path that a link has on GitHub. None if it leaves the repository."""
    return resolve("" if path.startswith("/") else parent(from_file), path)


def locate(ctx: Context, from_file: str, path: str) -> str | None:
    """The file or folder that a link reaches."""
    found = (each for each in _readings(from_file, path) if _is_there(ctx.tree, each))
    reached, pages = next(found, None), _antora_pages(from_file)
    if reached is None and pages:
        return ctx.computed(_antora_aliases).get(resolve(pages, path) or "")
    return reached


def link_between(from_file: str, path: str) -> str:
    """The target with which a page links to a file."""
    pages = _antora_pages(from_file)
    return link_to(join(pages, "index") if pages and is_within(path, pages) else from_file, path)


def in_style_of(old: str, new: str) -> str:
    """A link's new path, written as the old one: with `./`, and with `.html` or no ending."""
    old = old.partition("#")[0]
    ending = next((end for end in (".html", "/") if old.endswith(end)), "")
    if new.endswith(ENDINGS) and (ending or not splitext(old)[1]):
        new = splitext(new)[0] + ending
    return f"./{new}" if old.startswith("./") and not new.startswith("../") else new


def _prose_links(document: Document) -> list[Link]:
    found = links(document.prose)
    if not document.markup:
        return found
    # The last, since a label may repeat its target.
    return [x._replace(column=document.lines[x.line - 1].rfind(x.target)) for x in found]


def _nav_links(document: Document) -> list[Link]:
    return [
        Link(number, found.start(1), found[1])
        for number, text in numbered(document.lines)
        if ".md" in text and (found := _NAV_ENTRY.match(text[:_LONGEST_NAV_ENTRY]))
    ]


def _readings(from_file: str, path: str) -> Iterator[str]:
    target = target_of(from_file, path)
    if target is not None:
        yield target
        if target.endswith(".html"):
            page = target.removesuffix(".html")
            yield from (*(page + ending for ending in ENDINGS), join(page, "index.md"))
            yield from [join(parent(page), "README.md")] if page.endswith("index") else ()
        elif not target.endswith(ENDINGS):
            yield from (target + ending for ending in ENDINGS)
    if pages := _antora_pages(from_file):
        yield from filter(None, [resolve(pages, path)])
    # A site may publish each page as a folder, so that a sibling is `../name/`.
    is_page = path.startswith("../") and not splitext(path.rstrip("/"))[1]
    if is_page and (sibling := resolve(from_file, path)):
        yield from (f"{sibling}.md", f"{sibling}.mdx", join(sibling, "index.md"))


def _antora_pages(from_file: str) -> str | None:
    """The folder at which the links of a page in an Antora module start."""
    module = re.match(_ANTORA_MODULE, from_file) if from_file.endswith(".adoc") else None
    return join(module[1], "pages") if module else None


def _antora_aliases(ctx: Context) -> dict[str, str]:
    """Each page by the earlier paths that still lead to it."""
    homes = {path: home for path in ctx.tree.markdown_files() if (home := _antora_pages(path))}
    return {
        join(homes[path], alias.strip().rpartition(":")[2]): path
        for path, page in ctx.peek(list(homes)[:MAX_RECORDS]).items()
        for aliases in re.findall(r"(?m)^:page-aliases:(.++)", page.text)
        for alias in aliases.split(",")
    }


def _is_there(tree: Tree, path: str) -> bool:
    """What lies behind a submodule or a symbolic link is taken to exist."""
    if tree.exists(path):
        return True
    above = next(filter(None, map(tree.entry, folders_above(path))), None)
    return above is not None and not (above.is_folder or above.is_file)
