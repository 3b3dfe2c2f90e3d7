"""The valley of the last level: its ground, its road, and all that stands beside it."""
