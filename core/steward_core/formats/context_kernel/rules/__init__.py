"""The rules of Context Kernel, a file per subject."""
