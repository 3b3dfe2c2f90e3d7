// What an `.animation` file makes of a model's own clips, and what it says of mistakes.
#include <cglm/struct.h>
#include <string.h>

#include "clip_fixture.h"

#define MODEL "model = \"walker.gltf\"\n"
#define HALF_ROOT 0.70710678f

// Its root is turned and scaled as an exporter leaves it, so the hips' Z is up, in centimetres.
// "walk" goes 2 m along the model's Z in a second, and sways 0.1 m along X half way. "veer" goes to
// (1, 1) and turns a quarter to the left. "nod" starts with the head forward, and then turns it.
static void write_walker(CirTestProject *project)
{
    static ClipFile file;
    memset(&file, 0, sizeof file);
    clip_file_joint(&file, "rig", -1, (CirVec3){0}, (CirQuat){{-HALF_ROOT, 0, 0, HALF_ROOT}})
        ->scale = 0.01f;
    clip_file_joint(&file, "mixamorig:Hips", 0, (CirVec3){{0, 0, 100}}, CIR_QUAT_IDENTITY);
    clip_file_joint(&file, "spine", 1, (CirVec3){{0, 0, 30}}, CIR_QUAT_IDENTITY);
    clip_file_joint(&file, "head", 2, (CirVec3){{0, 0, 30}}, CIR_QUAT_IDENTITY)->has_shapes = true;
    clip_file_joint(&file, "leg", 1, (CirVec3){{20, 0, 0}}, CIR_QUAT_IDENTITY);

    clip_file_clip(&file, "walk");
    clip_file_track(&file, 1, "translation", "LINEAR", FLOATS(0, 0.5f, 1),
                    FLOATS(0, 0, 100, 10, -100, 110, 0, -200, 100));
    clip_file_clip(&file, "veer");
    clip_file_track(&file, 1, "translation", "LINEAR", FLOATS(0, 1),
                    FLOATS(0, 0, 100, 100, -100, 100));
    clip_file_track(&file, 1, "rotation", "LINEAR", FLOATS(0, 1),
                    FLOATS(0, 0, 0, 1, 0, 0, HALF_ROOT, HALF_ROOT));
    clip_file_clip(&file, "nod");
    clip_file_track(&file, 3, "translation", "CUBICSPLINE", FLOATS(0, 1),
                    FLOATS(0, 0, 0, 0, 5, 30, 8, 0, 0, 0, 0, 0, 4, 5, 30, 0, 0, 0));
    clip_file_track(&file, 3, "rotation", "LINEAR", FLOATS(0, 1),
                    FLOATS(HALF_ROOT, 0, 0, HALF_ROOT, 0.5f, 0.5f, 0.5f, 0.5f));
    clip_file_track(&file, 3, "scale", "LINEAR", FLOATS(0, 1), FLOATS(2, 2, 2, 3, 2, 1));
    clip_file_track(&file, 3, "weights", "LINEAR", FLOATS(0, 1),
                    FLOATS(0.25f, 0, 0, 0, 0, 1, 0, 0, 0, 0));
    clip_file_clip(&file, "crouch");
    clip_file_track(&file, 1, "translation", "LINEAR", FLOATS(0), FLOATS(0, 0, 50));
    clip_file_clip(&file, "crouch");
    clip_file_track(&file, 1, "translation", "LINEAR", FLOATS(0), FLOATS(0, 0, 40));
    clip_file_write(&file, project, "walker.gltf");
}

CLIP_TEST(clips_are_kept_replaced_and_cut_and_their_events_sorted)
{
    write_walker(project);
    const CirAnimationSet *set = clip_compile_text(
        project, MODEL "clips = { half = { source = \"walk\" start = 0.5 end = 0.75\n"
                       "events = [ { name = \"mid\" phase = 0.5 } ] }\n"
                       "walk = { loop = false events = [ { name = \"last\" time = 1.001 }\n"
                       "{ name = \"b\" time = 0.2 } { name = \"a\" time = 0.2 } ] } }");

    assert_int_equal(set->clips.count, 6);
    assert_int_equal(cir_animation_find_clip(set, cir_name("walk")), 0);
    assert_true(clip_named(set, "veer")->loops && clip_named(set, "half")->loops);
    assert_false(clip_named(set, "walk")->loops);
    assert_float_equal(clip_named(set, "half")->duration, 0.25f, 1e-6f);
    assert_vector(clip_position(set, "half", 0, "spine"), 2e-4f, 0.1f, 1.4f, 1);
    assert_vector(clip_position(set, "half", 9, "spine"), 2e-4f, 0.05f, 1.35f, 1.5f);
    assert_vector(clip_position(set, "crouch.2", 0, "spine"), 2e-4f, 0, 0.7f, 0);

    const CirClipEvent *events = CIR_ITEMS(clip_named(set, "walk")->events);
    assert_int_equal(events[0].name, cir_name("b"));
    assert_int_equal(events[1].name, cir_name("a"));
    assert_true(events[2].name == cir_name("last") && events[2].time == 1);
    assert_float_equal(CIR_ITEMS(clip_named(set, "half")->events)[0].time, 0.125f, 1e-6f);
}

CLIP_TEST(a_clip_of_no_length_holds_its_pose_at_any_time_with_any_option)
{
    write_walker(project);
    const CirAnimationSet *set = clip_compile_text(
        project, MODEL "clips = { crouch = { root_motion = \"extract\" root = \"hips\"\n"
                       "events = [ { name = \"down\" time = 0 } ] }\n"
                       "still = { source = \"walk\" start = 0.5 end = 0.5 } }");
    static const float times[] = {0, 1, -1, INFINITY, NAN};

    for (uint32_t i = 0; i < CIR_COUNT(times); i++) {
        assert_vector(clip_position(set, "crouch", times[i], "spine"), 2e-4f, 0, 0.8f, 0);
        assert_vector(clip_position(set, "still", times[i], "spine"), 2e-4f, 0.1f, 1.4f, 1);
        assert_vector(cir_clip_root_motion(clip_named(set, "crouch"), 0, times[i]).offset, 0, 0);
    }
    assert_vector(clip_position(set, "walk", NAN, "spine"), 2e-4f, 0, 1.3f, 0);
}

CLIP_TEST(extracted_motion_leaves_the_pose_and_runs_on_over_laps)
{
    write_walker(project);
    const CirAnimationSet *set = clip_compile_text(
        project, MODEL "clips = { walk = { root_motion = \"extract\" }\n"
                       "once = { source = \"walk\" root_motion = \"extract\" loop = false } }");
    const CirAnimationClip *walk = clip_named(set, "walk");

    assert_true(walk->has_root_motion && walk->root_joint == 1);
    assert_float_equal(walk->speed, 2, 1e-4f);
    assert_vector(clip_position(set, "walk", 0.5f, "spine"), 2e-4f, 0, 1.4f, 0);
    assert_vector(cir_clip_root_motion(walk, 0, 0.5f).offset, 1e-4f, 0.1f, 0, 1);
    assert_vector(cir_clip_root_motion(walk, 0.75f, 3.5f).offset, 1e-4f, 0.05f, 0, 5.5f);
    assert_vector(cir_clip_root_motion(walk, 0.25f, -1).offset, 1e-4f, -0.05f, 0, -2.5f);
    assert_vector(cir_clip_root_motion(clip_named(set, "once"), 0, 7).offset, 1e-4f, 0, 0, 2);
}

CLIP_TEST(in_place_a_walk_keeps_its_sway_and_has_no_motion)
{
    write_walker(project);
    const CirAnimationSet *set =
        clip_compile_text(project, MODEL "clips = { walk = { root_motion = \"in_place\" } }");
    const CirAnimationClip *walk = clip_named(set, "walk");

    assert_false(walk->has_root_motion);
    assert_float_equal(walk->speed, 2, 1e-4f);
    assert_vector(clip_position(set, "walk", 0.5f, "spine"), 2e-4f, 0.1f, 1.4f, 0);
    assert_vector(clip_position(set, "walk", 1, "spine"), 2e-4f, 0, 1.3f, 0);
    assert_vector(cir_clip_root_motion(walk, 0, 1).offset, 0, 0);
}

CLIP_TEST(a_turn_that_is_extracted_and_put_back_gives_the_first_clip)
{
    write_walker(project);
    const CirAnimationSet *set = clip_compile_text(
        project, MODEL
        "clips = { taken = { source = \"veer\" root_motion = \"extract\" root_turn = true } }");
    const CirAnimationClip *taken = clip_named(set, "taken");

    for (uint32_t step = 0; step <= 7; step++) {
        const float time = (float)step / 7;
        const CirRootMotion motion = cir_clip_root_motion(taken, 0, time);
        const CirVec3 leg = clip_position(set, "taken", time, "leg");
        const CirVec3 back =
            glms_vec3_add(glms_vec3_rotate(leg, motion.turn, GLMS_YUP), motion.offset);
        assert_vector(leg, 1e-3f, 0.2f, 1, 0);
        assert_vector(clip_position(set, "veer", time, "leg"), 1e-3f, back.x, back.y, back.z);
    }

    // Each lap starts from where the last one left it facing, so four go round a square.
    assert_vector(cir_clip_root_motion(taken, 1, 3).offset, 1e-4f, 2, 0, 0);
    assert_vector(cir_clip_root_motion(taken, 0, 4).offset, 1e-4f, 0, 0, 0);
    assert_float_equal(cir_clip_root_motion(taken, 0, 4).turn, 2 * CIR_PI, 1e-4f);
}

CLIP_TEST(an_additive_clip_holds_its_difference_from_the_reference)
{
    write_walker(project);
    const CirAnimationSet *set = clip_compile_text(
        project, MODEL "clips = { own = { source = \"nod\" additive = true }\n"
                       "rest = { source = \"nod\" additive = \"rest\" }\n"
                       "other = { source = \"crouch\" additive = { clip = \"walk\" time = 1 } } }");
    assert_true(clip_named(set, "own")->is_additive && !clip_named(set, "nod")->is_additive);

    // A quarter turn about X and then one about its own Y make the last key.
    const ClipPose *pose = clip_pose(set, clip_named(set, "own"), 1);
    const CirJointPose head = clip_pose_joint(pose, 3);
    assert_vector(glms_quat_rotatev(head.rotation, GLMS_ZUP), 3e-3f, 1, 0, 0);
    assert_vector(head.position, 0.01f, 4, 0, 0);
    assert_vector(head.scale, 3e-3f, 1.5f, 1, 0.5f);
    assert_float_equal(pose->shapes[0], 0.75f, 3e-3f);
    assert_vector(clip_pose_joint(pose, 1).position, 0, 0);
    assert_vector(clip_pose_joint(pose, 0).scale, 0, 1, 1, 1);

    pose = clip_pose(set, clip_named(set, "rest"), 0.5f);
    assert_vector(clip_pose_joint(pose, 3).position, 0.01f, 3, 5, 0);
    pose = clip_pose(set, clip_named(set, "other"), 0);
    assert_vector(clip_pose_joint(pose, 1).position, 0.01f, 0, 200, -50);
}

CLIP_TEST(a_weight_holds_for_all_below_its_joint)
{
    write_walker(project);
    const CirAnimationSet *set = clip_compile_text(
        project, MODEL "weight_sets = { none = {} upper = { leg = 0 Hips = 0.5 head = 1 } }");
    const CirWeightSet *upper = &CIR_ITEMS(set->weight_sets)[1];
    const float wanted[8] = {0, 0.5f, 0.5f, 1, 0};

    assert_int_equal(cir_animation_find_weight_set(set, cir_name("upper")), 1);
    assert_memory_equal(CIR_ITEMS(upper->weights), wanted, sizeof wanted);
}

CLIP_TEST(each_mistake_is_one_error_with_its_line)
{
    static const char *const cases[][2] = {
        {"clips = { wakl = {} }", "did you mean \"walk\""},
        {"clips = { a = { source = \"veeer\" } }", "did you mean \"veer\""},
        {"clips = { nod = { additive = { clip = \"crouh\" } } }", "did you mean \"crouch\""},
        {"clips = { nod = { additive = \"crouh\" } }", "did you mean \"crouch\""},
        {"clips = { nod = { additive = { time = 3 } } }", "lasts only 1 s"},
        {"clips = { walk = { root_motion = \"extract\" root = \"Hops\" } }", "mean \"Hips\""},
        {"clips = { walk = { root = \"Hips\" } }", "root_motion"},
        {"clips = { walk = { start = 2 } }", "lasts only 1 s"},
        {"clips = { walk = { start = 0.5 end = 0.2 } }", "\"end\""},
        {"clips = { walk = { events = [ { name = \"late\" time = 2 } ] } }", "lasts only 1 s"},
        {"clips = { walk = { events = [ { name = \"a\" } ] } }", "either"},
        {"clips = { walk = { events = [ { name = \"a\" time = 0 phase = 0 } ] } }", "either"},
        {"clips = { walk = { joints = { a = \"head\" } } }", "\"file\""},
        {"clips = { \"\" = { source = \"walk\" } }", "needs a name"},
        {"clips = { run = \"walkr.gltf\" }", "walker.gltf"},
        {"joints = { neck = \"haed\" }", "did you mean \"head\""},
        {"weight_sets = { upper = { spin = 1 } }", "did you mean \"spine\""},
        {"weight_sets = { upper = { spine = 2 } }", "at most 1"},
        {"error = 0", "at least"},
    };
    write_walker(project);

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        cir_test_project_write(project, "bad.animation",
                               cir_path_format(MODEL "\n%s", cases[i][0]).text);
        assert_null(cir_test_project_compile(project, "bad.animation"));

        const CirError *error = &project->diagnostics.kept[0];
        assert_contains(error->message, cases[i][1]);
        assert_string_equal(error->path, "bad.animation");
        assert_int_equal(error->place.line, 3);
        assert_int_equal(project->diagnostics.kept_count, 1);
    }
}

CLIP_TEST(the_load_check_refuses_whatever_would_reach_outside_a_pose)
{
    write_walker(project);
    const CirAnimationSet *set = clip_compile(project, "walker.gltf?animation");
    CirAnimationClip *clip = (CirAnimationClip *)clip_named(set, "nod");
    CirClipStrand *strand = (CirClipStrand *)CIR_ITEMS(clip->strands);
    CirClipChannel *channel = (CirClipChannel *)CIR_ITEMS(strand->channels);
    uint32_t *const numbers[] = {
        &strand->row_words,
        &strand->first,
        &channel->mask,
        (uint32_t *)channel->targets,
        (uint32_t *)CIR_ITEMS(clip->turned),
        (uint32_t *)&CIR_ITEMS(clip->constants)->target,
        (uint32_t *)&CIR_ITEMS(set->skeleton.joints)->parent,
        (uint32_t *)&CIR_ITEMS(set->skeleton.shapes)->joint,
    };

    for (uint32_t i = 0; i < CIR_COUNT(numbers); i++) {
        const uint32_t sound = *numbers[i];
        CirError error = {0};
        assert_true(cir_animation_resource.check(set, &error));
        *numbers[i] = 1000;
        assert_false(cir_animation_resource.check(set, &error));
        assert_int_equal(error.code, CIR_ERROR_FORMAT);
        *numbers[i] = sound;
    }
}

int clip_options_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_are_kept_replaced_and_cut_and_their_events_sorted),
        cmocka_unit_test(a_clip_of_no_length_holds_its_pose_at_any_time_with_any_option),
        cmocka_unit_test(extracted_motion_leaves_the_pose_and_runs_on_over_laps),
        cmocka_unit_test(in_place_a_walk_keeps_its_sway_and_has_no_motion),
        cmocka_unit_test(a_turn_that_is_extracted_and_put_back_gives_the_first_clip),
        cmocka_unit_test(an_additive_clip_holds_its_difference_from_the_reference),
        cmocka_unit_test(a_weight_holds_for_all_below_its_joint),
        cmocka_unit_test(each_mistake_is_one_error_with_its_line),
        cmocka_unit_test(the_load_check_refuses_whatever_would_reach_outside_a_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
