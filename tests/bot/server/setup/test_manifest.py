from steward_bot.server.setup.manifest import missing_grants, read_app_yml
from steward_bot.server.setup.pages import PURPOSES

PERMISSIONS, EVENTS = read_app_yml()["default_permissions"], read_app_yml()["default_events"]


def test_an_app_with_at_least_what_app_yml_asks_lacks_nothing():
    assert missing_grants(PERMISSIONS, EVENTS) == []
    assert missing_grants(PERMISSIONS | {"contents": "write"}, [*EVENTS, "issues"]) == []


def test_each_missing_or_weaker_grant_is_named():
    permissions = PERMISSIONS | {"issues": "read"}
    del permissions["merge_queues"]

    issues, queues, event = missing_grants(permissions, set(EVENTS) - {"merge_group"})

    assert "`issues: write`" in issues
    assert "`merge_queues: read`" in queues
    assert "`merge_group`" in event


def test_check_events_come_with_the_permission_to_write_checks():
    events = set(EVENTS) - {"check_run", "check_suite"}

    assert missing_grants(PERMISSIONS, events) == []
    assert len(missing_grants(PERMISSIONS | {"checks": "read"}, events)) == 3


def test_the_page_gives_a_purpose_for_every_permission():
    assert set(PURPOSES) == set(PERMISSIONS)
