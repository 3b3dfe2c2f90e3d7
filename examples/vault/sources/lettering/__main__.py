from pathlib import Path

from . import font, pictures

FRONT = Path(__file__).resolve().parents[2] / "front"

font.write(FRONT / "fonts/meridian.ttf")
for picture in pictures.PICTURES:
    picture().save(FRONT / "images" / f"{picture.__name__}.png", optimize=True)
