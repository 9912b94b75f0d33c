"""Reviews, and comments on the lines of a diff."""

from tests.standin.messages import Refusal, found, invalid, json_response, limit_bytes
from tests.standin.payloads.pulls import review_comment_json, review_json
from tests.standin.rest.comments import add_reaction
from tests.standin.rest.pulls import PULL, find_pull
from tests.standin.rest.routing import REPO, route
from tests.standin.state.reviews import Review, ReviewComment

_LONGEST_BODY = 65536
_MOST_COMMENTS = 30
_STATES = {"COMMENT": "COMMENTED", "APPROVE": "APPROVED", "REQUEST_CHANGES": "CHANGES_REQUESTED"}


@route("pulls.list_reviews", f"GET {PULL}/reviews", "pull_requests:read")
def list_reviews(call, pull_number):
    return call.page(find_pull(call, pull_number).reviews, review_json)


@route("pulls.list_review_comments", f"GET {PULL}/comments", "pull_requests:read")
def list_review_comments(call, pull_number):
    return call.page(find_pull(call, pull_number).review_comments, review_comment_json)


@route(
    "pulls.update_review_comment",
    f"PATCH {REPO}/pulls/comments/{{comment_id}}",
    "pull_requests:write",
)
def update_review_comment(call, comment_id):
    comment, body = _find_comment(call, comment_id), call.json["body"]
    if not body.strip():
        raise invalid("PullRequestReviewComment", "body", "Body cannot be blank")
    limit_bytes("PullRequestReviewComment", "body", body, _LONGEST_BODY)
    comment.body = body
    comment.edits += 1
    return review_comment_json(comment)


@route(
    "pulls.create_reply_for_review_comment",
    f"POST {PULL}/comments/{{comment_id}}/replies",
    "pull_requests:write",
)
def create_reply(call, pull_number, comment_id):
    comment = _find_comment(call, comment_id)
    if find_pull(call, pull_number).locked:
        raise _unprocessable("lock prevents review")
    if comment.thread:
        raise _unprocessable("Replies to replies are not supported")
    reply = comment.reply(call.json["body"], call.token.app.login)
    return json_response(review_comment_json(reply), 201)


@route(
    "reactions.create_for_pull_request_review_comment",
    f"POST {REPO}/pulls/comments/{{comment_id}}/reactions",
    "pull_requests:write",
)
def create_reaction(call, comment_id):
    return add_reaction(call, _find_comment(call, comment_id))


def _find_comment(call, id):
    comments = (comment for pull in call.repo.pulls for comment in pull.review_comments)
    return found(next((comment for comment in comments if comment.id == id), None))


@route("pulls.create_review", f"POST {PULL}/reviews", "pull_requests:write")
def create_review(call, pull_number):
    pull, sent = find_pull(call, pull_number), call.json
    commit_id = sent.get("commit_id", pull.head_sha)
    _check_review(pull, commit_id, sent)
    state = _STATES.get(sent.get("event"), "PENDING")
    next_id = call.github.next_id
    review = Review(pull, next_id(), call.token.app.login, sent.get("body", ""), commit_id, state)
    review.comments = [
        ReviewComment(review, next_id(), c["path"], c.get("start_line"), c["line"], c["body"])
        for c in sent.get("comments", [])
    ]
    pull.reviews.append(review)
    pull.touch()
    return review_json(review)


def _check_review(pull, commit_id, sent):
    """One bad comment rejects them all."""
    comments = sent.get("comments", [])
    if pull.locked:
        raise _unprocessable("lock prevents review")
    if pull.repo.git.resolve(commit_id) != commit_id:
        raise _unprocessable("The commitOID is not part of the pull request")
    if sent.get("event") in ("COMMENT", "REQUEST_CHANGES") and not sent.get("body"):
        raise _unprocessable("Body is required")
    if len(comments) > _MOST_COMMENTS:
        raise _unprocessable("was submitted too quickly")
    hunks = {file.path: file.hunks() for file in pull.files(commit_id)}
    for part in (sent, *comments):
        limit_bytes("PullRequestReview", "body", part.get("body"), _LONGEST_BODY)
    for comment in comments:
        _check_position(comment, hunks)


def _check_position(comment, hunks):
    if comment["path"] not in hunks:
        raise _unprocessable("Path could not be resolved")
    line = comment.get("line", 0)
    start = comment.get("start_line", line)
    if "start_line" in comment and start >= line:
        raise _unprocessable("The start line must precede the end line")
    sides = {comment.get("side", "RIGHT"), comment.get("start_side", "RIGHT")}
    if sides != {"RIGHT"} or not any(start in h and line in h for h in hunks[comment["path"]]):
        raise _unprocessable("Line could not be resolved")


def _unprocessable(reason):
    return Refusal(422, "Unprocessable Entity", errors=[reason])
