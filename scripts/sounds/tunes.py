"""The examples' music: loops for a plucked string, over held chords."""

from dataclasses import dataclass

from sounds.synth import Wave, add, mix, silence, sine, struck, swelling

BEATS_PER_BAR = 8
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


@dataclass(frozen=True)
class Tune:
    beat_seconds: float
    bars: list[tuple[str, str]]  # A chord, and a note or a dot for each beat.


EVENING = Tune(
    0.42,
    [
        ("D3 A3 F4", "D5 . . A4 . C5 D5 ."),
        ("F3 A3 C4", "F5 . D5 . C5 . . ."),
        ("C3 G3 E4", "G4 . . C5 . D5 C5 ."),
        ("D3 A3 D4", "A4 . . . . . F4 G4"),
        ("D3 A3 F4", "A4 . . D5 . F5 G5 ."),
        ("F3 A3 C4", "A5 . G5 . F5 . D5 ."),
        ("G3 C4 D4", "C5 . . D5 . . G4 ."),
        ("A2 A3 E4", "A4 . . . . . . ."),
    ],
)

TOUR = Tune(
    0.24,
    [
        ("C3 G3 E4", "C5 G4 E5 G4 G5 . E5 D5"),
        ("A2 A3 E4", "C5 A4 E5 A4 A5 . E5 C5"),
        ("F3 A3 C4", "A4 F4 C5 F4 F5 . E5 C5"),
        ("G3 B3 D4", "D5 G4 B4 D5 G5 . D5 B4"),
    ],
)


def hertz_of(note: str) -> float:
    above_a4 = SEMITONES[note[0]] - SEMITONES["A"] + 12 * (int(note[1]) - 4)
    return 440 * pow(2, above_a4 / 12)


def pluck(hertz: float) -> Wave:
    return mix(*((struck(sine(2.4 / n, hertz * n), 0.004), 1 / n**1.6) for n in range(1, 6)))


def held(hertz: float, seconds: float) -> Wave:
    return swelling(mix((sine(seconds, hertz), 1), (sine(seconds, hertz * 2.004), 0.25)))


def perform(tune: Tune) -> tuple[Wave, Wave]:
    """Gives the left and the right. Each note echoes from one side to the other."""
    bar_seconds = tune.beat_seconds * BEATS_PER_BAR
    left = silence(bar_seconds * len(tune.bars))
    right = list(left)
    for bar, (chord, melody) in enumerate(tune.bars):
        start = bar * bar_seconds
        for index, note in enumerate(chord.split()):
            wave = held(hertz_of(note), bar_seconds * 1.5)
            add(left, wave, 0.2 - 0.04 * index, start - bar_seconds / 4)
            add(right, wave, 0.12 + 0.04 * index, start - bar_seconds / 4)

        for beat, note in enumerate(melody.split()):
            if note != ".":
                wave = pluck(hertz_of(note))
                for side, beats_late, gain in (left, 0, 1), (right, 0, 0.8), (right, 1.5, 0.3):
                    add(side, wave, gain, start + (beat + beats_late) * tune.beat_seconds)
    return left, right
