"""The cache on a volume that is smaller than its size limit."""

import os
from types import SimpleNamespace

import pytest

from steward_bot.mirror import gc
from steward_bot.mirror.errors import VolumeFull
from steward_bot.tasks.pull import check_pull
from tests.support.bot import BROKEN, CLEAN, DOCTOR_FAILS, PASSING
from tests.support.polling import wait_for
from tests.support.records import healthy_install


@pytest.fixture
def volume(bot, monkeypatch):
    """Holds the cache, and `other` bytes besides."""
    volume = SimpleNamespace(total=2_500_000, other=0)
    volume.free = lambda: volume.total - volume.other - gc.bytes_in(bot.folder)
    monkeypatch.setattr(
        gc.shutil, "disk_usage", lambda _: SimpleNamespace(total=volume.total, free=volume.free())
    )
    return volume


def bulky(github, name, size=600_000):
    files = healthy_install() | {"project-context/README.md": os.urandom(size).hex()}
    return github.create_repository(f"acme/{name}", files).open_pull(BROKEN)


def test_clones_are_evicted_to_keep_room(github, bot, volume):
    pulls = [bulky(github, name) for name in "abcde"]
    for pull in pulls:
        bot.review(pull)
        assert pull.conclusions == DOCTOR_FAILS
        wait_for(lambda: volume.free() >= volume.total // 5)
    assert bot.cache.repository_ids() == {pull.repo.id for pull in pulls[-2:]}


def test_a_volume_that_is_full_already_is_freed_with_no_job(github, bot, volume):
    older, newer = bulky(github, "a"), bulky(github, "b")
    bot.review(older), bot.review(newer)
    volume.other = volume.free()
    wait_for(lambda: gc.make_room(bot.folder) or bot.cache.repository_ids() == {newer.repo.id})

    volume.other += volume.free()
    wait_for(lambda: gc.make_room(bot.folder) or bot.cache.repository_ids() == set())


def test_nothing_is_fetched_into_the_room_of_the_database(github, bot, tides, volume):
    volume.other = volume.total - 100_000
    pull = tides.open_pull(CLEAN)
    with pytest.raises(VolumeFull, match="no room"):
        bot.review(pull)
    assert github.git_requests == []

    volume.other = 0
    bot.review(pull)
    assert pull.conclusions == PASSING


def stop_fetch(github, bot, pull, fill):
    hold = github.faults.hold("git-upload-pack")
    job = bot.start(check_pull, pull.repo, pull.number)
    hold.wait()
    fill()
    with pytest.raises(VolumeFull):
        job.result(60)
    hold.release()


def test_a_fetch_that_fills_the_volume_is_removed_and_waits_for_a_larger_one(
    github, bot, tides, volume
):
    pull = tides.open_pull(CLEAN)
    growing = bot.folder / f"{tides.id}.git/objects/pack/tmp_pack_growing"
    stop_fetch(github, bot, pull, lambda: growing.write_bytes(os.urandom(volume.free() - 100_000)))
    wait_for(lambda: volume.free() > volume.total // 2)

    github.clear_log()
    with pytest.raises(VolumeFull):
        bot.review(tides.open_pull(BROKEN))
    assert github.git_requests == []

    volume.total *= 2
    bot.review(pull)
    assert pull.conclusions == PASSING


def test_a_fetch_that_was_stopped_for_anothers_size_is_tried_again(github, bot, tides, volume):
    pull = tides.open_pull(CLEAN)
    stop_fetch(github, bot, pull, lambda: setattr(volume, "other", volume.total))
    volume.other = 0
    bot.review(pull)
    assert pull.conclusions == PASSING
