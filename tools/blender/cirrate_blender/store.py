"""Puts an export's files on the disk, or holds back those that an engine can take as text."""

from .assets import Export
from .problems import Problem
from .project import MARK, Contents, Project, merge_settings


class Store:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.seen: dict[str, Contents] = {}
        self.unsaved: dict[str, str] = {}  # The text that differs from the disk's.

    def take(self, export: Export, is_saving: bool) -> int:
        """Gives the number of files that it wrote. A faulty export changes nothing."""
        if export.errors:
            raise Problem("\n".join(export.errors))
        self.check_level()

        changed = {path: new for path, new in export.files.items() if self.seen.get(path) != new}
        for path in changed:
            self.project.place_of(path)

        written_count = 0
        for path, contents in changed.items():
            written_count += self.take_file(path, contents, is_saving)
            self.seen[path] = contents
        for path in self.seen.keys() - export.files.keys():
            del self.seen[path]
            self.unsaved.pop(path, None)
        self.project.ensure_project_file()
        return written_count

    def check_level(self) -> None:
        existing = self.project.read_text(self.project.level)
        if existing is not None and not existing.startswith(MARK):
            raise Problem(
                f'"{self.project.level}" was not exported from Blender, so it is not written '
                "over. Choose another level, or delete that file"
            )

    def take_file(self, path: str, contents: Contents, is_saving: bool) -> bool:
        if isinstance(contents, bytes):
            return self.project.write(path, contents)

        existing = self.project.read_text(path)
        if path.endswith(".import"):
            merged = merge_settings(existing, contents)
            return merged != (existing or "") and self.project.write(path, merged)

        self.unsaved.pop(path, None)
        if existing is not None and (existing == contents or not existing.startswith(MARK)):
            return False

        # A new file is always written, since import settings on the disk may name it.
        if is_saving or existing is None:
            return self.project.write(path, contents)
        self.unsaved[path] = contents
        return False
