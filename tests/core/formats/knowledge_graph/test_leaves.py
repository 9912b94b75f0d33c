import json

import pytest

from steward_core.formats.knowledge_graph import specs
from tests.support.graphs import (
    ADR,
    INDEX,
    G,
    adr,
    adr_table,
    findings,
    found,
    index,
    kiln,
    library,
    nodes,
    spec,
)

NO_TABLE = {f"{G}/decisions/README.md": None}
NO_TEST = {"tests/door.py": None}
UNTESTED = ["spec-untested SPEC-0001-door.md:7"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (adr("approved"), ["status-invalid 2"]),
        (adr("hotfix"), ["status-invalid 2"]),
        (adr("deferred", owner="ada"), ["status-invalid 2"]),
        (adr("closed", status_evidence="abc123"), []),
        (adr(day="2026-02-30"), ["status-invalid 3"]),
        (adr(day=None), ["status-invalid 2"]),
        (adr(body="## Status\n\nProposed — for now"), ["status-conflict 9"]),
        (adr(body="* **Status:** **rejected**"), ["status-conflict 7"]),
        (adr(body="## Status\nAccepted.\nOpen questions remain.\n## Next\nOpen"), []),
        (adr(body="### **Status**\n❌ Rejected"), ["status-conflict 8"]),
        (adr(body="**Status**: ~~Accepted~~ Rejected"), ["status-conflict 7"]),
        (adr(body="<!--\n- **Status:** rejected\n-->"), []),
        (adr(body="## Options\n- Two files\n  - **Status:** rejected"), []),
        (adr(body="## Status\nThe question stayed\nopen."), []),
        (adr("superseded", superseded_by="ADR-0009"), ["adr-link 4"]),
        (adr(summary=">\n  Any YAML will do\n  in a leaf."), []),
    ],
)
def test_the_status_of_a_leaf(text, expected):
    assert [f"{f.code[6:]} {f.line}" for f in findings(NO_TABLE | {ADR: text})] == expected


def test_a_node_may_not_borrow_an_adr_status_or_state_another_in_a_sentence():
    keys = {"status_date": "2026-09-01", "owner": "ada"}

    assert found(kiln(status="accepted", **keys)) == ["status-invalid subsystem.kiln.md:10"]
    assert found(kiln("## Status\nClosed last week", status="open", **keys)) == [
        "status-conflict subsystem.kiln.md:15"
    ]


def test_blank_forms_are_not_checked():
    names = ("templates/adr.md", "decisions/_draft.md", "decisions/adr.template.md")

    assert found({f"{G}/{name}": adr("<status>") for name in names}) == []


def test_a_deviation_names_each_thing_that_it_lacks():
    files = index("deviation.http") | nodes("deviation.http", reason="no TLS", scope="lab")

    assert [(f.code, f.subject) for f in findings(files)] == [
        ("graph-deviation-incomplete", key)
        for key in ("status", "departs_from", "ends_when", "recorded_in")
    ]


@pytest.mark.parametrize(
    ("files", "severities"),
    [
        (index(comment_language="<bcp47>"), ["error"]),
        (index(environment_class="prod"), ["error"]),
        (index(grown="false", commit_attribution=""), ["warning"]),
        (index(grown="no", commit_attribution="") | {".cypress/coverage.json": "{}"}, ["error"]),
        ({INDEX: "# Map\n"}, ["warning"] * 4),
    ],
)
def test_unanswered_plant_values_are_errors_once_the_graph_is_grown(files, severities):
    assert [(f.code, f.severity) for f in findings(files)] == [
        ("graph-plant-incomplete", severity) for severity in severities
    ]


@pytest.mark.parametrize(
    ("files", "listing", "subjects"),
    [
        (library("`<exact>`"), None, ["version"]),
        (library(reviewed="YYYY-MM-DD"), None, ["review"]),
        ({}, "- [SQLite](./sqlite.md#pin)", []),
        ({}, "| Name |\n|---|\n| `SQLite` |", []),
        ({}, "| sqlite |\n|---|\n| redis |", ["index"]),
        ({}, "# Libraries\n## Planned\n### Storage\n- [SQLite](sqlite.md)", ["index"]),
    ],
)
def test_a_library_page(files, listing, subjects):
    results = findings(files | {f"{G}/libraries/index.md": listing})

    assert [(f.code, f.subject) for f in results] == [("graph-library-page", s) for s in subjects]


@pytest.mark.parametrize(
    ("files", "subjects"),
    [
        (spec("rejected"), ["status"]),
        (spec("draft", "## 9.", "### Contract: DOOR_LOCKS\n## 9."), ["repeat DOOR_LOCKS"]),
        (
            spec("draft", "to DOOR_LOCKS", "to `DOOR_LOCKS`, AC_2 and\n  FAN_RUNS"),
            ["criterion FAN_RUNS"],
        ),
        (spec("active", "DOOR_LOCKS", "later"), ["no contract"]),
        (spec("active", "tester [x]", "tester [ ]"), ["sign-offs"]),
        (spec("active", "· tester", "·\n  tester"), []),
        (spec("active", "tester [x]", "tester (Ada) [x]"), []),
        (spec("active", "product [x] ·", "product, to come ·"), ["sign-offs"]),
        (spec("back-written"), ["signed"]),
        (spec("draft", "| DOOR_LOCKS |", "| DOOR_LOCKS_TOO |"), ["row DOOR_LOCKS"]),
        (spec("active", "| green ", ""), ["width DOOR_LOCKS 1"]),
        (spec("active", "green", "red"), []),
        (spec("implemented", "green", "red"), ["unfinished DOOR_LOCKS"]),
        (spec("implemented", "green", "**Pending**"), ["unfinished DOOR_LOCKS"]),
        (spec("implemented", "green", "red → green"), []),
    ],
)
def test_the_shape_of_a_spec(files, subjects):
    assert [(f.code, f.subject) for f in findings(files)] == [
        ("graph-spec-shape", subject) for subject in subjects
    ]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, UNTESTED),
        (spec("draft"), []),
        (spec("active", "- **Sign", "- **Contract form:** kinds\n- **Sign"), []),
        ({"src/door_test.go": "// DOOR_LOCKS"}, []),
        ({"src/door.go": "DOOR_LOCKS", "test/a.py": "DOOR_LOCKS_2 x_DOOR_LOCKS"}, UNTESTED),
        ({f"{G}/spec-lint.py": 'TEST_GLOBS = ["qa/**/*.py"]', "qa/a/b.py": "DOOR_LOCKS"}, []),
        ({f"{G}/spec-lint.py": 'TEST_GLOBS = ["qa/*"]', "tests/a.py": "DOOR_LOCKS"}, UNTESTED),
    ],
)
def test_a_live_contract_is_named_in_a_test(files, expected):
    assert found(NO_TEST | files) == expected


@pytest.mark.parametrize(
    ("tests", "expected"), [("none — proved\n  by the smoke run", []), ("none", UNTESTED)]
)
def test_a_plan_excuses_a_contract_by_saying_what_proves_it(tests, expected):
    plan = f"### Increment 1\n- **Spec contracts:** DOOR_LOCKS\n- Tests to write (RED): {tests}\n"

    assert found(NO_TEST | {f"{G}/plans/grill/door.md": plan}) == expected


PROVED = "none, proved by the smoke run"


@pytest.mark.parametrize(
    ("increment", "expected"),
    [
        (f"- Tests to write (RED): {PROVED}\n- Spec contracts: DOOR_LOCKS", []),
        (f"Spec contracts:\n- DOOR_LOCKS: the latch\n\nTests to write (RED):\n- {PROVED}", []),
        (f"#### Spec contracts\nDOOR_LOCKS\n#### Tests to write (RED)\n{PROVED}", []),
        (
            f"- Spec contracts: DOOR_LOCKS\n#### Increment 2\n- Tests to write (RED): {PROVED}",
            UNTESTED,
        ),
    ],
)
def test_an_increment_is_read_in_any_layout_and_by_itself(increment, expected):
    assert found(NO_TEST | {f"{G}/plans/grill.md": f"### Increment 1\n{increment}\n"}) == expected


def test_a_suite_past_the_limit_on_lines_of_records_is_still_searched():
    assert found(NO_TEST | {"tests/fixture.txt": "\n" * 5_000_000}) == UNTESTED


def test_a_suite_too_large_to_search_blames_no_contract(monkeypatch):
    monkeypatch.setattr(specs, "MAX_TOTAL_BYTES", 3)

    assert found({"tests/door.py": "pass"}) == []


@pytest.mark.parametrize(
    ("table", "is_stale"),
    [
        (adr_table(), True),
        (adr_table("| 0001 | One file | proposed | |"), True),
        (adr_table("| [ADR-1](adr-0001-one-file.md) | One file | **Accepted** (2026) | |"), False),
        (adr_table(header="| # | Title |"), False),
    ],
)
def test_the_table_of_adrs_belongs_to_the_index_check(table, is_stale):
    assert [(f.code, f.severity, f.gates) for f in findings(table)] == [
        ("graph-adr-index-stale", "warning", ("index",))
    ] * is_stale


ENTRY = {"path": ".", "branch": None, "commit": "a" * 40, "dirty": {}, "dirty_overflow": False}
ANCHOR = {"version": 1, "recorded_at": "2026-09-01T10:00:00+00:00", "repositories": [ENTRY]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not valid JSON"),
        ("[" * 100_000, "too deeply"),
        ("9" * 5000, "number that is too long"),
        (json.dumps(ANCHOR | {"note": ""}), "exactly the keys"),
        (json.dumps(ANCHOR | {"version": True}), "`version`"),
        (json.dumps(ANCHOR | {"recorded_at": "2026-09-01T10:00:00+02:00"}), "`recorded_at`"),
        (json.dumps(ANCHOR | {"repositories": [ENTRY, ENTRY]}), "different `path`"),
        (json.dumps(ANCHOR | {"repositories": [ENTRY | {"path": "/srv"}]}), "relative"),
        (json.dumps(ANCHOR | {"repositories": [ENTRY | {"commit": "abc"}]}), "`commit`"),
        (json.dumps(ANCHOR | {"repositories": [ENTRY | {"dirty": {"a": []}}]}), "`dirty`"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_anchor_is_told_what_it_needs(text, cause):
    [finding] = findings({".cypress/anchor.json": text})

    assert finding.code == "graph-anchor-invalid"
    assert cause in finding.message
    assert found({".cypress/anchor.json": json.dumps(ANCHOR)}) == []
