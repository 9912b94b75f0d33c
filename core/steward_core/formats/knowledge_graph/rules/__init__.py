"""The rules of the knowledge graph, a file per subject."""
