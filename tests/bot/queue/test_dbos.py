"""What DBOS cannot do. Each test is the reason for one piece of ours: if it fails, delete that."""

import threading
import time

import pytest
from dbos import DBOS, SetEnqueueOptions, SetWorkflowTimeout, error

from tests.support.polling import wait_for


class Engine:
    """DBOS alone, with one workflow that runs until it is released."""

    def __init__(self, folder):
        self.url = f"sqlite:///{folder}/dbos.sqlite"
        self.started, self.ended, self.released = [], [], threading.Event()

    def launch(self, executor="first", **limits):
        @DBOS.workflow(name="job")
        def job(name):
            self.started.append(name)
            self.released.wait(60)
            self.ended.append(name)

        config = {"name": "test", "application_version": "1", "system_database_url": self.url}
        DBOS(config=config | {"executor_id": executor, "log_level": "ERROR"})
        DBOS.launch()
        self._job, self._queue = job, DBOS.register_queue("q", polling_interval_sec=0.05, **limits)

    def enqueue(self, name, **options):
        with SetEnqueueOptions(**options):
            return self._queue.enqueue(self._job, name)

    def run(self, name, **options):
        handle = self.enqueue(name, **options)
        wait_for(lambda: name in self.started)
        return handle


@pytest.fixture
def dbos(tmp_path):
    yield (engine := Engine(tmp_path))
    engine.released.set()
    DBOS.destroy(destroy_registry=True)


def test_it_drops_a_request_that_comes_during_a_run_so_we_keep_a_jobs_table(dbos):
    dbos.launch()
    dbos.run("push", deduplication_id="pull 3")
    with pytest.raises(error.DBOSQueueDeduplicatedError):
        dbos.enqueue("second push", deduplication_id="pull 3")


def test_it_cannot_add_re_run_to_a_waiting_request_so_we_keep_a_jobs_table(dbos):
    dbos.launch()
    dbos.enqueue("retry", deduplication_id="pull 3", delay_seconds=600)
    merged = dbos.enqueue("re-run", deduplication_id="pull 3", duplication_policy="return-existing")
    status = merged.get_status()
    assert (status.status, status.input["args"]) == ("DELAYED", ("retry",))


def test_it_limits_by_one_key_only_so_we_keep_slots(dbos):
    dbos.launch(worker_concurrency=4, partition_worker_concurrency=2)
    for name in ("acme/a#1", "acme/a#2"):
        dbos.run(name, queue_partition_key="acme")
    dbos.enqueue("acme/b#1", queue_partition_key="acme")
    dbos.run("other/c#1", queue_partition_key="other")
    assert "acme/b#1" not in dbos.started  # one repository holds its installation's whole share


def test_its_timeout_does_not_end_running_code_so_we_keep_worker_processes(dbos):
    dbos.launch()
    with SetWorkflowTimeout(0.5):
        handle = dbos.run("slow")
    wait_for(lambda: handle.get_status().status == "CANCELLED")
    dbos.released.set()
    assert wait_for(lambda: dbos.ended) == ["slow"]


def test_it_does_not_notice_a_dead_replica_so_we_keep_a_heartbeat(dbos):
    dbos.launch()
    dbos.run("orphan")
    DBOS.destroy(destroy_registry=True)
    dbos.launch("second")
    dbos.run("later")
    wait_for(lambda: "later" in dbos.started)
    time.sleep(1)  # time for a recovery that must not come
    assert dbos.started == ["orphan", "later"]

    DBOS.recover_workflows(["first"])
    assert wait_for(lambda: dbos.started[2:]) == ["orphan"]
