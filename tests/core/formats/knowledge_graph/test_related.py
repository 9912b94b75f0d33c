import pytest

from tests.support.engine import judge
from tests.support.graphs import HEALTHY, kiln, nodes, spec


def reasons(repo, base, *changed):
    repo.commit(HEALTHY | base)
    repo.commit(dict.fromkeys(changed, "changed\n"))
    return {record.id: record.reason for record in judge(repo).related}


def test_a_citing_node_brings_what_it_requires_and_their_records_but_not_its_peers(repo):
    base = kiln(requires="[data.a]", peers="[root]", artifacts="[libraries/sqlite.md]")
    base |= nodes("data.a", requires="[data.b]", artifacts="[specs/SPEC-0001-door.md]")
    base |= nodes("data.b", artifacts="[decisions/adr-0001-one-file.md]") | spec("draft")

    assert reasons(repo, base, "src/kiln/ramp.py") == {
        "subsystem.kiln": "cites `src/kiln/ramp.py`",
        "data.a": "is required by `subsystem.kiln`",
        "data.b": "is required by `data.a`",
        "ADR-0001": "is an artifact of `data.b`",
        "SPEC-0001": "is an artifact of `data.a`",
    }
    assert [record.id for record in judge(repo).related if not record.settled] == ["SPEC-0001"]


def test_only_the_nearest_folder_claims_a_file(repo):
    base = nodes("root", repo=".") | nodes("data.a", repo="src") | kiln(repo="src/kiln/")

    assert reasons(repo, base, "src/kiln/door.py", "README.md") == {
        "subsystem.kiln": "covers `src/kiln`"
    }


@pytest.mark.parametrize(
    ("trigger", "matches"),
    [
        ("database, **/*.SQL", True),
        ("init*", True),
        ("db/*.sql", True),
        ("b/*.sql", False),
        ("app*", False),
        ("editing *.sql", False),
        ("init.sql", False),
    ],
)
def test_a_pattern_in_load_when(repo, trigger, matches):
    found = reasons(repo, kiln(load_when=f'["{trigger}"]'), "app/db/old/init.sql")

    assert list(found) == ["subsystem.kiln"] * matches


def test_a_change_to_the_graph_itself_relates_nothing(repo):
    assert reasons(repo, kiln(load_when="[*.md]"), "docs/graph/notes.md") == {}
