"""The App's webhook delivery log. It pages by a cursor, not by number."""

from urllib.parse import urlencode

from tests.standin.messages import Refusal, found, json_response
from tests.standin.rest.routing import route
from tests.standin.state.clock import timestamp


@route("apps.list_webhook_deliveries", "GET /app/hook/deliveries", "jwt")
def list_deliveries(call):
    cursor = call.query.get("cursor", f"v1_{2**63}").removeprefix("v1_")
    if not cursor.isdecimal():
        raise Refusal(400, "Invalid cursor")
    size = min(max(int(call.query.get("per_page", 30)), 1), 100)
    rest = [a for a in reversed(call.github.delivery_log) if a.is_listed and a.id < int(cursor)]
    headers = None
    if len(rest) > size:
        query = urlencode(call.query | {"cursor": f"v1_{rest[size - 1].id}"})
        headers = {"Link": f'<{call.github.api_url}{call.request.path}?{query}>; rel="next"'}
    return json_response([_summary(attempt) for attempt in rest[:size]], headers=headers)


@route("apps.get_webhook_delivery", "GET /app/hook/deliveries/{delivery_id}", "jwt")
def get_delivery(call, delivery_id):
    attempt = found(next((a for a in call.github.delivery_log if a.id == delivery_id), None))
    return _summary(attempt) | {
        "request": {"headers": attempt.delivery.headers, "payload": attempt.delivery.payload},
        "response": {"headers": {}, "payload": ""},
    }


def _summary(attempt):
    payload = attempt.delivery.payload if isinstance(attempt.delivery.payload, dict) else {}
    failure = f"Invalid HTTP Response: {attempt.status}" if attempt.status else "failed to connect"
    return {
        "id": attempt.id,
        "guid": attempt.delivery.guid,
        "delivered_at": timestamp(attempt.at),
        "redelivery": attempt.is_redelivery,
        "duration": 0.01,
        "status": "OK" if 200 <= attempt.status < 400 else failure,
        "status_code": attempt.status,
        "event": attempt.delivery.event,
        "action": payload.get("action"),
        "installation_id": payload.get("installation", {}).get("id"),
        "repository_id": payload.get("repository", {}).get("id"),
        "throttled_at": None,
    }
