"""The doctor and the index check, a file per subject."""
