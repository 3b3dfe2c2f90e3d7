"""Turns a Principled BSDF into the keys of a .material file, and a world into a sky."""

import math
from typing import Any

from . import axes, images, shading
from .project import Contents
from .shading import ALPHA, Source
from .sjson import Table

BLEND_METHODS = {"CLIP": "mask", "HASHED": "dither", "BLEND": "blend"}


def placement_of(node: Any) -> Table:
    """How an Image Texture node lays its image on. Blender's V runs up, and the engine's down."""
    keys: Table = {}
    link = shading.link_into(node.inputs["Vector"])
    if link is not None and link.from_node.type == "MAPPING":
        location, rotation, scale = (each.default_value for each in link.from_node.inputs[1:4])
        angle = rotation[2]
        left = location[0] - scale[1] * math.sin(angle)
        top = 1 - location[1] - scale[1] * math.cos(angle)
        keys["offset"] = axes.rounded([left, top])
        keys["scale"] = axes.rounded(scale[:2])
        keys["rotation"] = round(math.degrees(angle), axes.ANGLE_DECIMALS)
    if node.interpolation == "Closest":
        keys["filter"] = "nearest"
    if node.extension != "REPEAT":
        keys["wrap"] = "mirror" if node.extension == "MIRROR" else "clamp"
    return keys


def unit_range(value: float) -> float:
    return min(max(value, 0.0), 1.0)


def color_of(source: Source) -> list[float]:
    return axes.rounded(max(value, 0) for value in source.factor)


class Translation:
    """Of one material or world. It gathers the image files and the warnings as it goes."""

    def __init__(self, owner: Any, library: images.Images) -> None:
        self.owner = owner
        self.library = library
        self.files: dict[str, Contents] = {}
        self.warnings: list[str] = []

    def warn(self, text: str) -> None:
        self.warnings.append(f'"{self.owner.name}": {text}')

    def trace(self, socket: Any) -> Source:
        source = shading.trace(socket)
        for name in source.unknown:
            self.warn(f'the node "{name}" is left out. Bake it to an image')
        if source.node is not None and images.is_missing(source.node.image):
            self.warn(f'the image "{source.node.image.name}" is missing')
            return Source(source.factor)
        return source

    def keep(self, path: str, contents: bytes | None) -> str:
        if contents is not None:
            self.files[path] = contents
        return path

    def texture(self, key: str, sources: list[Source | None]) -> Table:
        """`sources` has what goes in each of red, green, blue and alpha."""
        pictured = [each if each is not None and each.node else None for each in sources]
        first = next((each for each in pictured if each is not None), None)
        if first is None:
            return {}

        # A grey image that feeds a number is the same in each of its channels.
        channels = tuple(
            None
            if each is None
            else (each.node.image, index % ALPHA if each.channel is None else each.channel)
            for index, each in enumerate(pictured)
        )
        path = self.keep(*self.library.combined(f"{self.owner.name}_{key}", channels))
        placement = placement_of(first.node)
        return {f"{key}_texture": {"image": path} | placement if placement else path}

    def base_keys(self, color: Source, alpha: Source) -> Table:
        mode = BLEND_METHODS.get(self.owner.blend_method)
        if mode is None or (alpha.node is None and alpha.factor[0] >= 1):
            mode, alpha = None, Source()

        keys: Table = {"base_color": [*color_of(color), unit_range(alpha.factor[0])]}
        keys |= self.texture("base_color", [color, color, color, alpha])
        if mode is not None:
            keys["alpha"] = mode
        if mode == "mask":
            keys["alpha_cutoff"] = self.owner.alpha_threshold
        return keys

    def finish_keys(self, inputs: Any) -> Table:
        metallic = self.trace(inputs["Metallic"])
        roughness = self.trace(inputs["Roughness"])
        keys = {
            "metallic": unit_range(metallic.factor[0]),
            "roughness": unit_range(roughness.factor[0]),
        }
        return keys | self.texture("metallic_roughness", [None, roughness, metallic, None])

    def normal_keys(self, inputs: Any) -> Table:
        link = shading.link_into(inputs["Normal"])
        if link is None:
            return {}
        if link.from_node.type != "NORMAL_MAP":
            self.warn(f'the node "{link.from_node.name}" is left out. Bake it to a normal map')
            return {}

        normal = self.trace(link.from_node.inputs["Color"])
        keys = self.texture("normal", [normal, normal, normal, None])
        strength = link.from_node.inputs["Strength"].default_value
        return keys | {"normal_scale": strength} if keys else {}

    def emission_keys(self, color_input: Any, strength_input: Any) -> Table:
        color = self.trace(color_input)
        strength = self.trace(strength_input).factor[0]
        if strength <= 0 or not any(color_of(color)):
            return {}
        keys = {"emissive": color_of(color), "emissive_strength": strength}
        return keys | self.texture("emissive", [color, color, color, None])

    def surface_keys(self, node: Any) -> Table:
        if node is not None and node.type == "BSDF_PRINCIPLED":
            inputs = node.inputs
            emission = inputs.get("Emission Color") or inputs["Emission"]  # Renamed in 4.0.
            keys = self.base_keys(self.trace(inputs["Base Color"]), self.trace(inputs["Alpha"]))
            keys |= self.finish_keys(inputs) | self.normal_keys(inputs)
            return keys | self.emission_keys(emission, inputs["Emission Strength"])
        if node is not None and node.type == "BSDF_DIFFUSE":
            return self.base_keys(self.trace(node.inputs["Color"]), Source()) | {"matte": True}
        if node is not None and node.type == "EMISSION":
            black = {"base_color": [0, 0, 0, 1], "matte": True}
            return black | self.emission_keys(node.inputs["Color"], node.inputs["Strength"])

        if node is not None:
            self.warn(f'the node "{node.name}" is left out. Use a Principled BSDF')
        return {
            "base_color": axes.rounded(self.owner.diffuse_color),
            "metallic": self.owner.metallic,
            "roughness": self.owner.roughness,
        }

    def material(self) -> Table:
        keys = self.surface_keys(shading.surface_node(self.owner))
        return keys if self.owner.use_backface_culling else keys | {"double_sided": True}

    def sky(self) -> Table:
        node = shading.surface_node(self.owner)
        if node is None or node.type != "BACKGROUND":
            return dict.fromkeys(("zenith", "horizon", "ground"), axes.rounded(self.owner.color))

        link = shading.link_into(node.inputs["Color"])
        feeder = None if link is None else link.from_node
        if feeder is not None and feeder.type == "TEX_SKY":
            return {"atmosphere": True}

        keys = {"intensity": max(0.0, self.trace(node.inputs["Strength"]).factor[0])}
        is_panorama = feeder is not None and feeder.type == "TEX_ENVIRONMENT" and feeder.image
        if feeder is not None and is_panorama and not images.is_missing(feeder.image):
            return {"texture": self.keep(*self.library.whole(feeder.image))} | keys

        color = color_of(self.trace(node.inputs["Color"]))
        return dict.fromkeys(("zenith", "horizon", "ground"), color) | keys
