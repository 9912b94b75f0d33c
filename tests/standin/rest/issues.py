"""Issues."""

from tests.standin.messages import Refusal, Response, found, invalid, json_response, not_found
from tests.standin.payloads.accounts import user_json
from tests.standin.payloads.issues import issue_json
from tests.standin.rest.listing import selected
from tests.standin.rest.routing import REPO, route
from tests.standin.state.issue import Issue

ISSUE = f"{REPO}/issues/{{issue_number}}"
_LONGEST = {"title": 256, "body": 65536}
_LONGEST_LABEL = 50
_MOST_ASSIGNEES = 10


def find_issue(call, number):
    issue = found(call.repo.numbered.get(number))
    if issue.deleted:
        raise Refusal(410, "This issue was deleted")
    if not issue.is_pull:
        _refuse_if_disabled(call.repo)
    return issue


@route("issues.list_for_repo", f"GET {REPO}/issues", "issues:read")
def list_issues(call):
    repo, query = call.repo, call.query
    labels = set(filter(None, query.get("labels", "").split(",")))
    issues = [
        issue
        for issue in selected(query, repo.pulls + (repo.issues if repo.has_issues else []))
        if query.get("creator") in (None, issue.author)
        and labels <= set(issue.labels)
        and issue.updated_at >= query.get("since", "")
    ]
    return call.page(issues, issue_json)


@route("issues.get", f"GET {ISSUE}", "issues:read")
def get_issue(call, issue_number):
    return issue_json(find_issue(call, issue_number))


@route("issues.create", f"POST {REPO}/issues", "issues:write")
def create_issue(call):
    _refuse_if_disabled(call.repo)
    _check_fields(call)
    issue = Issue(call.repo, call.json["title"], None, call.token.app.login, call.token.app)
    _apply(issue, call.json)
    return json_response(issue_json(issue), 201)


@route("issues.update", f"PATCH {ISSUE}", "issues:write")
def update_issue(call, issue_number):
    issue, sent = find_issue(call, issue_number), call.json
    _check_fields(call)
    if sent.get("body", issue.body) != issue.body:
        issue.edit(sent["body"], call.token.app.login)
    _apply(issue, sent)
    if (issue.state, sent.get("state")) == ("open", "closed"):
        issue.close(call.token.app.login, sent.get("state_reason") or "completed")
    elif (issue.state, sent.get("state")) == ("closed", "open"):
        issue.reopen()
    return issue_json(issue)


@route("issues.add_assignees", f"POST {ISSUE}/assignees", "issues:write")
def add_assignees(call, issue_number):
    """Unlike creating an issue, this passes over those who cannot be assigned."""
    issue = find_issue(call, issue_number)
    added = [login for login in call.json.get("assignees", []) if login in call.github.people]
    issue.assignees = list(dict.fromkeys(issue.assignees + added))[:_MOST_ASSIGNEES]
    return json_response(issue_json(issue), 201)


@route("issues.list_assignees", f"GET {REPO}/assignees", "issues:read")
def list_assignees(call):
    return call.page(sorted(call.github.people), lambda login: user_json(call.github, login))


@route("issues.check_user_can_be_assigned", f"GET {REPO}/assignees/{{assignee}}", "issues:read")
def check_assignee(call, assignee):
    if assignee not in call.github.people:
        raise not_found()
    return Response(204)


def _refuse_if_disabled(repo):
    if not repo.has_issues:
        raise Refusal(410, "Issues are disabled for this repo")


def _check_fields(call):
    for name, most in _LONGEST.items():
        if len(call.json.get(name) or "") > most:
            raise invalid("Issue", name, f"{name} is too long (maximum is {most} characters)")
    assignees = call.json.get("assignees", [])
    if len(assignees) > _MOST_ASSIGNEES or not set(assignees) <= call.github.people:
        raise invalid("Issue", "assignees", "assignees is invalid", "invalid")
    if not all(0 < len(label) <= _LONGEST_LABEL for label in call.json.get("labels", [])):
        raise invalid("Label", "name", "name is invalid", "invalid")


def _apply(issue, sent):
    for name in ("title", "body", "labels", "assignees"):
        setattr(issue, name, sent.get(name, getattr(issue, name)))
    issue.touch()
