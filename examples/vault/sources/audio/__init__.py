"""Synthesises every sound and tune of the game. It needs NumPy and oggenc."""
