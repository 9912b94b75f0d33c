"""The `context-steward` command, one module per subcommand."""
