"""The script that makes the playground's character."""

import pytest

import make_hero
from hero import clips, gait
from hero.space import FORWARD


def test_the_committed_models_are_what_the_script_makes(tmp_path):
    make_hero.make(tmp_path)
    for name in ("hero.glb", "blaster.glb"):
        is_current = (tmp_path / name).read_bytes() == (make_hero.MODELS / name).read_bytes()
        assert is_current, f"{name} is out of date: run scripts/make_hero.py"


@pytest.mark.parametrize("name", ["WALK", "JOG", "RUN", "SPRINT", "SNEAK", "STRAFE"])
def test_the_ball_of_a_planted_foot_keeps_pace_with_the_ground(name):
    chosen = getattr(clips, name)
    stride = FORWARD * (chosen.speed * chosen.seconds)

    # From when the foot is flat until just before it leaves.
    phases = [0.25 + chosen.stance * share for share in (-0.25, 0, 0.25, 0.49)]
    places = [gait.stride(chosen, at).frame("left_toes").position + stride * at for at in phases]
    assert max((place - places[0]).length() for place in places) < 1e-6
    assert places[0].y == pytest.approx(0.025)
