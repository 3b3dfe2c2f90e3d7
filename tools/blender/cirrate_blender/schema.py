"""The engine's components, as `cirrate schema` describes them."""

from pathlib import Path
from typing import Any

from . import program
from .project import PROJECT_FILE
from .sjson import Table

# Empty until `load` succeeds.
components: dict[str, Table] = {}

# Their other keys are a script's or a prop's own properties, which no schema lists.
OPEN_COMPONENTS = ("script", "cplus", "prop")

UNIT_FIELD: Table = {"name": "unit", "type": {"kind": "path", "extensions": [".unit"]}}


def load(root: Path | None = None) -> None:
    """With a project, this runs its plug-ins, so that waits until the artist asks for it."""
    described = program.ask("schema", str(root or "."), files={PROJECT_FILE: ""})
    components.clear()
    components.update(described["components"])


def fields_of(component: str) -> dict[str, Table]:
    return {field["name"]: field for field in components.get(component, {}).get("fields", [])}


def title(name: str) -> str:
    return {"cplus": "C+ Script", "ik": "IK"}.get(name) or name.replace("_", " ").title()


def fault_of(field: Table, value: Any, root: Path | None) -> str:
    """Why a value cannot be exported, or nothing. Numbers are kept in range as they are set."""
    if value is None or value == "":
        return "it needs a value" if field.get("required") else ""
    if field["type"]["kind"] != "path" or not isinstance(value, str) or value.startswith("core/"):
        return ""

    path = value.partition("|")[0].partition("?")[0]
    extensions = field["type"].get("extensions") or []
    if extensions and path == value and not path.lower().endswith(tuple(extensions)):
        return f"it must end in {', '.join(extensions)}"
    if Path(path).is_absolute() or ".." in Path(path).parts:
        return "it must be a path inside the project"
    if root is not None and not (root / path).is_file():
        return f'the project has no "{path}"'
    return ""
