"""Where a scene's files go, and the rules for writing them."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import bpy

from . import sjson
from .problems import Problem

PROJECT_FILE = "project.sjson"

# A text file that does not start with this is somebody's own, and is never written over.
MARK = "// Exported from Blender."
HEADER = f"{MARK} Remove this line to keep your own edits to this file.\n"

# In import settings, only the line that ends with this belongs to the export.
LINE_MARK = "// Set by the export from Blender."

Contents = str | bytes


@dataclass(frozen=True)
class Project:
    root: Path
    level: str  # From the root, as are all paths that are text.

    @property
    def folder(self) -> str:
        """Holds the level's units, models, materials and images."""
        return self.level.removesuffix(".level")

    def holds(self, file: Path) -> bool:
        return file.resolve().is_relative_to(self.root)

    def place_of(self, path: str) -> Path:
        if not self.holds(self.root / path):
            raise Problem(f'"{path}" leads out of the project. Choose a path inside it')
        return self.root / path

    def read_text(self, path: str) -> str | None:
        try:
            return self.place_of(path).read_text(encoding="utf-8-sig")
        except FileNotFoundError:
            return None
        except UnicodeError as error:
            raise Problem(f'"{path}" is not UTF-8. Save it as that, or delete it') from error

    def write(self, path: str, contents: Contents) -> bool:
        """Leaves a file alone if it would not change, so that a running game reloads nothing."""
        place = self.place_of(path)
        data = contents.encode() if isinstance(contents, str) else contents
        if place.exists() and place.read_bytes() == data:
            return False

        place.parent.mkdir(parents=True, exist_ok=True)
        draft = place.with_name(f".{place.name}.exporting")
        draft.unlink(missing_ok=True)
        draft.write_bytes(data)
        os.replace(draft, place)
        return True

    def ensure_project_file(self) -> None:
        if not (self.root / PROJECT_FILE).exists():
            settings = {"name": self.root.name, "level": self.level}
            self.write(PROJECT_FILE, sjson.pairs(settings, "\n") + "\n")


def find_root(scene: Any) -> Path:
    """The folder that was chosen; or else the project that the .blend file lies in."""
    chosen = scene.cirrate.project
    if not bpy.data.filepath and (not chosen or chosen.startswith("//")):
        raise Problem("Save the file inside a project, or choose a project folder")
    if chosen:
        return Path(bpy.path.abspath(chosen)).expanduser().resolve()

    home = Path(bpy.data.filepath).resolve().parent
    return next((each for each in (home, *home.parents) if (each / PROJECT_FILE).exists()), home)


def project_of(scene: Any) -> Project:
    root = find_root(scene)
    if not root.is_dir():
        raise Problem(f'There is no folder "{root}". Choose another project folder')

    typed = scene.cirrate.level.strip().replace("\\", "/")
    level = PurePosixPath(typed or plain_name(Path(bpy.data.filepath).stem or scene.name))
    if level.is_absolute() or ".." in level.parts or not level.name or set(typed) & set("?|"):
        raise Problem("The level must be a path inside the project, such as levels/yard.level")
    return Project(root, str(level).removesuffix(".level") + ".level")


def plain_name(name: str) -> str:
    """Safe in a file's name on any system, and in a resource's."""
    return re.sub(r"[^\w.-]+", "_", name).strip("._") or "unnamed"


class Names:
    """Gives each thing a path of its own, even where letter case does not count."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.owners: dict[str, str] = {}

    def path_for(self, owner: str, kind: str, name: str, extension: str) -> str:
        stem = f"{self.project.folder}/{kind}/{plain_name(name)}"
        if self.owners.setdefault(stem.casefold(), owner) != owner:
            stem += "-" + hashlib.sha256(owner.encode()).hexdigest()[:6]
        return stem + extension


def merge_settings(existing: str | None, line: str) -> str:
    """Import settings with the export's `materials` line, and all else as it was."""
    ours = f"{line} {LINE_MARK}\n" if line else ""
    text = existing or ""
    if marked := re.search(rf"^.*{re.escape(LINE_MARK)}.*\n?", text, re.MULTILINE):
        return text.replace(marked.group(), ours, 1)
    if not ours or re.search(r"""^[^/]*\bmaterials"?\s*[=:]""", text, re.MULTILINE):
        return text

    # Settings may be written as JSON is, inside braces.
    if opening := re.match(r"(\s|//.*\n)*\{", text):
        return f"{opening.group()}\n{ours}{text.removeprefix(opening.group())}"
    return ours + text
