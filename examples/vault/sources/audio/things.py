"""What the effects are put together from: the sounds of materials and of simple machines."""

import numpy as np

from .synth import Wave, band, clock, curve, faded, levelled, mix, noise, saw, struck, tone

# The modes of each, as multiples of its lowest.
STEEL = (1, 1.59, 2.14, 2.92, 4.06, 5.43)
WOOD = (1, 1.72, 2.61, 3.9)
GLASS = (1, 2.32, 4.25)
BELL = (1, 2, 2.4, 3.01, 4.2, 5.4)


def ring(modes: tuple[float, ...], hertz: float, decay: float) -> Wave:
    """Higher modes are fainter, and die sooner."""
    partials = [struck(tone(hertz * mode, decay * 6), decay / mode**0.6) / mode for mode in modes]
    return levelled(np.sum(partials, axis=0))


def burst(low: float, high: float, decay: float) -> Wave:
    return levelled(struck(noise(max(decay * 6, 0.06), low, high), decay))


def thump(hertz: float, decay: float) -> Wave:
    seconds = decay * 6
    return struck(tone(hertz * (1 + np.exp(-clock(seconds) / 0.015)), seconds), decay)


def click(hertz: float) -> Wave:
    return mix((0, ring(STEEL, hertz, 0.012)), (0, 0.6 * burst(hertz, hertz * 4, 0.004)))


def clank(hertz: float, decay: float) -> Wave:
    return mix(
        (0, 0.6 * ring(STEEL, hertz, decay)),
        (0, thump(hertz / 3, decay / 2)),
        (0, 0.5 * burst(400, 4000, 0.015)),
    )


def knock(hertz: float) -> Wave:
    return mix((0, ring(WOOD, hertz, 0.045)), (0, 0.5 * burst(300, 2500, 0.012)))


def swish(seconds: float, low: float, high: float) -> Wave:
    return noise(seconds, low, high) * curve(seconds, 0, 1, 0.4, 0) ** 2


def ratchet(count: int, gap: float, hertz: float) -> Wave:
    teeth = [(tooth * gap, click(hertz * (1 + tooth % 3 * 0.04))) for tooth in range(count)]
    return mix(*teeth)


def footfall(hertz: float, hardness: float) -> Wave:
    """A heel, and then a sole."""
    return mix(
        (0, 0.7 * thump(hertz, 0.022)),
        (0, hardness * burst(hertz * 7, hertz * 30, 0.011)),
        (0.055, 0.35 * hardness * burst(hertz * 4, hertz * 20, 0.022)),
    )


def motor(seconds: float, hertz: float) -> Wave:
    hum = levelled(tone(hertz * curve(seconds, 0.6, 1, 1, 1.02, 1, 1, 0.9), seconds, saw(14)))
    rattle = noise(seconds, 150, 1300) * (0.7 + 0.3 * tone(hertz / 5, seconds))
    return faded(0.5 * hum + rattle, 0.15, 0.3)


def creak(seconds: float, *hertz: float) -> Wave:
    """Metal that sticks and slips, so many times a second."""
    slips = tone(curve(seconds, *hertz) * (1 + 0.2 * noise(seconds, 4, 30)), seconds, saw(40, 0.3))
    return faded(levelled(band(slips, 500, 1400)), 0.08, 0.2)


def voice(seconds: float, mouth: float, *hertz: float) -> Wave:
    """A grunt, whose vowel has its first formant at `mouth`."""
    cords = tone(curve(seconds, *hertz) * (1 + 0.03 * noise(seconds, 10, 60)), seconds, saw(30))
    vowel = band(cords, mouth * 0.8, mouth * 1.2) + band(cords, mouth * 2, mouth * 2.4)
    return faded(levelled(vowel), 0.04, 0.1)


def whistle(seconds: float) -> Wave:
    """A constable's has two pipes, which clash."""
    breath = 1 - 0.08 * np.exp(-clock(seconds) / 0.03)
    pipes = tone(2100 * breath, seconds) + tone(2390 * breath, seconds)
    return faded(pipes * (0.8 + 0.2 * tone(33, seconds)) + noise(seconds, 1800, 3500), 0.02, 0.06)
