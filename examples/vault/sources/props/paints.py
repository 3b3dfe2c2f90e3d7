"""The palette. Red is only ever danger, and cyan is only ever time."""

from typing import NamedTuple


class Paint(NamedTuple):
    name: str
    color: tuple[float, float, float]  # Linear.
    roughness: float = 0.6
    metallic: float = 0
    glow: float = 0


# Metals are only partly so, since baked light has no highlights and would leave them black.
BRASS = Paint("brass", (0.8, 0.47, 0.13), 0.32, 0.35)
GOLD = Paint("gold", (1.0, 0.56, 0.1), 0.25, 0.35, glow=0.04)
CHROME = Paint("chrome", (0.7, 0.74, 0.76), 0.25, 0.55)
IRON = Paint("iron", (0.035, 0.05, 0.055), 0.45)

LACQUER = Paint("lacquer", (0.014, 0.02, 0.024), 0.2)
IVORY = Paint("ivory", (0.72, 0.64, 0.48), 0.3)
ENAMEL = Paint("enamel", (0.05, 0.15, 0.13), 0.35)
WALNUT = Paint("walnut", (0.17, 0.07, 0.026), 0.4)
PINE = Paint("pine", (0.46, 0.28, 0.12), 0.8)
LEATHER = Paint("leather", (0.018, 0.1, 0.1), 0.5)
PAPER = Paint("paper", (0.75, 0.7, 0.58), 0.9)
RUBBER = Paint("rubber", (0.012, 0.013, 0.015), 0.85)
GREEN_GLASS = Paint("green_glass", (0.03, 0.3, 0.14), 0.12, glow=0.25)

LEAF = Paint("leaf", (0.035, 0.17, 0.08), 0.55)
NEEDLES = Paint("needles", (0.035, 0.13, 0.11), 1)
BARK = Paint("bark", (0.1, 0.07, 0.05), 1)
STONE = Paint("stone", (0.2, 0.24, 0.26), 1)

LAMPLIGHT = Paint("lamplight", (1.0, 0.6, 0.24), glow=2.2)
DIAL = Paint("dial", (0.8, 0.62, 0.36), glow=0.8)
TIME = Paint("time", (0.3, 0.9, 1.0), 0.15, glow=1.5)
DIAMOND = Paint("diamond", (0.2, 0.55, 0.7), 0.1, glow=0.7)
DANGER = Paint("danger", (1.0, 0.012, 0.008), glow=1.8)
