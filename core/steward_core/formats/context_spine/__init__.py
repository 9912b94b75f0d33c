"""Context Spine: `AGENTS.md` and the state files in `ai-state/`."""
