"""Oscillators, filters and envelopes, on lists of samples."""

import math
from collections.abc import Callable
from random import Random

RATE = 32000

Wave = list[float]
Curve = Callable[[float], float]  # Of the time, in seconds.


def silence(seconds: float) -> Wave:
    return [0.0] * round(seconds * RATE)


def noise(random: Random, seconds: float) -> Wave:
    return [random.uniform(-1, 1) for _ in silence(seconds)]


def sine(seconds: float, hertz: float, last_hertz: float | None = None) -> Wave:
    """With `last_hertz`, it slides there by even musical steps."""
    count = len(silence(seconds))
    growth = ((last_hertz or hertz) / hertz) ** (1 / count)
    phase = 0.0
    wave = []
    for _ in range(count):
        wave.append(math.sin(phase))
        phase += math.tau * hertz / RATE
        hertz *= growth
    return wave


def shaped(wave: Wave, gain: Curve) -> Wave:
    return [sample * gain(index / RATE) for index, sample in enumerate(wave)]


def struck(wave: Wave, attack: float = 0.002) -> Wave:
    """Rises at once, and dies away to nothing by its end."""
    seconds = len(wave) / RATE

    def gain(time: float) -> float:
        return min(time / attack, 1) * math.exp(-5 * time / seconds) * (1 - time / seconds)

    return shaped(wave, gain)


def swelling(wave: Wave) -> Wave:
    """Rises from nothing and falls again, smoothly."""
    seconds = len(wave) / RATE
    return shaped(wave, lambda time: math.sin(math.pi * time / seconds) ** 2)


def band(wave: Wave, hertz: Curve, sharpness: float = 1) -> Wave:
    """Keeps what is near a frequency, which may move: a state-variable filter."""
    low = 0.0
    middle = 0.0
    result = []
    for index, sample in enumerate(wave):
        tuning = 2 * math.sin(math.pi * hertz(index / RATE) / RATE)
        low += tuning * middle
        middle += tuning * (sample - low - middle / sharpness)
        result.append(middle / sharpness)
    return result


def add(target: Wave, wave: Wave, gain: float = 1, start: float = 0) -> None:
    """What passes the target's end comes round to its start, so that a loop has no seam."""
    first = round(start * RATE)
    for index, sample in enumerate(wave, first):
        target[index % len(target)] += sample * gain


def mix(*parts: tuple[Wave, float]) -> Wave:
    result = [0.0] * max(len(wave) for wave, _ in parts)
    for wave, gain in parts:
        add(result, wave, gain)
    return result


def looped(wave: Wave, seconds: float) -> Wave:
    """Fades what follows the first `seconds` of some noise into its start."""
    result = wave[: round(seconds * RATE)]
    tail = wave[len(result):]
    for index, sample in enumerate(tail):
        angle = math.pi / 2 * index / len(tail)
        result[index] = result[index] * math.sin(angle) + sample * math.cos(angle)
    return result


def levelled(wave: Wave, peak: float) -> Wave:
    gain = peak / max(abs(sample) for sample in wave)
    return [sample * gain for sample in wave]
