"""The setup pages, which register the GitHub App from app.yml and are then switched off."""
