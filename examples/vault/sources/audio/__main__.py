import subprocess
from pathlib import Path

from . import effects, music
from .synth import RATE, Wave, levelled

FOLDER = Path(__file__).resolve().parents[2] / "sounds"
PEAK = 0.8  # Vorbis overshoots.


def write(path: Path, wave: Wave) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    layout = ["--raw", f"--raw-rate={RATE}", f"--raw-chan={wave.ndim}"]

    # An Ogg stream's serial number is otherwise random, and every run would change every file.
    command = ["oggenc", "--quiet", *layout, "--quality=3", "--serial=1", f"--output={path}", "-"]
    subprocess.run(command, input=levelled(wave, PEAK * 32767).astype("<i2").tobytes(), check=True)


def main() -> None:
    for name, wave in (effects.once() | effects.loops()).items():
        write(FOLDER / f"{name}.ogg", wave)
    for name, tune in music.TUNES.items():
        write(FOLDER / "music" / f"{name}.ogg", music.perform(tune))


main()
