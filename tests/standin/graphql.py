"""The GraphQL API, of which we ask one thing: whose token this is."""

from tests.standin.messages import json_response
from tests.standin.rest.access import authenticate


def serve(github, request):
    with github.lock:
        token = authenticate(github, request, "token")
    if request.method != "POST" or "".join(request.json["query"].split()) != "{viewer{login}}":
        github.violations.append(f"The stand-in cannot answer the query {request.body!r}")
        return json_response({"errors": [{"message": "Unknown query"}]})
    return json_response({"data": {"viewer": {"login": f"{token.app.slug}[bot]"}}})
