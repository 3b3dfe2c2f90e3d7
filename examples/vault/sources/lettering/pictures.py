"""The ornaments of the menus, the parts of the HUD, and the icon."""

import math
from collections.abc import Callable

from PIL import Image, ImageDraw

from .letters import Point, arc

INK, BRASS, CREAM, CYAN = "#07171c", "#d9a94e", "#f3e7c9", "#9beef5"
OVERSAMPLING = 4  # Pillow's edges are hard, so all is drawn large and then shrunk.


class Sheet:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGBA", (width * OVERSAMPLING, height * OVERSAMPLING))
        self.draw = ImageDraw.Draw(self.image)

    def fill(self, points: list[Point], color: str) -> None:
        self.draw.polygon([(x * OVERSAMPLING, y * OVERSAMPLING) for x, y in points], color)

    def trace(self, points: list[Point], color: str, width: float) -> None:
        scaled = [(x * OVERSAMPLING, y * OVERSAMPLING) for x, y in points]
        self.draw.line(scaled, color, round(width * OVERSAMPLING), "curve")

    def disc(self, centre: Point, radius: float, color: str) -> None:
        self.fill(arc(*centre, radius, radius, 0, 360), color)

    def finish(self) -> Image.Image:
        return self.image.reduce(OVERSAMPLING)


def towards(centre: Point, degrees: float, distance: float) -> Point:
    """Angles go clockwise from twelve o'clock."""
    angle = math.radians(degrees)
    return centre[0] + distance * math.sin(angle), centre[1] - distance * math.cos(angle)


def star(centre: Point, points: int, outer: float, inner: float) -> list[Point]:
    corners = range(points * 2)
    return [towards(centre, 180 * n / points, inner if n % 2 else outer) for n in corners]


def stepped_square(side: int, inset: float) -> list[Point]:
    corner = [(0, 16), (8, 16), (8, 8), (16, 8), (16, 0)]
    quarter = [(x + inset, y + inset) for x, y in corner]
    points: list[Point] = []
    for _ in range(4):
        points += quarter
        quarter = [(side - y, x) for x, y in quarter]
    return points + points[:2]


def frame() -> Image.Image:
    """A nine-slice, whose corners are 32 texels."""
    sheet = Sheet(96, 96)
    sheet.fill(stepped_square(96, 1), INK + "f6")
    sheet.trace(stepped_square(96, 1), BRASS, 2)
    sheet.trace(stepped_square(96, 7), "#6b572f", 1)
    return sheet.finish()


def sunburst() -> Image.Image:
    sheet, sun = Sheet(720, 180), (360, 174)
    for ray in range(-11, 12):
        degrees, length = ray * 7.5, (128 if ray % 2 else 172) + abs(ray) ** 2 * 1.3
        foot = [towards(sun, degrees + side, 58) for side in (-2.2, 2.2)]
        sheet.fill([*foot, towards(sun, degrees, length)], BRASS)
    sheet.trace(arc(*sun, 48, 48, 180, 360), BRASS, 3)
    sheet.fill(star((360, 152), 4, 20, 6), CYAN)
    sheet.trace([(0, 176), (720, 176)], BRASS, 3)
    return sheet.finish()


def rule() -> Image.Image:
    sheet = Sheet(480, 24)
    for start, end in ((0, 204), (276, 480)):
        sheet.trace([(start, 12), (end, 12)], BRASS, 2)
    for x, radius in ((218, 5), (240, 11), (262, 5)):
        sheet.fill(star((x, 12), 2, radius, radius), BRASS)
    return sheet.finish()


def shade() -> Image.Image:
    """Ink that thins out to the right."""
    image = Image.new("RGBA", (256, 4), INK)
    alphas = [round(122 * (1 + math.cos(math.pi * (x / 255) ** 2))) for x in range(256)]
    image.putalpha(Image.frombytes("L", image.size, bytes(alphas * 4)))
    return image


def eye() -> Image.Image:
    """It is white, for the HUD to tint."""
    sheet = Sheet(128, 72)
    lids = arc(64, 76, 72, 68, 216, 324) + arc(64, -4, 72, 68, 36, 144)
    sheet.trace(lids + lids[:2], "white", 5)
    sheet.disc((64, 36), 19, "white")
    sheet.fill(star((64, 36), 4, 13, 4), "#00000000")
    return sheet.finish()


def watch() -> Sheet:
    """It has no hands. Its middle is at (128, 148)."""
    sheet, middle = Sheet(256, 256), (128, 148)
    sheet.trace(arc(128, 22, 24, 17, 0, 365), BRASS, 6)
    sheet.fill([(115, 24), (141, 24), (136, 48), (120, 48)], BRASS)
    for radius, color in ((106, BRASS), (98, INK), (94, "#6b572f"), (92, INK)):
        sheet.disc(middle, radius, color)
    sheet.fill(star(middle, 24, 60, 22), "#12333b")
    for hour in range(12):
        marks = [towards(middle, hour * 30, distance) for distance in (60 if hour % 3 else 52, 69)]
        sheet.trace(marks, CREAM, 3 if hour % 3 else 6)
    return sheet


def dial() -> Image.Image:
    return watch().finish()


def icon() -> Image.Image:
    sheet = watch()
    sheet.fill(star((128, 148), 8, 46, 20), "#4fa9b5")
    sheet.fill(star((128, 148), 4, 88, 19), CYAN)
    return sheet.finish()


PICTURES: list[Callable[[], Image.Image]] = [frame, sunburst, rule, shade, eye, dial, icon]
