import asyncio

import pytest

from steward_bot.queue.database import DatabaseDown
from steward_bot.queue.intake import Intake


class SlowStore:
    def __init__(self):
        self.commits, self.entered, self.thaw = [], asyncio.Event(), asyncio.Event()

    async def __call__(self, jobs):
        self.entered.set()
        await self.thaw.wait()
        if "unlucky" in jobs:
            raise DatabaseDown("The database failed.")
        self.commits.append(jobs)


def test_what_arrives_during_a_commit_shares_the_next_and_its_fate():
    async def story(*later):
        intake = Intake(store := SlowStore())
        first = asyncio.create_task(intake.add(["first"], 60))
        await store.entered.wait()
        rest = [asyncio.create_task(intake.add([job], 60)) for job in later]
        await asyncio.sleep(0)
        assert not any(task.done() for task in (first, *rest))
        store.thaw.set()
        answers = await asyncio.gather(first, *rest, return_exceptions=True)
        return store.commits, [answer is None for answer in answers]

    assert asyncio.run(story("a", "b")) == ([["first"], ["a", "b"]], [True] * 3)
    assert asyncio.run(story("a", "unlucky")) == ([["first"]], [True, False, False])


def test_a_job_that_was_refused_for_slowness_is_still_stored():
    async def story():
        intake = Intake(store := SlowStore())
        with pytest.raises(DatabaseDown, match="did not answer"):
            await intake.add(["late"], 0.01)
        store.thaw.set()
        await intake.add(["next"], 60)
        return store.commits

    assert asyncio.run(story()) == [["late"], ["next"]]
