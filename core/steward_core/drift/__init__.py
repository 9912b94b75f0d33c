"""Decides whether a change to cited code is worth a reader's time. No git and no I/O."""
