import base64
import logging
import os
import socket
import subprocess
from concurrent.futures import CancelledError

import pytest

from steward_bot.mirror import gc
from steward_bot.mirror.errors import FetchError
from steward_bot.mirror.remote import network_settings
from steward_bot.tasks.pull import check_pull
from tests.support.bot import BROKEN, CLEAN, DOCTOR_FAILS, MENDED, PASSING, Bot
from tests.support.polling import wait_for
from tests.support.records import healthy_install


@pytest.fixture
def started(monkeypatch):
    """Every process that is started."""
    processes = []

    class Recorded(subprocess.Popen):
        def __init__(self, *args, **options):
            super().__init__(*args, **options)
            processes.append(self)

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    return processes


def clone_of(bot, repo):
    return bot.folder / f"{repo.id}.git"


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_neither_a_token_nor_unneeded_code_reaches_the_disk(github, bot, tides, started):
    tides.push({"assets/big.bin": os.urandom(1_000_000)})
    bot.review(tides.open_pull(BROKEN))

    stored = b"".join(path.read_bytes() for path in files_in(bot.folder))
    arguments = str([process.args for process in started]).encode()
    assert len(stored) < 500_000 and b"fetch" in arguments
    for token in github.tokens:
        for secret in (token.encode(), base64.b64encode(f"x-access-token:{token}".encode())):
            assert secret not in stored + arguments
    assert bot.folder.stat().st_mode & 0o077 == 0


def test_a_pull_ref_that_lags_its_event_is_waited_for(bot, tides):
    pull = tides.open_pull(BROKEN)
    pull.push(MENDED, lag=3)
    bot.review(pull)
    assert pull.conclusions == PASSING


def test_one_that_keeps_lagging_is_never_judged_at_its_old_commit(bot, tides, caplog):
    pull = tides.open_pull(CLEAN)
    bot.review(pull)
    pull.push(BROKEN, lag=None)
    with pytest.raises(FetchError, match="does not yet serve"):
        bot.review(pull)

    assert pull.conclusions == {}
    assert "damaged" not in caplog.text


@pytest.mark.parametrize("request_line", ["GET .*info/refs", "POST .*git-upload-pack"])
@pytest.mark.parametrize("status", [None, 401, 403, 404, 503])
def test_an_outage_does_not_cost_the_clone(github, bot, tides, caplog, request_line, status):
    pull = tides.open_pull(CLEAN)
    bot.review(pull)
    if status:
        github.faults.fail(request_line, status=status, times=None)
    else:
        github.faults.drop(request_line, times=None)
    with caplog.at_level(logging.WARNING), pytest.raises(FetchError):
        bot.review(pull)
    assert bot.cache.holds(tides.id) and "damaged" not in caplog.text


def overwrite(paths, content):
    paths = list(paths)
    assert paths
    for path in paths:
        path.chmod(0o600)
        path.write_bytes(content(path.read_bytes()))


DAMAGE = {
    "packs cut short": lambda c: overwrite(c.glob("objects/pack/*.pack"), lambda b: b[:40]),
    "packs zeroed inside": lambda c: overwrite(
        c.glob("objects/pack/*.pack"), lambda b: b[:12] + bytes(len(b) - 32) + b[-20:]
    ),
    "indexes emptied": lambda c: overwrite(c.glob("objects/pack/*.idx"), lambda _: b""),
    "objects deleted": lambda c: [path.unlink() for path in files_in(c / "objects")],
    "refs garbled": lambda c: overwrite(files_in(c / "refs"), lambda _: b"nonsense"),
    "HEAD garbled": lambda c: overwrite([c / "HEAD"], lambda _: b"nonsense"),
    "config garbled": lambda c: overwrite([c / "config"], lambda _: b"[\0"),
    "everything garbled": lambda c: overwrite(files_in(c), lambda _: b"nonsense"),
    "locks left": lambda c: [p.with_suffix(".lock").touch() for p in files_in(c / "refs")],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_clone_mends_itself(bot, tides, damage):
    pull = tides.open_pull(CLEAN)
    bot.review(pull)
    DAMAGE[damage](clone_of(bot, tides))

    tides.push({"src/moved.txt": "1\n"})
    pull.push(BROKEN)
    bot.review(pull)
    assert pull.conclusions == DOCTOR_FAILS


def test_cancelling_a_job_ends_its_fetch_and_frees_the_clone(github, bot, tides, started):
    pull = tides.open_pull(CLEAN)
    hold = github.faults.hold("git-upload-pack")
    job = bot.start(check_pull, tides, pull.number)
    hold.wait()
    (fetch,) = [process for process in started if "fetch" in process.args]

    job.cancel()

    def living_members():
        table = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True)
        rows = map(str.split, table.splitlines())
        return [row for row in rows if row[0] == str(fetch.pid) and row[1][0] != "Z"]

    wait_for(lambda: not living_members())
    with pytest.raises(CancelledError):
        job.result()
    bot.review(pull)
    assert pull.conclusions == PASSING


def test_jobs_at_once_share_a_cold_clone(bot, tides):
    pulls = [tides.open_pull(BROKEN | {f"src/{n}.txt": "1\n"}) for n in range(5)]
    for job in [bot.start(check_pull, tides, pull.number) for pull in pulls]:
        job.result(120)
    assert [pull.conclusions for pull in pulls] == [DOCTOR_FAILS] * 5


def test_packs_are_merged_and_a_killed_fetchs_litter_is_removed(bot, tides, monkeypatch, caplog):
    pull = tides.open_pull(CLEAN)
    bot.review(pull)
    packs = clone_of(bot, tides) / "objects" / "pack"
    monkeypatch.setattr(gc, "MAX_PACKS", 1)
    pull.push(BROKEN)
    bot.review(pull)
    (packs / "tmp_pack_left").touch()
    bot.review(pull)
    wait_for(lambda: len(list(packs.glob("*.pack"))) == 1 and not any(packs.glob("tmp_*")))

    pull.push(MENDED)
    bot.review(pull)
    assert pull.conclusions == PASSING and caplog.text == ""


def test_the_least_recently_used_clone_makes_room(github, tmp_path):
    def bulky(name):
        files = healthy_install() | {"project-context/README.md": os.urandom(600_000).hex()}
        return github.create_repository(f"acme/{name}", files).open_pull(BROKEN)

    first, second, third = map(bulky, "abc")
    with Bot(github, tmp_path, max_bytes=1_900_000) as bot:
        for pull in (first, second, first, third):
            bot.review(pull)
    assert bot.cache.repository_ids() == {first.repo.id, third.repo.id}


def test_forgetting_a_repository_leaves_nothing(bot, tides):
    bot.review(tides.open_pull(BROKEN))
    bot.wait(bot.cache.forget(tides.id))
    bot.wait(bot.cache.forget(tides.id))
    wait_for(lambda: list(bot.folder.iterdir()) == [])


def test_git_is_given_the_operators_proxy_and_authorities_and_nothing_else():
    environ = {
        "HTTPS_PROXY": "http://127.0.0.1:3128",
        "no_proxy": "localhost",
        "SSL_CERT_DIR": "/etc/corporate",
        "GIT_SSL_NO_VERIFY": "1",
        "STEWARD_PRIVATE_KEY": "secret",
    }
    assert network_settings(environ) == {
        "https_proxy": "http://127.0.0.1:3128",
        "no_proxy": "localhost",
        "GIT_SSL_CAPATH": "/etc/corporate",
    }


def test_fetches_go_through_the_proxy_and_never_repeat_its_password(bot, tides, monkeypatch):
    pull = tides.open_pull(CLEAN)
    bot.review(pull)  # from here on, only git reads the environment afresh
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        monkeypatch.setenv("HTTP_PROXY", f"http://ops:hunter2@127.0.0.1:{port}")
        with pytest.raises(FetchError, match="onnect") as raised:
            bot.review(pull)
    assert "hunter2" not in str(raised.value)
