#!/usr/bin/python3
"""Makes the README's picture and animation of Vault, with the release build.

    tests/tools/screenshots/readme_pictures.py [picture] [animation]

It plays a copy of the game through the socket. Nothing but the captions is drawn here.
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parents[3]
sys.path += [str(ROOT / "tests" / "e2e"), str(ROOT / "scripts")]

from harness import Cirrate  # noqa: E402
from remote import Remote, serve  # noqa: E402

BUILD = ROOT / "build" / "release"
IMAGES = ROOT / "docs" / "images"
FONT = ROOT / "core" / "fonts" / "mono.ttf"

FRAME_MILLISECONDS = 100
TICKS_A_FRAME = 6
MOST_BYTES = 1_500_000

FLOOR = "textures/patterns/floor_check.procedural"
OLD_COLOR = "second_color = [0.02 0.03 0.035]"
NEW_COLOR = "second_color = [0.6 0.03 0.02]"
OLD_COLUMNS = "columns = 4\n    rows = 4"
NEW_COLUMNS = "columns = 2\n    rows = 2"


class Vault:
    """A paused game in the banking hall."""

    def __init__(self, call: Remote, folder: Path) -> None:
        self.call = call
        self.folder = folder

    def picture(self) -> Image.Image:
        self.call("lua.eval", 'state.hint = nil state.objective = "find_code"')
        path = self.folder.parent / "picture.png"
        self.call("engine.screenshot", str(path))
        with Image.open(path) as file:
            return file.convert("RGB")

    def wait_for_bakes(self) -> None:
        def are_final() -> bool:
            return all(bake["state"] == "final" for bake in self.call("resource.bakes"))

        self.picture()  # Drawing asks for them.
        self.call.game.wait_until(are_final, "the baked light")

    def wait_for_guard(self, x: float, z: float) -> None:
        distance = f'cir.entity.find("nave guard"):position():distance(cir.vec3({x}, 0, {z}))'
        for _ in range(600):
            if self.call("lua.eval", distance) < 0.5:
                return
            self.call("engine.step", 10)
        raise RuntimeError(f"the guard's round does not pass ({x}, {z})")

    def place_thief(self, x: float, z: float, yaw: float, pitch: float) -> None:
        code = f"""
            local thief = cir.player.entity(0)
            thief:set_position(cir.vec3({x}, 0.02, {z}))
            thief:set("player.yaw", {yaw})
            thief:set("player.pitch", {pitch})
        """
        self.call("lua.eval", code)
        self.call("engine.step", 12)

    def give_crate(self) -> None:
        code = """
            local thief, crate = cir.player.entity(0), cir.entity.all_tagged("crate")[1]
            crate:set_position(thief:position() + cir.vec3(0, 1.2, -1.3))
            thief:script():take(crate)
        """
        self.call("lua.eval", code)
        self.call("engine.step", 20)

    def edit(self, path: str, old: str, new: str) -> None:
        """Saves a file, and waits for the game to say that it has reloaded it."""
        file = self.folder / path
        text = file.read_text()
        if old not in text:
            raise RuntimeError(f"{path} no longer has {old!r}")

        game = self.call.game
        logged = len(game.log())
        file.write_text(text.replace(old, new))
        game.wait_until(lambda: path in game.log()[logged:], "the reload")


@contextmanager
def start_vault(size: str) -> Iterator[Vault]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folder = shutil.copytree(ROOT / "examples" / "vault", scratch / "vault")
        cirrate = Cirrate(BUILD / "bin" / "cirrate", scratch, BUILD / "picture-cache")
        flags = ["--headless", "--paused", "--size", size, "--set", "render.quality=high"]
        with serve(cirrate, "run", folder, "--level", "levels/hall.level", *flags) as call:
            vault = Vault(call, folder)
            vault.wait_for_bakes()
            yield vault


def add_caption(picture: Image.Image, caption: str) -> Image.Image:
    draw = ImageDraw.Draw(picture, "RGBA")
    font = ImageFont.truetype(str(FONT), 14)
    corner = (20, picture.height - 18)
    left, top, right, bottom = draw.multiline_textbbox(corner, caption, font, anchor="ld")
    draw.rectangle((left - 8, top - 7, right + 8, bottom + 7), fill=(4, 18, 24, 225))
    draw.multiline_text(corner, caption, (240, 228, 200), font, anchor="ld")
    return picture


class Film:
    def __init__(self, vault: Vault) -> None:
        self.vault = vault
        self.frames: list[Image.Image] = []
        self.milliseconds: list[int] = []

    def hold(self, caption: str, milliseconds: int) -> None:
        self.frames.append(add_caption(self.vault.picture(), caption))
        self.milliseconds.append(milliseconds)

    def roll(self, caption: str, frame_count: int, ticks: int = TICKS_A_FRAME) -> None:
        for _ in range(frame_count):
            self.vault.call("engine.step", ticks)
            self.hold(caption, FRAME_MILLISECONDS)

    def save(self, path: Path) -> None:
        first, *others = self.frames
        first.save(
            path, save_all=True, append_images=others, duration=self.milliseconds, quality=66
        )
        if path.stat().st_size > MOST_BYTES:
            raise RuntimeError(f"{path} is over {MOST_BYTES} bytes")


def film_rewind(film: Film) -> None:
    vault = film.vault
    vault.wait_for_guard(3.5, -11.5)
    vault.place_thief(0.8, -3.5, -8, 3)
    vault.give_crate()

    caption = "Throw a crate, and the guard comes"
    film.roll(caption, 3)
    vault.call("inject.action", "throw", True)
    film.roll(caption, 1)
    vault.call("inject.action", "throw", False)
    film.roll(caption, 17)

    # Each tick of the watch goes back three, so this is half its speed.
    vault.call("inject.action", "rewind", True)
    film.roll("Hold R: the whole game runs backwards", 14, TICKS_A_FRAME // 2)
    vault.call("inject.action", "rewind", False)


def film_edits(film: Film) -> None:
    vault = film.vault
    vault.call("inject.action", "use", True)
    film.roll("Save a file while it runs", 8)
    for old, new in [(OLD_COLOR, NEW_COLOR), (OLD_COLUMNS, NEW_COLUMNS)]:
        name = Path(FLOOR).name
        film.hold(f"{name}\n{' '.join(old.split())}", 900)
        vault.edit(FLOOR, old, new)
        film.hold(f"{name}, saved\n{' '.join(new.split())}", 1600)


def make_animation() -> None:
    with start_vault("640x360") as vault:
        film = Film(vault)
        film_rewind(film)
        film_edits(film)
    film.save(IMAGES / "vault_rewind.webp")


def make_picture() -> None:
    with start_vault("1280x540") as vault:
        vault.wait_for_guard(3.5, -9)
        vault.place_thief(1, -2.5, 0, 11)
        vault.picture().save(IMAGES / "vault.webp", quality=86)


if __name__ == "__main__":
    makers = {"picture": make_picture, "animation": make_animation}
    for wanted in sys.argv[1:] or makers:
        makers[wanted]()
