"""Makes the projects of `stream`: four tracks of five minutes, in one format."""

import shutil
from pathlib import Path
from random import Random

from sounds import files, synth

FORMATS = {"vorbis": ".ogg", "opus": ".opus", "mp3": ".mp3", "flac": ".flac"}
RATE = 48000
SECONDS = 300
TRACK_COUNT = 4


def write_tracks(project: Path, sound_format: str) -> int:
    """Gives the bytes in each. Noise compresses badly, so that is many megabytes."""
    random = Random(1)
    sides = [synth.levelled(synth.noise(random, RATE / synth.RATE), 0.3) for _ in range(2)]
    source = project / f"source{FORMATS[sound_format]}"
    files.write(source, *sides, rate=RATE, repeats=SECONDS)

    for index in range(TRACK_COUNT):
        shutil.copy(source, project / f"track{index}.ogg")
    (project / "project.sjson").write_text('name = "stream"\n', encoding="utf-8")
    return source.stat().st_size
