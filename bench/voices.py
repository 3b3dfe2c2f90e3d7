"""The sound that the workload `voices` plays."""

import random
import wave
from pathlib import Path

# Not the mixer's, so that every voice is resampled.
RATE = 44_100


def write_noise(project: Path) -> None:
    with wave.open(str(project / "noise.wav"), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(random.Random(0).randbytes(2 * RATE))
