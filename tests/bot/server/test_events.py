import pytest
from hypothesis import given
from hypothesis import strategies as st

from steward_bot.server.events import jobs_for
from steward_bot.server.payload import Payload
from steward_core.config.model import CONFIG_PATH
from steward_core.model.verdict import OVERRIDE_LABEL

SHA = "ab" * 20
TIDES = {"id": 5, "full_name": "acme/tides", "default_branch": "main"}
SHARED = TIDES | {"full_name": "acme/.github"}
CODE = [{"added": [], "modified": ["src/tides.py"], "removed": []}]
SETTINGS = [*CODE, {"removed": [CONFIG_PATH]}]
MAIN = {"ref": "refs/heads/main"}
ADDED = {"repositories_added": [TIDES]}
PULL = {"pull_request": {"number": 3}}
GROUP = {"merge_group": {"head_sha": SHA, "head_ref": "refs/heads/q", "base_sha": "cd" * 20}}

CASES = [
    ("pull_request.opened", PULL, ["pull 3"]),
    ("pull_request.reopened", PULL, ["pull 3"]),
    ("pull_request.closed", PULL, ["pull 3"]),
    ("pull_request.synchronize", PULL | {"before": SHA}, ["pull 3", f"commit {SHA}"]),
    ("pull_request.synchronize", PULL | {"before": "0" * 40}, ["pull 3"]),
    ("pull_request.edited", PULL | {"changes": {"base": {}}}, ["pull 3"]),
    ("pull_request.edited", PULL | {"changes": {"title": {}, "body": {}}}, ["pull 3"]),
    ("pull_request.edited", PULL | {"changes": {"body": {}}}, ["pull 3"]),
    ("pull_request.labeled", PULL | {"label": {"name": OVERRIDE_LABEL.title()}}, ["pull 3"]),
    ("pull_request.unlabeled", PULL | {"label": {"name": OVERRIDE_LABEL}}, ["pull 3"]),
    ("pull_request.unlabeled", PULL, ["pull 3"]),
    ("pull_request.labeled", PULL | {"label": {"name": "bug"}}, []),
    ("pull_request.assigned", PULL, []),
    ("pull_request.opened", PULL | {"installation": None}, []),
    ("pull_request.opened", {"pull_request": {"number": True}}, []),
    ("check_run.rerequested", {"check_run": {"head_sha": SHA}}, [f"rerun {SHA}"]),
    ("check_run.requested_action", {"check_run": {"head_sha": SHA}}, [f"rerun {SHA}"]),
    ("check_run.rerequested", {"check_run": {"head_sha": "--upload-pack=x"}}, []),
    ("check_run.completed", {"check_run": {"head_sha": SHA}}, []),
    ("check_suite.rerequested", {"check_suite": {"head_sha": SHA}}, [f"rerun {SHA}"]),
    ("check_suite.requested", {"check_suite": {"head_sha": SHA}}, []),
    ("merge_group.checks_requested", GROUP, [f"group {SHA}"]),
    ("merge_group.destroyed", GROUP, []),
    ("push", MAIN | {"commits": CODE}, ["branch main"]),
    ("push", MAIN | {"commits": SETTINGS}, ["branch main", "repository"]),
    ("push", MAIN | {"commits": CODE, "forced": True}, ["branch main", "repository"]),
    ("push", MAIN | {"commits": CODE * 20}, ["branch main", "repository"]),
    ("push", MAIN | {"commits": [{}]}, ["branch main", "repository"]),
    ("push", MAIN | {"repository": SHARED}, ["branch main", "repository", "owner"]),
    ("push", {"ref": "refs/heads/fix/1", "commits": SETTINGS}, ["branch fix/1"]),
    ("push", {"ref": "refs/heads/fix/1", "created": True}, []),
    ("push", {"ref": "refs/heads/fix/1", "deleted": True}, []),
    ("push", {"ref": "refs/heads/nul\x00"}, []),
    ("push", {"ref": "refs/heads/gh-readonly-queue/main/pr-3"}, []),
    ("push", {"ref": "refs/tags/main"}, []),
    ("installation.created", {}, ["installation forced"]),
    ("installation.unsuspend", {}, ["installation"]),
    ("installation.suspend", {}, []),
    ("installation.deleted", {"repositories": [TIDES]}, ["forget", "forget"]),
    ("installation_repositories.added", ADDED, ["repository forced", "installation"]),
    ("installation_repositories.removed", {"repositories_removed": [TIDES]}, ["forget"]),
    ("installation_repositories.removed", {"repositories_removed": []}, ["installation"]),
    ("repository.renamed", {}, ["repository"]),
    ("repository.edited", {"changes": {"default_branch": {"from": "trunk"}}}, ["repository"]),
    ("repository.edited", {"changes": {"description": {"from": "Tides"}}}, []),
    ("repository.transferred", {}, ["installation"]),
    ("repository.deleted", {}, ["forget"]),
    ("ping", {}, []),
]


def read(name, fields):
    event, _, action = name.partition(".")
    payload = {"action": action, "installation": {"id": 9}, "repository": TIDES} | fields
    return jobs_for(event, Payload(payload), "72d3")


@pytest.mark.parametrize(("name", "fields", "expected"), CASES)
def test_an_event_calls_for_these_jobs(name, fields, expected):
    jobs = read(name, fields)

    assert [f"{j.kind} {'forced' if j.force else j.subject}".strip() for j in jobs] == expected
    assert all((job.installation, job.delivery) == (9, "72d3") for job in jobs)


def test_removing_one_repository_never_forgets_the_whole_installation():
    removed = {"repositories_removed": [{"id": 6}, {"id": None}, "tides"]}
    assert [job.repository for job in read("installation_repositories.removed", removed)] == [6]
    assert read("repository.deleted", {"repository": {}}) == []


FIELDS = st.sampled_from(
    sorted({name for _, fields, _ in CASES for name in fields} | {"id", "number", "head_sha"})
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(FIELDS, inner, max_size=4),
)


@given(st.sampled_from(CASES), st.dictionaries(FIELDS, JSON))
def test_whatever_the_shape_of_a_payload_its_jobs_can_be_stored(case, noise):
    for job in read(case[0], case[1] | noise):
        assert 0 < job.installation < 2**63 and 0 <= job.repository < 2**63
        assert b"\0" not in (job.key + job.name + job.detail).encode()
