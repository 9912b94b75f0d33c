"""Runs the formats over trees and decides what blocks."""
