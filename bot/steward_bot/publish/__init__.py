"""Compares what GitHub shows with what it should, and writes only the difference."""
