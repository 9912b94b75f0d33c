"""Finding where files went, without downloading what cannot be them."""

import pytest

from steward_core import Repository
from steward_core.git.diff import diff
from steward_core.git.renames import Renames
from tests.support.engine import judge
from tests.support.records import D1, DECISIONS, decisions, entry
from tests.support.repos import Repo

TEXT = "".join(f"line {n}\n" for n in range(20))


def renames(repo, before, after, *gone):
    old, new = repo.commit(before), repo.commit(dict.fromkeys(before) | after)
    with Repository.open(repo.path) as repository:
        changes = diff(repository.tree(old), repository.tree(new))
        return Renames(repository.objects, changes).find(gone or before)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("src/tides.py", "lib/water/levels.py"),
        ("src/util.js", "web/helpers.ts"),
        ("src/Main.java", "src/Main.cs"),
        ("ci/build.yml", "pipelines/make.yaml"),
        ("config/app.json", "config/settings.json"),
        ("db/schema.sql", "sql/base_schema.sql"),
        ("Dockerfile", "docker/Dockerfile"),
        ("Dockerfile", "Containerfile"),
        ("src/a.unheard", "lib/a.unheard"),
    ],
)
def test_a_rename_with_edits_is_found(repo, old, new):
    after = {new: TEXT + "more\n", "other/new.py": "X = 1\n"}
    assert renames(repo, {old: TEXT}, after) == {old: new}


def test_identical_files_each_go_to_their_own_place(repo):
    before = {
        f"old/p{n}/{name}": "" for n in range(60) for name in ("__init__.py", "t/__init__.py")
    }
    moves = {path: path.replace("old/", "src/new/") for path in before if "p1/" not in path}

    assert renames(repo, before, dict.fromkeys(moves.values(), "")) == moves


def test_an_empty_file_does_not_mislead_about_its_folder(repo):
    before = {"a/__init__.py": "", "a/x.py": "x", "b/__init__.py": "", "b/y.py": "y"}
    after = {"z/__init__.py": "", "z/x.py": "x", "c/__init__.py": "", "c/y.py": "y"}

    assert renames(repo, before, after, "a", "b") == {"a": "z", "b": "c"}


@pytest.mark.parametrize(
    ("cited", "asset"),
    [
        ("src/gauge.py", "assets/photo{}.png"),
        ("src/gauge.py", "src/gauge.{}.onnx"),
        ("src/gauge.py", "src/blob{}"),
        ("src/gauge.js", "public/app{}.min.js"),
        ("data/gauge.json", "data/gauge-{}.json"),
    ],
)
def test_a_blobless_clone_downloads_no_added_asset(install, tmp_path_factory, cited, asset):
    moved = TEXT.replace("line", "level")
    pin = install.commit({cited: TEXT, "src/old.py": moved})[:7]
    record = entry("D-002", "Gauge", evidence=f"{cited}@{pin} src/old.py@{pin}")
    install.commit({DECISIONS: decisions(D1, record)})
    assets = {asset.format(n): f"{n}\n" * 1000 for n in range(4)}
    install.commit({cited: None, "src/old.py": None, "lib/new.py": moved + "more\n"} | assets)
    install.git("config", "uploadpack.allowFilter", "true")
    install.git("config", "uploadpack.allowAnySHA1InWant", "true")
    clone = Repo(tmp_path_factory.mktemp("clone"))
    clone.git("clone", "--bare", "--filter=blob:none", install.path.as_uri(), ".")

    messages = {f.cites: f.message for f in judge(clone).findings}

    assert "lib/new.py" in messages["src/old.py"]
    assert cited in messages
    missing = clone.git("rev-list", "--objects", "--missing=print", "HEAD").split()
    assert all("?" + install.git("rev-parse", f"HEAD:{path}") in missing for path in assets)
