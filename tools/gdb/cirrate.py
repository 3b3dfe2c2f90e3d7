"""GDB pretty-printers: a CirName shows as its text, a CirEntity as its slot and generation.

    (gdb) source PREFIX/share/cirrate/gdb/cirrate.py
    (gdb) print mesh->model
    $1 = "core/models/cube" (0x0123456789abcdef)
    (gdb) print $cir_name(0x0123456789abcdef)

They only read memory and call nothing, so they also work on a core dump.
"""

import json
import struct
from typing import Any

import gdb

# A CirMapSlot: the hash, then the address of the text.
SLOT = struct.Struct("=QQ")


def name_table() -> Any:
    """The map in base/name.c, or None if the program has no debug information for it."""
    for symbol in gdb.lookup_static_symbols("table"):
        if symbol.symtab.filename.endswith("base/name.c"):
            return symbol.value()
    return None


def text_of(name: int) -> str | None:
    """None if the process has never seen the name."""
    if name == 0:
        return ""
    table = name_table()
    if table is None or int(table["slots"]) == 0:
        return None

    slots = gdb.selected_inferior().read_memory(table["slots"], int(table["capacity"]) * SLOT.size)
    for key, address in SLOT.iter_unpack(slots):
        if key == name:
            pointer = gdb.Value(address).cast(gdb.lookup_type("char").pointer())
            return str(pointer.string("utf-8", "replace"))
    return None


def describe_name(name: int) -> str:
    text = text_of(name)
    shown = "<unknown name>" if text is None else json.dumps(text, ensure_ascii=False)
    return f"{shown} ({name:#018x})"


class Printer:
    """What GDB wants of a printer, for text that is already made."""

    def __init__(self, text: str) -> None:
        self.text = text

    def to_string(self) -> str:
        return self.text


def is_called(value_type: Any, name: str) -> bool:
    """Follows typedefs one at a time, since beneath them all a CirName is any other integer."""
    value_type = value_type.unqualified()
    while value_type.name != name and value_type.code == gdb.TYPE_CODE_TYPEDEF:
        value_type = value_type.target().unqualified()
    return bool(value_type.name == name)


def find_printer(value: Any) -> Printer | None:
    if value.is_optimized_out:
        return None
    if is_called(value.type, "CirName"):
        return Printer(describe_name(int(value)))
    if is_called(value.type, "CirEntity"):
        index, generation = int(value["index"]), int(value["generation"])
        return Printer(f"entity {index}, generation {generation}" if generation else "no entity")
    return None


class NameFunction(gdb.Function):  # type: ignore[misc]
    """$cir_name(HASH): the text of a hash that is held in a plain integer."""

    def __init__(self) -> None:
        super().__init__("cir_name")

    def invoke(self, name: Any) -> str:
        return text_of(int(name) % 2**64) or "?"


gdb.pretty_printers.append(find_printer)
NameFunction()
