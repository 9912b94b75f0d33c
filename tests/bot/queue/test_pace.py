from steward_bot.queue.pace import Pace


def starts(webhook_every, running):
    """The ticks, 128 to a second, at which a job may start, with a webhook every so many ticks."""
    tick = 0
    pace = Pace(lambda: tick / 128)
    started = []
    for tick in range(600):
        if tick % webhook_every == 0:
            pace.note_webhook()
        started += [tick] * pace.try_start(running)
    return started


def test_ordinary_traffic_holds_no_job_back():
    assert len(starts(webhook_every=10, running=5)) == 600


def test_in_a_rush_a_job_starts_as_soon_as_no_other_runs():
    assert len(starts(webhook_every=2, running=0)) == 600


def test_in_a_rush_a_job_that_hangs_does_not_stop_the_others():
    before_the_rush_shows = [*range(8)]

    assert starts(webhook_every=2, running=1) == [*before_the_rush_shows, 263, 519]
