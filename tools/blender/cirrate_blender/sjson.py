"""Writes values as SJSON. Reading is left to `cirrate json`."""

import json
import re
from typing import Any

Table = dict[str, Any]

# Finer than this, a float's rounding would change lines that the artist did not touch.
DECIMALS = 5


def number(value: float) -> str:
    text = f"{value:.{DECIMALS}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name) else write(name)


def pairs(table: Table, between: str = " ") -> str:
    return between.join(f"{key(name)} = {write(value)}" for name, value in table.items())


def write(value: Any) -> str:
    """One line of text."""
    if isinstance(value, float):
        # A small setting, such as the least mass that is allowed, must not become 0.
        return f"{value:.6g}" if 0 < abs(value) < 0.001 else number(value)
    if isinstance(value, dict):
        return f"{{ {pairs(value)} }}" if value else "{}"
    if isinstance(value, (list, tuple)):
        return f"[{' '.join(write(item) for item in value)}]"
    return json.dumps(value, ensure_ascii=False)
