"""Findings, verdicts and reviews made by hand, so that a renderer's test states what differs."""

from dataclasses import replace
from datetime import date

from steward_core.model.findings import Drift, Edit, Fix, Rule
from steward_core.model.verdict import Verdict
from steward_core.model.weekly import StandingReview, WeeklyItem
from steward_core.render.links import Links

REPO = "https://github.test/acme/tides"
LINKS = Links(REPO, 7, "main")
HEAD = "1" * 40
BASE = "0" * 40
TODAY = date(2026, 3, 2)

DECISIONS = b"# Decisions\n\n## D-001: Poll\n\n- Status: approved\n- Date: 2026-01-05\n"

RETIRED = Rule("retired-status", "error", "A retired status is in use", "Why.", "Replace it.")
STALE = Rule("stale-index", "error", "An index is stale", "Why.", "Update it.", gate="index")
DRIFT = Rule("evidence-drift", "warning", "Cited code has changed", "Why.", "Re-read it.")


def fix(*edits, path="DECISIONS.md"):
    return Fix(path, "Change `approved` to `accepted`", edits)


def error(**changes):
    """An introduced error that blocks, with a fix to line 5 of `DECISIONS`."""
    found = RETIRED.at(
        "DECISIONS.md",
        5,
        "D-001 has the retired status `approved`. Use `accepted`.",
        record="D-001",
        fix=fix(Edit.replace(5, "- Status: accepted")),
    )
    return replace(found, **{"state": "introduced", "blocking": True, **changes})


def inherited(**changes):
    return error(**{"state": "inherited", "blocking": False, **changes})


def drifted(cites="src/docker.py", at=12, change="changes `container_id`", **changes):
    found = DRIFT.at(
        "LEARNINGS.md",
        9,
        f"L-003 cites `{cites}`, which has changed. Re-read it.",
        record="L-003",
        title="Detect the container from cgroups",
        subject=cites,
        cites=cites,
        drift=Drift(
            "`/.dockerenv` is missing under Podman.",
            change,
            cites,
            at,
            "If it holds, re-pin it. If not, supersede it.",
        ),
    )
    return replace(found, **{"state": "introduced", **changes})


def verdict(*findings, **changes):
    made = Verdict(
        ("project-context",),
        findings,
        is_change=True,
        head=HEAD,
        merge_base=BASE,
        changed=frozenset({"DECISIONS.md", "src/docker.py"}),
        sources={"DECISIONS.md": DECISIONS},
    )
    return replace(made, **changes)


def item(record="Q-002", age_days=35, **changes):
    made = WeeklyItem(
        "open-question",
        "QUESTIONS.md",
        7,
        "Which datum do we use?",
        "It is still open.",
        "Answer it, or drop it.",
        id=record,
        age_days=age_days,
    )
    return replace(made, **changes)


def review(*items, **changes):
    return replace(StandingReview(("project-context",), TODAY, HEAD, items), **changes)
