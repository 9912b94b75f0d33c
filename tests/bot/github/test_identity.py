"""Whose token a workflow holds."""

import pytest

from steward_bot.github.client import Client
from steward_bot.github.identity import WORKFLOW_SLUG, Identity, identify
from steward_bot.github.tokens import Tokens
from tests.support.bot import Bot

UNNAMED = Identity(WORKFLOW_SLUG)


def identity_of(bot, token, given=UNNAMED):
    return bot.wait(identify(Client(bot.app.client.connection, Tokens.fixed(token)), given))


@pytest.mark.parametrize("host", ["github", "enterprise"])
def test_github_is_asked_unless_an_app_is_named(request, tmp_path, host):
    github = request.getfixturevalue(host)
    repo = github.create_repository("acme/tides")
    with Bot(github, tmp_path / "cache") as bot:
        assert identity_of(bot, repo.actions_token()) == UNNAMED
        assert identity_of(bot, repo.installation.token()) == Identity(github.app.slug)
        assert identity_of(bot, repo.installation.token(), Identity("named")) == Identity("named")


def test_a_personal_token_writes_as_its_owner(github, bot, tides):
    github.faults.rewrite("/graphql", lambda _: b'{"data": {"viewer": {"login": "ada"}}}')
    me = identity_of(bot, tides.actions_token())
    assert me.wrote({"user": {"login": "Ada"}}) and not me.wrote({"user": {"login": "ada[bot]"}})


@pytest.mark.parametrize("status", [200, 403, 502])
def test_without_an_answer_the_warning_names_the_setting(github, bot, tides, caplog, status):
    github.faults.fail("/graphql", status=status, times=None)
    assert identity_of(bot, tides.installation.token()) == UNNAMED
    assert "app-slug" in caplog.text
