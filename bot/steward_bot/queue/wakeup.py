"""A pipe by which the receiver tells the dispatcher that it has stored a job.

DBOS can be woken only from its own process, and otherwise finds the job at its next poll.
"""

import contextlib
import os


class Wakeup:
    """The pipe. Make it before the processes are forked."""

    def __init__(self) -> None:
        self.fd, self._write_fd = os.pipe()
        os.set_blocking(self.fd, False)
        os.set_blocking(self._write_fd, False)

    def send(self) -> None:
        with contextlib.suppress(BlockingIOError):  # it is full of earlier ones
            os.write(self._write_fd, b".")

    def clear(self) -> None:
        with contextlib.suppress(BlockingIOError):
            os.read(self.fd, 65_536)
