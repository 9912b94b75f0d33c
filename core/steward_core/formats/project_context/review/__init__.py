"""What waits on a person, and which records bear on a change."""
