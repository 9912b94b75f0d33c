"""Check runs and suites, as JSON."""

from tests.standin.payloads.accounts import app_json, identity, stable_id
from tests.standin.payloads.commits import event_commit_json
from tests.standin.state.history import commits

_OPTIONAL_IN_ANNOTATIONS = ("start_column", "end_column", "title", "raw_details")


def check_run_json(run):
    repo = run.repo
    url = f"{repo.url}/check-runs/{run.id}"
    suite = _suite(repo, run.head_sha, run.app)
    return {
        **identity("CR", run.id),
        "name": run.name,
        "head_sha": run.head_sha,
        "external_id": run.external_id,
        "url": url,
        "html_url": f"{repo.html_url}/runs/{run.id}",
        "details_url": run.details_url or repo.github.web_url + "/",
        "status": run.status,
        "conclusion": run.conclusion,
        "started_at": run.started_at,
        "completed_at": run.completed_at,
        "output": {
            "title": run.title,
            "summary": run.summary,
            "text": run.text,
            "annotations_count": len(run.annotations),
            "annotations_url": f"{url}/annotations",
        },
        "check_suite": suite,
        "app": suite["app"],
        "pull_requests": suite["pull_requests"],
    }


def annotation_json(run, annotation):
    blob = f"{run.repo.html_url}/blob/{run.head_sha}/{annotation['path']}"
    return dict.fromkeys(_OPTIONAL_IN_ANNOTATIONS) | annotation | {"blob_href": blob}


def check_suite_json(repo, sha):
    suite = _suite(repo, sha, repo.github.app)
    (head,) = commits(repo.git, "-1", sha)
    return suite | {
        "status": "queued",
        "conclusion": None,
        "before": None,
        "after": sha,
        "head_commit": event_commit_json(repo, head),
        "check_runs_url": f"{suite['url']}/check-runs",
        "latest_check_runs_count": len(repo.checks(sha)),
        "created_at": repo.pushed_at,
        "updated_at": repo.pushed_at,
    }


def _suite(repo, sha, app):
    """For a fork's commit, GitHub names neither the branch nor the pull requests."""
    id = stable_id(f"{repo.id} {app.id} {sha}")
    branches = (
        name.removeprefix("refs/heads/")
        for name, tip in repo.git.refs.items()
        if tip == sha and name.startswith("refs/heads/")
    )
    return {
        **identity("CS", id),
        "url": f"{repo.url}/check-suites/{id}",
        "head_sha": sha,
        "head_branch": next(branches, None),
        "app": app_json(repo.github, app),
        "pull_requests": [
            _minimal_pull(pull)
            for pull in repo.pulls
            if (pull.head_sha, pull.head_repo, pull.state) == (sha, repo, "open")
        ],
    }


def _minimal_pull(pull):
    repo = {"id": pull.repo.id, "name": pull.repo.name, "url": pull.repo.url}
    return {
        "id": pull.id,
        "number": pull.number,
        "url": f"{pull.repo.url}/pulls/{pull.number}",
        "head": {"ref": pull.branch, "sha": pull.head_sha, "repo": repo},
        "base": {"ref": pull.base, "sha": pull.base_sha, "repo": repo},
    }
