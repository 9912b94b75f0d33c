import asyncio
import hashlib
import hmac
import json
from urllib.parse import urlencode

import httpx
import pytest

from steward_bot.metrics import Metrics
from steward_bot.queue.database import DatabaseDown
from steward_bot.server.app import create_app
from steward_bot.server.payload import is_signed
from steward_bot.server.webhook import MAX_BODY_BYTES

SECRET = "It's a Secret to Everybody"
OPENED = json.dumps(
    {
        "action": "opened",
        "pull_request": {"number": 3, "title": "a+b & payload=c"},
        "installation": {"id": 9},
        "repository": {"id": 5, "full_name": "acme/tides"},
    }
).encode()


class Inbox(list):
    is_down = False
    metrics = Metrics()

    def note_webhook(self):
        pass

    async def store(self, jobs):
        if self.is_down:
            raise DatabaseDown("The database failed.")
        self.extend(jobs)


def sign(body, secret=SECRET):
    return "sha256=" + hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()


def post(inbox, body, signature=None, event="pull_request", secret=SECRET):
    async def send():
        inbox.webhook_secret = secret
        app = create_app(inbox)
        headers = {"X-GitHub-Event": event}
        if signature != "":
            headers["X-Hub-Signature-256"] = signature or sign(body)
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            return await client.post("http://127.0.0.1/webhook", content=body, headers=headers)

    return asyncio.run(send()).status_code


def test_githubs_own_example_verifies():
    digest = "757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"
    assert is_signed(b"Hello, World!", f"sha256={digest}", SECRET)


@pytest.mark.parametrize("body", [OPENED, urlencode({"payload": OPENED}).encode()])
def test_json_and_form_bodies_are_queued(body):
    inbox = Inbox()
    assert post(inbox, body) == 202
    assert [job.key for job in inbox] == ["pull:9:5:3"]


@pytest.mark.parametrize(
    "signature",
    ["", sign(OPENED, "another"), sign(OPENED + b" "), sign(OPENED)[7:], "sha1=00", b"sha256=\xe9"],
)
def test_a_wrong_signature_is_refused_before_the_body_is_looked_at(signature):
    inbox = Inbox()
    assert post(inbox, OPENED, signature) == post(inbox, b"{", signature) == 401
    assert inbox == []


def test_an_empty_secret_lets_nobody_in():
    assert post(Inbox(), OPENED, sign(OPENED, ""), secret="") == 401


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"null", b"\xff\xfe{", b"payload=%7B", b"[" * 100_000, b"9" * 10_000],
    ids=lambda body: repr(body[:12]),
)
def test_a_body_that_is_no_json_object_is_a_400(body):
    assert post(Inbox(), body) == 400


def test_an_oversized_body_is_a_413_even_if_it_never_ends():
    async def endless():
        while True:
            yield b" " * 2**20

    assert post(Inbox(), b" " * (MAX_BODY_BYTES + 1), "sha256=00") == 413
    assert post(Inbox(), endless(), "sha256=00") == 413


def test_an_unknown_event_is_accepted_and_a_known_one_is_not_while_it_cannot_be_stored():
    inbox = Inbox()
    inbox.is_down = True
    assert post(inbox, OPENED, event="sponsorship") == 200
    assert post(inbox, OPENED) == 503
