"""The rules of Context Spine, a file per subject."""
