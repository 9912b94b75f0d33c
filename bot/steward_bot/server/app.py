"""The server's routes."""

from collections.abc import Sequence

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from steward_bot.queue.database import DatabaseDown
from steward_bot.queue.service import Service
from steward_bot.server.webhook import PATIENCE, receive


def create_app(service: Service, setup_routes: Sequence[BaseRoute] = ()) -> Starlette:
    async def webhook(request: Request) -> Response:
        status, message = await receive(request, service.webhook_secret, service.queue)
        service.metrics.webhooks.labels(status.value).inc()
        return PlainTextResponse(message + "\n", status)

    async def healthz(request: Request) -> Response:
        return PlainTextResponse("ok\n")

    async def readyz(request: Request) -> Response:
        if await depth() is None:
            return PlainTextResponse("The database is not available.\n", 503)
        return PlainTextResponse("ok\n")

    async def metrics(request: Request) -> Response:
        return Response(service.metrics.render(await depth()), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    async def depth() -> dict[str, int] | None:
        try:
            return await service.queue.depth(PATIENCE)
        except DatabaseDown:
            return None

    routes = [
        Route("/webhook", webhook, methods=["POST"]),
        Route("/healthz", healthz),
        Route("/readyz", readyz),
        Route("/metrics", metrics),
    ]
    return Starlette(routes=[*routes, *setup_routes])
