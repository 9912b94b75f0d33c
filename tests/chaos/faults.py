"""What goes wrong between GitHub and the App: with webhooks, and with the API."""

_WRITES = (
    *("checks.create", "checks.update", "pulls.create_review"),
    *("issues.create", "issues.update", "issues.create_comment", "issues.update_comment"),
)
_READS = ("^GET /repos", "pulls.get", "access_tokens$", "info/refs$", "git-upload-pack$")
# Only its event says who ticked, so nothing can make up for one that is not even in the log.
_TICK = ("issue_comment", "edited")


class Courier:
    """Drops, repeats and reorders webhooks. A lossless one tries each until it is acknowledged."""

    def __init__(self, github, fleet, rng, tally, is_lossless):
        self._github, self._fleet, self._rng, self._tally = github, fleet, rng, tally
        self._is_lossless = is_lossless
        self._late, self._owed = [], []

    def carry(self):
        for delivery in self._github.withhold():
            fates = ("never sent", "lost on the way", "repeated", "late", "on time")
            losses = (0, 0) if self._is_lossless else (8, 7)
            (fate,) = self._rng.choices(fates, (*losses, 15, 20, 50))
            if fate == "never sent" and (delivery.event, delivery.action) == _TICK:
                fate = "lost on the way"
            if fate == "lost on the way":
                self._github.delivery_log.lose([delivery])
            self._tally[f"webhooks {fate}"] += 1
            if fate in ("repeated", "on time"):
                self._send(delivery)
            if fate in ("repeated", "late"):
                self._late.append(delivery)
        self._send_late(keep=self._rng.randrange(20))

    def finish(self):
        self._send_late(keep=0)
        while self._owed:
            self._send(self._owed.pop())

    def _send_late(self, keep):
        self._rng.shuffle(self._late)
        while len(self._late) > keep:
            self._send(self._late.pop())

    def _send(self, delivery):
        status = self._github.send(delivery, self._rng.choice(self._fleet.servers).hook_url)
        self._tally[f"deliveries answered {status}" if status else "deliveries unanswered"] += 1
        if self._is_lossless and status not in range(200, 300):
            self._owed.append(delivery)


class Weather:
    """Makes GitHub's API and git fail now and then."""

    def __init__(self, github, rng):
        self._github, self._faults, self._rng = github, github.faults, rng
        self._made = []
        self._faults.refuse_fresh_tokens(times=2)

    def turn(self):
        kinds = {
            self._error_before_write: 6,
            self._error_after_write: 8,
            self._lost_answer: 4,
            self._failed_read: 6,
            self._primary_limit: 1,
            self._secondary_limit: 1,
            self._github.expire_tokens: 1,
        }
        if self._rng.random() < 0.3:
            (kind,) = self._rng.choices(list(kinds), list(kinds.values()))
            if fault := kind():
                self._made.append((kind.__name__.replace("_", " ").strip(), fault))

    def clear(self, tally):
        self._faults.clear()
        for name, fault in self._made:
            tally[f"requests hit by {name}"] += fault.hits

    def _error_before_write(self):
        return self._faults.fail(self._rng.choice(_WRITES), self._status(), self._rng.randint(1, 3))

    def _error_after_write(self):
        return self._faults.fail(self._rng.choice(_WRITES), self._status(), landed=True)

    def _lost_answer(self):
        return self._faults.drop(self._rng.choice(_WRITES), landed=True)

    def _failed_read(self):
        return self._faults.fail(self._rng.choice(_READS), self._status(), self._rng.randint(1, 8))

    def _primary_limit(self):
        installation = self._rng.choice(list(self._github.installations.values()))
        return self._faults.rate_limit(seconds=1, installation=installation)

    def _secondary_limit(self):
        return self._faults.secondary_limit("^POST", status=self._rng.choice((403, 429)))

    def _status(self):
        return self._rng.choice((500, 502, 503, 504))
