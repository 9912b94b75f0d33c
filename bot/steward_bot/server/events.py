"""Turns a webhook into jobs.

A job reads GitHub afresh, so it takes from the event only what cannot be read later: who ticked a
box, and which head a push replaced.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace

from steward_bot.github.client import seconds
from steward_bot.publish.external_id import pulls_in
from steward_bot.queue.job import Job, Kind, group_detail
from steward_bot.server.payload import Payload
from steward_bot.tasks.commands import commands_in
from steward_bot.tasks.ticks import IssueEvent, box_edit, issue_edit
from steward_core.config.model import CONFIG_PATH
from steward_core.model.verdict import OVERRIDE_LABEL
from steward_core.render.comment import COMMENT_MARKER
from steward_core.text.digests import short_digest

# A list of commits this long may have been cut short; older GitHub servers stop at 20.
_COMMITS_LISTED = 20
# Further repositories are found by listing the installation, which keeps the answer quick.
_REPOSITORIES_LISTED = 20
_WITHOUT_REPOSITORY = (Kind.INSTALLATION, Kind.OWNER, Kind.FORGET)


def may_need_jobs(event: str, action: str) -> bool:
    """False if no payload could call for a job, such as for the echoes of our own checks."""
    if event in ("check_run", "check_suite"):
        return action in ("rerequested", "requested_action")
    return event in _READERS


def jobs_for(event: str, payload: Payload, delivery: str = "") -> list[Job]:
    origin = Job(
        Kind.REPOSITORY,
        payload["installation.id"].id,
        payload["repository.id"].id,
        payload["repository.full_name"].text,
        delivery=delivery,
    )
    if event not in _READERS or not origin.installation:
        return []
    jobs = _READERS[event](payload, payload["action"].text, origin)
    return [job for job in jobs if job.kind in _WITHOUT_REPOSITORY or (job.repository and job.name)]


def _pull_request(payload: Payload, action: str, origin: Job) -> Iterator[Job]:
    number = payload["pull_request.number"].id or payload["number"].id
    before = payload["before"].sha if action == "synchronize" else ""
    if number and _changes_verdict(payload, action):
        yield replace(origin, kind=Kind.PULL, subject=str(number), detail=before)
    if before:
        yield replace(origin, kind=Kind.COMMIT, subject=before, prompted=False)


def _changes_verdict(payload: Payload, action: str) -> bool:
    if action == "edited":  # rules read the base, the title and the description
        return True
    if action in ("labeled", "unlabeled"):  # a deleted label comes without its name
        return payload["label.name"].text.casefold() in (OVERRIDE_LABEL, "")
    return action in ("opened", "synchronize", "reopened", "ready_for_review", "closed", "stacked")


def _issue_comment(payload: Payload, action: str, origin: Job) -> Iterator[Job]:
    number, body = payload["issue.number"].id, payload["comment.body"].long_text
    if not (number and payload["issue.pull_request"].value):
        if number and payload["issue.user.type"].text == "Bot" and _is_new_command(payload, action):
            yield _issue_job(origin, IssueEvent(number))
        return
    sender, author = payload["sender.login"].text, payload["comment.user.login"].text
    is_bot = payload["sender.type"].text == "Bot"
    recheck = replace(origin, kind=Kind.PULL, subject=str(number))
    if _is_new_command(payload, action):
        yield recheck
    if payload["comment.user.type"].text != "Bot" or sender == author:  # not ours, or our own edit
        return
    if action == "deleted" and COMMENT_MARKER in body:
        yield recheck
    elif action == "edited" and sender:
        before, at = payload["changes.body.from"].long_text, payload["comment.updated_at"].text
        if edit := box_edit(before, body, author, sender, is_bot, seconds(at)):
            subject = f"{number} {short_digest(edit, origin.delivery)}"
            yield replace(origin, kind=Kind.TICK, subject=subject, detail=str(edit))


def _review_comment(payload: Payload, action: str, origin: Job) -> Iterator[Job]:
    if (number := payload["pull_request.number"].id) and _is_new_command(payload, action):
        yield replace(origin, kind=Kind.PULL, subject=str(number))


def _is_new_command(payload: Payload, action: str) -> bool:
    is_by_person = payload["sender.type"].text != "Bot"
    return (
        action == "created"
        and is_by_person
        and bool(commands_in(payload["comment.body"].long_text))
    )


def _issues(payload: Payload, action: str, origin: Job) -> Iterator[Job]:
    number, sender = payload["issue.number"].id, payload["sender.login"].text
    is_by_bot = payload["issue.user.type"].text == "Bot"
    if action != "edited" or not (number and is_by_bot):
        return
    before = payload["changes.body.from"].long_text
    after, at = payload["issue.body"].long_text, seconds(payload["issue.updated_at"].text)
    is_others_edit = before and sender not in ("", payload["issue.user.login"].text)
    is_bot = payload["sender.type"].text == "Bot"
    if is_others_edit and (event := issue_edit(number, before, after, sender, is_bot, at)):
        yield _issue_job(origin, event)


def _issue_job(origin: Job, event: IssueEvent) -> Job:
    return replace(origin, kind=Kind.DISMISS, subject=short_digest(event), detail=json.dumps(event))


def _check_run(payload: Payload, action: str, origin: Job) -> Iterator[Job]:
    if action not in ("rerequested", "requested_action"):
        return
    numbers = pulls_in(payload["check_run.external_id"].text)
    for number in numbers:
        yield replace(origin, kind=Kind.PULL, subject=str(number), force=True)
    if not numbers and (sha := payload["check_run.head_sha"].sha):
        yield replace(origin, kind=Kind.RERUN, subject=sha)


def _check_suite(payload: Payload, action: str, origin: Job) -> Iterator[Job]:
    # By commit, since `pull_requests` is empty for a fork and may name other repositories' own.
    if action == "rerequested" and (sha := payload["check_suite.head_sha"].sha):
        yield replace(origin, kind=Kind.RERUN, subject=sha)


def _merge_group(payload: Payload, action: str, origin: Job) -> Iterator[Job]:
    group = payload["merge_group"]
    if action == "checks_requested" and (sha := group["head_sha"].sha):
        detail = group_detail(group["head_ref"].text, group["base_sha"].sha)
        yield replace(origin, kind=Kind.GROUP, subject=sha, detail=detail)


def _push(payload: Payload, action: str, origin: Job) -> Iterator[Job]:
    ref = payload["ref"].text
    branch = ref.removeprefix("refs/heads/")
    if branch == ref or branch.startswith("gh-readonly-queue/") or payload["deleted"].value:
        return
    if not payload["created"].value:  # no pull request can be waiting on a new branch
        yield replace(origin, kind=Kind.BRANCH, subject=branch, prompted=False)
    before, after = payload["before"].sha, payload["after"].sha
    if payload["repository.default_branch"].text == branch and before and after:
        yield replace(origin, kind=Kind.PUSH, subject=f"{before} {after}", prompted=False)
    if payload["repository.default_branch"].text in (branch, "") and _may_change_config(payload):
        yield origin
        if origin.name.endswith("/.github"):
            yield _for_installation(origin, Kind.OWNER)


def _may_change_config(push: Payload) -> bool:
    commits = push["commits"].items
    if push["forced"].value or not 0 < len(commits) < _COMMITS_LISTED:
        return True
    paths = (
        [path.text for change in ("added", "modified", "removed") for path in commit[change].items]
        for commit in commits
    )
    return any(not listed or CONFIG_PATH in listed for listed in paths)


def _installation(payload: Payload, action: str, origin: Job) -> Iterator[Job]:
    if action == "deleted":
        yield _for_installation(origin, Kind.FORGET)
        yield from _for_each(payload["repositories"], replace(origin, kind=Kind.FORGET))
    elif action in ("created", "unsuspend", "new_permissions_accepted"):
        yield replace(_for_installation(origin, Kind.INSTALLATION), force=action == "created")


def _installation_repositories(payload: Payload, action: str, origin: Job) -> Iterator[Job]:
    added = _for_each(payload["repositories_added"], replace(origin, force=True))
    removed = _for_each(payload["repositories_removed"], replace(origin, kind=Kind.FORGET))
    yield from (*added, *removed)
    # Narrowing "all repositories" to a few lists none of those that were dropped.
    if action == "added" or not 0 < len(removed) < _REPOSITORIES_LISTED:
        yield _for_installation(origin, Kind.INSTALLATION)


def _repository(payload: Payload, action: str, origin: Job) -> Iterator[Job]:
    if action == "deleted" and origin.repository:
        yield replace(origin, kind=Kind.FORGET)
    elif action in ("created", "transferred"):
        yield _for_installation(origin, Kind.INSTALLATION)
    elif action in ("renamed", "unarchived") or payload["changes.default_branch"].value:
        yield origin


def _for_each(repositories: Payload, like: Job) -> list[Job]:
    listed = [each for each in repositories.items[:_REPOSITORIES_LISTED] if each["id"].id]
    return [replace(like, repository=each["id"].id, name=each["full_name"].text) for each in listed]


def _for_installation(origin: Job, kind: Kind) -> Job:
    return replace(origin, kind=kind, repository=0, name="")


_READERS: dict[str, Callable[[Payload, str, Job], Iterator[Job]]] = {
    "pull_request": _pull_request,
    "issue_comment": _issue_comment,
    "pull_request_review_comment": _review_comment,
    "issues": _issues,
    "check_run": _check_run,
    "check_suite": _check_suite,
    "merge_group": _merge_group,
    "push": _push,
    "installation": _installation,
    "installation_repositories": _installation_repositories,
    "repository": _repository,
}
