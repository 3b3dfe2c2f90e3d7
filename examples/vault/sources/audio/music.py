"""The score: one theme in D minor, played as a prowl, a panic and a getaway.

A line is bars, parted by "|". Each is cut into as many equal steps as it has words: a note, notes
joined by "+", "-" to hold the last, or "." to rest. A line repeats to the end of its tune.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .instruments import Instrument, bass, brush, clarinet, cymbal, piano, pitch, tom, trumpet
from .instruments import vibraphone
from .synth import Wave, echoed, faded, looped, mix

BEATS_A_BAR = 4


@dataclass(frozen=True)
class Part:
    instrument: Instrument
    volume: float
    pan: float  # From -1, the left, to 1.
    line: str


@dataclass(frozen=True)
class Tune:
    beats_a_minute: float
    swing: float  # The share of a beat that its first half takes.
    parts: list[Part]
    loops: bool = True


def bars(*lines: str) -> str:
    return " | ".join(lines)


TACET = bars(*["."] * 8)
THEME = bars(
    ". A4 D5 F5 E5 - D5 . | Ab4 A4 - - - - . . | . Bb4 D5 G5 F5 - D5 . | E5 F5 - - - - . .",
    ". F5 Ab5 F5 D5 - Bb4 . | C#5 E5 G5 - F5 - E5 . | D5 - - A4 F4 - G4 Ab4 | A4 - - - . . . .",
)
ANSWER = bars(
    "F4 - - - - - E4 D4 | A3 - - - - - . . | G4 - - - - - F4 E4 | D4 - - - - - . .",
    "D4 - F4 - Ab4 - - G4 | E4 - - - C#4 - A3 - | D4 - - - - - - - | . . . . . . E4 C#4",
)
WALK = bars(
    "D2 F2 A2 B2 | D3 A2 F2 Ab2 | G2 Bb2 D3 Eb2 | D2 F2 A2 B2",
    "Bb2 Ab2 F2 Bb2 | A2 G2 E2 C#2 | D2 F2 G2 Ab2 | A2 G2 E2 A1",
)
TIPTOE = bars(
    "D2 . A2 . | D2 . F2 Ab2 | G2 . D2 . | D2 . A2 B2",
    "Bb2 . F2 . | A2 . E2 C#2 | D2 . F2 . | A2 . A1 C#2",
)
STABS = "D4+Ab4+C#5 . . D4+Ab4+C#5 . . . . | . | . . . Eb4+A4+D5 - - . . | ."
D_MINOR, G_MINOR, B_FLAT, A_SEVENTH = "F3+A3+B3+E4", "G3+Bb3+D4+E4", "Ab3+C4+D4+F4", "G3+Bb3+C#4+F4"
CHORDS = [D_MINOR, D_MINOR, G_MINOR, D_MINOR, B_FLAT, A_SEVENTH, D_MINOR, A_SEVENTH]


def comping(rhythm: str) -> str:
    """Plays each bar's chord at every x."""
    return bars(*(rhythm.replace("x", chord) for chord in CHORDS))


BRUSHES = Part(brush, 0.07, 0.3, ". C4 . C4")
RIDE = Part(cymbal, 0.05, -0.4, "C4 . C4 C4 C4 . C4 C4")

TUNES = {
    "title": Tune(92, 0.66, [
        Part(bass, 0.5, 0, WALK),
        Part(piano, 0.08, -0.4, comping("x - . x - - . .")),
        Part(trumpet, 0.24, 0.25, bars(THEME, TACET)),
        Part(clarinet, 0.2, 0.25, bars(TACET, ANSWER)),
        BRUSHES,
        RIDE,
    ]),
    "calm": Tune(80, 0.66, [
        Part(bass, 0.5, 0, TIPTOE),
        Part(vibraphone, 0.045, -0.4, comping(". x - -")),
        Part(clarinet, 0.11, 0.3, bars(TACET, ANSWER, TACET)),
        Part(vibraphone, 0.11, 0.3, bars(TACET, TACET, THEME)),
        BRUSHES,
    ]),
    "alarm": Tune(168, 0.5, [
        Part(bass, 0.5, 0, "D2 D2 F2 D2 Ab2 D2 G2 F2 | D2 D2 F2 D2 A2 Ab2 F2 Eb2"),
        Part(tom, 0.35, -0.2, "D2 . . A2 . . D2 . | D2 . . A2 . A2 F2 F2"),
        Part(trumpet, 0.13, 0.4, STABS),
        Part(piano, 0.13, -0.4, "D5 A4 Ab4 A4 D5 A4 Ab4 A4 | Eb5 A4 Ab4 A4 F5 A4 E5 A4"),
        Part(clarinet, 0.17, 0.1, bars(TACET, "A5 | - | Ab5 | - | F5 | E5 | Eb5 | D5 C#5")),
        Part(cymbal, 0.07, 0.3, ". C4 . C4 . C4 . C4"),
    ]),
    "drive": Tune(196, 0.6, [
        Part(bass, 0.55, 0, WALK),
        Part(piano, 0.11, -0.4, comping(". . x . . . x .")),
        Part(tom, 0.28, 0, "D2 . D2 A2 . . D2 . | D2 . D2 A2 . A2 F2 ."),
        Part(trumpet, 0.3, 0.3, bars(THEME, TACET, THEME)),
        Part(clarinet, 0.2, -0.2, bars(TACET, THEME, ANSWER)),
        Part(brush, 0.16, 0.2, ". C4 . C4"),
        RIDE,
    ]),
    "won": Tune(132, 0.64, loops=False, parts=[
        Part(bass, 0.5, 0, "D2 F#2 A2 B2 | G2 Bb2 A2 A1 | D2"),
        Part(piano, 0.12, -0.4, "F#3+A3+D4 | G3+Bb3+E4 G3+C#4+E4 | F#3+B3+E4+A4"),
        Part(trumpet, 0.3, 0.2, ". A4 D5 F#5 E5 - D5 . | G5 - F#5 E5 A5 - C#5 - | D5"),
        Part(vibraphone, 0.15, 0.4, ". | . | D5 F#5 A5 B5 E6 - - -"),
    ]),
    "lost": Tune(76, 0.5, loops=False, parts=[
        Part(bass, 0.5, 0, "Bb2 A2 | D2"),
        Part(piano, 0.1, -0.4, f"{B_FLAT} {A_SEVENTH} | {D_MINOR}"),
        Part(trumpet, 0.25, 0.2, "Ab4 G4 F4 E4 | D4 - - ."),
    ]),
}


def steps_of(line: str, bar_count: int) -> Iterator[tuple[float, str]]:
    """Gives each word with its beat."""
    written = line.split("|")
    for bar in range(bar_count):
        words = written[bar % len(written)].split()
        for step, word in enumerate(words):
            yield (bar + step / len(words)) * BEATS_A_BAR, word
    yield bar_count * BEATS_A_BAR, "."


def seconds_at(tune: Tune, beat: float) -> float:
    swung = beat // 1 + float(np.interp(beat % 1, (0, 0.5, 1), (0, tune.swing, 1)))
    return swung * 60 / tune.beats_a_minute


def play(tune: Tune, part: Part, bar_count: int) -> Wave:
    touch = np.random.default_rng(len(part.line))
    steps = [step for step in steps_of(part.line, bar_count) if step[1] != "-"]
    notes = []
    for (beat, word), (next_beat, _) in zip(steps, steps[1:]):
        start = seconds_at(tune, beat)
        seconds = round(seconds_at(tune, next_beat) - start, 3)
        for note in word.split("+") if word != "." else []:
            wave = part.instrument(pitch(note), seconds) * touch.uniform(0.8, 1)
            notes.append((start + touch.uniform(0, 0.008), wave))
    return mix(*notes) * part.volume


def perform(tune: Tune) -> Wave:
    """Gives a column for each ear."""
    bar_count = max(part.line.count("|") + 1 for part in tune.parts)
    seconds = seconds_at(tune, bar_count * BEATS_A_BAR)
    played = [(part.pan, play(tune, part, bar_count)) for part in tune.parts]

    ears = []
    for side in (-1, 1):
        dry = mix(*((0, wave * np.sqrt((1 + side * pan) / 2)) for pan, wave in played))
        wet = echoed(dry, 1.7 + side * 0.05, 0.35)
        ears.append(looped(wet, seconds) if tune.loops else faded(looped(wet, seconds + 3)))
    return np.column_stack(ears)
