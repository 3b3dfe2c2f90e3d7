"""The sounds of core/sounds."""

import math
from random import Random

from sounds.synth import (
    Wave,
    add,
    band,
    looped,
    mix,
    noise,
    shaped,
    silence,
    sine,
    struck,
    swelling,
)


def click() -> Wave:
    return mix((struck(sine(0.07, 880, 660), 0.001), 1), (struck(sine(0.025, 2100), 0.001), 0.3))


def tick() -> Wave:
    return struck(sine(0.03, 1500, 1300), 0.001)


def step(seed: int) -> Wave:
    """A heel, and then a scuff of grit from the toes."""
    random = Random(seed)
    grit_hertz = random.uniform(1100, 1900)
    wave = silence(0.2)
    add(wave, struck(sine(0.1, random.uniform(110, 140), 55)), 0.8)
    add(wave, struck(band(noise(random, 0.09), lambda _: grit_hertz / 2)), 1.4)
    toes = struck(band(noise(random, 0.13), lambda _: grit_hertz), 0.015)
    add(wave, toes, 0.7, start=random.uniform(0.03, 0.06))
    return wave


def thud() -> Wave:
    rattle = band(noise(Random(1), 0.2), lambda time: 600 - 2000 * time)
    return mix((struck(sine(0.35, 110, 40)), 1), (struck(rattle), 1.5))


def shot() -> Wave:
    crack = band(noise(Random(2), 0.25), lambda time: 3200 * math.exp(-8 * time))
    return mix(
        (struck(sine(0.3, 1900, 160)), 0.7),
        (struck(sine(0.3, 140, 50)), 0.7),
        (struck(crack, 0.0005), 1),
    )


def chime() -> Wave:
    """A struck bar, tuned to D. Its overtones are no multiples of the note, and die sooner."""
    overtones = [(1, 1.8, 1), (1.003, 1.6, 0.5), (2.756, 0.9, 0.4), (5.404, 0.35, 0.2)]
    return mix(
        *((struck(sine(seconds, 587.33 * ratio)), gain) for ratio, seconds, gain in overtones)
    )


def gust() -> Wave:
    air = band(noise(Random(3), 1.8), lambda time: 300 + 700 * math.sin(math.pi * time / 1.8), 2)
    return swelling(air)


def engine() -> Wave:
    """One second of an engine at rest, whose four cylinders do not fire quite alike."""
    random = Random(4)
    wave = silence(1)
    for stroke in range(32):
        strength = [1, 0.75, 0.9, 0.7][stroke % 4] * random.uniform(0.9, 1)
        exhaust = band(noise(random, 0.04), lambda _: 420)
        puff = mix((struck(sine(0.09, 96, 70)), 1), (struck(exhaust), 1.6))
        add(wave, puff, strength, start=stroke / 32)
    return wave


def wind() -> Wave:
    def swell(time: float) -> float:
        return 0.6 * math.sin(math.tau * time / 7) + 0.4 * math.sin(math.tau * time * 3 / 7 + 1)

    air = band(noise(Random(5), 8), lambda time: 380 + 140 * swell(time), 1.6)
    return looped(shaped(air, lambda time: 1 + 0.45 * swell(time)), 7)


def water() -> Wave:
    """Slow lapping, and bubbles, each of which rings higher as it nears the surface."""
    random = Random(6)
    wave = silence(6)
    for lap in range(5):
        wash = band(noise(random, 2.2), lambda time: 450 + 250 * time)
        add(wave, swelling(wash), random.uniform(0.5, 0.9), lap * 1.2 + random.uniform(0, 0.4))
    for _ in range(110):
        hertz = random.uniform(400, 1500)
        bubble = struck(sine(45 / hertz, hertz, hertz * 1.8))
        add(wave, bubble, 0.3 * random.random() ** 2, random.uniform(0, 6))
    return wave
