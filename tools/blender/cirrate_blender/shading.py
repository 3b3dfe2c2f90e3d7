"""Reads what reaches a shader node's input, as far as the engine's standard shader can follow."""

from dataclasses import dataclass, field, replace
from typing import Any

ALPHA = 3
VERTEX_COLOR_NODES = ("VERTEX_COLOR", "ATTRIBUTE")


@dataclass(frozen=True)
class Source:
    """A factor, times an image if there is one."""

    factor: tuple[float, ...] = (1.0, 1.0, 1.0)
    node: Any = None  # An Image Texture node that has an image.
    channel: int | None = None  # None: its colour.
    unknown: list[str] = field(default_factory=list)  # The nodes that were left out.


def link_into(socket: Any) -> Any:
    """The link that gives an input its value, past any reroutes; or None."""
    link = socket.links[0] if socket.is_linked else None
    if link is None or link.is_muted or not link.is_valid:
        return None
    return link_into(link.from_node.inputs[0]) if link.from_node.type == "REROUTE" else link


def constant(socket: Any) -> Source:
    value = socket.default_value
    return Source((value,) * 3 if isinstance(value, float) else tuple(value)[:3])


def operands_of_product(node: Any) -> list[Any]:
    """The two inputs of a node that multiplies them; or none, for any other node."""
    inputs = [socket for socket in node.inputs if socket.enabled]
    if node.type == "MATH" and node.operation == "MULTIPLY":
        return inputs[:2]
    if node.type in ("MIX", "MIX_RGB") and node.blend_type == "MULTIPLY":
        is_whole = not inputs[0].is_linked and inputs[0].default_value == 1
        return inputs[1:3] if is_whole else []
    return []


def multiply(node: Any, first: Source, second: Source) -> Source:
    pictured = first if first.node is not None else second
    has_two_images = first.node is not None and second.node is not None
    return replace(
        pictured,
        factor=tuple(left * right for left, right in zip(first.factor, second.factor)),
        unknown=first.unknown + second.unknown + [node.name] * has_two_images,
    )


def trace(socket: Any) -> Source:
    link = link_into(socket)
    if link is None:
        return constant(socket)

    node = link.from_node
    output = list(node.outputs).index(link.from_socket)
    if node.type == "TEX_IMAGE" and node.image is not None:
        return Source(node=node, channel=ALPHA if output == 1 else None)
    if node.type in ("RGB", "VALUE"):
        return constant(link.from_socket)
    if node.type in VERTEX_COLOR_NODES:
        return Source()
    if node.type in ("SEPRGB", "SEPARATE_COLOR"):
        whole = trace(node.inputs[0])
        return replace(whole, factor=(whole.factor[output],) * 3, channel=output)
    if operands := operands_of_product(node):
        return multiply(node, trace(operands[0]), trace(operands[1]))
    return replace(constant(socket), unknown=[node.name])


def surface_node(owner: Any) -> Any:
    """The node that gives a material or a world its surface; or None."""
    if owner is None or not owner.use_nodes or owner.node_tree is None:
        return None
    output = owner.node_tree.get_output_node("EEVEE")
    link = None if output is None else link_into(output.inputs["Surface"])
    return None if link is None else link.from_node


def uses_vertex_colors(material: Any) -> bool:
    return surface_node(material) is not None and any(
        node.type in VERTEX_COLOR_NODES and node.outputs["Color"].is_linked
        for node in material.node_tree.nodes
    )
