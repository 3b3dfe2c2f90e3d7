"""Turns outlines on a lathe, and writes the example's OBJ models beside this file."""

from math import cos, pi, sin
from pathlib import Path

# Points of (radius, height), from the bottom up.
Outline = list[tuple[float, float]]

POST: Outline = [
    (0, 0), (0.38, 0), (0.38, 0.1), (0.26, 0.18), (0.14, 0.24), (0.12, 0.72),
    (0.32, 0.86), (0.32, 0.94), (0, 0.94),
]
ROOF: Outline = [
    (0, 1.26), (0.44, 1.26), (0.5, 1.34), (0.26, 1.42), (0.08, 1.58), (0.05, 1.62),
    (0.09, 1.68), (0, 1.8),
]
BAR: Outline = [(0.03, 0.94), (0.03, 1.26)]
PINE: Outline = [
    (0.12, 0), (0.1, 0.7), (1.15, 0.6), (0.45, 1.6), (0.9, 1.5), (0.3, 2.5), (0.62, 2.4),
    (0.16, 3.3), (0.36, 3.25), (0, 4.2),
]
ROCK: Outline = [(0.55, -0.1), (0.5, 0.15), (0.34, 0.36), (0, 0.42)]


def around(radius: float, step: int, steps: int) -> tuple[float, float]:
    angle = 2 * pi * step / steps
    return radius * sin(angle), radius * cos(angle)


def lathe(outline: Outline, sides: int, centre: tuple[float, float] = (0, 0)) -> list[str]:
    lines = []
    for radius, height in outline:
        for side in range(sides):
            x, z = around(radius, side, sides)
            lines.append(f"v {centre[0] + x:.3f} {height} {centre[1] + z:.3f}")

    # Negative indices count back from the last vertex, so pieces can follow each other.
    for ring in range(len(outline) - 1):
        first = (ring - len(outline)) * sides
        for side in range(sides):
            left, right = first + side, first + (side + 1) % sides
            lines.append(f"f {left} {right} {right + sides} {left + sides}")
    return lines


def write(name: str, lines: list[str]) -> None:
    text = "\n".join(["# Written by make_models.py.", "s off", *lines, ""])
    Path(__file__).with_name(name).write_text(text)


def main() -> None:
    bars = [line for side in range(6) for line in lathe(BAR, 4, around(0.24, side, 6))]
    write("lantern.obj", lathe(POST, 6) + bars + lathe(ROOF, 6))
    write("pine.obj", lathe(PINE, 7))
    write("rock.obj", lathe(ROCK, 5))


if __name__ == "__main__":
    main()
