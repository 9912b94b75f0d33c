"""Repositories, as JSON."""

from tests.standin.payloads.accounts import identity, links, user_json

_LINKS = """
    archive assignees blobs branches collaborators comments commits compare contents contributors
    deployments downloads events forks git_commits git_refs git_tags hooks issue_comment
    issue_events issues keys labels languages merges milestones notifications pulls releases
    stargazers statuses subscribers subscription tags teams trees
"""
_COUNTS = """
    forks forks_count network_count open_issues open_issues_count size stargazers_count
    subscribers_count watchers watchers_count
"""
_CONSTANT = {
    **dict.fromkeys(_COUNTS.split(), 0),
    **dict.fromkeys(("description", "homepage", "language", "license", "mirror_url")),
    **dict.fromkeys(("has_projects", "has_wiki", "has_pages", "has_discussions"), False),
    "disabled": False,
    "topics": [],
}


def repository_summary_json(repo):
    names = {"name": repo.name, "full_name": repo.full_name, "private": repo.private}
    return identity("R", repo.id) | names


def repository_json(repo):
    return {
        **_CONSTANT,
        **repository_summary_json(repo),
        **links(repo.url, _LINKS),
        **dict.fromkeys(("clone_url", "git_url", "ssh_url", "svn_url"), repo.clone_url),
        "owner": user_json(repo.github, repo.owner, "Organization"),
        "url": repo.url,
        "html_url": repo.html_url,
        "visibility": "private" if repo.private else "public",
        "fork": repo.parent is not None,
        "default_branch": repo.default_branch,
        "has_issues": repo.has_issues,
        "has_pull_requests": repo.has_pull_requests,
        "archived": repo.archived,
        "created_at": repo.created_at,
        "updated_at": repo.pushed_at,
        "pushed_at": repo.pushed_at,
    }
