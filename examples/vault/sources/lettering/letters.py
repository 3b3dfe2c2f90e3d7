"""Meridian: geometric capitals, with a low waist and one heavy stem. They are 700 units high.

A letter is a width and some strokes, each of which is the path of a pen of one width.
"""

import math
from dataclasses import dataclass

Point = tuple[float, float]

THIN, THICK = 58, 132
BASE, TOP = THIN / 2, 700 - THIN / 2  # Where a thin stroke lies flush with the letter's ends.
WAIST = 230


@dataclass(frozen=True)
class Stroke:
    points: list[Point]
    width: float = THIN


Letter = tuple[int, list[Stroke]]


def arc(x: float, y: float, across: float, up: float, start: float, end: float) -> list[Point]:
    """Gives part of an ellipse, between angles in degrees."""
    steps = max(round(abs(end - start) / 5), 1)
    angles = [math.radians(start + (end - start) * step / steps) for step in range(steps + 1)]
    return [(x + across * math.cos(angle), y + up * math.sin(angle)) for angle in angles]


def line(*numbers: float, width: float = THIN) -> Stroke:
    return Stroke(list(zip(numbers[::2], numbers[1::2])), width)


def slant(top: float, bottom: float, width: float = THIN) -> Stroke:
    return line(top, 700, bottom, 0, width=width)


def stem(left: float = 0) -> Stroke:
    return slant(left + THICK / 2, left + THICK / 2, THICK)


def bar(left: float, right: float, height: float) -> Stroke:
    return line(left, height, right, height)


def dot(x: float, y: float) -> Stroke:
    return line(x, y - 50, x, y + 50, width=100)


def bowl(right: float, top: float, bottom: float) -> Stroke:
    radius = (top - bottom) / 2
    curve = arc(right - BASE - radius, bottom + radius, radius, radius, 90, -90)
    return Stroke([(10, top), *curve, (10, bottom)])


def round_of(start: float, end: float, across: float = 321) -> list[Stroke]:
    """A circle that swells on its left."""
    middle = across + BASE
    swell = [Stroke(arc(middle, 350, across - inset, 328, 90, 270)) for inset in (42, 84)]
    return [Stroke(arc(middle, 350, across, 328, start, end)), *swell]


def marked(letter: Letter, mark: Stroke) -> Letter:
    return letter[0], [*letter[1], mark]


SPINE = [*arc(215, 530, 150, 148, 25, 235), *arc(220, 205, 190, 183, 55, -165)]
SWELL = SPINE[13:-28]
U_BEND = [(491, 700), *arc(260, 253, 231, 231, 0, -180), (29, 700)]

LETTERS: dict[str, Letter] = {
    " ": (190, []),
    "A": (620, [slant(280, 30), slant(318, 548, THICK), bar(100, 500, 170)]),
    "B": (500, [stem(), bowl(400, TOP, 440), bowl(500, 440, BASE)]),
    "C": (590, round_of(47, 313)),
    "D": (580, [stem(), bowl(580, TOP, BASE)]),
    "E": (430, [stem(), bar(0, 420, TOP), bar(0, 380, WAIST), bar(0, 430, BASE)]),
    "F": (420, [stem(), bar(0, 420, TOP), bar(0, 370, WAIST)]),
    "G": (660, [*round_of(47, 325), line(400, 270, 615, 270, 615, 0)]),
    "H": (530, [stem(), slant(501, 501), bar(0, 520, WAIST)]),
    "I": (THICK, [stem()]),
    "J": (350, [line(284, 700, 284, 170, width=THICK), Stroke(arc(170, 175, 151, 153, 0, -170))]),
    "K": (540, [stem(), line(480, 700, 100, 230), line(250, 390, 465, 0, width=120)]),
    "L": (410, [stem(), bar(0, 410, BASE)]),
    "M": (760, [slant(29, 29), slant(72, 330, THICK), slant(660, 370), stem(628)]),
    "N": (580, [slant(29, 29), slant(78, 502, THICK), slant(551, 551)]),
    "O": (700, round_of(0, 360)),
    "P": (500, [stem(), bowl(500, TOP, WAIST)]),
    "Q": (710, [*round_of(0, 360), line(410, 240, 650, 0, width=100)]),
    "R": (530, [stem(), bowl(500, TOP, 250), line(290, 250, 460, 0, width=116)]),
    "S": (450, [Stroke(SPINE), *(Stroke([(x + by, y) for x, y in SWELL]) for by in (-38, 38))]),
    "T": (520, [stem(194), bar(0, 520, TOP)]),
    "U": (520, [Stroke(U_BEND), line(66, 700, 66, 240, width=THICK)]
          + [Stroke(arc(260, 253, across, 231, 180, 270)) for across in (195, 157)]),
    "V": (620, [slant(72, 302, THICK), slant(590, 340)]),
    "W": (920, [slant(70, 250, THICK), slant(440, 288), slant(478, 660, THICK), slant(890, 698)]),
    "X": (580, [slant(80, 500, THICK), slant(530, 40)]),
    "Y": (580, [line(76, 700, 290, 290, width=120), line(545, 700, 320, 280),
                line(290, 310, 290, 0, width=THICK)]),
    "Z": (520, [bar(20, 500, TOP), slant(440, 76, THICK), bar(20, 520, BASE)]),
    ".": (100, [dot(50, 50)]),
    ",": (110, [line(70, 100, 25, -110, width=76)]),
    ":": (100, [dot(50, 50), dot(50, 420)]),
    "!": (100, [dot(50, 50), line(50, 700, 50, 200, width=90)]),
    "?": (400, [dot(190, 50), Stroke([*arc(195, 505, 172, 172, 170, -90), (190, 190)])]),
    "-": (240, [bar(0, 240, WAIST + 40)]),
    "'": (70, [line(35, 700, 35, 490)]),
    "/": (320, [slant(290, 30)]),
}

# Figures have no heavy stem, which would leave the round ones looking faint.
FIGURES: dict[str, list[list[Point]]] = {
    "0": [arc(235, 350, 206, 322, 0, 360)],
    "1": [[(90, 560), (260, 660), (260, 0)]],
    "2": [[*arc(230, 485, 185, 185, 175, -35), (90, 38), (450, 38)]],
    "3": [[(40, 662), (370, 662), (200, 425)], arc(225, 230, 200, 200, 100, -155)],
    "4": [[(290, 700), (60, 190), (470, 190)], [(360, 400), (360, 0)]],
    "5": [[(410, 662), (140, 662), *arc(225, 237, 200, 207, 125, -155)]],
    "6": [arc(235, 230, 200, 200, 0, 360), [(330, 700), (66, 338)]],
    "7": [[(20, 662), (400, 662), (140, 0)]],
    "8": [arc(235, 225, 200, 195, 0, 360), arc(235, 546, 135, 126, 0, 360)],
}
FIGURES["9"] = [[(470 - x, 700 - y) for x, y in path] for path in FIGURES["6"]]
LETTERS |= {name: (470, [Stroke(path, 76) for path in paths]) for name, paths in FIGURES.items()}

# Polish.
LETTERS |= {
    accented: marked(LETTERS[plain], line(x - 40, 770, x + 80, 890))
    for accented, plain, x in zip("ĆŃÓŚŹ", "CNOSZ", (350, 290, 350, 220, 260))
}
LETTERS |= {
    accented: marked(LETTERS[plain], Stroke(arc(x, -80, 85, 85, 90, 300)))
    for accented, plain, x in zip("ĄĘ", "AE", (570, 380))
}
LETTERS["Ł"] = marked(LETTERS["L"], line(-50, 270, 290, 460))
LETTERS["Ż"] = marked(LETTERS["Z"], dot(260, 820))

KERNING = {"VA": -130, "AV": -130, "LT": -110, "AT": -90, "TA": -90, "WA": -90, "PA": -80}
