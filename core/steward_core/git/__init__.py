"""Trees, history and diffs, read with a fixed handful of git processes."""
