"""The record model, and the contract that a format fills."""
