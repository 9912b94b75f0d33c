"""Re-pinning inside a pull request, as the App sees it through its blobless cache."""

from tests.support.answers import records, settle, source
from tests.support.bot import DOCTOR_FAILS, PASSING


def test_a_repin_ends_the_question_is_seen_and_outlives_the_squash(bot, uploads):
    pull = uploads.open_pull(source(5, 60))
    settle(bot, pull)
    assert pull.conclusions == DOCTOR_FAILS

    pull.push(records(pull.head_sha))
    settle(bot, pull)
    (comment,) = pull.comments
    assert pull.conclusions == PASSING
    assert "re-pins `D-002`" in comment.body and "still hold" not in comment.body

    pull.merge(squash=True)
    later = uploads.open_pull(source(9, 60))
    settle(bot, later)
    assert later.conclusions == DOCTOR_FAILS
    assert "D-002" in later.comments[0].body and "D-003" not in later.comments[0].body
