"""Issues, comments and labels, as JSON."""

from urllib.parse import quote

from tests.standin.payloads.accounts import app_json, identity, links, stable_id, user_json
from tests.standin.state.clock import timestamp


def label_json(repo, name):
    return {
        **identity("L", stable_id(name)),
        **dict.fromkeys(("description", "archived_at", "archived_by")),
        "name": name,
        "url": f"{repo.url}/labels/{quote(name)}",
        "color": "ededed",
        "default": False,
    }


def conversation_json(issue):
    """The fields that an issue and a pull request share."""
    assignees = [user_json(issue.github, login) for login in issue.assignees]
    return {
        **identity("I", issue.id),
        "number": issue.number,
        "html_url": issue.html_url,
        "title": issue.title,
        "body": issue.body,
        "user": user_json(issue.github, issue.author),
        "author_association": "NONE" if issue.app else "MEMBER",
        "state": issue.state,
        "locked": issue.locked,
        "active_lock_reason": None,
        "labels": [label_json(issue.repo, name) for name in issue.labels],
        "assignee": assignees[0] if assignees else None,
        "assignees": assignees,
        "milestone": None,
        "comments": len(issue.comments),
        "created_at": issue.created_at,
        "updated_at": issue.updated_at,
        "closed_at": issue.closed_at,
    }


def issue_json(issue):
    url = f"{issue.repo.url}/issues/{issue.number}"
    content = {
        **conversation_json(issue),
        **links(url, "labels comments events"),
        "url": url,
        "repository_url": issue.repo.url,
        "state_reason": issue.state_reason,
        "closed_by": user_json(issue.github, issue.closed_by),
        "performed_via_github_app": app_json(issue.github, issue.app),
    }
    if issue.is_pull:
        pull_url = f"{issue.repo.url}/pulls/{issue.number}"
        content["pull_request"] = {"url": pull_url} | links(issue.html_url, "html diff patch")
    return content


def comment_json(comment):
    issue = comment.issue
    return {
        **identity("IC", comment.id),
        "url": f"{issue.repo.url}/issues/comments/{comment.id}",
        "html_url": f"{issue.html_url}#issuecomment-{comment.id}",
        "issue_url": f"{issue.repo.url}/issues/{issue.number}",
        "body": comment.body,
        "user": user_json(issue.github, comment.author),
        "performed_via_github_app": app_json(issue.github, comment.app),
        "created_at": comment.created_at,
        "updated_at": comment.updated_at,
    }


def event_issue_json(issue):
    """A webhook's issue has fields that the REST one may leave out."""
    content = issue_json(issue)
    return content | {"reactions": reactions_json(content["url"], [])}


def event_comment_json(comment):
    content = comment_json(comment)
    reactions = reactions_json(content["url"], [name for _, name in comment.reactions])
    return content | {"author_association": "NONE", "reactions": reactions}


def reaction_json(comment, login, name):
    return {
        **identity("RE", stable_id(f"{comment.id} {login} {name}")),
        "user": user_json(comment.github, login),
        "content": name,
        "created_at": timestamp(),
    }


def reactions_json(url, given):
    names = ("+1", "-1", "laugh", "confused", "heart", "hooray", "eyes", "rocket")
    counts = {name: given.count(name) for name in names}
    return {"url": f"{url}/reactions", "total_count": len(given), **counts}
