#!/usr/bin/python3
"""Makes the sounds in core/ and the examples' music: `scripts/make_sounds.py [ROOT]`."""

import sys
from pathlib import Path

from sounds import effects, files, tunes
from sounds.synth import levelled

ROOT = Path(__file__).resolve().parent.parent
MUSIC_PEAK = 0.5


def make_effects(folder: Path) -> None:
    # The shortest are WAV, since Vorbis's headers alone are larger. Each has its peak.
    waves = {
        "click.wav": (effects.click(), 0.35),
        "tick.wav": (effects.tick(), 0.15),
        **{f"step_{number}.ogg": (effects.step(number), 0.4) for number in (1, 2, 3)},
        "thud.ogg": (effects.thud(), 0.7),
        "shot.ogg": (effects.shot(), 0.7),
        "chime.ogg": (effects.chime(), 0.5),
        "gust.ogg": (effects.gust(), 0.6),
        "engine.ogg": (effects.engine(), 0.6),
        "wind.ogg": (effects.wind(), 0.4),
        "water.ogg": (effects.water(), 0.5),
    }
    for name, (wave, peak) in waves.items():
        files.write(folder / name, levelled(wave, peak))


def make_tune(path: Path, tune: tunes.Tune) -> None:
    files.write(path, *(levelled(side, MUSIC_PEAK) for side in tunes.perform(tune)))


def make(root: Path) -> None:
    make_effects(root / "core/sounds")
    make_tune(root / "examples/lanterns/evening.ogg", tunes.EVENING)
    make_tune(root / "examples/playground/tour.ogg", tunes.TOUR)


if __name__ == "__main__":
    make(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT)
