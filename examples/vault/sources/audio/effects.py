"""The effects, by the names of their files. front/cues.lua says how loud each is played."""

import numpy as np

from . import things
from .instruments import Instrument, piano, pitch, trumpet, vibraphone
from .synth import Wave, band, curve, echoed, faded, levelled, looped, mix, noise, saw, tone
from .things import BELL, GLASS, STEEL, burst, clank, click, knock, ratchet, ring, swish, thump


def arpeggio(instrument: Instrument, notes: str, gap: float, seconds: float) -> Wave:
    played = [instrument(pitch(note), seconds) for note in notes.split()]
    return echoed(mix(*((index * gap, wave) for index, wave in enumerate(played))), 1.2, 0.4)


def rewind() -> Wave:
    """The watch's own ticks and chimes, played backwards, for longer than a rewind lasts."""
    seconds = 4
    notes = ["D6", "A5", "F6", "E6", "A6", "D5", "C6", "F5"]
    chimes = [(beat / 4, ring(GLASS, pitch(notes[beat % 8]), 0.2)) for beat in range(16)]
    ticks = [(beat / 12, 0.4 * click(2600 + beat % 2 * 500)) for beat in range(48)]
    backwards = looped(echoed(mix(*chimes, *ticks), 1, 0.6), seconds)[::-1]
    drone = tone(73.5, seconds, saw(5)) + tone(110.25, seconds) + noise(seconds, 300, 1200)
    return faded(np.tile(backwards + 0.25 * drone, 2), 0.05, 0.3)


def of_the_thief() -> dict[str, Wave]:
    return {
        **{f"step_{number}": things.footfall(78 + number * 9, 0.6) for number in (1, 2, 3)},
        "land": mix((0, things.footfall(70, 0.7)), (0.03, thump(55, 0.06))),
        "take": mix((0, swish(0.2, 600, 3000)), (0.1, 0.4 * knock(260))),
        "drop": swish(0.18, 400, 1800),
        "throw": swish(0.32, 500, 2400),
        "crate_hit": mix((0, knock(130)), (0, thump(65, 0.06)), (0.07, 0.3 * knock(170))),
        "bottle_hit": mix(
            (0, ring(GLASS, 1750, 0.08)),
            (0, 0.6 * burst(2000, 9000, 0.02)),
            (0.13, 0.4 * ring(GLASS, 1810, 0.06)),
        ),
        "watch_empty": mix((0, click(900)), (0.12, click(600)), (0.12, thump(90, 0.05))),
        "rewind": rewind(),
    }


def of_the_story() -> dict[str, Wave]:
    sparkle = arpeggio(vibraphone, "A5 D6 A6", 0.07, 0)
    return {
        "charge": mix((0, ratchet(6, 0.04, 2400)), (0.1, sparkle)),
        "star": arpeggio(vibraphone, "D4 A4 D5 F#5 A5 C#6 E6 A6", 0.08, 1),
        "clue": arpeggio(vibraphone, "F5 A5 E6", 0.13, 0.4),
        "objective": arpeggio(vibraphone, "A4 D5", 0.15, 0.2),
        "checkpoint": arpeggio(piano, "D5 A5", 0.09, 0.5),
        "caught": mix((0, arpeggio(trumpet, "D3 Ab3 C#4 F4", 0, 0.8)), (0, 3 * thump(50, 0.25))),
        "menu_click": mix((0, click(1500)), (0, 0.5 * ring(GLASS, pitch("D6"), 0.05))),
        "menu_focus": click(2800),
    }


def of_doors() -> dict[str, Wave]:
    bolts = [(0.25 * bolt, clank(190 + bolt * 14, 0.13)) for bolt in range(7)]
    return {
        "door_move": mix((0, 0.6 * click(700)), (0.03, things.motor(1.2, 70))),
        "door_stop": clank(170, 0.1),
        "door_locked": mix((0, clank(420, 0.03)), (0.11, clank(380, 0.04))),
        "lift_move": mix((0, clank(150, 0.1)), (0.05, things.motor(4, 48))),
        "lift_stop": mix((0, clank(130, 0.16)), (0.2, 0.5 * ring(BELL, pitch("A5"), 0.35))),
        "safe_dial": mix(
            (0, ratchet(11, 0.05, 1900)),
            (0.8, ratchet(7, 0.06, 1700)),
            (1.4, ratchet(4, 0.08, 2000)),
        ),
        "safe_open": mix((0, clank(260, 0.09)), (0.15, 0.3 * things.creak(0.7, 70, 110, 90))),
        "vault_bolts": mix(*bolts, (0, 0.3 * things.motor(2, 90))),
        "vault_swing": mix(
            (0, 0.5 * swish(1.2, 1500, 7000)),
            (0, things.motor(4, 32)),
            (0.6, 0.4 * things.creak(2.8, 28, 46, 38, 55)),
        ),
    }


def of_devices() -> dict[str, Wave]:
    buzz = faded(levelled(tone(110, 0.4, saw(20)) + tone(116, 0.4, saw(20))))
    debris = [(0.5 + 0.09 * bit**1.4, clank(310 - bit * 37, 0.14) / (bit + 1)) for bit in range(5)]
    return {
        "plate_down": mix((0, 0.4 * swish(0.15, 200, 1200)), (0.1, clank(200, 0.06))),
        "plate_up": mix((0, 0.4 * swish(0.15, 300, 1600)), (0.1, clank(290, 0.04))),
        "lever": mix((0, 0.5 * ratchet(4, 0.05, 900)), (0.22, clank(300, 0.07))),
        "key_press": mix((0, click(1200)), (0.05, 0.5 * click(1600))),
        "key_accept": mix((0, ring(BELL, pitch("D6"), 0.15)), (0.1, ring(BELL, pitch("A6"), 0.2))),
        "key_refuse": buzz,
        "lock_tick": mix((0, click(1400)), (0, 0.5 * knock(700))),
        "lock_wind": mix((0, ratchet(12, 0.035, 1300)), (0.45, clank(420, 0.05))),
        "lock_release": mix((0, clank(330, 0.08)), (0.02, 0.5 * ring(BELL, pitch("F4"), 0.25))),
        "beam_trip": faded(tone(curve(0.35, 2400, 900, 500), 0.35, saw(4)), release=0.2),
        "walkway_creak": things.creak(0.7, 45, 90, 60, 120),
        "walkway_fall": mix((0, clank(480, 0.12)), (0, 0.5 * burst(100, 2500, 0.25)), *debris),
        "bridge_bell": ring(BELL, pitch("A4"), 0.5),
        "bridge_move": mix((0, things.motor(5, 38)), (0.4, 0.4 * things.creak(4, 30, 50, 35))),
        "car_crash": mix((0, clank(140, 0.15)), (0, burst(100, 3500, 0.12)), (0.08, knock(110))),
    }


def of_guards() -> dict[str, Wave]:
    grumble = things.voice(0.5, 330, 135, 118, 84)
    return {
        **{f"boot_{number}": things.footfall(58 + number * 6, 1.2) for number in (1, 2)},
        "guard_curious": things.voice(0.38, 520, 112, 108, 130, 185),
        "guard_give_up": mix((0, grumble), (0.3, swish(0.5, 500, 1500))),
        "guard_whistle": mix((0, things.whistle(0.16)), (0.22, things.whistle(0.75))),
    }


def once() -> dict[str, Wave]:
    return of_the_thief() | of_the_story() | of_doors() | of_devices() | of_guards()


def loops() -> dict[str, Wave]:
    """Every tone in these goes round a whole number of times."""
    blows = [(blow / 16, ring(BELL, 820, 0.25) * (1 - blow % 2 * 0.3)) for blow in range(32)]
    firing = tone(20, 2, [0.5, 1, 0.4, 0.8, 0.3, 0.5, 0.2, 0.35, 0.1, 0.2, 0.1, 0.1])
    gusts = 0.6 + 0.4 * noise(8, 0.1, 0.4)
    chirps = np.maximum(tone(30, 8), 0) * np.maximum(tone(1.5, 8), 0) ** 2
    pendulum = [(second, 0.05 * ring(STEEL, 900 - second % 2 * 140, 0.03)) for second in range(8)]
    clock = band(looped(echoed(mix(*pendulum), 1.5, 1), 8), 200, 2500)
    return {
        "alarm": looped(mix(*blows), 2),
        "engine": levelled(firing) + 0.2 * noise(2, 100, 500) * (1 + tone(40, 2)),
        "room": noise(8, 40, 220) * gusts + 0.04 * tone(50, 8, saw(3)) + 3 * clock,
        "forest": noise(8, 120, 800) * gusts + 0.07 * tone(4300, 8) * chirps,
    }
