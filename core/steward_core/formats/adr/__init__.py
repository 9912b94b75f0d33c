"""Plain folders of architecture decision records."""
