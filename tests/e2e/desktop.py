"""A screen, a keyboard and a mouse for tests of a real window: Xvfb, driven by xdotool."""

import os
import subprocess

from PIL import Image

from harness import PATIENCE_SECONDS, is_near


class Desktop:
    def __init__(self, display):
        self.display = display
        self.name = display.name

    def xdotool(self, *arguments, check=True):
        return subprocess.run(
            ["xdotool", *map(str, arguments)],
            env=os.environ | {"DISPLAY": self.name},
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
            check=check,
        ).stdout

    def screenshot(self):
        size = (self.display.width, self.display.height)
        return Image.frombytes("RGB", size, self.display.bgrx_bytes(), "raw", "BGRX")

    def window_of(self, game):
        """Waits for the game's window, and gives it the keyboard, as a window manager would."""
        search = ["search", "--onlyvisible", "--pid", game.process.pid]
        found = game.wait_until(lambda: self.xdotool(*search, check=False).split(), "a window")
        self.xdotool("windowfocus", "--sync", found[0])
        return Window(self, game, found[0])


class Window:
    def __init__(self, desktop, game, identifier):
        self.desktop = desktop
        self.game = game
        self.identifier = identifier
        self.measure()

    def measure(self):
        lines = self.desktop.xdotool("getwindowgeometry", "--shell", self.identifier).split()
        values = dict(line.split("=") for line in lines)
        self.left, self.top = int(values["X"]), int(values["Y"])
        self.width, self.height = int(values["WIDTH"]), int(values["HEIGHT"])

    def title(self):
        return self.desktop.xdotool("getwindowname", self.identifier).strip()

    def resize(self, width, height):
        self.desktop.xdotool("windowmove", self.identifier, 0, 0)
        self.desktop.xdotool("windowsize", "--sync", self.identifier, width, height)
        self.measure()

    def move_mouse(self, x, y):
        self.desktop.xdotool("mousemove", self.left + x, self.top + y)

    def picture(self):
        box = (self.left, self.top, self.left + self.width, self.top + self.height)
        return self.desktop.screenshot().crop(box)

    def pixel(self, point=None):
        """The colour at a point of the window, or at its centre."""
        x, y = point or (self.width // 2, self.height // 2)
        return self.desktop.display.pixel(self.left + x, self.top + y)

    def wait_for_color(self, color, point=None):
        self.game.wait_until(lambda: is_near(self.pixel(point), color), f"the colour {color}")
