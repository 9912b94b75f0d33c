"""What a team hears as the code under its records changes."""

import json

import pytest

from steward_core.render.comment import summary_comment
from steward_core.render.inline import inline_comments
from steward_core.render.json import verdict_json
from steward_core.render.links import Links
from steward_core.render.text import verdict_text
from tests.support.engine import apply_fixes, audit, codes, judge, only
from tests.support.gfm import Rendered
from tests.support.records import D1, DECISIONS, decisions, entry

CODE = "src/upload.py"
SEND = (
    "def send(reading):\n    packet = compress(reading)\n    reply = station.post(packet)\n"
    "    return reply.receipt_number\n"
)
UPLOAD = f"MAX_TRIES = 3\nCOLOUR = 'red'\n\n\n{SEND}\n\ndef greet():\n    return 'hello'\n"


def decide(repo, *statements, code=UPLOAD, status="accepted"):
    """Writes D-002 onwards, all pinned to the code, and returns the pin."""
    pin = repo.commit({CODE: code})[:7]
    entries = [
        entry(
            f"D-{number:03}",
            f"Rule {number * 111}",
            status,
            decision=says,
            evidence=f"{CODE}@{pin}",
        )
        for number, says in enumerate(statements, 2)
    ]
    repo.commit({DECISIONS: decisions(D1, *entries)})
    return pin


def edit(repo, old, new, path=CODE):
    return repo.commit({path: repo.read(path).replace(old, new)})


def drift(repo):
    return only(judge(repo), "evidence-drift").drift


def inline(verdict):
    comments = inline_comments(verdict, {CODE: [range(1, 40)]}, Links())
    return [comment.body for comment in comments if comment.path == CODE]


def test_the_comment_states_a_contradiction_then_asks_then_names_the_rest_in_one_line(install):
    decide(install, "Charts are wide.", "`send` waits.", "We stop after three tries.", "Be kind.")
    install.commit({CODE: UPLOAD.replace("= 3", "= 9").replace("compress", "encode")})

    verdict = judge(install)
    comment = summary_comment(verdict, Links())

    assert "### 1 record out of date · 3 records to re-read\n" in comment
    fact = comment.index("**D-004 no longer matches the code**")
    assert fact < comment.index("**Does D-003 still hold?**") < comment.index("**Worth a glance**")
    contradiction, question = Rendered(comment).blocks
    assert contradiction == "- MAX_TRIES = 3\n+ MAX_TRIES = 9\n"
    assert "+     packet = encode(reading)\n" in question
    [shared] = [line for line in comment.splitlines() if "Worth a glance" in line]
    assert "`src/upload.py`, cited by D-002 (Rule 222) and D-005 (Rule 555)." in shared
    assert ["D-004" in body for body in inline(verdict)] == [True, False]


def test_every_contradiction_goes_inline_but_only_the_three_strongest_questions(install):
    facts = ["Stop at `MAX_TRIES`."] * 4
    decide(install, "`send` waits.", *["`send` must compress."] * 3, *facts)
    install.commit({CODE: UPLOAD.replace("MAX_TRIES", "LIMIT").replace("= compress", "= encode")})

    bodies = inline(judge(install))

    assert ["no longer matches" in body for body in bodies] == [True] * 4 + [False] * 3
    assert not any("D-002" in body for body in bodies)


def test_a_first_drift_is_mentioned_once_and_a_new_pin_does_not_arm_it_again(install):
    pin = decide(install, "Stop at `MAX_TRIES`.")
    changed = edit(install, "red", "blue")
    assert drift(install).tier == "first"
    assert not inline(judge(install))

    edit(install, pin, changed[:7], DECISIONS)
    edit(install, "hello", "hi")
    assert only(judge(install), "evidence-drift").severity == "notice"

    edit(install, "MAX_TRIES", "LIMIT")
    assert drift(install).tier == "contradicted"


def test_following_a_rename_does_not_arm_it_again(install):
    decide(install, "Stop at `MAX_TRIES`.")
    install.commit({CODE: None, "lib/upload.py": UPLOAD})
    apply_fixes(install, judge(install))

    edit(install, "red", "blue", "lib/upload.py")

    assert drift(install).tier == "minor"


@pytest.mark.parametrize("earlier", ["Seen in May", "src/tides.py@{pin}"])
def test_an_anchor_added_to_an_old_record_is_an_original_pin(install, earlier):
    evidence = earlier.format(pin=install.commit({CODE: UPLOAD})[:7])
    pin = install.commit({DECISIONS: decisions(D1, entry("D-002", "Be kind", evidence=evidence))})
    edit(install, evidence, f"{evidence}, {CODE}@{pin[:7]}", DECISIONS)

    edit(install, "red", "blue")

    assert drift(install).tier == "first"


def test_a_team_that_wants_all_drift_hears_of_every_change_but_formatting(install):
    decide(install, "Stop at `MAX_TRIES`.")
    edit(install, "red", "blue")
    install.commit({".github/context-steward.yml": "drift: all\n"})

    edit(install, "hello", "hi")
    assert drift(install).tier == "first"
    edit(install, "'", '"')
    assert drift(install).tier == "minor"


def test_a_retired_record_is_not_asked_about_even_when_contradicted(install):
    decide(install, "Stop at `MAX_TRIES`.", status="superseded")
    edit(install, "MAX_TRIES", "LIMIT")

    verdict = judge(install)
    finding = only(verdict, "evidence-drift")

    assert (finding.severity, inline(verdict)) == ("notice", [])
    assert finding.message.startswith("`D-002` rests on `src/upload.py`, where this pull request")
    assert "hold" not in finding.message


@pytest.mark.parametrize(
    "says", ["`send` never retries.", "We compress each packet for a station."]
)
@pytest.mark.parametrize("left", [UPLOAD.replace(SEND, ""), None], ids=["edited", "deleted"])
def test_code_that_moves_to_another_file_is_followed_and_its_anchor_offered(install, says, left):
    other = "".join(f"PORT_{number} = {number}\n" for number in range(30))
    install.commit({"src/net.py": other})
    decide(install, says)
    head = install.commit({CODE: left, "src/net.py": other + SEND, "src/cli.py": "send(1)\n"})

    verdict = judge(install)
    finding = only(verdict, "evidence-drift")
    apply_fixes(install, verdict)

    assert (finding.drift.tier, finding.drift.moved_to) == ("contradicted", "src/net.py")
    assert finding.message.startswith("`D-002` cites code that has moved.")
    assert "moves `send` to `src/net.py`. If it holds, cite `src/net.py`." in finding.message
    assert f"src/net.py@{head[:7]}" in install.read(DECISIONS)
    assert codes(audit(install)) == []


def test_when_only_part_of_the_subject_moves_the_old_anchor_stays(install):
    decide(install, "`send` stops at `MAX_TRIES`.")
    install.commit({CODE: UPLOAD.replace(SEND, ""), "src/net.py": SEND})

    finding = only(judge(install), "evidence-drift")

    assert "If it holds, cite `src/net.py` too." in finding.message
    assert finding.fix is None


def test_a_helper_that_leaves_while_the_subject_stays_is_only_a_question(install):
    decide(install, "We compress each packet, and greet with hello.")
    install.commit({CODE: UPLOAD.replace(SEND, ""), "src/net.py": SEND})

    finding = only(judge(install), "evidence-drift")

    assert (finding.drift.tier, finding.drift.moved_to) == ("likely", "src/net.py")
    assert finding.fix is None


def test_a_copy_in_a_test_or_a_mere_use_is_not_where_the_code_went(install):
    decide(install, "`send` never retries.")
    others = {"tests/test_net.py": SEND, "src/cli.py": "send(1)\n"}
    install.commit({CODE: UPLOAD.replace(SEND, ""), **others})

    assert (drift(install).change, drift(install).moved_to) == ("removes `send`", None)


def test_changed_lines_stay_inside_their_code_block(install):
    decide(install, "Stop at `MAX_TRIES`.")
    edit(install, "MAX_TRIES = 3", "```\n````\r@team <b>\x1b[2J\n~~~")

    verdict = judge(install)

    for body in (summary_comment(verdict, Links()), *inline(verdict)):
        assert Rendered(body).blocks == [
            "- MAX_TRIES = 3\n+ ```\n+ ````\\r@team <b>\\x1b[2J\n+ ~~~\n"
        ]
    assert "\x1b" not in verdict_text(verdict, colour=False)


def test_the_terminal_and_json_carry_the_tier_the_statement_and_the_lines(install):
    decide(install, "We stop after three tries.")
    edit(install, "= 3", "= 9")

    verdict = judge(install)
    [found] = [
        each["drift"] for each in json.loads(verdict_json(verdict))["findings"] if each["drift"]
    ]

    assert "\n    - MAX_TRIES = 3\n    + MAX_TRIES = 9\n" in verdict_text(verdict, colour=False)
    assert (found["tier"], found["statement"]) == ("contradicted", "We stop after three tries.")
    assert found["lines"] == [
        {"sign": "-", "number": 1, "text": "MAX_TRIES = 3"},
        {"sign": "+", "number": 1, "text": "MAX_TRIES = 9"},
    ]
