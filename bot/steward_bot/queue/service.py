"""Puts the queue, the workers and the timers together, and starts and stops them."""

import asyncio
import contextlib
import logging
from functools import partial

from steward_bot import logs
from steward_bot.github.app import App
from steward_bot.github.connection import Host
from steward_bot.metrics import Metrics
from steward_bot.mirror.store import GitCache
from steward_bot.queue.attempts import Attempts
from steward_bot.queue.broker import Broker
from steward_bot.queue.database import Database, DatabaseDown
from steward_bot.queue.handlers import Handlers
from steward_bot.queue.locks import advisory_lock
from steward_bot.queue.queue import Queue
from steward_bot.queue.replicas import Replica
from steward_bot.scheduler.timers import Upkeep
from steward_bot.server.setup.manifest import missing_grants
from steward_bot.settings import Credentials, Settings
from steward_bot.tasks.session import AppContext
from steward_core.errors import StewardError

log = logging.getLogger(__name__)


class Service:
    def __init__(self, settings: Settings) -> None:
        """Opens the database. Nothing runs until `start`."""
        self.metrics = Metrics()
        self.webhook_secret: str | None = None  # set once webhooks can be taken
        self._settings = settings
        self._database = Database(settings)
        self._replica = Replica(settings.data_dir)
        self._broker = Broker(settings, self._database, self._replica.id)
        self.queue = Queue(self._database, self._broker)
        self._steward: AppContext | None = None
        self._timers: list[asyncio.Task[None]] = []
        logs.hide(self._database.engine.url.password)

    async def start(self, credentials: Credentials) -> None:
        """Waits for nothing from GitHub."""
        logs.hide(credentials.webhook_secret)
        settings, database, queue = self._settings, self._database, self.queue
        self._steward = steward = self._make_steward(credentials)
        await database.run(self._replica.beat)
        await queue.start(Attempts(Handlers(steward, database, queue), settings, self.metrics).run)
        upkeep = Upkeep(
            settings, database, self._broker, queue, self._replica, steward.cache, self.metrics
        )
        await upkeep.sweep(unless_within=float("-inf"))
        self._timers = [*upkeep.start(), asyncio.create_task(_compare_grants(steward.app))]
        self.webhook_secret = credentials.webhook_secret

    async def stop(self) -> None:
        if self._steward is not None:
            # The timers go on meanwhile, as the heartbeat keeps others off our running jobs.
            await self.queue.drain(self._settings.shutdown_grace)
            for timer in self._timers:
                timer.cancel()
            await self._steward.aclose()
            await asyncio.to_thread(self._broker.stop)
        with contextlib.suppress(DatabaseDown):
            await self._database.run(self._replica.leave, patience=1)
        self._database.close()

    def _make_steward(self, credentials: Credentials) -> AppContext:
        settings = self._settings
        host = Host(settings.github_api_url, settings.github_url)
        app = App(credentials.app_id, credentials.private_key, host, self.metrics.count_call)
        cache = GitCache(settings.cache_dir, settings.cache_bytes)
        if settings.database_url is None:
            return AppContext(app, cache, on_verdict=self.metrics.count_verdict)
        lock = partial(advisory_lock, settings.database_url, settings.takeover_after)
        return AppContext(app, cache, lock, self.metrics.count_verdict)


async def _compare_grants(app: App) -> None:
    delay = 1
    while True:
        try:
            info = await app.info()
            break
        except StewardError as error:
            log.warning(
                "GitHub has not confirmed the App: %s. If this lasts, check STEWARD_APP_ID, "
                "STEWARD_PRIVATE_KEY and STEWARD_GITHUB_API_URL.",
                str(error).rstrip("."),
            )
            await asyncio.sleep(delay := min(delay * 2, 300))
    log.info("Working as %s", info.identity.login)
    for sentence in missing_grants(info.permissions, info.events):
        log.warning("%s", sentence)
