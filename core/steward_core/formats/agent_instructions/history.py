"""The references that resolved when their line was written and are gone now.

This walks history, so only an audit and the weekly review ask for it.
"""

from collections.abc import Callable, Iterator, Mapping
from datetime import date
from typing import NamedTuple

from steward_core.formats.agent_instructions import codes
from steward_core.formats.agent_instructions.files import Instructions
from steward_core.formats.agent_instructions.layout import may_be_manifest
from steward_core.formats.agent_instructions.manifests import Manifests, defines
from steward_core.formats.agent_instructions.paths import Removal, Snapshot, anchored
from steward_core.formats.agent_instructions.references import Reference, read_references
from steward_core.formats.agent_instructions.stale import Citing, Comparison, Stale, gone_symbols
from steward_core.formats.agent_instructions.suggestions import suggestions
from steward_core.formats.agent_instructions.symbols import Symbols, is_searched, versions_after
from steward_core.git.blame import blame
from steward_core.git.commits import Commit
from steward_core.git.diff import FileChange, diff
from steward_core.git.objects import Entry
from steward_core.git.renames import Renames
from steward_core.git.tree import Tree
from steward_core.model.findings import Finding
from steward_core.quoting import quote
from steward_core.records.context import Context
from steward_core.text.document import Document

_MOST_FILES = 300  # that are blamed, the least nested first
_MOST_COMMITS = 300  # that wrote their lines, the newest first
_BATCH = 50  # versions of a file in one fetch
_MOST_MOVES = 10  # of one path or name


class Break(NamedTuple):
    stale: Stale
    commit: Commit | None  # that broke it; None for work that is not committed
    description: str
    finding: Finding


class _Since(NamedTuple):
    """What differs between an older tree and the head, among the files that can matter."""

    base: Tree
    deleted: dict[str, FileChange]
    manifests: dict[str, FileChange]
    code: dict[str, FileChange]

    def back_to(self, older: Tree, head: Tree) -> "_Since":
        """Extends the comparison to an older tree, which is quicker than a new diff."""
        deleted, manifests, code = dict(self.deleted), dict(self.manifests), dict(self.code)
        for path, (old, _) in diff(older, self.base).items():
            entry = head.entry(path)
            now = entry if entry and not entry.is_folder else None
            kinds = (
                (deleted, not now),
                (manifests, may_be_manifest(path)),
                (code, is_searched(path)),
            )
            for files in (files for files, belongs in kinds if belongs):
                if old == now:
                    del files[path]
                else:
                    files[path] = FileChange(old, now)
        return _Since(older, deleted, manifests, code)


def stale_references(instructions: Instructions) -> list[Break]:
    ctx = instructions.ctx
    written = _by_commit(ctx, instructions.documents)
    cited = (each for files in written.values() for file in files for each in file.references)
    symbols = Symbols(ctx.tree.objects, {each.name for each in cited if each.kind == "symbol"})
    head, manifests = Snapshot(ctx.tree), Manifests(ctx.tree.objects)
    found: dict[tuple[str, str, str], tuple[Stale, Removal]] = {}
    since, held = _Since(ctx.tree, {}, {}, {}), set[str]()
    for commit, citing in written.items():
        since = since.back_to(Tree(ctx.tree.objects, commit.tree), ctx.tree)
        names = {each.name for file in citing for each in file.references if each.kind == "symbol"}
        gone: dict[str, str] = {}
        if names := names - held:
            # Most names are still there, and the new versions are the same for every commit.
            unseen = symbols.absent_from(versions_after(since.code), dict.fromkeys(names, ""))
            removed = symbols.removed(since.code, unseen)
            gone = gone_symbols(symbols, removed, head, ctx.notes)
            held |= (names - unseen.keys()) | (removed.keys() - gone.keys())
        removal = Removal(since.base, head, since.deleted)
        for each in Comparison(since.manifests, removal, manifests, gone).stale(citing):
            key = each.document.path, each.rule.code, each.target
            others = found[key][0].references if key in found else ()
            references = tuple(sorted(each.references + others))
            found[key] = each._replace(references=references), removal
    causes = [_cause(ctx, *found[key], manifests) for key in sorted(found)]
    stale = [each for each, _, _ in causes]
    moves = {each.target: new for each, _, new in causes if new}
    breaks = []
    for (each, cause, new), fix in zip(causes, suggestions(stale, moves), strict=True):
        who = f"commit {quote(cause.id[:7])}" if cause else "a change that is not committed"
        said = each.describe(who, new, is_past=True)
        breaks.append(Break(each, cause, said, each.finding(said, fix)))
    return breaks


def _by_commit(ctx: Context, documents: Mapping[str, Document]) -> dict[Commit, list[Citing]]:
    """The references that may be stale, by the commit that wrote their line."""
    doubtful: dict[str, list[Reference]] = {}
    for path in sorted(documents, key=lambda path: path.count("/"))[:_MOST_FILES]:
        for each in documents[path].parsed(read_references):
            if each.kind not in ("path", "link") or not anchored(ctx.tree, path, each.name):
                doubtful.setdefault(path, []).append(each)
    origins = blame(ctx.history, ctx.tip, {path: documents[path].lines for path in doubtful})
    found: dict[Commit, dict[str, list[Reference]]] = {}
    for path, references in doubtful.items():
        # A rule's scope empties only as a whole, so it is as old as its newest glob.
        scope = [origins[path][each.line - 1] for each in references if each.kind == "scope"]
        scoped = max(filter(None, scope), key=_time, default=None) if all(scope) else None
        for each in references:
            if commit := scoped if each.kind == "scope" else origins[path][each.line - 1]:
                found.setdefault(commit, {}).setdefault(path, []).append(each)
    return {
        commit: [Citing(documents[path], path, each) for path, each in found[commit].items()]
        for commit in sorted(found, key=_time, reverse=True)[:_MOST_COMMITS]
    }


def _time(commit: Commit) -> tuple[date, str]:
    return commit.authored_on, commit.id


def _cause(
    ctx: Context, stale: Stale, removal: Removal, manifests: Manifests
) -> tuple[Stale, Commit | None, str | None]:
    """Adds the commit that broke a reference, and the path's new place if it has one."""
    if stale.rule is codes.GLOB_EMPTY:
        globs = [each.name for each in stale.references]
        paths = removal.matches(globs, stale.document.path, stale.references[0].kind == "scope")
        touched = ctx.history.log(ctx.tip, paths)
        commits = (each.commit for each in touched if not each.files.keys().isdisjoint(paths))
        is_committed = not any(ctx.history.entries_at((ctx.tip or "", p) for p in paths).values())
        return stale, next(commits, None) if is_committed else None, None
    if not stale.home:
        commit = _breaking_commit(ctx, stale.target)
        return stale, commit, _new_path(ctx, stale.target, commit)
    family, symbols = stale.references[0].family, Symbols(ctx.tree.objects, [stale.target])

    def definers(files: Mapping[str, Entry]) -> Iterator[str]:
        if not family:
            yield from symbols.defined_in(files, [stale.target]).values()
        for path, names in manifests.read(files).items() if family else ():
            if names and defines(names, family, stale.target):
                yield path

    for _ in range(_MOST_MOVES):
        commit = _breaking_commit(ctx, stale.home, lambda files: any(definers(files)))
        after = versions_after(_changes(ctx, commit))
        if not (moved_to := next(definers(after), None)):
            break
        stale = stale._replace(home=moved_to)
    return stale, commit, None


def _breaking_commit(
    ctx: Context, path: str, defines_it: Callable[[Mapping[str, Entry]], bool] | None = None
) -> Commit | None:
    """The commit after the last one in which `path` exists, and defines a name if that is asked."""
    commits = [each.commit for each in ctx.history.log(ctx.tip, [path])]
    entries = ctx.history.entries_at((commit.id, path) for commit in commits)
    later = None
    for index, commit in enumerate(commits):
        if defines_it and index % _BATCH == 0:
            versions = (entries[each.id, path] for each in commits[index : index + _BATCH])
            ctx.tree.objects.sizes(e.id for e in versions if e and e.is_file)
        if (entry := entries[commit.id, path]) and (not defines_it or defines_it({path: entry})):
            break
        later = commit
    return later


def _new_path(ctx: Context, path: str, commit: Commit | None) -> str | None:
    for _ in range(_MOST_MOVES):
        new = Renames(ctx.tree.objects, _changes(ctx, commit)).find([path]).get(path)
        if not new or ctx.tree.exists(new):
            return new
        path, commit = new, _breaking_commit(ctx, new)
    return None


def _changes(ctx: Context, commit: Commit | None) -> dict[str, FileChange]:
    """What a commit changed, or for None what is not committed."""
    before = commit.parents[:1] if commit else [ctx.tip or ""]
    trees = [Tree(ctx.tree.objects, each.tree) for each in ctx.history.commits(before)]
    return (
        diff(trees[0], Tree(ctx.tree.objects, commit.tree) if commit else ctx.tree) if trees else {}
    )
