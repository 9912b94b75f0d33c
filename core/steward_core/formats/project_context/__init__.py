"""Project Context: registries and detail records under `project-context/`."""
