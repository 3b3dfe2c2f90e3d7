"""The manual's examples, and ragdolls of other people's rigs. The rest is in tests/unit/anim."""

import json
import os
import re
from pathlib import Path

import pytest
from harness import ROOT, files_in

MANUAL_TEST = """
test.case("the manual", function()
    %s
    local function at(joint)
        return cir.animation.joint_position(guard, joint)
    end
    test.step(60)
    test.near(at("right_hand"), cir.entity.position(lever), 0.001)

    %s
    test.step_until(function()
        %s
        return not cir.ragdoll.is_active(guard)
    end, 300)
    test.between(at("head").y, 0, 0.5)

    test.step(40)
    test.between(at("head").y, 1.3, 1.8)
    test.between(cir.entity.position(guard).z, -3, -0.3)
end)

for _, push in ipairs({ -250, 150 }) do
    test.case("it knows which way up it lies after a push of " .. push, function()
        local guard = cir.entity.find("guard")
        test.step(10)
        cir.ragdoll.start(guard)
        cir.ragdoll.push(guard, { 0, 0, push }, cir.animation.joint_position(guard, "chest"))
        test.step_until(function() return cir.ragdoll.is_at_rest(guard) end, 400)
        %s
        local front = cir.rotation.apply(cir.animation.joint_rotation(guard, "hips"), { 0, 0, 1 })
        test.equal(front.y > 0, push < 0) -- These two pushes happen to leave it on each side.
        test.equal(is_face_up, front.y > 0)
    end)
end"""

RISING = '\nclips = { rise_from_back = { source = "idle" } rise_from_front = { source = "idle" } }'

# For each model: its scale, the number of a clip, and its parts, of which the second is its head.
SAMPLES = {
    "Fox": (
        0.01,
        3,
        """b_Hip_01 b_Head_05 b_Spine02_03 b_Tail01_012 b_Tail02_013
        b_RightUpperArm_06 b_RightForeArm_07 b_LeftUpperArm_09 b_LeftForeArm_010
        b_LeftLeg01_015 b_LeftLeg02_016 b_RightLeg01_019 b_RightLeg02_020""",
    ),
    "CesiumMan": (
        1,
        1,
        """Skeleton_torso_joint_1 Skeleton_neck_joint_1 torso_joint_3
        leg_joint_R_1 leg_joint_R_2 leg_joint_L_1 leg_joint_L_2 Skeleton_arm_joint_R
        Skeleton_arm_joint_R__2_ Skeleton_arm_joint_L__4_ Skeleton_arm_joint_L__3_""",
    ),
}

SAMPLE_TEST = """
for _, mirror in ipairs({ 1, -1 }) do
    test.case("it settles, times " .. mirror, function()
        local model = cir.entity.spawn(nil, {
            scale = { mirror * %(scale)s, %(scale)s, %(scale)s },
            animator = "sample.animation",
        })
        cir.animation.play(model, cir.animation.clips(model)[%(clip)s])
        test.step(20)

        cir.ragdoll.start(model)
        cir.ragdoll.push(model, { 100, 0, 0 })
        local function check_gaps(most)
            for joint in ("%(parts)s"):gmatch("%%S+") do
                local body = cir.entity.position(cir.ragdoll.body(model, joint))
                test.near(cir.animation.joint_position(model, joint), body, most)
            end
        end
        test.step_until(function()
            check_gaps(0.1) -- A limb that strikes the floor lags by up to one tick's fall.
            return cir.ragdoll.is_at_rest(model)
        end, 360)
        check_gaps(0.003)
        test.near(cir.animation.joint_position(model, "%(head)s").y, 0.15, 0.15)
    end)
end"""


def test_the_manuals_guard_reaches_falls_and_gets_up(release, project):
    page = (ROOT / "docs" / "limbs.md").read_text()
    examples = re.findall(r"^```lua\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    files = files_in("limbs.md")
    project.write(files | {"guard.animation": files["guard.animation"] + RISING})
    project.write(
        {
            "project.sjson": 'level = "post.level"',
            "hero.glb": (ROOT / "examples/playground/models/hero.glb").read_bytes(),
            "tests/manual.lua": MANUAL_TEST % tuple(examples),
        }
    )
    assert release("build", project.root).stderr == ""
    assert release("test", project.root).stdout.endswith("3 passed, 0 failed\n")


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_rig_settles_without_stretching(release, project, name):
    if not os.environ.get("CIRRATE_TEST_DATA"):
        pytest.skip("CIRRATE_TEST_DATA is not set")

    data = Path(os.environ["CIRRATE_TEST_DATA"])
    scale, clip, text = SAMPLES[name]
    parts = text.split()
    values = {"scale": scale, "clip": clip, "parts": " ".join(parts), "head": parts[1]}
    project.write(
        {
            "project.sjson": 'level = "floor.level"',
            "floor.level": "entities = [{ collider = { size = [40 1 40] offset = [0 -0.5 0] } }]",
            "sample.glb": (data / f"models/khronos/{name}/glTF-Binary/{name}.glb").read_bytes(),
            "sample.animation": f'model = "sample.glb" ragdoll = {json.dumps(parts)}',
            "tests/sample.lua": SAMPLE_TEST % values,
        }
    )
    assert release("test", project.root).stdout.endswith("2 passed, 0 failed\n")
