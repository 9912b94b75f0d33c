"""A short chaos run. `python -m tests.chaos` makes the long one, on PostgreSQL too."""

import random

from steward_core.render.comment import COMMENT_MARKER
from steward_core.render.weekly import WEEKLY_MARKER
from tests.chaos import edits
from tests.chaos.audit import Audit
from tests.chaos.run import run_chaos
from tests.chaos.users import People


def test_after_the_storm_every_pull_request_shows_its_verdict(tmp_path):
    outcome = run_chaos(tmp_path, seed=1, events=80)

    assert outcome.problems == []
    assert outcome.tally["of which failing"] and outcome.tally["inline comments"]
    assert outcome.tally["workers killed"] and outcome.tally["questions answered"]


def test_the_audit_notices_missing_verdicts_and_duplicates(github, tmp_path):
    people = People(github, random.Random(1))
    repo, app = people.repos[0], github.app
    pull = repo.open_pull(edits.pushed_file(people.rng))
    for _ in range(2):
        pull.comment(f"{COMMENT_MARKER}\nAll is well.", app.login, app)
        repo.open_issue("Weekly review", WEEKLY_MARKER, app.login)

    problems = "\n".join(Audit(people, tmp_path).problems())

    assert "shows {}, not {'doctor': 'failure', 'index': 'success'}" in problems
    assert "is annotated with [], not" in problems
    assert "has a comment on [], not ['pushed-file-modified']" in problems
    assert "has 2 comments of ours" in problems
    assert "got a weekly issue twice" in problems
