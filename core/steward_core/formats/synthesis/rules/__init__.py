"""The rules of Synthesis, a file per subject."""
