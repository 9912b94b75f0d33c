"""The way of every request: the log, injected faults, then the APIs, the web pages or git."""

import re
import traceback
from functools import partial

from tests.standin import graphql, smart_http, web_pages
from tests.standin.messages import Refusal, Response
from tests.standin.rest import dispatch

_GIT_PATH = re.compile(r"/([^/]+/[^/]+?)(?:\.git)?(/info/refs|/git-upload-pack|/git-receive-pack)")


def answer(github, request):
    handle = _handler(github, request)
    response = github.faults.around(request, partial(_attempt, github, request, handle))
    request.status = response.status if response else 0
    return response


def _handler(github, request):
    if git_path := _GIT_PATH.fullmatch(request.path):
        request.token = smart_http.token_of(request)
        github.git_requests.append(request)
        return partial(smart_http.serve, github, request, *git_path.groups())
    if page := web_pages.find(request):
        return partial(page, github, request)
    if request.path == github.prefix.removesuffix("/v3") + "/graphql":
        request.token = request.headers.get("Authorization", "").partition(" ")[2] or None
        return partial(graphql.serve, github, request)
    if not request.path.startswith(github.prefix + "/"):
        return partial(dispatch.unknown_route, github, request)
    request.path = request.path.removeprefix(github.prefix)
    request.token = request.headers.get("Authorization", "").partition(" ")[2] or None
    handle = dispatch.handler(github, request)
    github.requests.append(request)
    return handle


def _attempt(github, request, handle):
    try:
        response = handle()
    except Refusal as refusal:
        return refusal.response
    except Exception:
        github.violations.append(f"The stand-in crashed on {request}\n{traceback.format_exc()}")
        return Response(500)
    request.landed = response.status < 300
    return response
