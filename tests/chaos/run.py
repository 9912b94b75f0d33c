"""One chaos run against the real server: a storm, then calm, then the audit."""

import random
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial

from tests.chaos.audit import Audit
from tests.chaos.faults import Courier, Weather
from tests.chaos.fleet import Fleet
from tests.chaos.users import People
from tests.standin.github import GitHub

_MEAN_PAUSE = 0.15  # between deeds: about as fast as two cores can follow
_DEEDS_WHILE_DOWN = 3
_EVENTS_PER_KILL = 100
_EVENTS_PER_WORKER_KILL = 20
_AWKWARD_DEEDS = 7
_ANSWERING_DEEDS = 9
_LONGEST_SILENCE = 90  # well past the longest backoff
_LONGEST_CALM = 900


@dataclass
class Outcome:
    problems: list[str]
    tally: Counter


def run_chaos(folder, seed, events, database_url=None, is_lossless=False):
    """Without losses the sweep is off, since it would hide an event that the server mishandled."""
    tally = Counter()
    with (
        GitHub(folder / "github") as github,
        Fleet(folder, github, database_url, sweeps=not is_lossless) as fleet,
    ):
        people = People(github, random.Random(f"people {seed}"))
        people.raise_questions()
        fleet.start()
        for delivery in github.withhold():
            assert github.send(delivery, fleet.servers[0].hook_url) in range(200, 300)
        github.wait_for(
            lambda: all(pull.conclusions and pull.comments for pull in people.answered), 180
        )
        _Storm(people, fleet, seed, tally, is_lossless).blow(events)
        calm_since = time.monotonic()
        audit = Audit(people, folder)
        problems = _settle(github, audit, fleet)
        tally["seconds from calm to the end of the audit"] = round(time.monotonic() - calm_since)
        tally.update(_census(people, audit))
        pushes = [f"pushed: {push}" for push in github.pushes]
        return Outcome([*problems, *fleet.bugs(), *github.violations, *pushes], tally)


class _Storm:
    def __init__(self, people, fleet, seed, tally, is_lossless):
        self._people, self._fleet, self._tally = people, fleet, tally
        self._github, self._rng = people.github, random.Random(f"storm {seed}")
        self._victims = random.Random(f"victims {seed}")  # its draws depend on timing
        self._courier = Courier(self._github, fleet, self._rng, tally, is_lossless)
        self._weather = Weather(self._github, self._rng)

    def blow(self, events):
        start, plan = len(self._github.deliveries), self._plan(events)
        while plan or len(self._github.deliveries) - start < events:
            self._step()
            if plan and plan[0][0] <= len(self._github.deliveries) - start:
                plan.pop(0)[1]()
        self._courier.carry()
        self._courier.finish()
        self._weather.clear(self._tally)
        for pull in self._people.pulls:
            pull.catch_up()

    def _plan(self, events):
        """The things that happen a set number of times, each with the event after which it does."""

        def advance(story):
            with self._github.lock:
                next(story, None)

        deeds = [partial(advance, self._people.awkward_deeds())] * _AWKWARD_DEEDS
        deeds += [partial(advance, self._people.answering_deeds())] * _ANSWERING_DEEDS
        deeds += [self._crash] * max(events // _EVENTS_PER_KILL, 2)
        deeds += [partial(self._kill_one, True)] * max(events // _EVENTS_PER_WORKER_KILL, 2)
        deeds += [partial(self._kill_one, False)] * max(events // _EVENTS_PER_KILL, 1)
        if len(self._fleet.servers) > 1:
            deeds.append(self._lose_replica)
        moments = [(self._rng.randrange(events * 9 // 10), deed) for deed in deeds]
        return sorted(moments, key=lambda moment: moment[0])

    def _step(self):
        self._weather.turn()
        self._people.act()
        self._courier.carry()
        time.sleep(self._rng.expovariate(1 / _MEAN_PAUSE))

    def _crash(self):
        self._fleet.kill(self._rng)
        self._tally["servers killed"] += 1
        for _ in range(_DEEDS_WHILE_DOWN):
            self._step()
        self._fleet.start()

    def _kill_one(self, is_worker):
        name = "workers killed" if is_worker else "receivers and dispatchers killed"
        self._tally[name] += self._fleet.kill_one(self._victims, is_worker)

    def _lose_replica(self):
        self._fleet.kill(self._rng, for_good=True)
        self._tally["servers killed for good"] += 1


def _settle(github, audit, fleet):
    """Nothing more is delivered. Returns the problems that the servers have stopped mending."""
    writes, last_write = 0, time.monotonic()
    deadline = last_write + _LONGEST_CALM
    while time.monotonic() < min(last_write + _LONGEST_SILENCE, deadline):
        if not audit.problems() and not fleet.has_work() and not audit.problems():
            return []
        if writes != (writes := len(github.writes)):
            last_write = time.monotonic()
        time.sleep(0.5)
    is_restless = time.monotonic() >= deadline
    return audit.problems() + ["The servers never stopped writing"] * is_restless


def _census(people, audit):
    pulls = people.pulls
    return {
        "pull requests": len(pulls),
        "open pull requests audited": len(audit.findings),
        "of which failing": sum("failure" in pull.conclusions.values() for pull in audit.findings),
        "comments": sum(len(pull.bot_comments) for pull in pulls),
        "inline comments": sum(len(pull.review_comments) for pull in pulls),
        "questions answered": sum(map(len, people.answered.values())),
        "weekly issues": sum(len(repo.issues) for repo in people.repos),
        "REST calls": len(people.github.requests),
    }
