"""Synthesis project management: `projects/index.yaml`, and a folder for each project."""
