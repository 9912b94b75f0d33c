"""Who may edit what, what the App hears of it, and where a merged commit came from."""

import pytest


def test_a_tick_names_its_editor_and_the_old_text(github, tides):
    comment = tides.open_pull({"a": "1\n"}).comment("- [ ] One\n- [ ] Two", "linus")
    github.withhold()

    comment.tick("Two", by="grace")

    (event,) = [delivery.payload for delivery in github.withhold()]
    assert (event["sender"]["login"], event["comment"]["user"]["login"]) == ("grace", "linus")
    assert event["changes"]["body"]["from"] == "- [ ] One\n- [ ] Two"
    assert event["comment"]["body"] == "- [ ] One\n- [x] Two"


def test_triage_cannot_tick_and_reads_as_read(tides, api):
    tides.roles |= {"tim": "triage", "mia": "maintain"}
    with pytest.raises(AssertionError, match="does not let tim edit"):
        tides.open_issue("Weekly", "- [ ] One").tick("One", by="tim")

    answers = [api.get(f"collaborators/{login}/permission") for login in ("tim", "mia", "eve")]
    assert [answer.json()["permission"] for answer in answers] == ["read", "write", "none"]


def test_an_installation_hears_only_its_own_events(github, tides):
    issue = tides.open_issue("Weekly")
    tides.installation.events.remove("issue_comment")
    github.withhold()
    issue.comment("Hello")
    issue.edit("New")
    assert [delivery.event for delivery in github.withhold()] == ["issues"]


@pytest.mark.parametrize(("how", "count"), [({}, 3), ({"squash": True}, 1), ({"rebase": True}, 2)])
def test_each_merged_commit_leads_to_its_pull_request(tides, api, how, count):
    pull = tides.open_pull({"a": "1\n"})
    pull.push({"b": "1\n"})
    direct = tides.push({"c": "1\n"})
    pull.merge(**how)

    assert len(pull.landed) == count and all(tides.git.read(tides.tip(), p) for p in "abc")
    for sha in pull.landed:
        assert [each["number"] for each in api.get(f"commits/{sha}/pulls").json()] == [pull.number]
    assert api.get(f"commits/{direct}/pulls").json() == []
    assert api.get(f"commits/{'1' * 40}/pulls").status_code == 422
