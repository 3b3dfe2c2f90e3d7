"""The determinism test's scene, through a real device: see tests/unit/app/determinism_test.c."""

from harness import ROOT


def test_really_drawing_the_scene_changes_no_hash(cirrate, project):
    project.write({"project.sjson": ""})
    scene = ("run", project.root, "--mount", ROOT / "tests" / "scene")
    unseen = cirrate.simulate(*scene, "--workers", 1, "--record", "a.play", frames=40)
    drawn = cirrate.draw(*scene, "--workers", 7, "--replay", "a.play", "--size", "64x64", frames=40)
    assert drawn.stats["state_hash"] == unseen.stats["state_hash"]
    assert len(drawn.picture.getcolors(64 * 64)) > 1
