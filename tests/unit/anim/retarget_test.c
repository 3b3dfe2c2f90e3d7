// A clip of one file on the skeleton of another.
#include <cglm/struct.h>
#include <string.h>

#include "clip_fixture.h"

enum {
    HIPS,
    CHEST,
    HEAD,
    ARM,
    HAND,
    THIGH,
    FOOT,
    JOINT_COUNT,
};

static const int parents[JOINT_COUNT] = {-1, HIPS, CHEST, CHEST, ARM, HIPS, THIGH};
static const char *const names[JOINT_COUNT] = {"hips",      "chest", "head", "left_arm",
                                               "left_hand", "thigh", "foot"};

// How one figure differs from the plain one, whose hips are 1 m up and whose arm is level.
typedef struct Build {
    const char *const *names;
    const char *prefix;
    float size;
    float arm_drop; // Radians.
    float facing;
    uint32_t axes_seed; // Gives each joint random axes. 0: the model's.
    bool has_ground_root;
} Build;

static ClipFile *make_figure(Build build)
{
    static ClipFile file;
    memset(&file, 0, sizeof file);
    const CirVec3 bones[JOINT_COUNT] = {
        {{0, 1, 0}},
        {{0, 0.4f, 0}},
        {{0, 0.3f, 0}},
        {{0.2f, 0.1f, 0}},
        {{cosf(build.arm_drop) / 2, -sinf(build.arm_drop) / 2, 0}},
        {{0.1f, -0.1f, 0}},
        {{0, -0.9f, 0}},
    };

    CirQuat axes[JOINT_COUNT];
    uint32_t seed = build.axes_seed;
    for (int i = 0; i < JOINT_COUNT; i++) {
        CirVec3 angles = {0};
        for (int axis = 0; build.axes_seed != 0 && axis < 3; axis++) {
            angles.raw[axis] = 6 * clip_random(&seed);
        }
        axes[i] = cir_quat_from_angles(angles);

        const CirQuat back = glms_quat_conjugate(i > 0 ? axes[parents[i]] : CIR_QUAT_IDENTITY);
        const CirVec3 bone =
            glms_vec3_scale(glms_vec3_rotate(bones[i], build.facing, GLMS_YUP), build.size);
        const CirPath name = cir_path_format("%s%s", build.prefix, build.names[i]);
        clip_file_joint(&file, name.text, parents[i], glms_quat_rotatev(back, bone),
                        glms_quat_mul(back, axes[i]));
    }

    if (build.has_ground_root) {
        file.joints[HIPS].parent = JOINT_COUNT;
        clip_file_joint(&file, "ground", -1, (CirVec3){0}, CIR_QUAT_IDENTITY);
    }
    return &file;
}

// In a second it goes 1 m along Z, sinks by 0.25 m, raises its arm straight up and kicks forward.
// It has no mesh.
static void write_moves(CirTestProject *project, const char *const *their_names, const char *prefix)
{
    const float half = sqrtf(0.5f);
    ClipFile *file = make_figure((Build){their_names, prefix, 1, .has_ground_root = true});
    clip_file_clip(file, "mixamo.com");
    clip_file_track(file, JOINT_COUNT, "translation", "LINEAR", FLOATS(0, 1),
                    FLOATS(0, 0, 0, 0, 0, 1));
    clip_file_track(file, HIPS, "translation", "LINEAR", FLOATS(0, 1),
                    FLOATS(0, 1, 0, 0, 0.75f, 0));
    clip_file_track(file, ARM, "rotation", "LINEAR", FLOATS(0, 1),
                    FLOATS(0, 0, 0, 1, 0, 0, half, half));
    clip_file_track(file, THIGH, "rotation", "LINEAR", FLOATS(0, 1),
                    FLOATS(0, 0, 0, 1, -half, 0, 0, half));
    clip_file_write(file, project, "moves.gltf");
}

static void check_moves(const CirAnimationSet *set, Build build)
{
    for (uint32_t step = 0; step <= 3; step++) {
        const float time = (float)step / 3;
        const float sine = sinf(time * CIR_PI / 2);
        const float cosine = cosf(time * CIR_PI / 2);
        const float hips = 1 - time / 4;
        const CirVec3 wanted[JOINT_COUNT] = {
            [HEAD] = {{0, hips + 0.7f, time}},
            [HAND] = {{0.2f + cosine / 2, hips + 0.5f + sine / 2, time}},
            [FOOT] = {{0.1f, hips - 0.1f - 0.9f * cosine, time + 0.9f * sine}},
        };

        for (uint32_t joint = HEAD; joint < JOINT_COUNT; joint += 2) {
            const CirVec3 got = clip_position(set, "move", time, names[joint]);
            const CirVec3 plain = glms_vec3_rotate(got, -build.facing, GLMS_YUP);
            assert_vector(glms_vec3_divs(plain, build.size), 4e-3f, wanted[joint].x,
                          wanted[joint].y, wanted[joint].z);
        }
    }
}

CLIP_TEST(a_clip_fits_any_size_axes_rest_pose_and_facing)
{
    static const char *const their_names[JOINT_COUNT] = {"Hips",     "Chest", "Head", "LeftArm",
                                                         "LeftHand", "Thigh", "Foot"};
    static const Build builds[] = {
        {names, "", 1},
        {names, "", 0.5f},
        {names, "", 2, .axes_seed = 1},
        {names, "", 1, .arm_drop = 0.8f, .has_ground_root = true},
        {names, "", 0.7f, .arm_drop = 0.8f, .facing = CIR_PI, .axes_seed = 2},
        {names, "", 1, .facing = CIR_PI / 2},
    };
    static const char *const prefixes[] = {"mixamorig:", "mixamorig1_", "Armature|"};

    for (uint32_t i = 0; i < CIR_COUNT(builds); i++) {
        write_moves(project, their_names, prefixes[i % CIR_COUNT(prefixes)]);
        clip_file_write(make_figure(builds[i]), project, "figure.gltf");
        check_moves(
            clip_compile_text(project, "model = \"figure.gltf\" clips = { move = \"moves.gltf\" }"),
            builds[i]);
    }
}

CLIP_TEST(a_bone_map_pairs_what_names_do_not)
{
    static const char *const their_names[JOINT_COUNT] = {
        "pelvis", "spine_03", "skull", "upperarm_l", "hand_l", "thigh_l", "foot_l"};
    const Build build = {names, "", 1.5f, .arm_drop = 0.5f, .axes_seed = 3};
    write_moves(project, their_names, "");
    clip_file_write(make_figure(build), project, "figure.gltf");

    check_moves(
        clip_compile_text(
            project,
            "model = \"figure.gltf\"\n"
            "joints = { pelvis = \"hips\" spine_03 = \"chest\" of_another_file = \"head\" }\n"
            "clips = { move = { file = \"moves.gltf\" joints = { upperarm_l = \"left_arm\"\n"
            "hand_l = \"left_hand\" thigh_l = \"thigh\" foot_l = \"foot\" } } }"),
        build);

    static const char *const mistakes[][2] = {
        {"\"moves.gltf\"", "nothing that this clip of moves.gltf moves"},
        {"{ file = \"moves.gltf\" joints = { pelviss = \"hips\" } }", "did you mean \"pelvis\""},
        {"{ file = \"moves.gltf\" joints = { pelvis = \"hipps\" } }", "did you mean \"hips\""},
        {"{ file = \"moves.gltf\" source = \"mixamo.co\" }", "did you mean \"mixamo.com\""},
    };
    for (uint32_t i = 0; i < CIR_COUNT(mistakes); i++) {
        const CirPath text =
            cir_path_format("model = \"figure.gltf\"\nclips = { move = %s }", mistakes[i][0]);
        cir_test_project_write(project, "bad.animation", text.text);
        assert_null(cir_test_project_compile(project, "bad.animation"));
        assert_contains(project->diagnostics.kept[0].message, mistakes[i][1]);
        assert_int_equal(project->diagnostics.kept[0].place.line, 2);
    }
}

// A file of animation alone often has its first frame in place of the rest pose.
CLIP_TEST(on_the_same_rig_the_other_files_rest_pose_does_not_matter)
{
    const float half = sqrtf(0.5f);
    ClipFile *file = make_figure((Build){names, "", 1});
    file->joints[HEAD].has_shapes = true;
    clip_file_write(file, project, "figure.gltf");

    file = make_figure((Build){names, "", 1});
    file->joints[HEAD].has_shapes = true;
    file->joints[HIPS].position.y = 0.5f;
    file->joints[CHEST].rotation = (CirQuat){{0, half, 0, half}};
    clip_file_clip(file, "duck");
    clip_file_track(file, HEAD, "weights", "LINEAR", FLOATS(0, 1),
                    FLOATS(0, 0, 0, 0, 0, 0, 0, 0, 0, 1));
    clip_file_write(file, project, "moves.gltf");

    const CirAnimationSet *set =
        clip_compile_text(project, "model = \"figure.gltf\" clips = { duck = \"moves.gltf\" }");
    assert_vector(clip_position(set, "duck", 0, "left_hand"), 3e-3f, 0, 1, -0.7f);
    assert_float_equal(clip_pose(set, clip_named(set, "duck"), 0.5f)->shapes[4], 0.5f, 3e-3f);
}

CIR_TEST(an_fbx_of_animation_alone_plays_on_a_gltf_with_no_helper_nodes)
{
    CirTestProject *project = cir_test_project_create(
        &(CirTestProjectDesc){.mount = CIR_TEST_SOURCE_DIR "/tests/unit/anim/files"});
    const CirAnimationSet *alone = clip_compile(project, "wave.fbx?animation");
    assert_int_equal(project->diagnostics.kept_count, 0);
    assert_int_equal(alone->skeleton.joints.count, 3);
    assert_vector(clip_position(alone, "Wave", 1, "mixamorig:LeftHand"), 3e-3f, 0.2f, 2, 0.4f);

    clip_file_write(make_figure((Build){names, "", 2, .arm_drop = 0.6f, .axes_seed = 4}), project,
                    "figure.gltf");
    const CirAnimationSet *set =
        clip_compile_text(project, "model = \"figure.gltf\" clips = { wave = \"wave.fbx\" }");
    assert_vector(clip_position(set, "wave", 0, "left_hand"), 5e-3f, 1.4f, 3, 0);
    assert_vector(clip_position(set, "wave", 1, "left_hand"), 5e-3f, 0.4f, 4, 0.8f);
    cir_test_project_destroy(project);
}

int retarget_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_fits_any_size_axes_rest_pose_and_facing),
        cmocka_unit_test(a_bone_map_pairs_what_names_do_not),
        cmocka_unit_test(on_the_same_rig_the_other_files_rest_pose_does_not_matter),
        cmocka_unit_test(an_fbx_of_animation_alone_plays_on_a_gltf_with_no_helper_nodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
