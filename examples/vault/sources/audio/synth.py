"""Oscillators, envelopes and filters. A wave is an array of samples, and times are in seconds."""

import zlib
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
import numpy.typing as npt

Wave: TypeAlias = npt.NDArray[np.float64]

RATE = 32000


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def clock(seconds: float) -> Wave:
    return np.arange(samples(seconds)) / RATE


def curve(seconds: float, *values: float) -> Wave:
    """Goes in straight lines through values that are evenly spaced in time."""
    return np.interp(clock(seconds), np.linspace(0, seconds, len(values)), values)


def tone(hertz: float | Wave, seconds: float, harmonics: Iterable[float] = (1,)) -> Wave:
    phase = 2 * np.pi * np.cumsum(hertz * np.ones(samples(seconds))) / RATE
    wave = np.zeros_like(phase)
    for number, strength in enumerate(harmonics, 1):
        if number * np.max(hertz) < RATE / 2:
            wave += strength * np.sin(number * phase)
    return wave


def saw(count: int, slope: float = 1) -> list[float]:
    """Gives harmonics for `tone`, which are duller as the slope grows."""
    return [number**-slope for number in range(1, count + 1)]


def band(wave: Wave, low: float, high: float) -> Wave:
    """Keeps the frequencies between two. It filters in a circle, so a loop stays seamless."""
    hertz = np.maximum(np.fft.rfftfreq(len(wave), 1 / RATE), 1e-3)
    gain = 1 / np.sqrt((1 + (low / hertz) ** 4) * (1 + (hertz / high) ** 4))
    return np.fft.irfft(np.fft.rfft(wave) * gain, len(wave))


def levelled(wave: Wave, peak: float = 1) -> Wave:
    return wave * (peak / np.max(np.abs(wave)))


def noise(seconds: float, low: float, high: float) -> Wave:
    """The same arguments give the same noise, so no sound depends on those made before it."""
    random = np.random.default_rng(zlib.crc32(f"{seconds} {low} {high}".encode()))
    return levelled(band(random.standard_normal(samples(seconds)), low, high))


def faded(wave: Wave, attack: float = 0.001, release: float = 0.02) -> Wave:
    time = np.arange(len(wave)) / RATE
    return wave * np.minimum(time / attack, 1) * np.minimum(time[::-1] / release, 1)


def struck(wave: Wave, decay: float) -> Wave:
    """Has it fall to about a third in each `decay`."""
    return faded(wave * np.exp(-np.arange(len(wave)) / RATE / decay))


def mix(*parts: tuple[float, Wave]) -> Wave:
    """Adds up waves, each from its own time on."""
    total = np.zeros(max(samples(start) + len(wave) for start, wave in parts))
    for start, wave in parts:
        total[samples(start):samples(start) + len(wave)] += wave
    return total


def looped(wave: Wave, seconds: float) -> Wave:
    """Folds what rings on past the end back onto the start."""
    length = samples(seconds)
    return np.pad(wave, (0, -len(wave) % length)).reshape(-1, length).sum(axis=0)


def echoed(wave: Wave, seconds: float, wetness: float) -> Wave:
    """Plays it in a room that rings for so long. Rooms of unequal lengths are unrelated."""
    room = struck(noise(seconds, 180, 4500), seconds / 6)
    size = 1 << (len(wave) + len(room)).bit_length()
    spectrum = np.fft.rfft(wave, size) * np.fft.rfft(room / np.linalg.norm(room), size)
    echo = np.fft.irfft(spectrum)[: len(wave) + len(room)]
    return mix((0, wave), (0.02, echo * wetness))
