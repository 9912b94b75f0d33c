import random
import subprocess

import pytest

from steward_core import Repository
from steward_core.errors import GitError
from steward_core.git.blame import blame
from steward_core.git.diff import diff
from steward_core.git.history import Span
from steward_core.git.renames import Renames
from tests.support.repos import Repo

ODD_PATHS = ["-dash", ":colon", "a b/c d", "new\nline", "star*", "bytes-\udcff", "café/é.py"]


def test_commit_counts_agree_with_git_on_a_history_with_merges(repo):
    chance = random.Random(7)
    paths = [f"src/{folder}/{n}.py" for folder in "ab" for n in range(6)]
    commits = [repo.commit(dict.fromkeys(paths, "0"))]
    for step in range(8):
        ours, theirs = chance.sample(paths, 2)
        repo.branch(f"side-{step}")
        commits.append(repo.commit({theirs: f"side {step}"}))
        repo.switch("main")
        commits.append(repo.commit({ours: f"main {step}"}))
        repo.git("merge", "--no-edit", f"side-{step}")
    tip = repo.head
    spans = [Span(path, chance.choice(commits), tip) for path in [*paths, "src/a", "src"]]

    with Repository.open(repo.path) as repository:
        many, few = (repository.history(tip).changes_in(some) for some in (spans, spans[-2:]))

    for span, found in [*many.items(), *few.items()]:
        listed = repo.git(
            "rev-list", "--full-history", "--no-merges", f"{span.old}..{tip}", "--", span.path
        )
        assert sorted(found) == sorted(listed.split())
    assert any(many.values())


def test_odd_paths_survive_trees_diffs_and_logs(repo):
    first = repo.commit({"README.md": "x"})
    second = repo.commit(dict.fromkeys(ODD_PATHS, "y"))

    with Repository.open(repo.path) as repository:
        assert set(diff(repository.tree(first), repository.tree(second))) == set(ODD_PATHS)
        assert set(repository.history(second).last_touches(second, ODD_PATHS)) == set(ODD_PATHS)


def test_looking_up_the_past_tells_files_folders_and_look_alikes_apart(repo):
    commit = repo.commit({"src/my a.py": "x", "src/sub/b.py": "y", "file": "z"})
    paths = ["src/my a.py", "src/sub", "src/a.py", "file/z", "gone/x", "new\nline"]

    with Repository.open(repo.path) as repository:
        tree = repository.tree(commit)
        found = repository.history(commit).entries_at((commit, path) for path in paths)

        assert list(found.values()) == [tree.entry(paths[0]), tree.entry(paths[1]), *[None] * 4]
        assert tree.entry(paths[1]).is_folder


def test_renames_are_found_by_likeness_and_not_invented(repo):
    text = "".join(f"line {n}\n" for n in range(20))
    before = repo.commit({"a.py": text, "b.py": "unlike\n", "pkg/__init__.py": ""})
    moves = {"z.py": text + "more\n", "c.py": "other\n", ".keep": ""}
    after = repo.commit({"a.py": None, "b.py": None, "pkg/__init__.py": None} | moves)

    with Repository.open(repo.path) as repository:
        changes = diff(repository.tree(before), repository.tree(after))

        assert Renames(repository.objects, changes).find(["a.py", "b.py", "pkg/__init__.py"]) == {
            "a.py": "z.py"
        }


@pytest.fixture
def blobless(repo, tmp_path):
    """Opens a cache of `repo` that has no blobs, and lists each batch that is fetched into it."""
    cache, batches = Repo(tmp_path / "cache"), []

    def copy(ids):
        cache.git("unpack-objects", stdin=pack("\n".join(ids) + "\n"))

    def pack(listing):
        return subprocess.run(
            ["git", "pack-objects", "--stdout"],
            cwd=repo.path,
            input=listing.encode(),
            capture_output=True,
            check=True,
        ).stdout

    def open_cache(fetch=copy):
        repo.git("init", "--bare", str(cache.path))
        copy(
            repo.git(
                "rev-list", "--objects", "--filter=blob:none", "--no-object-names", "HEAD"
            ).split()
        )
        return Repository.bare(cache.path, lambda ids: batches.append(ids) or fetch(ids))

    return open_cache, batches


def test_blame_in_a_blobless_cache_fetches_every_version_in_one_batch(repo, blobless):
    repo.commit({"old.md": "one\n"}, author="Ada")
    repo.commit({"old.md": None, "a.md": "one\ntwo\n", "b.md": "x\n"}, author="Bo")
    tip = repo.commit({"a.md": "one\ntwo\nthree\n"}, author="Cy")
    open_cache, batches = blobless

    with open_cache() as repository:
        files = {"a.md": ["one", "not committed", "three"], "b.md": ["x"]}
        found = blame(repository.history(tip), tip, files)

    assert [commit and commit.author for commit in found["a.md"]] == ["Bo", None, "Cy"]
    assert [len(batch) for batch in batches] == [3]


def test_a_blob_that_was_not_fetched_is_an_error_and_not_an_absent_file(repo, blobless):
    tip = repo.commit({"a.md": "one\n"})

    with (
        blobless[0](fetch=lambda ids: None) as repository,
        pytest.raises(GitError, match="missing"),
    ):
        repository.objects.blobs([repository.tree(tip).entry("a.md").id])


def test_closing_a_repository_stops_further_work(repo):
    tip = repo.commit({"a.md": "one\n"})
    repository = Repository.open(repo.path)
    tree = repository.tree(tip)

    repository.close()

    with pytest.raises(GitError, match="cancelled"):
        tree.entry("a.md")


def test_many_look_ups_in_one_commit_answer_as_few_do(repo):
    tip = repo.commit({f"src/p{n}/a.py": str(n) for n in range(20)})
    paths = [f"src/p{n}{rest}" for n in range(21) for rest in ("", "/a.py", "/a.py/x")] + [""]
    with Repository.open(repo.path) as repository:
        few = {path: repository.history().entries_at([(tip, path)])[tip, path] for path in paths}
        many = repository.history().entries_at((tip, path) for path in paths)

    assert {path: entry for (_, path), entry in many.items()} == few
    assert sum(entry is not None for entry in few.values()) == 40


def test_a_log_is_the_same_however_it_is_shared_among_processes(repo, monkeypatch):
    commits = [repo.commit({f"src/{n % 3}.py": str(n)}) for n in range(7)]
    span = Span("src/1.py", commits[0], repo.head)

    with Repository.open(repo.path) as repository:
        history = repository.history(repo.head)
        whole = history.log(repo.head, ["src"])
        monkeypatch.setattr("steward_core.git.history._LARGEST_SLICE", 2)

        assert history.log(repo.head, ["src"]) == whole
        assert history.changes_in([span]) == {span: [commits[4], commits[1]]}
