"""The repository configuration: its settings, parser and JSON Schema."""
