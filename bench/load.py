"""Puts load on a server, and measures what all its processes use."""

import contextlib
import multiprocessing
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import psutil


class MemoryWatch:
    """The peak of a process and its descendants together, git included, looked at twice a second.

    PSS counts a page that several of them share once; RSS counts it for each.
    """

    def __init__(self, pid):
        self.pss = self.rss = 0
        self._pid, self._ended = pid, threading.Event()
        self._thread = threading.Thread(target=self._watch)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._ended.set()
        self._thread.join()

    def _watch(self):
        while not self._ended.wait(0.5):
            sizes = _of_each(self._pid, psutil.Process.memory_full_info)
            self.pss = max(self.pss, sum(size.pss for size in sizes))
            self.rss = max(self.rss, sum(size.rss for size in sizes))


def cpu_seconds(pid):
    """Of a process and its descendants, those that have ended included."""
    return sum(sum(times[:4]) for times in _of_each(pid, psutil.Process.cpu_times))


def _of_each(pid, read):
    root, values = psutil.Process(pid), []
    for process in (root, *root.children(recursive=True)):
        with contextlib.suppress(psutil.NoSuchProcess):
            values.append(read(process))
    return values


def acknowledgement_times(deliveries, url, per_second):
    """Sends at a steady rate, from a process of its own so that only the server is timed."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as sender:
        return sender.submit(_send_all, deliveries, url, per_second).result()


def burst_times(deliveries, url, senders):
    """Each sender sends its next as soon as its last is answered.

    From a process of its own too: beside the stand-in, they would wait for its interpreter lock.
    """
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as sender:
        return sender.submit(_send_burst, deliveries, url, senders).result()


def _send_burst(deliveries, url, senders):
    """Returns when it began, and each one's time."""
    for delivery in deliveries:
        _ = delivery.body  # encoded ahead of time
    started = time.perf_counter()
    with ThreadPoolExecutor(senders) as threads:
        return started, list(threads.map(lambda d: _send(d, url, time.perf_counter()), deliveries))


def _send(delivery, url, due):
    status = delivery.send(url)
    if status != 202:
        raise RuntimeError(f"a delivery was answered with {status}")
    return time.perf_counter() - due


def _send_all(deliveries, url, per_second):
    """Each has a new connection and is timed from when it was due, however slow the last was."""
    for delivery in deliveries:
        _ = delivery.body  # encoded ahead of time
    with ThreadPoolExecutor(64) as threads:
        start, answers = time.perf_counter(), []
        for number, delivery in enumerate(deliveries):
            due = start + number / per_second
            time.sleep(max(0, due - time.perf_counter()))
            answers.append(threads.submit(_send, delivery, url, due))
        return [answer.result() for answer in answers]
