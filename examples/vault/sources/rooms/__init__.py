"""Writes the three maps of the bank. `python3 -m rooms`, from the folder above, runs it."""
