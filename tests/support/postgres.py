"""A throwaway PostgreSQL on loopback."""

import itertools
import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from tests.support.polling import free_port, wait_for

PASSWORD = "tide-table-password"


def find_programs():
    """The folder that holds `initdb`, or None. Debian keeps it off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return installed[-1].parent if installed else None


class Postgres:
    def __init__(self):
        self._programs = find_programs()
        if self._programs is None:
            pytest.skip("PostgreSQL is not installed (on Debian: apt-get install postgresql)")
        self._names = (f"steward_{number}" for number in itertools.count())
        self._process = None
        self.port = free_port()

    def __enter__(self):
        # Not under pytest's folder, which another user cannot enter.
        self._folder = Path(tempfile.mkdtemp(prefix="steward-postgres-"))
        self._as_owner = {"cwd": self._folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
            self._as_owner |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        options = ["--username=steward", "--auth=trust", "--no-sync", "--no-locale", "-EUTF8"]
        command = [self._programs / "initdb", *options, "data"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._as_owner)
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        """Does nothing if it is running."""
        if self._process is not None:
            return
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F", "-N", "200"]
        log = self._folder / "log"
        with log.open("ab") as output:
            command = [self._programs / "postgres", "-D", "data", *options]
            self._process = subprocess.Popen(command, stderr=output, **self._as_owner)
        wait_for(self._answers, explain=log.read_text)

    def stop(self):
        """Drops every connection, as an outage does. The data stays for `start`."""
        if self._process is not None:
            self._process.send_signal(signal.SIGINT)
            self._process.wait(60)
            self._process = None

    def create_database(self):
        """The URL of a new, empty database."""
        name = next(self._names)
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def emptied_database(self):
        """The URL of one database that tests take in turn, as making and deleting many is slow."""
        url = self._url("postgres")
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("DROP SCHEMA IF EXISTS public, dbos CASCADE; CREATE SCHEMA public")
        return url

    def lock_waiters(self):
        with psycopg.connect(self._url("postgres")) as connection:
            waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
            return connection.execute(waiting).fetchone()[0]

    def _url(self, name):
        return f"postgresql://steward:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def _answers(self):
        try:
            psycopg.connect(self._url("postgres"), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


@pytest.fixture(scope="session")
def cluster():
    with Postgres() as cluster:
        yield cluster


@pytest.fixture
def postgres(cluster):
    """Running, even if an earlier test stopped it."""
    cluster.start()
    return cluster
