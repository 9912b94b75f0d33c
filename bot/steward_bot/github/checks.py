"""Check runs."""

from dataclasses import dataclass

from steward_bot.github.client import Client, Json, seconds
from steward_bot.github.identity import Identity
from steward_bot.github.repos import RepoRef
from steward_core.render.checks import Annotation, CheckReport

_BATCH = 50  # annotations in one request
_RERUN = {"label": "Re-run", "description": "Check this commit again", "identifier": "rerun"}


@dataclass(frozen=True, slots=True)
class CheckRun:
    id: int
    name: str
    is_finished: bool
    external_id: str
    conclusion: str = ""
    title: str = ""
    html_url: str = ""
    summary: str = ""
    text: str = ""
    started_at: int = 0


@dataclass(frozen=True, slots=True)
class NewRun:
    name: str
    head_sha: str
    external_id: str
    report: CheckReport
    details_url: str
    has_rerun_button: bool
    text: str = ""


async def own_runs(client: Client, repo: RepoRef, sha: str, me: Identity) -> list[CheckRun]:
    """Lists our check runs on a commit, oldest first."""
    query = {"app_id": me.app_id} if me.app_id else {}
    listing = client.each(
        f"{repo.path}/commits/{sha}/check-runs", "check_runs", filter="all", **query
    )
    runs = [_parse(item) async for item in listing if "app" not in item or me.is_app(item["app"])]
    return sorted(runs, key=lambda run: run.id)


async def create_run(client: Client, repo: RepoRef, run: NewRun) -> None:
    """Creates a check run.

    The conclusion goes with the last annotations, so an interrupted run stays unfinished.
    """
    annotations = run.report.annotations
    requests: list[Json] = [
        {"output": _output(run.report, annotations[start : start + _BATCH])}
        for start in range(0, len(annotations) or 1, _BATCH)
    ]
    for request in requests if run.text else ():
        request["output"]["text"] = run.text
    requests[0] |= {"name": run.name, "head_sha": run.head_sha, "status": "in_progress"}
    requests[0] |= {"external_id": run.external_id, "details_url": run.details_url}
    requests[-1] |= {"status": "completed", "conclusion": run.report.conclusion}
    requests[-1] |= {"actions": [_RERUN]} if run.has_rerun_button else {}
    created = await client.write("POST", f"{repo.path}/check-runs", requests[0])
    for request in requests[1:]:
        await _update(client, repo, created["id"], request)


async def finish_run(client: Client, repo: RepoRef, run: CheckRun, report: CheckReport) -> None:
    """Concludes an interrupted run. It adds no annotations, as the run may have them already."""
    ending = {"status": "completed", "conclusion": report.conclusion, "external_id": "cut-short"}
    await _update(client, repo, run.id, ending | {"output": _output(report, ())})


async def relabel_run(client: Client, repo: RepoRef, run: CheckRun, external_id: str) -> None:
    await _update(client, repo, run.id, {"external_id": external_id})


async def set_text(client: Client, repo: RepoRef, run: CheckRun, text: str) -> None:
    """Sets a run's text. GitHub requires a title and a summary with it, so those are resent."""
    output = {"title": run.title or run.name, "summary": run.summary, "text": text}
    await _update(client, repo, run.id, {"output": output})


async def _update(client: Client, repo: RepoRef, run_id: int, changes: Json) -> None:
    await client.write("PATCH", f"{repo.path}/check-runs/{run_id}", changes)


def _parse(data: Json) -> CheckRun:
    is_finished = data.get("status") == "completed" and data.get("conclusion") != "stale"
    output = data.get("output") or {}
    return CheckRun(
        data["id"],
        data["name"],
        is_finished,
        external_id=data.get("external_id") or "",
        conclusion=data.get("conclusion") or "",
        title=output.get("title") or "",
        html_url=data.get("html_url") or "",
        summary=output.get("summary") or "",
        text=output.get("text") or "",
        started_at=seconds(data.get("started_at")),
    )


def _output(report: CheckReport, annotations: tuple[Annotation, ...]) -> Json:
    output: Json = {"title": report.title, "summary": report.summary}
    return output | {"annotations": [*map(_annotation, annotations)]} if annotations else output


def _annotation(annotation: Annotation) -> Json:
    return {
        "path": annotation.path,
        "start_line": annotation.start_line,
        "end_line": annotation.end_line,
        "annotation_level": annotation.level,
        "title": annotation.title,
        "message": annotation.message,
    }
