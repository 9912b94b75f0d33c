"""Every attempt to deliver a webhook, as the App's settings show them."""

import time
from dataclasses import dataclass, field


@dataclass(eq=False)
class Attempt:
    id: int
    delivery: object
    status: int  # 0 if no answer came
    is_redelivery: bool
    at: float = field(default_factory=time.time)
    is_listed: bool = True  # GitHub can take minutes to list one


class DeliveryLog(list):
    """Oldest first. A webhook that a test withholds was never tried, and is not in it."""

    def __init__(self, lock):
        self._lock, self._guids = lock, set()

    def record(self, delivery, status):
        with self._lock:
            # GitHub's ids no longer fit in 32 bits, nor in a double.
            attempt = Attempt(2**60 + len(self), delivery, status, delivery.guid in self._guids)
            self._guids.add(delivery.guid)
            self.append(attempt)
            return attempt

    def lose(self, deliveries):
        """GitHub tried to send these, and could not connect."""
        return [self.record(delivery, 0) for delivery in deliveries]
