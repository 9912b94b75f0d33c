import pytest

from tests.support.graphs import (
    HEALTHY,
    INDEX,
    KILN,
    ROOT,
    G,
    findings,
    found,
    index,
    kiln,
    node,
    nodes,
)

SKILL = f"{G}/skills/02-label.md"
AT = "subsystem.kiln.md"


def test_the_healthy_graph_has_no_findings():
    assert found({}) == []


@pytest.mark.parametrize(
    ("files", "line", "advice"),
    [
        ({KILN: "Notes.\n"}, 1, "is missing"),
        ({KILN: "---\nid: subsystem.kiln\n"}, 1, "never closed"),
        (kiln(title="notes\n  and more"), 6, "cannot wrap"),
        (kiln(title="notes\n  - item"), 6, "no value on its own line"),
        (kiln(requires="\n- root"), 8, "Indent"),
        (kiln(requires="\n  [root]"), 8, "cannot wrap"),
        (kiln(extra="\n  a:\n    b: c"), 12, "one level"),
        (kiln(title="notes\nloose words"), 6, "key: value"),
    ],
)
def test_unreadable_front_matter_is_the_only_finding_on_its_node(files, line, advice):
    [finding] = findings(files)

    assert (finding.code, finding.line) == ("graph-frontmatter-invalid", line)
    assert advice in finding.message


def test_an_unreadable_node_hides_no_other_fault_and_breaks_no_sound_edge():
    files = nodes("root", peers="[subsystem.kiln, skill.label, data.gone]") | nodes(
        "data.a", "data.b"
    )
    files |= {KILN: "id: subsystem.kiln\nrequires: [data.a]\n", SKILL: "Notes.\n"}

    assert found(files) == [
        "edge-broken root.md:10",
        "frontmatter-invalid 02-label.md:1",
        f"frontmatter-invalid {AT}:1",
        "unreachable data.b.md:2",
    ]


def test_an_unreadable_root_is_not_missing():
    assert found({f"{G}/nodes/root.md": "Start at `subsystem.kiln`.\n"}) == [
        "frontmatter-invalid root.md:1"
    ]


def test_a_broken_index_does_not_stop_the_checks_of_nodes():
    assert found({INDEX: "---\ngrown\n---\n"} | kiln(tier=3)) == [
        "frontmatter-invalid index.md:2",
        f"key-invalid {AT}:3",
    ]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"title": "kiln: firing"}, ["yaml-unportable 5"]),
        ({"title": "kiln:"}, ["yaml-unportable 5"]),
        ({"title": '"kiln: firing" # why', "tier": "2  # note: always"}, []),
        ({"title": None}, ["key-missing 1"]),
        ({"tier": None}, ["key-invalid 1", "key-missing 1"]),
        ({"tier": '"2"'}, ["key-invalid 3"]),
        ({"owns": "[]"}, ["key-invalid 6"]),
        ({"requires": "root"}, ["key-invalid 7"]),
        ({"est_tokens": "few"}, ["key-invalid 9"]),
        ({"kind": "oven"}, ["kind-invalid 4"]),
        ({"kind": "data"}, ["id-mismatch 2"]),
        ({"owns": "[a, a]"}, ["fact-duplicate 6"]),
        ({"requires": "[nowhere]"}, ["edge-broken 7"]),
        ({"peers": "[subsystem.kiln]"}, ["edge-broken 10"]),
        ({"requires": "[subsystem.kiln]"}, ["cycle 7", "edge-broken 7"]),
        ({"composes": "[root]"}, ["composes-invalid 10"]),
        ({"libraries": "[sqlite, redis]"}, ["library-missing 10"]),
        ({"artifacts": '[specs, "", ../../src, /specs, gone.md]'}, ["artifact-missing 10"] * 4),
        ({"est_tokens": 13}, ["tokens-off 9"]),
        ({"est_tokens": 14}, []),
        ({"est_tokens": 56}, []),
        ({"est_tokens": 57}, ["tokens-off 9"]),
        ({"body": "\n" + "x\n" * 170, "est_tokens": 250}, []),
        ({"body": "\n" + "x\n" * 171, "est_tokens": 250}, ["body-too-long 182"]),
    ],
)
def test_one_node(keys, expected):
    assert [text.replace(f"{AT}:", "") for text in found(kiln(**keys))] == expected


@pytest.mark.parametrize(
    "text", ["v1.2", "(^2.7.2)", "3.0-rc.1 on", "RFC 9110", "RFC\n9110", "draft-07", "[x 1.2](y)"]
)
def test_a_version_in_prose_leaks(text):
    assert found(kiln(f"It needs {text}")) == [f"version-leak {AT}:11"]


@pytest.mark.parametrize(
    "text",
    [
        "`1.2` and `pin\n1.3`",
        "```\n1.2\n```",
        "[sqlite 3.45](../libraries/sqlite.md)",
        "§4.2 a/1.2 x-1.2 10.0.0.1 1.5x",
        "SPEC-0003 v1.1",
    ],
)
def test_a_quotation_or_another_number_is_no_leak(text):
    assert found(kiln(text)) == []


def test_only_the_owner_of_a_version_may_state_it_even_in_a_title():
    assert found(kiln(title="kiln 2.0")) == [f"version-leak {AT}:5"]
    assert found(kiln(title="kiln 2.0", owns="[kiln.version]")) == []


def test_a_machinery_node_is_named_and_kinded_by_its_folder():
    listed = index("skill.label", "skill.other")

    assert found(listed | {SKILL: node("skill.label", "Layout 2.1 it is")}) == []
    assert found(listed | {SKILL: node("skill.other")}) == ["id-mismatch 02-label.md:2"]
    assert "kind-invalid 02-label.md:4" in found(listed | {SKILL: node("skill.label", kind="data")})


def test_only_an_agent_may_give_routing_triggers():
    keys = {"load_when": None, "routing_triggers": "[review]"}

    assert found(index("agent.a") | {f"{G}/agents/a.md": node("agent.a", **keys)}) == []
    assert found(kiln(**keys)) == [f"key-missing {AT}:1"]


def test_a_shared_id_and_fact_are_reported_on_each_node():
    assert found({f"{G}/nodes/copy.md": HEALTHY[KILN]}) == [
        "fact-duplicate copy.md:6",
        f"fact-duplicate {AT}:6",
        "id-duplicate copy.md:2",
        f"id-duplicate {AT}:2",
        "id-mismatch copy.md:2",
    ]


def test_a_cycle_is_reported_on_its_members_and_not_on_what_leads_to_it():
    ring = nodes("data.a", requires="[data.b]") | nodes("data.b", requires="[root, data.a]")

    assert found(ring | kiln(requires="[data.a]")) == ["cycle data.a.md:7", "cycle data.b.md:7"]


def test_without_a_root_reachability_is_not_asked():
    assert found({ROOT: None}) == ["root-missing index.md:1"]


@pytest.mark.parametrize(
    ("text", "is_reached"),
    [("See data.a.", True), ("_data.a_", True), ("data.a-b", False), ("data.a.b x.data.a", False)],
)
def test_an_id_must_stand_whole_in_the_index(text, is_reached):
    files = nodes("data.a") | {INDEX: HEALTHY[INDEX] + text}

    assert found(files) == ([] if is_reached else ["unreachable data.a.md:2"])


def test_odd_ids_are_found_and_corpus_nodes_are_exempt():
    assert found(index("stack.c++") | nodes("stack.c++") | nodes("data.a", origin="corpus@1")) == []


def expert(name, **keys):
    return nodes(f"expertise.{name}", **{"libraries": "[sqlite]"} | keys)


@pytest.mark.parametrize(
    ("parent", "child", "expected"),
    [
        ({"composes": "[expertise.db-8]"}, {"requires": "[expertise.db]"}, []),
        ({}, {"requires": "[expertise.db]"}, ["composes-invalid expertise.db-8.md:7"]),
        ({}, {}, ["composes-invalid expertise.db-8.md:2"]),
        ({"composes": "[expertise.db-8, root]"}, {}, ["composes-invalid expertise.db.md:11"]),
        (
            {"composes": "[expertise.db-8]"},
            {"libraries": None},
            ["expertise-shallow expertise.db-8.md:1"],
        ),
        (
            {"composes": "[expertise.db-8]"},
            {"composes": "[expertise.db]"},
            ["cycle expertise.db-8.md:11", "cycle expertise.db.md:11"],
        ),
    ],
)
def test_composition(parent, child, expected):
    listed = index("expertise.db", "expertise.db-8")

    assert found(listed | expert("db", **parent) | expert("db-8", **child)) == expected


def test_a_trigger_is_vague_when_a_sibling_or_many_nodes_share_it():
    family = index("expertise.db", "data.a", "data.b", "data.c")
    family |= expert("db", composes="[expertise.wal, expertise.fts]", load_when="[sql]")
    family |= expert("wal", load_when="[sql journal]") | expert("fts", load_when="[sql]")
    on_wal = "trigger-vague expertise.wal.md:8"

    assert found(family | nodes("data.a", "data.b", load_when="[journal]")) == []
    assert found(family | nodes("data.a", "data.b", "data.c", load_when="[journal]")) == [on_wal]
    assert on_wal in found(family | expert("fts", load_when="[Journal]"))
