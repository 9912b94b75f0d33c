from steward_bot.metrics import Metrics


def test_the_empty_file_of_a_worker_that_died_while_starting_is_harmless(tmp_path, monkeypatch):
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path))
    (tmp_path / "counter_1.db").touch()

    assert b'steward_jobs{state="waiting"} 2.0' in Metrics().render({"waiting": 2})
