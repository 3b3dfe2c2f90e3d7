"""Runs in Blender, and exports the source.blend beside it as export.glb. See session.h.

To get a file, it writes the path to `question`, and waits for the bytes to appear in `answer`.
If it fails, it says why in `reason`.
"""

import os
import time
from pathlib import Path
from typing import Any

import bpy

FOLDER = Path(__file__).resolve().parent

# Deep enough that the paths in a file, with all their `..`, stay inside the folder.
HOME = FOLDER.joinpath(*["up"] * 16)

# Each version of the exporter takes those of these that it knows.
OPTIONS = {
    "export_format": "GLB",
    "export_apply": True,
    "export_cameras": True,
    "export_lights": True,
    "use_active_scene": True,
    "use_renderable": True,
    "convert_lighting_mode": "COMPAT",
    "export_import_convert_lighting_mode": "COMPAT",
}


def ask_for(path: str) -> bytes:
    draft = FOLDER / "draft"
    draft.write_bytes(os.fsencode(path))
    draft.rename(FOLDER / "question")

    answer = FOLDER / "answer"
    while not answer.exists():
        time.sleep(0.002)
    contents = answer.read_bytes()
    answer.unlink()
    return contents


class SideFiles:
    """Copies of the files that the .blend names, each fetched once."""

    def __init__(self) -> None:
        self.copies: dict[str, Path] = {}

    def fetch(self, written: str, library: Any = None) -> str:
        """Gives the copy's path, where there is no file if the project has none."""
        absolute = bpy.path.abspath(written.replace("\\", "/"), library=library)
        place = Path(os.path.normpath(absolute))
        is_near = place.is_relative_to(FOLDER / "up")
        wanted = os.path.relpath(place, HOME) if is_near else str(place)

        if wanted not in self.copies:
            # A library that keeps its place keeps the meaning of the paths inside it.
            copy = place if is_near else HOME / f".far{len(self.copies)}" / place.name
            self.copies[wanted] = copy
            if contents := ask_for(wanted):
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(contents)
        return str(self.copies[wanted])


def load_libraries(files: SideFiles) -> None:
    """Loading one library may bring up others."""
    done: set[str] = set()
    while waiting := [each for each in bpy.data.libraries if each.name not in done]:
        library = waiting[0]
        done.add(library.name)
        if library.packed_file is None:
            library.filepath = files.fetch(library.filepath)
            if os.path.exists(library.filepath):
                library.reload()


def material_images() -> set[Any]:
    """Leaves out such images as a modeller's references, which no export reads."""
    trees = [material.node_tree for material in bpy.data.materials if material.users > 0]
    trees += [group for group in bpy.data.node_groups if group.users > 0]
    nodes = [node for tree in trees if tree is not None for node in tree.nodes]
    return {node.image for node in nodes if node.type == "TEX_IMAGE" and node.image is not None}


def load_images(files: SideFiles) -> None:
    for image in sorted(material_images(), key=lambda each: str(each.name_full)):
        if image.source == "FILE" and image.packed_file is None:
            image.filepath = files.fetch(image.filepath, image.library)


def convert() -> None:
    HOME.mkdir(parents=True)
    source = (FOLDER / "source.blend").rename(HOME / ".source.blend")
    try:
        bpy.ops.wm.open_mainfile(filepath=str(source), load_ui=False, use_scripts=False)
    except RuntimeError as error:
        version = bpy.app.version_string
        raise RuntimeError(f"it is damaged, or too new for Blender {version}") from error

    files = SideFiles()
    load_libraries(files)
    load_images(files)

    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    options = {key: value for key, value in OPTIONS.items() if key in known}
    bpy.ops.export_scene.gltf(filepath=str(FOLDER / "export.glb"), **options)


def main() -> None:
    try:
        convert()
    except Exception as error:
        # An operator's error is a whole traceback, which ends with its cause and its place.
        lines = [line for line in str(error).splitlines() if line and "Location:" not in line]
        (FOLDER / "reason").write_text(lines[-1] if lines else repr(error), encoding="utf-8")
        raise


if __name__ == "__main__":
    main()
