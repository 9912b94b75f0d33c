"""Check runs and their annotations."""

from functools import partial

from tests.standin.messages import Refusal, found, invalid, json_response, limit_bytes
from tests.standin.payloads.checks import annotation_json, check_run_json
from tests.standin.rest.routing import REPO, route
from tests.standin.state.checks import CheckRun
from tests.standin.state.clock import timestamp

_RUN = f"{REPO}/check-runs/{{check_run_id}}"
_LONGEST_TEXT = 65535
_MOST_ANNOTATIONS = 50
_LONGEST_ANNOTATION_TITLE = 255


@route("checks.create", f"POST {REPO}/check-runs", "checks:write")
def create_run(call):
    sha = call.json["head_sha"]
    if call.repo.git.resolve(sha) != sha:
        raise Refusal(422, f"No commit found for SHA: {sha}")
    run = CheckRun(call.repo, call.token.app, call.github.next_id(), call.json["name"], sha)
    _apply(run, call.json)
    call.repo.check_runs.append(run)
    return json_response(check_run_json(run), 201)


@route("checks.update", f"PATCH {_RUN}", "checks:write")
def update_run(call, check_run_id):
    run = _find_run(call, check_run_id)
    if run.app.id != call.token.app.id:
        raise Refusal(403, f"Invalid app_id `{call.token.app.id}` - check run is another App's")
    _apply(run, call.json)
    return check_run_json(run)


@route("checks.get", f"GET {_RUN}", "checks:read")
def get_run(call, check_run_id):
    return check_run_json(_find_run(call, check_run_id))


@route("checks.list_annotations", f"GET {_RUN}/annotations", "checks:read")
def list_annotations(call, check_run_id):
    run = _find_run(call, check_run_id)
    return call.page(run.annotations, partial(annotation_json, run))


@route("checks.list_for_ref", f"GET {REPO}/commits/{{ref}}/check-runs", "checks:read")
def list_runs(call, ref):
    sha = call.repo.git.resolve(ref)
    if sha is None:
        raise Refusal(422, f"No commit found for SHA: {ref}")
    runs = [run for run in call.repo.check_runs if run.head_sha == sha]
    if call.query.get("filter", "latest") == "latest":
        runs = {(run.app.id, run.name): run for run in runs}.values()
    chosen = [
        run
        for run in sorted(runs, key=lambda run: -run.id)
        if call.query.get("check_name") in (None, run.name)
        and call.query.get("status") in (None, run.status)
        and call.query.get("app_id") in (None, str(run.app.id))
    ]
    return call.page(chosen, check_run_json, "check_runs")


def _find_run(call, id):
    return found(next((run for run in call.repo.check_runs if run.id == id), None))


def _apply(run, sent):
    output = sent.get("output", {})
    _check_output(output)
    if sent.get("status") == "completed" and not (sent.get("conclusion") or run.conclusion):
        raise invalid("CheckRun", "conclusion", "conclusion is required", "missing_field")
    for name in ("name", "external_id", "details_url", "actions", "conclusion"):
        setattr(run, name, sent.get(name, getattr(run, name)))
    for name in ("title", "summary", "text"):
        setattr(run, name, output.get(name, getattr(run, name)))
    # Annotations only ever add up, and a completed run stays completed.
    run.annotations = run.annotations + output.get("annotations", [])
    run.completed_at = timestamp() if run.conclusion else None
    run.status = "completed" if run.conclusion else sent.get("status", run.status)


def _check_output(output):
    if output and not (output.get("title") and "summary" in output):
        raise invalid("CheckRun", "output", "title and summary are required", "missing_field")
    for name in ("summary", "text"):
        limit_bytes("CheckRun", name, output.get(name), _LONGEST_TEXT)
    annotations = output.get("annotations", [])
    if len(annotations) > _MOST_ANNOTATIONS:
        raise invalid("CheckRun", "annotations", f"No more than {_MOST_ANNOTATIONS} are allowed")
    for annotation in annotations:
        _check_annotation(annotation)


def _check_annotation(annotation):
    for name in ("message", "raw_details"):
        limit_bytes("CheckAnnotation", name, annotation.get(name), _LONGEST_TEXT)
    start, end = annotation["start_line"], annotation["end_line"]
    is_valid = (
        1 <= start <= end
        and annotation["path"]
        and annotation["message"]
        and len(annotation.get("title", "")) <= _LONGEST_ANNOTATION_TITLE
        and (start == end or not {"start_column", "end_column"} & set(annotation))
    )
    if not is_valid:
        raise invalid("CheckRun", "annotations", "annotations is invalid", "invalid")
