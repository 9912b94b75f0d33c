"""The CYPRESS knowledge graph: nodes, decisions and specs under `docs/graph/`."""
