"""The server processes, and killing them."""

import contextlib

import psutil

from tests.support.server import Server

# The product's own timers, shortened so that a run takes minutes.
_TIMERS = {"retry_delay": 0.1, "sweep_interval": 5, "delivery_interval": 3, "takeover_after": 8}


class Fleet:
    """One server on SQLite; with a database URL three replicas, each with its own data folder."""

    def __init__(self, folder, github, database_url, sweeps):
        settings = _TIMERS | ({"database_url": database_url} if database_url else {})
        if not sweeps:
            settings["sweep_interval"] = 86400
        self.servers = [
            Server(folder / f"server-{number}", github.environment(), **settings)
            for number in range(3 if database_url else 1)
        ]
        self.survivors = list(self.servers)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for server in self.servers:
            server.kill()

    def start(self):
        """Starts those that are down, bar any that was killed for good."""
        down = [s for s in self.survivors if s.process is None or s.process.poll() is not None]
        for server in down:
            assert server.process is None or server.process.returncode == -9, server.log[-4000:]
            server.start(wait=False)
        for server in down:
            server.wait_until_ready()

    def kill(self, rng, for_good=False):
        server = rng.choice(self.survivors)
        server.kill()
        if for_good:
            self.survivors.remove(server)

    def kill_one(self, rng, is_worker):
        """Kills a worker, a busy one if it can tell, or else a receiver or a dispatcher."""
        up = [server for server in self.survivors if server.process.poll() is None]
        workers = [worker for server in up for worker in server.workers()]
        others = [child for server in up for child in server.children() if child not in workers]
        with contextlib.suppress(psutil.NoSuchProcess, IndexError):
            busy = [worker for worker in workers if worker.children()]  # with git
            victim = rng.choice((busy or workers) if is_worker else others)
            victim.kill()
            return True
        return False

    def has_work(self):
        return self.survivors[0].metric("steward_jobs") != 0

    def bugs(self):
        """What the servers logged as errors, and any crash that bypassed the log."""
        for server in self.servers:
            yield from (f"logged: {e}" for e in server.entries if e["level"].lower() == "error")
            if "\nTraceback" in server.log:
                yield f"crashed: {server.log[server.log.index('Traceback') :][:4000]}"
