"""Comments on issues and pull requests."""

from tests.standin.messages import Refusal, Response, found, invalid, json_response, limit_bytes
from tests.standin.payloads.issues import comment_json, reaction_json
from tests.standin.rest.issues import ISSUE, find_issue
from tests.standin.rest.routing import REPO, route

_COMMENT = f"{REPO}/issues/comments/{{comment_id}}"
_READ = "issues:read pull_requests:read"
_WRITE = "issues:write pull_requests:write"
# GitHub has been seen to take more; this is the strictest reading of its own message.
_LONGEST_BODY = 65536
_MOST_COMMENTS = 2500


@route("issues.list_comments", f"GET {ISSUE}/comments", _READ)
def list_comments(call, issue_number):
    comments = find_issue(call, issue_number).comments
    since = call.query.get("since", "")
    return call.page([comment for comment in comments if comment.updated_at >= since], comment_json)


@route("issues.create_comment", f"POST {ISSUE}/comments", _WRITE)
def create_comment(call, issue_number):
    issue, app = find_issue(call, issue_number), call.token.app
    if issue.locked:
        raise Refusal(403, "Unable to create comment because issue is locked.")
    if len(issue.comments) >= _MOST_COMMENTS:
        raise Refusal(403, "Commenting is disabled on issues with more than 2500 comments")
    return json_response(comment_json(issue.comment(_body(call), app.login, app)), 201)


@route("issues.get_comment", f"GET {_COMMENT}", _READ)
def get_comment(call, comment_id):
    return comment_json(_find_comment(call, comment_id))


@route("issues.update_comment", f"PATCH {_COMMENT}", _WRITE)
def update_comment(call, comment_id):
    """A token that may write can edit anyone's comment."""
    comment = _find_comment(call, comment_id)
    comment.edit(_body(call), call.token.app.login)
    return comment_json(comment)


@route("issues.delete_comment", f"DELETE {_COMMENT}", _WRITE)
def delete_comment(call, comment_id):
    _find_comment(call, comment_id).delete(call.token.app.login)
    return Response(204)


@route("reactions.create_for_issue_comment", f"POST {_COMMENT}/reactions", _WRITE)
def create_reaction(call, comment_id):
    comment = _find_comment(call, comment_id)
    if comment.issue.locked:
        raise Refusal(403, "Issue is locked")
    return add_reaction(call, comment)


def add_reaction(call, comment):
    reaction = call.token.app.login, call.json["content"]
    is_new = reaction not in comment.reactions
    comment.reactions += [reaction] * is_new
    return json_response(reaction_json(comment, *reaction), 201 if is_new else 200)


@route("reactions.list_for_issue_comment", f"GET {_COMMENT}/reactions", _READ)
def list_reactions(call, comment_id):
    comment = _find_comment(call, comment_id)
    return call.page(comment.reactions, lambda each: reaction_json(comment, *each))


def _find_comment(call, id):
    comments = (comment for issue in call.repo.numbered.values() for comment in issue.comments)
    return found(next((comment for comment in comments if comment.id == id), None))


def _body(call):
    body = call.json["body"]
    if not body.strip():
        raise invalid("IssueComment", "body", "Body cannot be blank")
    limit_bytes("IssueComment", "body", body, _LONGEST_BODY)
    return body
