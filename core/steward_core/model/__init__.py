"""What the engine reports: findings, verdicts and weekly items."""
