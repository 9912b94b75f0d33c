"""Turns the files into records, fields, anchors and stamps. Judges nothing."""
