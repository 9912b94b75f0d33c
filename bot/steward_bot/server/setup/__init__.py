"""Registers the GitHub App from app.yml, through a page that exists until it has."""
