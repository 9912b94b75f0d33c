import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from steward_core.render.patch import verdict_patch
from tests.support.engine import apply_fixes, audit, codes, judge, only
from tests.support.records import (
    D1,
    DECISIONS,
    QUESTIONS,
    decisions,
    detail,
    entry,
    healthy_install,
    questions,
)
from tests.support.repos import Repo

POLL = "project-context/decisions/D-002-poll.md"
D2, D3 = entry("D-002", "Poll hourly"), entry("D-003", "Log nothing")


def test_a_retired_status_names_its_replacement_and_keeps_the_index_current(install):
    install.commit({DECISIONS: decisions(D1, entry("D-002", "Poll hourly", "approved"))})

    verdict = judge(install)
    apply_fixes(install, verdict)

    assert only(verdict, "retired-status").message == (
        "`D-002` has the retired status `approved`. Change it to `accepted`."
    )
    assert install.read(DECISIONS) == decisions(D1, D2)


def test_a_replacement_that_is_wrong_for_the_kind_is_not_offered(install):
    install.commit({QUESTIONS: questions(entry("Q-001", "Which port", "approved"))})

    finding = only(judge(install), "retired-status")

    assert finding.fix is None
    assert finding.message.endswith("Change it to `open`, `answered` or `superseded`.")


@pytest.mark.parametrize(
    ("indexed", "named"),
    [
        ([D1], "`D-002` and `D-003` are missing"),
        ([D1, entry("D-002", "Poll daily"), D3], "`D-002` is out of date"),
        ([D1, D2, D3, entry("D-009", "Gone")], "`D-009` is listed without an entry"),
        ([D1, D3, D2], "`D-003` is out of order"),
    ],
)
def test_a_stale_index_names_its_rows_and_comes_with_its_fix(install, indexed, named):
    install.commit({DECISIONS: decisions(D1, D2, D3, indexed=indexed)})

    verdict = judge(install)
    apply_fixes(install, verdict)

    assert named in only(verdict, "stale-index").message
    assert (verdict.conclusion("doctor"), verdict.conclusion("index")) == ("success", "failure")
    assert install.read(DECISIONS) == decisions(D1, D2, D3)


def test_an_absent_index_is_added_below_any_other_table(install):
    table = "# Decisions\n\n| Area | Owner |\n| --- | --- |\n| Buoys | Ops |\n"
    install.commit({DECISIONS: table + D1})

    verdict = judge(install)
    apply_fixes(install, verdict)

    assert "has no index yet" in only(verdict, "stale-index").message
    assert install.read(DECISIONS) == decisions(D1).replace("# Decisions\n", table)


def test_fixing_the_index_leaves_an_inherited_status_alone(install):
    old = entry("D-002", "Poll hourly", "approved")
    install.commit({DECISIONS: decisions(D1, old, indexed=[D1])})
    install.commit({DECISIONS: decisions(D1, old, D3, indexed=[D1])})

    apply_fixes(install, judge(install))

    assert install.read(DECISIONS) == decisions(D1, old, D3)


def test_frontmatter_fixes_touch_nothing_else(install):
    messy = detail(
        "D-002", '"Poll hourly."', status="Accepted", aliases="\n  - poll", supersedes="[]"
    )
    install.commit({POLL: messy})

    apply_fixes(install, judge(install))

    assert install.read(POLL) == detail("D-002", '"Poll hourly"')


def test_a_fix_that_would_garble_bytes_is_withheld(install):
    text = detail("D-002", "Café hours.").encode("latin-1")
    install.commit({POLL: text})

    assert only(judge(install), "title-trailing-period").fix is None


ENTRIES = st.lists(
    st.tuples(
        st.sampled_from(["Poll", "Café | bar", "Use `a_b` *now*", "approved vendors"]),
        st.sampled_from(["accepted", "approved", "candidate", "Accepted", "superseded", None]),
    ),
    min_size=1,
    max_size=5,
).map(lambda rows: [entry(f"D-00{n}", *row, decision="So.") for n, row in enumerate(rows, 1)])
SAVINGS = st.sampled_from(
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text.rstrip("\n"),
        lambda text: text.replace("\n- ", "\n* "),
        lambda text: text.replace("\n", " \n"),
    ]
)


@settings(max_examples=settings().max_examples // 4)
@given(entries=ENTRIES, indexed=ENTRIES.flatmap(st.permutations), keep=st.booleans(), save=SAVINGS)
def test_the_patch_removes_the_findings_and_changes_nothing_else(entries, indexed, keep, save):
    with tempfile.TemporaryDirectory() as folder:
        repo = Repo.create(Path(folder))
        text = save(decisions(*entries, indexed=None if keep else indexed))
        repo.commit(healthy_install() | {DECISIONS: text})

        if (verdict := audit(repo)).findings:
            apply_fixes(repo, verdict)

        after, fixed = audit(repo), repo.read(DECISIONS)
        assert (codes(after), verdict_patch(after)) == ([], b"")
        assert untouchable(fixed) == untouchable(text)
        assert fixed.count("\r\n") == (fixed.count("\n") if "\r" in text else 0)


def untouchable(text):
    lines = text.splitlines(keepends=True)
    return [line for line in lines if not line.startswith("| [") and "Status:" not in line]


def test_deleting_a_retired_key_spares_its_neighbours(install):
    kept = "# why\nreviewed-by:\n  - bo\n"
    install.commit({POLL: detail("D-002", confidence=f"high\n{kept}files: []")})

    apply_fixes(install, judge(install))

    assert install.read(POLL) == detail("D-002", files="[]").replace("files", f"{kept}files")


def test_a_status_cell_with_a_pipe_is_fixed_with_its_status(install):
    record = "## D-002: approved vendors\n\n- Status: approved | by Bo\n"
    install.commit({DECISIONS: decisions(D1, record)})

    apply_fixes(install, judge(install))

    assert install.read(DECISIONS) == decisions(D1, record.replace("approved |", "accepted |"))
