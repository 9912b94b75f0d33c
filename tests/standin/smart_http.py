"""Git over HTTP, served by `git http-backend`. It only ever reads."""

import base64
import gzip
import subprocess

from tests.standin.messages import Response
from tests.standin.state.git_store import git_environment


def token_of(request):
    scheme, _, encoded = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "basic":
        return None
    user, _, password = base64.b64decode(encoded).decode().partition(":")
    return password if user == "x-access-token" else None


def serve(github, request, full_name, service):
    if "git-receive-pack" in (service[1:], request.query.get("service")):
        github.pushes.append(request)
        return Response(403, b"Write access to repository not granted.\n")
    with github.lock:
        repo = github.find_repository(full_name)
        refusal = _refusal(github, request, repo) or _redirect(request, repo, full_name, service)
        if refusal:
            return refusal
        lagging = _lagging_commits(repo, is_new_fetch=service == "/info/refs")
    body = request.body
    if request.headers.get("Content-Encoding") == "gzip":
        body = gzip.decompress(body)
    for sha in lagging:
        if f"want {sha}".encode() in body:
            return _not_our_ref(sha)
    return _backend(repo.git_dir, request, service, body)


def _refusal(github, request, repo):
    if "Authorization" not in request.headers:
        is_public = repo and not repo.private
        return None if is_public else Response(401, b"", {"WWW-Authenticate": "Basic"})
    token = github.tokens.get(request.token)
    if repo and token and token.present():
        may_read = token.reaches(repo) and token.allows("contents:read")
        if not token.is_suspended and (may_read or not repo.private):
            return None
    return Response(404, b"Repository not found.\n", {"Content-Type": "text/plain"})


def _redirect(request, repo, full_name, service):
    if repo.full_name.lower() == full_name.lower():
        return None
    query = "?service=git-upload-pack" if request.query else ""
    return Response(301, b"", {"Location": repo.clone_url + service + query})


def _lagging_commits(repo, is_new_fetch):
    if is_new_fetch:
        for pull in repo.pulls:
            pull.note_fetch()
    return [pull.head_sha for pull in repo.pulls if pull.is_lagging]


def _not_our_ref(sha):
    line = f"ERR upload-pack: not our ref {sha}"
    headers = {"Content-Type": "application/x-git-upload-pack-result"}
    return Response(200, f"{len(line) + 4:04x}{line}".encode(), headers)


def _backend(git_dir, request, service, body):
    env = git_environment() | {
        "GIT_PROJECT_ROOT": str(git_dir.parent),
        "GIT_HTTP_EXPORT_ALL": "1",
        "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
        "PATH_INFO": f"/{git_dir.name}{service}",
        "QUERY_STRING": "service=git-upload-pack" if request.query else "",
        "REQUEST_METHOD": request.method,
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        "CONTENT_LENGTH": str(len(body)),
    }
    done = subprocess.run(["git", "http-backend"], input=body, env=env, capture_output=True)
    head, _, content = done.stdout.partition(b"\r\n\r\n")
    headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
    return Response(int(headers.pop("Status", "200")[:3]), content, headers)
