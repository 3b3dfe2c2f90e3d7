"""Writes the people to figures/, and the devices' parts to devices/models/."""

from pathlib import Path

import blender

blender.run(Path(__file__).with_name("export.py"))
