"""GitHub's REST API, a module per resource, read into small types of our own."""
