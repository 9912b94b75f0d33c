"""Sends deliveries at a steady rate, from a process of its own so that only the server is timed."""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor


def acknowledgement_times(deliveries, url, per_second):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as sender:
        return sender.submit(_send_all, deliveries, url, per_second).result()


def _send_all(deliveries, url, per_second):
    """Each has a new connection and is timed from when it was due, however slow the last was."""

    def send(delivery, due):
        status = delivery.send(url)
        if status != 202:
            raise RuntimeError(f"a delivery was answered with {status}")
        return time.perf_counter() - due

    for delivery in deliveries:
        _ = delivery.body  # encoded ahead of time
    with ThreadPoolExecutor(64) as threads:
        start, answers = time.perf_counter(), []
        for number, delivery in enumerate(deliveries):
            due = start + number / per_second
            time.sleep(max(0, due - time.perf_counter()))
            answers.append(threads.submit(send, delivery, due))
        return [answer.result() for answer in answers]
