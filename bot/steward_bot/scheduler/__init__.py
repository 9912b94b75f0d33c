"""What the server does on timers, and the installations and repositories that it covers."""
