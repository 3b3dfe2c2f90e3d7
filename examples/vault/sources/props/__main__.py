"""Writes the props to models/."""

from pathlib import Path

import blender

blender.run(Path(__file__).with_name("export.py"))
