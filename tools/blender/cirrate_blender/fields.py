"""Makes a Blender property of each field in the schema, as `object.cirrate_fields.body.mass`.

The properties hold nothing. They read and write the object's components.
"""

import math
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import bpy
from bpy import props

from . import implied, program, schema, settings, sjson
from .problems import Problem
from .project import find_root
from .sjson import Table

# The property for the keys of an open component that are in no schema.
OTHER_KEYS = "other_keys"

LARGEST_INT = 2**31 - 1
MOST_SUGGESTIONS = 200

# Text that did not parse, with the reason, by object, component and field. It is never stored.
rejected: dict[tuple[str, str, str], tuple[str, str]] = {}

load_failure = ""
groups: list[Any] = []


def property_name(name: str) -> str:
    """Every property group has a `name` of its own."""
    return "name_" if name == "name" else name


def project_root() -> Path | None:
    try:
        return find_root(bpy.context.scene)
    except Problem:
        return None


def project_files(extensions: list[str], typed: str) -> Iterator[str]:
    root = project_root()
    for folder, folders, files in os.walk(root) if root is not None else ():
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(files):
            path = Path(os.path.relpath(os.path.join(folder, name), root)).as_posix()
            is_of_kind = not extensions or name.lower().endswith(tuple(extensions))
            if is_of_kind and typed.casefold() in path.casefold():
                yield path


def tidy(number: float) -> float:
    """Blender's floats are single, so that 0.1 would be stored as 0.10000000149."""
    return float(f"{number:.7g}")


class Field:
    def __init__(self, component: str, described: Table) -> None:
        self.component = component
        self.described = described
        self.name: str = described["name"]
        self.type: Table = described["type"]

    def read(self, group: Any) -> Any:
        thing = group.id_data
        typed = settings.components_of(thing).get(self.component, {})
        if self.name in typed:
            return typed[self.name]
        followed = implied.fields_of(thing, self.component, typed, bpy.context.scene)
        return followed.get(self.name, self.described.get("default"))

    def write(self, group: Any, value: Any) -> None:
        """None takes the field away."""
        components = settings.components_of(group.id_data)
        fields = components.setdefault(self.component, {})
        if value is None:
            fields.pop(self.name, None)
        else:
            fields[self.name] = value
        settings.set_components(group.id_data, components)

    def make(
        self, maker: Any, shown: Callable[[Any], Any], stored: Callable[[Any], Any], **options: Any
    ) -> Any:
        return maker(
            name=schema.title(self.name),
            description=self.described.get("doc", "").removesuffix("."),
            options=set(),
            get=lambda group: shown(self.read(group)),
            set=lambda group, value: self.write(group, stored(value)),
            **options,
        )

    def limits(self) -> Table:
        return {key: self.described[key] for key in ("min", "max") if key in self.described}

    def in_range(self, number: float) -> float:
        """Blender holds its widgets to the limits, but not what a script sets."""
        least = self.described.get("min", -math.inf)
        most = self.described.get("max", math.inf)
        return float(max(least, min(number, most)))

    def whole_number(self) -> Any:
        limits = {"min": 0} if self.type["kind"] == "uint" else {}
        for key, limit in self.limits().items():
            limits[key] = max(-LARGEST_INT, min(int(limit), LARGEST_INT))
        return self.make(
            props.IntProperty,
            lambda value: min(int(value or 0), LARGEST_INT),
            lambda number: int(self.in_range(number)),
            **limits,
        )

    def number(self) -> Any:
        return self.make(
            props.FloatProperty,
            lambda value: float(value or 0),
            lambda number: self.in_range(tidy(number)),
            **self.limits(),
        )

    def vector(self) -> Any:
        count = self.type.get("count", 3)
        is_color = "color" in (self.described.get("hint"), self.type.get("hint"))

        def shown(value: Any) -> list[float]:
            numbers = value if isinstance(value, list) else [value or 0] * count
            return [float(number) for number in (numbers + [1] * count)[:count]]

        return self.make(
            props.FloatVectorProperty,
            shown,
            lambda numbers: [self.in_range(tidy(number)) for number in numbers],
            size=count,
            subtype="COLOR" if is_color else "NONE",
            **self.limits(),
        )

    def choice(self) -> Any:
        choices = self.type["choices"]
        return self.make(
            props.EnumProperty,
            lambda value: choices.index(value) if value in choices else 0,
            lambda index: choices[index],
            items=[(choice, schema.title(choice), "") for choice in choices],
        )

    def suggest(self, group: Any, context: Any, typed: str) -> list[str]:
        if self.type["kind"] == "entity":
            found = (each.name for each in context.scene.objects)
            found = (name for name in found if typed.casefold() in name.casefold())
        else:
            found = (path for path in project_files(self.type.get("extensions") or [], typed))
        return [name for name, _ in zip(found, range(MOST_SUGGESTIONS))]

    def text(self) -> Any:
        options = {}
        if self.type["kind"] in ("path", "entity"):
            options["search"] = lambda group, context, typed: self.suggest(group, context, typed)
        return self.make(
            props.StringProperty, lambda value: str(value or ""), lambda new: new or None, **options
        )

    def words(self) -> Any:
        return self.make(
            props.StringProperty,
            lambda value: " ".join(value) if isinstance(value, list) else str(value or ""),
            lambda text: text.replace(",", " ").split() or None,
        )

    def parsed(self, show: Callable[[Any], str], store: Callable[[Any, str], None]) -> Any:
        """A line of SJSON, for what has no widget."""

        def read(group: Any) -> str:
            kept = rejected.get((group.id_data.name, self.component, self.name))
            return show(group) if kept is None else kept[0]

        def write(group: Any, text: str) -> None:
            place = (group.id_data.name, self.component, self.name)
            rejected.pop(place, None)
            try:
                store(group, text.strip())
            except Problem as problem:
                rejected[place] = (text, str(problem))

        description = f"{self.described.get('doc', '')} Typed as in a level file"
        return props.StringProperty(
            name=schema.title(self.name), description=description, get=read, set=write
        )

    def any_value(self) -> Any:
        def show(group: Any) -> str:
            return "" if (value := self.read(group)) is None else sjson.write(value)

        def store(group: Any, text: str) -> None:
            self.write(group, program.parse_table(f"value = {text}")["value"] if text else None)

        return self.parsed(show, store)

    def other_keys(self) -> Any:
        known = schema.fields_of(self.component)

        def show(group: Any) -> str:
            fields = settings.components_of(group.id_data).get(self.component, {})
            return sjson.pairs({key: value for key, value in fields.items() if key not in known})

        def store(group: Any, text: str) -> None:
            components = settings.components_of(group.id_data)
            fields = components.get(self.component, {})
            kept = {key: value for key, value in fields.items() if key in known}
            components[self.component] = kept | program.parse_table(text)
            settings.set_components(group.id_data, components)

        return self.parsed(show, store)

    def property(self) -> Any:
        kind = self.type["kind"]
        if kind == "bool":
            return self.make(props.BoolProperty, bool, bool)
        if kind in ("int", "uint"):
            return self.whole_number()
        if kind == "float":
            return self.number()
        if kind in ("floats", "rotation"):
            return self.vector()
        if kind == "enum":
            return self.choice()
        if kind in ("name", "text", "path", "entity"):
            return self.text()
        return self.words() if self.type.get("words") else self.any_value()


def register_group(name: str, properties: Table) -> Any:
    group = type(name, (bpy.types.PropertyGroup,), {"__annotations__": properties})
    bpy.utils.register_class(group)
    groups.append(group)
    return props.PointerProperty(type=group)


def properties_of(component: str) -> Table:
    properties = {
        property_name(name): Field(component, described).property()
        for name, described in schema.fields_of(component).items()
    }
    properties["is_folded"] = props.BoolProperty(name="Fold", options=set())
    if component in schema.OPEN_COMPONENTS:
        doc = "Its own properties, such as: speed = 2."
        described = {"name": OTHER_KEYS, "type": {}, "doc": doc}
        properties[OTHER_KEYS] = Field(component, described).other_keys()
    return properties


def load(root: Path | None = None) -> None:
    """Reads the schema, and makes its properties. A failure is kept in `load_failure`."""
    global load_failure
    try:
        schema.load(root)
    except Problem as problem:
        load_failure = str(problem)
        return

    load_failure = ""
    remove_groups()
    pointers = {
        component: register_group(f"CirrateFields_{component}", properties_of(component))
        for component in schema.components
    }
    bpy.types.Object.cirrate_fields = register_group("CirrateFields", pointers)


def remove_groups() -> None:
    if groups:
        del bpy.types.Object.cirrate_fields
    while groups:
        bpy.utils.unregister_class(groups.pop())


def register() -> None:
    load()


def unregister() -> None:
    remove_groups()
    schema.components.clear()
