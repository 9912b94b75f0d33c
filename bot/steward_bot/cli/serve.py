"""`context-steward serve`: webhook receiver, workers and scheduler in one process."""

import asyncio
import gc
import logging
import os
import secrets
import signal
import socket
import sys
import threading
from pathlib import Path

import uvicorn
from starlette.routing import BaseRoute

from steward_bot import logs
from steward_bot.queue.service import Service
from steward_bot.server.app import create_app
from steward_bot.server.setup.routes import setup_routes
from steward_bot.settings import SettingError, Settings, load_settings
from steward_core.errors import StewardError
from steward_core.quoting import quote
from steward_core.version import __version__

log = logging.getLogger(__name__)

_REQUEST_GRACE = 4  # for webhooks that are being stored when the signal comes
_EXIT_GRACE = 5


def run(host: str, port: int) -> int:
    settings = load_settings()
    if settings.credentials and not settings.credentials.webhook_secret:
        raise SettingError("STEWARD_WEBHOOK_SECRET is not set (nor STEWARD_WEBHOOK_SECRET_FILE).")
    _prepare(settings.data_dir)
    logs.configure(settings.log_level)
    _tune_python()
    service = Service(settings)
    with _listen(host, port) as listener:
        asyncio.run(_serve(settings, service, listener))
    return 0


async def _serve(settings: Settings, service: Service, listener: socket.socket) -> None:
    address = _address(listener)
    routes = [] if settings.credentials else _offer_setup(settings, service, address)
    server = uvicorn.Server(
        uvicorn.Config(
            create_app(service, routes),
            lifespan="off",
            log_config=None,
            access_log=False,  # it would hold the setup token
            server_header=False,
            timeout_keep_alive=75,  # longer than a proxy's, which would else write to a closed one
            timeout_graceful_shutdown=_REQUEST_GRACE,
        )
    )
    # uvicorn raises the signal again when it is done, which would end us before our jobs.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, server.handle_exit)
    try:
        if settings.credentials:
            await service.start(settings.credentials)
        log.info("Listening on %s", address, extra={"version": __version__})
        await server.serve([listener])
        log.info("Stopping")
        _exit_within(settings.shutdown_grace + _EXIT_GRACE)
    finally:
        await service.stop()


def _offer_setup(settings: Settings, service: Service, address: str) -> list[BaseRoute]:
    token = secrets.token_urlsafe(24)
    logs.hide(token)
    root = settings.public_url or address.replace("0.0.0.0", "localhost").replace(
        "[::]", "localhost"
    )
    print(
        "No GitHub App is registered yet (STEWARD_APP_ID is not set). To register one, open\n\n"
        f"    {root}/setup?token={token}\n",
        flush=True,
    )
    return setup_routes(settings, token, service.start)


def _tune_python() -> None:
    # A webhook needs the interpreter's lock some twenty times, and waits this long each time for
    # a thread that is judging. The default is ten times as long.
    sys.setswitchinterval(0.0005)
    # A full collection stops every thread, so spare it the libraries' objects, which never die.
    gc.freeze()
    gc.set_threshold(20_000)


def _prepare(data_dir: Path) -> None:
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SettingError(f"STEWARD_DATA_DIR {quote(data_dir)}: {error.strerror}.") from None
    if not os.access(data_dir, os.W_OK | os.X_OK):
        raise SettingError(f"STEWARD_DATA_DIR {quote(data_dir)} is not writable.")


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise StewardError(f"Cannot listen on {quote(host)}, port {port}: {error}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _exit_within(seconds: float) -> None:
    """DBOS's threads wait for a lost database without end. What they hold is safe to abandon."""
    timer = threading.Timer(seconds, os._exit, [0])
    timer.daemon = True
    timer.start()
