import pytest

from tests.support.engine import apply_fixes, audit, codes, judge, only
from tests.support.workspaces import (
    CONTEXT,
    HEALTHY,
    HULL,
    INDEX,
    LOG,
    REFERENCE,
    completed,
    context,
    findings,
    index,
    lines,
    log,
)

ARCHIVED = completed(status="archived")
ATTRIBUTION = "*Attribution — agent: a · model: m · effort: e ·\nscope: s · verified: v · ref: r*"
SEPTEMBER = f"{HULL}/sessions/2026-09.md"


def change(repo, base, files):
    repo.commit(HEALTHY | base)
    repo.commit(files)
    return judge(repo)


@pytest.mark.parametrize(
    ("base", "files", "expected"),
    [
        ({}, {LOG: HEALTHY[LOG].replace("held", "slipped")}, ["session-rewritten"]),
        ({SEPTEMBER: "# September\n"}, {SEPTEMBER: None}, ["session-rewritten"]),
        (
            {},
            {LOG: "# October\r\n## 2026-09-30\r\n### 2026-10-01: Hauled out\r\n* It _held_."},
            [],
        ),
        (context("## Session 2026-09-02"), context(), ["archive-first"]),
        (context("## Session 2026-09-02"), context() | {SEPTEMBER: "## 2026-09-02: Done"}, []),
        (context("## Session 2026-09-02"), context("## Session 2026-10-01"), ["archive-first"]),
        (context("## Paint (as of 2026-09-02)"), context("## Paint (as of 2026-10-01)"), []),
        (context("\n" + lines(30)), context("\n" + lines(30).replace("\n", " ")), []),
        (log("", "One two."), log("", "One", "two."), []),
        (log("", "*Last updated: 2026-10-01*"), log("", "*Last updated: 2026-10-02*"), []),
        (log("<!-- ### YYYY-MM-DD -->"), log(), []),
        (log("", "Gone."), log("", "<!-- Gone. -->"), ["session-rewritten"]),
        (log("### 2026-09-31: Sanded"), log("### 2026-09-30: Sanded"), []),
        (
            {},
            {LOG: HEALTHY[LOG].replace("10-01:", "09-30:")},
            ["last-session-ahead"] * 2 + ["session-rewritten"],
        ),
        (context(lines(19) + "\n" * 5), context(), []),
        (context(lines(20)), context() | {f"{HULL}/sessions/INDEX.md": "New"}, ["archive-first"]),
        (context(lines(20)), context() | {f"{HULL}/reference/paint.md": lines(2)}, []),
        (context(lines(20)), context() | {f"{HULL}/reference/paint.csv": lines(2)}, []),
        (context(lines(20)), context() | log("- It *held*."), []),
        (context(lines(20)), context() | {REFERENCE: "# Reference\n"}, ["archive-first"]),
        (ARCHIVED, {f"{HULL}/photo.png": "x", REFERENCE: None}, ["archived-edited"] * 2),
        (ARCHIVED, {REFERENCE: HEALTHY[REFERENCE] + "\n\n"}, []),
        (completed(), ARCHIVED | {REFERENCE: "# Last words"}, []),
        (ARCHIVED, dict.fromkeys([CONTEXT, REFERENCE, LOG]), ["project-removed"]),
        (
            index("  - {id: run-a, status: archived}\n"),
            index("  - {id: run-a, status: archived, name: A}\n"),
            [],
        ),
        ({}, index("  - {id: run-a, status: archived}\n"), ["generic-name"]),
        ({}, log(ATTRIBUTION), []),
        ({}, log("_Attribution — agent: a_", ATTRIBUTION), ["attribution-format"]),
        (log("*Attribution — agent: a*"), log("*Attribution — agent: a*", "", "More."), []),
        (log("*Attribution — agent: a*"), log("*Attribution — agent: a*", "More."), []),
        (
            log("*Attribution: a*"),
            log("*Attribution: a*", "*Attribution: a*"),
            ["attribution-format"],
        ),
        ({}, log(ATTRIBUTION.replace(" · ref: r", ""), "See ref: 7."), ["attribution-format"]),
    ],
)
def test_a_pull_request(repo, base, files, expected):
    assert codes(change(repo, base, files)) == [f"synthesis-{code}" for code in expected]


def test_a_session_that_is_only_logged_gets_its_dates_from_the_patch(repo):
    base = index(last_session='"2026-10-01"  # by hand') | context(last="2026-10-01 **By:** Ada")
    verdict = change(repo, base, log("### 2026-10-03: Primed"))
    assert codes(verdict) == [
        "synthesis-context-not-updated",
        *["synthesis-last-session-stale"] * 2,
    ]

    apply_fixes(repo, verdict)

    assert codes(judge(repo, "HEAD~2")) == []
    assert 'last_session: "2026-10-03"  # by hand' in repo.read(INDEX)
    assert "**Last session:** 2026-10-03 **By:** Ada" in repo.read(CONTEXT)


def test_a_date_that_is_described_or_shared_is_left_to_a_person():
    shared = "- &a\n  id: mast\n  status: archived\n  last_session: 2026-10-01\n"
    files = {INDEX: f"{shared}- {{<<: *a, id: hull, status: active}}\n"}

    results = findings(files | context(last="2026-10-01, hauled") | log("## 2026-10-03"))

    assert [(f.code, f.fix) for f in results] == [("synthesis-last-session-stale", None)] * 2


def test_a_retired_spelling_of_completed_is_patched(repo):
    repo.commit(HEALTHY | completed(status="Complete"))

    apply_fixes(repo, audit(repo))

    assert codes(audit(repo)) == []


def test_mending_the_index_is_not_blamed_for_what_it_hid(repo):
    verdict = change(repo, {INDEX: "projects: ["} | context(status="Shipped"), index())

    assert (codes(verdict), codes(verdict, "inherited")) == ([], ["synthesis-status-mismatch"])


def test_two_branches_that_take_one_id_clash_when_merged(repo):
    entry = "  - {id: mast, status: archived}\n"
    repo.commit(HEALTHY)
    repo.branch("change")
    repo.commit(index(entry))
    repo.switch("main")
    repo.commit({INDEX: HEALTHY[INDEX].replace("projects:\n", f"projects:\n{entry}")})

    assert only(judge(repo, "main", "change"), "synthesis-index-duplicate").after_merge


def test_a_workspace_under_a_root_is_judged_on_its_own(repo):
    moved = {f"teams/a/{path}": text for path, text in HEALTHY.items()}
    repo.commit(moved | {".github/context-steward.yml": 'roots: ["teams/*"]\n'})
    repo.commit({f"teams/a/{LOG}": log("More.")[LOG]}, date="2026-10-09T09:00:00Z")

    assert {(f.code, f.path) for f in judge(repo).findings} == {
        ("synthesis-behind-commits", f"teams/a/{path}") for path in (CONTEXT, INDEX)
    }


MIX = "src/mix.py"
CITING = f"\nTwo parts of resin, which is `RESIN_PARTS` in `{MIX}`.\n"


@pytest.mark.parametrize(
    ("base", "files", "asked"),
    [
        (context(CITING) | {REFERENCE: CITING}, {}, [CONTEXT, REFERENCE]),
        ({f"{HULL}/reference/paint.md": CITING}, {}, [f"{HULL}/reference/paint.md"]),
        ({"lessons/2026-09-02-mix.md": CITING}, {}, ["lessons/2026-09-02-mix.md"]),
        ({REFERENCE: CITING}, {REFERENCE: CITING.replace("Two", "Three")}, []),
        (completed(CITING), {}, []),
        (log(CITING), {}, []),
    ],
)
def test_changed_code_is_asked_about_where_it_is_still_relied_on(repo, base, files, asked):
    verdict = change(repo, base | {MIX: "RESIN_PARTS = 2\n"}, files | {MIX: "RESIN_PARTS = 3\n"})

    found = sorted((f.code, f.severity, f.path) for f in verdict.findings)
    assert found == [("evidence-drift", "warning", path) for path in asked]
