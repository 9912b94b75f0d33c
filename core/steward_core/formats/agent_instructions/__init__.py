"""Agent instruction files, such as `AGENTS.md`, and the references in them that go stale."""
