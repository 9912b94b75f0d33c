"""The durable queue, and what the server does by itself: sweeps, schedules, takeovers."""
