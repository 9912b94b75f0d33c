"""Turns verdicts and reviews into what people and programs read. No I/O."""
