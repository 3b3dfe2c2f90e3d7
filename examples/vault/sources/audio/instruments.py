"""A small night-club band. Each instrument takes a note's hertz and seconds."""

from collections.abc import Callable
from functools import cache

import numpy as np

from .synth import Wave, band, clock, faded, levelled, mix, noise, saw, struck, tone
from .things import burst, thump

Instrument = Callable[[float, float], Wave]

SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def pitch(note: str) -> float:
    """Gives the hertz of a note such as "A4", "C#5" or "Bb2"."""
    semitone = SEMITONES[note[0]] + note.count("#") - note.count("b") + 12 * int(note[-1])
    return 440 * 2 ** ((semitone - 57) / 12)


def plucked(hertz: float, seconds: float, harmonics: list[float], decay: float) -> Wave:
    partials = [
        strength * struck(tone(hertz * number, seconds), decay / number**0.8)
        for number, strength in enumerate(harmonics, 1)
    ]
    return faded(levelled(np.sum(partials, axis=0)), 0.004, 0.06)


def vibrato(hertz: float, seconds: float) -> Wave:
    """A player scoops up to a note, and shakes it only once it has settled."""
    time = clock(seconds)
    shake = 0.007 * np.minimum(time / 0.5, 1) * tone(5.2, seconds)
    return hertz * (1 + shake - 0.025 * np.exp(-time / 0.03))


@cache
def bass(hertz: float, seconds: float) -> Wave:
    string = plucked(hertz, seconds + 0.05, saw(8, 1.1), 0.55)
    return mix((0, string), (0, 0.08 * burst(300, 1500, 0.012)))


@cache
def piano(hertz: float, seconds: float) -> Wave:
    strings = [plucked(hertz * tuning, seconds + 0.1, saw(7, 1.3), 0.9) for tuning in (1, 1.002)]
    return np.mean(strings, axis=0)


@cache
def vibraphone(hertz: float, seconds: float) -> Wave:
    seconds += 0.8
    bar = struck(tone(hertz, seconds), 1.1) + 0.25 * struck(tone(hertz * 4, seconds), 0.15)
    return faded(bar * (0.8 + 0.2 * tone(4.5, seconds)), 0.002, 0.5)


@cache
def clarinet(hertz: float, seconds: float) -> Wave:
    reed = tone(vibrato(hertz, seconds), seconds, (1, 0.04, 0.5, 0.06, 0.22, 0.04, 0.08))
    return faded(levelled(reed) + 0.04 * noise(seconds, 1200, 3500), 0.05, 0.09)


@cache
def trumpet(hertz: float, seconds: float) -> Wave:
    muted = band(tone(vibrato(hertz, seconds), seconds, saw(16, 0.7)), 700, 2400)
    return faded(levelled(muted) * (0.7 + 0.3 * np.exp(-clock(seconds) / 0.1)), 0.02, 0.05)


@cache
def brush(_hertz: float, _seconds: float) -> Wave:
    return faded(burst(1800, 7000, 0.07), 0.012)


@cache
def cymbal(_hertz: float, _seconds: float) -> Wave:
    return burst(6000, 11000, 0.13)


@cache
def tom(hertz: float, _seconds: float) -> Wave:
    return mix((0, thump(hertz, 0.11)), (0, 0.25 * burst(200, 2000, 0.02)))
