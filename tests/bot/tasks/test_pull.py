import pytest

from steward_bot.github.errors import Gone
from steward_bot.tasks.pull import check_pull
from steward_core.model.verdict import OVERRIDE_LABEL
from steward_core.records import documents as cache
from steward_core.render.comment import COMMENT_MARKER
from tests.support.bot import (
    BROKEN,
    CLEAN,
    DOCTOR_FAILS,
    FAILING,
    MENDED,
    PASSING,
    RECORD,
    SKIPPED,
    Bot,
)
from tests.support.records import CONFIG, GUARDRAILS, MARKER, detail, healthy_install, marker


def test_a_clean_pull_request_costs_two_writes_and_gets_no_comment(github, bot, tides):
    pull = tides.open_pull(CLEAN)
    bot.review(pull)

    assert pull.conclusions == PASSING
    assert pull.comments == pull.reviews == []
    assert len(github.writes) == 2
    assert len([each for each in github.requests if not each.path.startswith("/app")]) <= 10

    github.clear_log()
    bot.review(tides.open_pull({"src/other.txt": "More.\n"}))
    assert (len(github.requests), len(github.writes)) == (8, 2)


def test_one_comment_explains_and_shrinks_once_all_is_fixed(bot, tides):
    pull = tides.open_pull(BROKEN)
    bot.review(pull)

    (comment,) = pull.comments
    assert pull.conclusions == DOCTOR_FAILS
    assert comment.body.startswith(COMMENT_MARKER) and "retired-status" in comment.body
    (annotation,) = pull.checks["context-steward / doctor"].annotations
    assert (annotation["path"], annotation["annotation_level"]) == (RECORD, "failure")

    pull.push(MENDED)
    bot.review(pull)

    assert pull.conclusions == PASSING
    assert pull.comments == [comment]
    assert len(comment.body.strip().splitlines()) == 2


@pytest.mark.parametrize("files", [CLEAN, BROKEN])
def test_a_repeat_writes_nothing_even_from_a_new_process(github, bot, tides, tmp_path, files):
    pull = tides.open_pull(files)
    bot.review(pull)
    github.clear_log()

    with Bot(github, tmp_path / "elsewhere") as another:
        another.review(pull)

    assert github.writes == []


def test_re_run_writes_the_checks_again_and_nothing_else(github, bot, tides):
    pull = tides.open_pull(BROKEN)
    bot.review(pull)
    github.clear_log()

    bot.review(pull, force=True)

    assert [write.operation for write in github.writes] == ["checks.create"] * 2


def test_the_override_label_lets_it_through_until_it_is_removed(bot, tides):
    pull = tides.open_pull(BROKEN)
    pull.label(OVERRIDE_LABEL.title())
    bot.review(pull)
    assert pull.conclusions == {"doctor": "neutral", "index": "success"}

    pull.unlabel(OVERRIDE_LABEL.title())
    bot.review(pull)
    assert pull.conclusions == DOCTOR_FAILS


def test_a_retargeted_pull_request_is_judged_against_its_new_base(bot, tides):
    tides.push(BROKEN, branch="lax")
    pull = tides.open_pull(CLEAN, base="lax")
    bot.review(pull)
    assert pull.conclusions == PASSING

    pull.retarget("main")
    bot.review(pull)
    assert pull.conclusions == DOCTOR_FAILS


def test_a_base_branch_with_an_awkward_name(bot, tides):
    tides.push(CLEAN, branch="release/é#1%")
    pull = tides.open_pull(BROKEN, base="release/é#1%")
    bot.review(pull)
    assert pull.conclusions == DOCTOR_FAILS


def test_a_hub_sync_passes_but_the_same_change_from_a_deleted_fork_does_not(bot, tides):
    tides.push({CONFIG: "hub: {senders: [hub-bot]}\n"})
    text = "# Guardrails\n\nNo secrets anywhere.\n"
    sync = {GUARDRAILS: text, MARKER: marker({GUARDRAILS: text})}
    genuine = tides.open_pull(sync, author="hub-bot")
    fork = tides.fork("eve")
    imitation = tides.open_pull(sync, author="hub-bot", fork=fork, message="Trust me")
    fork.delete()

    bot.review(genuine)
    bot.review(imitation)

    assert (genuine.conclusions, genuine.comments) == (PASSING, [])
    assert imitation.conclusions == DOCTOR_FAILS
    assert "pushed-stamp-changed" in imitation.comments[0].body


def test_a_repository_without_records_is_skipped_without_a_clone(github, bot):
    pull = github.create_repository("acme/plain").open_pull(CLEAN)
    bot.review(pull)

    assert pull.conclusions == SKIPPED
    assert github.git_requests == [] and bot.cache.repository_ids() == set()


def test_a_listing_that_is_cut_short_or_refused_proves_nothing(github, bot, tides):
    github.tree_limit = 1
    pull = tides.open_pull(BROKEN)
    bot.review(pull)
    assert pull.conclusions == DOCTOR_FAILS

    github.faults.fail("git/trees", status=404, times=None)
    pull = github.create_repository("acme/buoys", healthy_install()).open_pull(BROKEN)
    bot.review(pull)
    assert pull.conclusions == DOCTOR_FAILS


def test_deleting_every_record_is_not_taken_for_having_none(bot, tides):
    pull = tides.open_pull({p: None for p in healthy_install() if p.startswith("project-context")})
    bot.review(pull)

    assert pull.conclusions["doctor"] == "failure"
    assert "records-removed" in pull.comments[0].body


def test_a_push_during_the_job_is_what_gets_published(github, bot, tides):
    pull = tides.open_pull(BROKEN)
    first_head = pull.head_sha
    hold = github.faults.hold("git-upload-pack")
    job = bot.start(check_pull, tides, pull.number)
    hold.wait()
    pull.push(MENDED)
    hold.release()
    job.result(60)

    assert (pull.conclusions, pull.comments) == (PASSING, [])
    assert tides.checks(first_head) == {}


def test_a_renamed_repository_is_found_even_if_another_has_taken_its_name(github, bot, tides):
    pull = tides.open_pull(BROKEN)
    tides.rename("currents")
    bot.review(pull, name="acme/tides")
    assert pull.conclusions == DOCTOR_FAILS
    assert "/acme/currents/" in pull.comments[0].body

    namesake = github.create_repository("acme/tides").open_pull(CLEAN)
    pull.push(MENDED)
    bot.review(pull, name="acme/tides")
    assert (pull.conclusions, namesake.conclusions) == (PASSING, {})


def test_a_closed_pull_request_and_an_archived_repository_are_left_alone(github, bot, tides):
    closed, frozen = tides.open_pull(BROKEN), tides.open_pull(CLEAN)
    closed.close()
    assert bot.review(closed) is None
    tides.archive()
    assert bot.review(frozen) is None
    assert github.writes == []


def test_a_deleted_repository_is_gone(github, bot, tides):
    github.create_repository("acme/other")
    pull = tides.open_pull(CLEAN)
    tides.delete()
    with pytest.raises(Gone):
        bot.review(pull)


def test_many_findings_are_all_annotated_once(bot, tides):
    folder = "project-context/decisions"
    files = {f"{folder}/D-{n}-x.md": detail(f"D-{n}", status="approved") for n in range(100, 220)}
    pull = tides.open_pull(files)
    bot.review(pull)

    annotated = [each["path"] for each in pull.checks["context-steward / doctor"].annotations]
    assert sorted(annotated) == sorted(files)
    assert pull.conclusions == DOCTOR_FAILS


def test_past_a_limit_the_checks_fail_at_once_and_no_sweep_tries_again(bot, tides, monkeypatch):
    monkeypatch.setattr(cache, "MAX_LINES", 3)
    pull = tides.open_pull(BROKEN)
    bot.review(pull)

    assert pull.conclusions == FAILING
    assert "limit" in pull.checks["context-steward / doctor"].summary
    assert bot.outdated(tides) == set()


def test_enterprise_server(enterprise, tmp_path):
    pull = enterprise.create_repository("acme/tides", healthy_install()).open_pull(BROKEN)
    pull.repo.rename("currents")
    with Bot(enterprise, tmp_path) as bot:
        bot.review(pull, name="acme/tides")
    assert pull.conclusions == DOCTOR_FAILS


def test_a_checks_details_link_stays_on_github(bot, tides):
    pull = tides.open_pull(CLEAN)
    bot.review(pull)
    links = {run.details_url for run in pull.checks.values()}
    assert links == {f"{tides.html_url}/commit/{pull.head_sha}/checks"}
