"""The meshes of the land and the road, as the text of OBJ files."""

from road.course import BANKS, END, GORGE, HALF_WIDTH, START, Point, place

ROW_METRES = 4
GORGE_DEPTH = 14
ROAD_THICKNESS = 0.04

Sheet = list[list[Point]]  # Rows that go along, of points that go from left to right.


def text_of(sheets: list[Sheet]) -> str:
    """A texture covers a sheet's width once, and repeats every three rows."""
    lines = ["# Written by sources/road."]
    first = 1
    for rows in sheets:
        width = len(rows[0])
        for row, points in enumerate(rows):
            for column, (x, y, z) in enumerate(points):
                lines.append(f"v {x:.2f} {y:.3f} {z:.0f}")
                lines.append(f"vt {column / (width - 1):.2f} {row / 3:.3f}")

        for index in range(width * (len(rows) - 1)):
            if index % width < width - 1:
                corners = [first + index + step for step in (0, 1, width + 1, width)]
                lines.append("f " + " ".join(f"{corner}/{corner}" for corner in corners))
        first += width * len(rows)
    return "\n".join(lines) + "\n"


def shores(asides: list[float], above: float) -> list[Sheet]:
    """The near side of the gorge, and the far one."""
    spans = (range(START, GORGE[0] + 1, ROW_METRES), range(GORGE[1], END + 1, ROW_METRES))
    return [[[place(along, aside, above) for aside in asides] for along in span] for span in spans]


def road() -> str:
    return text_of(shores([-HALF_WIDTH, HALF_WIDTH], ROAD_THICKNESS))


def land() -> str:
    right = [aside for aside, _ in BANKS[1:]]
    near, far = shores([-aside for aside in reversed(right)] + right, 0)
    near.append([(x, -GORGE_DEPTH, z - 2) for x, _, z in near[-1]])
    far.insert(0, [(x, -GORGE_DEPTH, z + 2) for x, _, z in far[0]])
    return text_of([near, far])
