"""A blobless bare clone of each repository. Nothing is ever checked out, and nothing pushed."""
