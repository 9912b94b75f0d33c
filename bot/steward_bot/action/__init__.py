"""The App's jobs, run once inside a GitHub Actions workflow. It never looks at the checkout."""
