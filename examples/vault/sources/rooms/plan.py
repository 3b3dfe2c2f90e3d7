"""A level as a floor plan: boxes of air, around which the walls are worked out."""

from dataclasses import dataclass

from .mapfile import Entity, Value, in_units
from .solids import Box, Brush, Point, carved

# Each room has its own skin, so two that are half a metre apart share one wall.
SKIN = 0.25

EAST, NORTH, WEST, SOUTH = 0, 90, 180, 270
DOWN = -2


@dataclass(frozen=True)
class Finish:
    floor: str
    walls: str
    ceiling: str


class Plan:
    def __init__(self, settings: dict[str, Value]) -> None:
        self.settings = settings
        self.rooms: list[tuple[Box, Finish]] = []
        self.openings: list[Box] = []
        self.detail: list[Brush] = []
        self.things: list[Entity] = []

    def room(self, air: Box, finish: Finish) -> None:
        self.rooms.append((air, finish))

    def opening(self, air: Box, finish: Finish) -> None:
        """A way through a wall. Make it before the trim, which stops short of it."""
        self.openings.append(air)

        # Where faces coincide the later one shows, and that should be the room's.
        self.rooms.insert(0, (air, finish))

    def add(self, *brushes: Brush) -> None:
        self.detail.extend(brushes)

    def point(self, classname: str, at: Point, angle: float = EAST, **keys: Value) -> None:
        placed: dict[str, Value] = {"origin": in_units(at)}
        if angle != EAST:
            placed["angle"] = angle
        self.things.append(Entity(classname, placed | keys))

    def brushes(self, classname: str, *brushes: Brush, **keys: Value) -> None:
        self.things.append(Entity(classname, keys, list(brushes)))

    def prop(self, name: str, at: Point, angle: float = EAST) -> None:
        self.point("misc_model", at, angle, model=f"models/{name}.glb")

    def block(self, box: Box) -> None:
        """Makes the place of a prop solid, to feet, eyes and thrown things alike."""
        self.add(box.of("tools/weapclip"))

    def shell(self) -> list[Brush]:
        all_air = [air for air, _ in self.rooms]
        brushes = []
        for air, finish in self.rooms:
            outline = air.grown(SKIN, SKIN)
            bottom, top = air.z
            layers = [
                (outline.along(2, (bottom - SKIN, bottom)), finish.floor),
                (outline.along(2, (top, top + SKIN)), finish.ceiling),
                (outline, finish.walls),
            ]
            for layer, material in layers:
                brushes += [piece.of(material) for piece in carved(layer, all_air)]
        return brushes

    def entities(self) -> list[Entity]:
        world = Entity("worldspawn", {"mapversion": 220} | self.settings, self.shell())
        return [world, Entity("func_detail", {}, self.detail), *self.things]
