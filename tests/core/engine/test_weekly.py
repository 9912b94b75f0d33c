"""What the weekly review asks about, from git alone."""

import ast
import json
import re
from pathlib import Path

import pytest

import steward_core.formats
from steward_core.catalogue import all_codes
from steward_core.claims.drift import weekly
from steward_core.cli import explain
from steward_core.formats import FORMATS
from steward_core.render.json import review_json
from steward_core.render.links import Links
from steward_core.render.review_text import review_text
from steward_core.render.weekly import issue_body
from steward_core.render.weekly_items import repin_commands
from tests.support.engine import review
from tests.support.records import CONFIG, DECISIONS, decisions, entry, healthy_install
from tests.support.weekly import BATTERY, POLLER, asking, battery, overlapping, pinned_to, poller

KINDS = [kind for each in FORMATS for kind in each.item_kinds()]


@pytest.fixture
def tides(repo):
    pin = repo.commit(healthy_install(reviewed="2026-10-01") | poller() | battery())
    repo.commit(pinned_to(pin))
    return repo


def asked(standing):
    waiting = (item for item in standing.items if item.is_waiting)
    return {item.record: [cause.commit for cause in item.open_causes] for item in waiting}


def test_it_names_the_commit_that_matters_and_folds_the_rest(tides):
    culprit = tides.commit(poller(interval=60))
    tides.commit(poller(interval=60, greeting="hi") | battery(greeting="hi"))
    standing = review(tides)

    assert asked(standing) == {"D-001": [culprit]}
    for output in (issue_body(standing, Links()), review_text(standing, colour=False)):
        assert f"`{culprit[:7]}` " in output and "repin D-002 | git apply" in output
    listed = json.loads(review_json(standing))["items"]
    drift = [(i["record"], i["folded"]) for i in listed if i["kind"] == "evidence-drift"]
    assert drift == [("D-001", False), ("D-002", True)]


def test_a_change_too_far_back_to_trace_is_still_asked_about(tides, monkeypatch):
    monkeypatch.setattr(weekly, "_MAX_COMMITS", 1)
    tides.commit(poller(interval=60))
    tides.commit(poller(interval=60, greeting="hi"))
    assert asked(review(tides)) == {"D-001": [None]}


def test_a_change_that_was_undone_is_not_asked_about(tides):
    tides.commit(poller(interval=60))
    tides.commit(poller(greeting="hi"))
    assert not review(tides).is_waiting


def test_a_deleted_file_and_uncommitted_work_are_asked_about(tides):
    deletion = tides.commit({POLLER: None})
    tides.write(battery(volts=10))
    assert asked(review(tides, head=None)) == {"D-001": [deletion], "D-002": [None]}


def test_a_file_that_only_moved_is_left_to_repin(tides):
    tides.commit({POLLER: None, "src/buoys/poller.py": poller()[POLLER]})
    standing = review(tides)
    assert not standing.is_waiting and "moved to `src/buoys/poller.py`" in standing.items[0].summary
    assert repin_commands(standing) == ["context-steward repin D-001 | git apply"]


def test_a_pin_that_a_squash_orphaned_waits_only_once_its_code_changes(tides):
    tides.commit(pinned_to("5e" * 20))
    assert not review(tides).is_waiting
    assert repin_commands(review(tides)) == ["context-steward repin D-001 D-002 | git apply"]

    culprit = tides.commit(poller(interval=60))
    assert asked(review(tides)) == {"D-001": [culprit]}


def test_the_command_never_re_pins_a_record_that_is_still_asked_about(tides):
    evidence = f"`{POLLER}@{tides.head[:7]}`, `{BATTERY}@{tides.head[:7]}`"
    both = entry("D-001", "Poll hourly", decision="`POLL_INTERVAL` is 3600.", evidence=evidence)
    tides.commit({DECISIONS: decisions(both)})
    tides.commit(poller(interval=60) | battery(greeting="hi"))
    standing = review(tides)
    assert {item.cites: item.is_folded for item in standing.items} == {POLLER: False, BATTERY: True}
    assert repin_commands(standing) == []


def test_two_decisions_with_one_pin_do_not_share_it_as_a_word(tides):
    def overlaps(words):
        pins = "`src/a.py@abc1234`, `src/b.py@deadbee`, commit `fe12ab34`"
        entries = (
            entry(f"D-00{n}", title, decision=words, evidence=pins.replace("src/", f"{title}/x{n}"))
            for n, title in enumerate(("Moorings", "Radios"), 1)
        )
        tides.commit({DECISIONS: decisions(*entries)})
        return [item.summary for item in review(tides).items if item.kind == "conflict-candidate"]

    (summary,) = overlaps("Anchors chains shackles swivels corrode underwater")
    assert "anchors" in summary and not re.search("abc1234|deadbee|fe12ab34", summary)
    assert overlaps("Anchors") == []


def test_rules_turns_a_kind_off_or_into_a_hint_or_out_of_one(tides):
    def hints(rules):
        tides.commit(asking(1) | overlapping() | {CONFIG: f"rules: {{{rules}}}\n"})
        standing = review(tides)
        assert standing.notes == standing.errors == ()
        return {item.kind: item.is_hint for item in standing.items}

    assert hints("") == {"open-question": False, "conflict-candidate": True}
    assert hints("open-question: off, conflict-candidate: warning") == {"conflict-candidate": False}
    assert hints("open-question: notice, conflict-candidate: off") == {"open-question": True}


def test_every_kind_is_explained(capfd):
    for kind in KINDS:
        explain.run(code=kind.code)
        assert all_codes()[kind.code] is kind and kind.headline in capfd.readouterr().out


@pytest.mark.parametrize("entry", FORMATS, ids=lambda entry: entry.name)
def test_a_format_takes_every_kind_from_its_declarations(entry):
    """A kind that was spelt out in place could be unknown to `explain` and to `rules`."""
    folder = Path(steward_core.formats.__file__).parent / entry.package
    sources = (path.read_text("utf-8") for path in folder.glob("*.py"))
    trees = [ast.parse(text) for text in sources if "WeeklyItem" in text]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    texts = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    assert trees or not entry.item_kinds()
    assert {text for text in texts if re.fullmatch("[a-z]+(-[a-z]*)+", text)} <= {entry.name}

    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    codes = vars(getattr(steward_core.formats, entry.package).codes)
    assert {name for name, value in codes.items() if any(value is k for k in KINDS)} <= used
