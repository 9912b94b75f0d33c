import pytest

from steward_bot.github.errors import GitHubError
from steward_bot.tasks.configuration import read_config
from steward_core.config.model import Config
from tests.support.bot import BROKEN, CLEAN, DOCTOR_FAILS, PASSING
from tests.support.records import CONFIG, healthy_install


def test_a_pull_request_cannot_relax_its_own_gate_nor_can_its_base(bot, tides):
    tides.push({CONFIG: "block: none\n"}, branch="lax")
    pull = tides.open_pull(BROKEN | {CONFIG: "rules: {retired-status: off}\n"}, base="lax")
    bot.review(pull)
    assert pull.conclusions == DOCTOR_FAILS


def test_the_owners_file_applies_until_the_repository_has_its_own(github, bot, tides):
    assert bot.run(read_config, tides) == Config()
    github.create_repository("acme/.github", {CONFIG: "block: all\ncomments: false\n"})
    assert bot.run(read_config, tides) == Config(block="all", comments=False)
    tides.push({CONFIG: ""})
    assert bot.run(read_config, tides) == Config()


@pytest.mark.parametrize("status", [403, 500])
@pytest.mark.parametrize("source", ["tides", ".github"])
def test_only_a_404_means_that_there_is_none(github, bot, tides, status, source):
    github.faults.fail(f"acme/{source}/contents", status=status, times=None)
    pull = tides.open_pull(CLEAN)
    with pytest.raises(GitHubError, match=str(status)):
        bot.review(pull)
    assert pull.conclusions == {}


@pytest.mark.parametrize("private", [True, False])
def test_a_broken_file_of_the_owners_is_quoted_only_if_public(github, bot, tides, private):
    github.create_repository("acme/.github", {CONFIG: "project_falcon: 1\n"}, private=private)
    pull = tides.open_pull(CLEAN)
    bot.review(pull)

    summary = pull.checks["context-steward / doctor"].summary
    assert pull.conclusions == PASSING
    assert "default settings apply" in summary
    assert ("project_falcon" in str([write.json for write in github.writes])) != private


@pytest.mark.parametrize(
    "files", [{CONFIG: "# long\n" * 200_000}, {f"{CONFIG}/inner.yml": "block: none\n"}]
)
def test_an_oversized_file_or_a_folder_falls_back_visibly(bot, tides, files):
    tides.push(files)
    assert "default settings apply" in bot.run(read_config, tides).fallback_note


def test_records_under_a_configured_root_are_not_missed_by_the_probe(github, bot):
    def nested(files):
        return {f"services/tides/{path}": text for path, text in files.items()}

    files = nested(healthy_install()) | {CONFIG: 'roots: ["services/*"]\n'}
    pull = github.create_repository("acme/mono", files).open_pull(nested(BROKEN))
    bot.review(pull)
    assert pull.conclusions == DOCTOR_FAILS
