"""Synthesises the sounds in core/ and in the examples."""
