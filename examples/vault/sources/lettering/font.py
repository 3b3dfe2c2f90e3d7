"""Turns the letters' strokes into a TrueType font, whose small letters are its capitals."""

import math
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from .letters import KERNING, LETTERS, Point, Stroke

BEARING = 62
ASCENT, DESCENT = 950, 250


def normal(start: Point, end: Point) -> Point:
    length = math.dist(start, end)
    return (start[1] - end[1]) / length, (end[0] - start[0]) / length


def reach(points: list[Point], index: int) -> Point:
    """Gives the way from a point to the left edge of a stroke that is two units wide."""
    around = points[max(index - 1, 0):index + 2]
    (x, y), (next_x, next_y) = normal(*around[:2]), normal(*around[-2:])

    # A slanting stroke is cut level with the top and the foot of the letter.
    if len(around) == 2 and points[index][1] in (0, 700) and abs(x) > 0.5:
        return 1 / x, 0

    mitre = 1 + x * next_x + y * next_y
    return (x + next_x) / mitre, (y + next_y) / mitre


def outline(stroke: Stroke) -> list[Point]:
    """It runs clockwise, so where strokes overlap they are filled."""
    half = stroke.width / 2
    pairs = [(point, reach(stroke.points, index)) for index, point in enumerate(stroke.points)]
    left = [(x + across * half, y + up * half) for (x, y), (across, up) in pairs]
    right = [(x - across * half, y - up * half) for (x, y), (across, up) in pairs]
    return left + right[::-1]


def glyph(strokes: list[Stroke]) -> tuple[object, int]:
    """Gives it with its left edge."""
    pen = TTGlyphPen(None)
    contours = [[(round(x + BEARING), round(y)) for x, y in outline(each)] for each in strokes]
    for first, *rest in contours:
        pen.moveTo(first)
        for point in rest:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph(), min((x for contour in contours for x, _ in contour), default=0)


def write(path: Path) -> None:
    names = {character: f"uni{ord(character):04X}" for character in LETTERS}
    glyphs, metrics = {".notdef": glyph([])[0]}, {".notdef": (500, 0)}
    for character, (width, strokes) in LETTERS.items():
        glyphs[names[character]], left = glyph(strokes)
        metrics[names[character]] = (width + 2 * BEARING, left)

    builder = FontBuilder(1000, isTTF=True)
    builder.updateHead(created=0x80000000, modified=0x80000000)  # The same bytes in every run.
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(
        {ord(case): name for letter, name in names.items() for case in (letter, letter.lower())}
    )
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    builder.setupNameTable({"familyName": "Meridian", "styleName": "Regular"})
    builder.setupOS2(sTypoAscender=ASCENT, usWinAscent=ASCENT, usWinDescent=DESCENT)
    builder.setupPost()
    pairs = [f"pos {names[pair[0]]} {names[pair[1]]} {by};" for pair, by in KERNING.items()]
    builder.addOpenTypeFeatures("feature kern { " + " ".join(pairs) + " } kern;")
    builder.save(path)
