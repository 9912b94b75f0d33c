"""Judges the records in git trees. Knows no network and no GitHub client."""
