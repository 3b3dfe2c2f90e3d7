// Compiled clips against their sources, at random times, to within the error that the manual
// states.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clip_fixture.h"
#include "compile/model/track.h"
#include "gltf_reference.h"

#define DEFAULT_ERROR 0.003

enum {
    MOST_NODES = 128,
    TIMES = 48,
};

typedef struct Comparison {
    const char *file;
    const CirAnimationSet *set;
    double error;
    const CirAnimationClip *clip;
    float time;
    const ClipPose *pose;
} Comparison;

static void check_within(const Comparison *at, uint32_t joint, const char *what, double distance,
                         double limit)
{
    if (!(distance <= limit)) {
        fail_msg("%s, clip %s at %.9g s: the %s of %s is off by %g, which is over %g", at->file,
                 cir_name_text(at->clip->name), at->time, what,
                 cir_name_text(CIR_ITEMS(at->set->skeleton.joints)[joint].name), distance, limit);
    }
}

static double distance(const float *got, const double *wanted, double sign, int width)
{
    double sum = 0;
    for (int i = 0; i < width; i++) {
        sum += (got[i] - sign * wanted[i]) * (got[i] - sign * wanted[i]);
    }
    return sqrt(sum);
}

// The scale that the rest pose gives to a joint's position.
static double size_above(const CirSkeleton *skeleton, uint32_t joint)
{
    const CirLocalPose rest = {(CirJointGroup *)CIR_ITEMS(skeleton->rest)};
    double size = 1;
    while ((joint = CIR_ITEMS(skeleton->joints)[joint].parent) != CIR_MODEL_NONE) {
        size *= fabsf(cir_pose_joint(rest, joint).scale.x);
    }
    return size;
}

static void check_local(const Comparison *at, uint32_t joint, const GltfNodePose *wanted)
{
    const CirSkeleton *skeleton = &at->set->skeleton;
    uint32_t target = 0;
    for (uint32_t i = 0; i < skeleton->shapes.count; i++) {
        if (CIR_ITEMS(skeleton->shapes)[i].joint == joint) {
            const double off = fabs(at->pose->shapes[i] - wanted->weights[target++]);
            check_within(at, joint, "shape", off, at->error);
        }
    }
    assert_int_equal(target, wanted->weight_count);
    if (wanted->has_matrix) {
        return;
    }

    const CirJointPose got = clip_pose_joint(at->pose, joint);
    const double turn = 2 * fmin(distance(got.rotation.raw, wanted->rotation, 1, 4),
                                 distance(got.rotation.raw, wanted->rotation, -1, 4));
    const double shift = distance(got.position.raw, wanted->translation, 1, 3);
    check_within(at, joint, "rotation", turn, at->error);
    check_within(at, joint, "position", shift * size_above(skeleton, joint), at->error / 30);
    check_within(at, joint, "scale", distance(got.scale.raw, wanted->scale, 1, 3), at->error);
}

// Each joint above may turn, scale and shift this one by its own error.
static void check_global(const Comparison *at, uint32_t joint, const GltfNodePose *nodes, int node)
{
    double limit = 0;
    for (int above = node; above >= 0; above = nodes[above].parent) {
        double lever = 1.0 / 30;
        for (int row = 0; row < 3; row++) {
            lever += fabs(nodes[node].global[row][3] - nodes[above].global[row][3]);
        }
        limit += 2 * at->error * lever;
    }

    const double(*global)[4] = nodes[node].global;
    const double wanted[3] = {global[0][3], global[1][3], global[2][3]};
    const CirVec3 got = cir_affine_column(&at->pose->matrices[joint], 3);
    check_within(at, joint, "place in the model", distance(got.raw, wanted, 1, 3), limit);
}

// The ends, quarters of a second, where keys tend to be, and then anywhere.
static void go_to_time(Comparison *at, uint32_t clip, uint32_t step, uint32_t *seed)
{
    at->clip = &CIR_ITEMS(at->set->clips)[clip];
    const float duration = at->clip->duration;
    at->time = step < 8 ? fminf((float)step / 4, duration) : clip_random(seed) * duration;
    at->time = step == 8 ? duration : at->time;
    at->pose = clip_pose(at->set, at->clip, at->time);
}

static uint32_t joint_of_node(const GltfReference *gltf, const CirSkeleton *skeleton, uint32_t node)
{
    const CirNode *name = cir_node_find(gltf_item(gltf, "nodes", node), "name");
    const CirPath text = name != NULL && name->length > 0 ? cir_path_format("%s", name->text)
                                                          : cir_path_format("node%u", node);
    const uint32_t joint = cir_skeleton_find_joint(skeleton, cir_name(text.text));
    assert_int_not_equal(joint, CIR_MODEL_NONE);
    return joint;
}

static void compare_with_gltf(CirHeap *heap, const char *path, const CirAnimationSet *set,
                              double error)
{
    static GltfNodePose nodes[MOST_NODES];
    GltfReference gltf = gltf_reference_open(heap, path);
    assert_int_equal(set->clips.count, gltf_count(&gltf, "animations"));
    assert_int_equal(set->skeleton.joints.count, gltf_count(&gltf, "nodes"));

    Comparison at = {path, set, error};
    uint32_t seed = 1;
    for (uint32_t i = 0; i < set->clips.count * TIMES; i++) {
        go_to_time(&at, i / TIMES, i % TIMES, &seed);
        gltf_reference_evaluate(&gltf, i / TIMES, at.time, nodes);
        for (uint32_t node = 0; node < set->skeleton.joints.count; node++) {
            const uint32_t joint = joint_of_node(&gltf, &set->skeleton, node);
            check_local(&at, joint, &nodes[node]);
            check_global(&at, joint, nodes, (int)node);
        }
    }
    cir_arena_free(&gltf.arena);
}

static void widen(const float *floats, uint32_t count, double *doubles)
{
    for (uint32_t i = 0; i < count; i++) {
        doubles[i] = floats[i];
    }
}

static GltfNodePose sample_raw(const CirModel *model, const CirClip *clip, uint32_t joint,
                               float time)
{
    const CirModelNode *node = &CIR_ITEMS(model->nodes)[joint];
    GltfNodePose pose = {.weight_count = node->weights.count};
    double *const targets[] = {pose.translation, pose.rotation, pose.scale, pose.weights};
    widen(node->position.raw, 3, pose.translation);
    widen(node->rotation.raw, 4, pose.rotation);
    widen(node->scale.raw, 3, pose.scale);
    widen(CIR_ITEMS(node->weights), node->weights.count, pose.weights);

    for (uint32_t i = 0; i < clip->tracks.count; i++) {
        const CirTrack *track = &CIR_ITEMS(clip->tracks)[i];
        float value[GLTF_MAX_WEIGHTS];
        if (track->node == joint) {
            cir_track_sample(track, time, value);
            widen(value, track->width, targets[track->target]);
        }
    }
    return pose;
}

static void compare_with_tracks(CirTestProject *project, const char *file,
                                const CirAnimationSet *set)
{
    const CirModel *model =
        cir_test_project_compile(project, cir_path_format("%s?tracks", file).text);
    assert_int_equal(set->clips.count, model->clips.count);

    Comparison at = {file, set, DEFAULT_ERROR};
    uint32_t seed = 1;
    for (uint32_t i = 0; i < set->clips.count * TIMES; i++) {
        go_to_time(&at, i / TIMES, i % TIMES, &seed);
        for (uint32_t joint = 0; joint < model->nodes.count; joint++) {
            const CirClip *clip = &CIR_ITEMS(model->clips)[i / TIMES];
            const GltfNodePose wanted = sample_raw(model, clip, joint, at.time);
            check_local(&at, joint, &wanted);
            assert_null(strchr(cir_name_text(CIR_ITEMS(set->skeleton.joints)[joint].name), '$'));
        }
    }
}

typedef struct Sizes {
    size_t packed;
    size_t raw;
} Sizes;

static void add_sizes(const CirAnimationSet *set, Sizes *sizes)
{
    for (uint32_t i = 0; i < set->clips.count; i++) {
        sizes->packed += cir_clip_size(&CIR_ITEMS(set->clips)[i]);
        sizes->raw += CIR_ITEMS(set->clips)[i].raw_size;
    }
}

static void compare_file(CirTestProject *project, const char *folder, const char *file,
                         Sizes *sizes)
{
    const CirAnimationSet *set = clip_compile(project, cir_path_format("%s?animation", file).text);
    if (cir_path_has_extension(file, ".gltf") || cir_path_has_extension(file, ".glb")) {
        compare_with_gltf(&project->heap, cir_path_append(folder, file).text, set, DEFAULT_ERROR);
    } else {
        compare_with_tracks(project, file, set);
    }

    const size_t before = sizes->packed;
    add_sizes(set, sizes);
    assert_true(sizes->packed > before);
}

CIR_TEST(every_animated_sample_matches_its_source_in_a_third_of_the_room)
{
    const char *data = getenv("CIRRATE_TEST_DATA");
    const CirPath folder = cir_path_append(data != NULL ? data : "", "models");
    FILE *table =
        data != NULL ? fopen(cir_path_append(folder.text, "expected.tsv").text, "r") : NULL;
    if (table == NULL) {
        print_message("CIRRATE_TEST_DATA does not name a folder with models/expected.tsv\n");
        skip();
    }

    CirTestProject *project = cir_test_project_create(&(CirTestProjectDesc){.mount = folder.text});
    Sizes sizes = {0};
    char line[1024];
    while (fgets(line, sizeof line, table) != NULL) {
        const char *file = strtok(line, "\t");
        const char *clips = NULL;
        for (int column = 0; column < 3; column++) {
            clips = strtok(NULL, "\t");
        }
        if (strtol(clips, NULL, 10) > 0) {
            compare_file(project, folder.text, file, &sizes);
        }
    }
    fclose(table);
    cir_test_project_destroy(project);
    assert_in_range(3 * sizes.packed, 1, sizes.raw);
}

CIR_TEST(files_of_each_other_format_match_their_tracks)
{
    static const char folder[] = CIR_TEST_SOURCE_DIR "/tests/unit/model/files";
    static const char *const files[] = {"door.fbx", "two_movers.dae", "spinner.x", "grin.fbx"};
    CirTestProject *project = cir_test_project_create(&(CirTestProjectDesc){.mount = folder});
    for (uint32_t i = 0; i < CIR_COUNT(files); i++) {
        compare_file(project, folder, files[i], &(Sizes){0});
    }
    cir_test_project_destroy(project);
}

// Keys fall on eighths of a second, start late, and may share a time. Rotations jump anywhere.
static void add_random_track(ClipFile *file, int joint, const char *path, uint32_t width,
                             uint32_t *seed)
{
    static const char *const kinds[] = {"LINEAR", "LINEAR", "STEP", "CUBICSPLINE"};
    const uint32_t kind = (uint32_t)(clip_random(seed) * 4);
    const uint32_t parts = kind == 3 ? 3 : 1;
    const uint32_t count = 1 + (uint32_t)(clip_random(seed) * 6);
    const float middle = strcmp(path, "scale") == 0 ? 1 : 0;
    const float reach = strcmp(path, "scale") == 0 ? 0.2f : 2;

    float times[6];
    float values[6 * 3 * 5];
    for (uint32_t key = 0; key < count; key++) {
        times[key] = (key > 0 ? times[key - 1] : 0) + floorf(clip_random(seed) * 5) / 8;
    }
    for (uint32_t i = 0; i < count * parts; i++) {
        float *value = &values[(size_t)i * width];
        float squared = 0;
        for (uint32_t k = 0; k < width; k++) {
            value[k] = middle + (clip_random(seed) - 0.5f) * reach;
            squared += value[k] * value[k];
        }
        for (uint32_t k = 0; width == 4 && k < width; k++) {
            value[k] /= sqrtf(squared);
        }
    }
    clip_file_track(file, joint, path, kinds[kind], (Floats){times, count},
                    (Floats){values, count * parts * width});
}

CLIP_TEST(random_tracks_of_every_kind_keep_within_any_error)
{
    static ClipFile file;
    const char *typed = getenv("CIRRATE_TEST_SEED");
    uint32_t seed = typed != NULL ? (uint32_t)strtoul(typed, NULL, 10) : 7;
    for (int i = 0; i < 7; i++) {
        const CirPath name = cir_path_format("joint%d", i);
        clip_file_joint(&file, name.text, (i + 1) / 2 - 1, (CirVec3){{0, 1, 0}}, CIR_QUAT_IDENTITY);
    }
    file.joints[3].has_shapes = true;

    for (int clip = 0; clip < 4; clip++) {
        clip_file_clip(&file, cir_path_format("clip%d", clip).text);
        add_random_track(&file, 3, "weights", 5, &seed);
        for (int joint = clip % 2; joint < 7; joint++) {
            add_random_track(&file, joint, "translation", 3, &seed);
            add_random_track(&file, joint, "rotation", 4, &seed);
            add_random_track(&file, joint, "scale", 3, &seed);
        }
    }
    clip_file_write(&file, project, "random.gltf");

    static const double errors[] = {0.05, DEFAULT_ERROR, 0.0001};
    const CirPath path = cir_path_append(project->folder.text, "random.gltf");
    size_t coarser_size = 0;
    for (uint32_t i = 0; i < CIR_COUNT(errors); i++) {
        const CirPath text = cir_path_format("model = \"random.gltf\" error = %g", errors[i]);
        const CirAnimationSet *set = clip_compile_text(project, text.text);
        compare_with_gltf(&project->heap, path.text, set, errors[i]);

        Sizes sizes = {0};
        add_sizes(set, &sizes);
        assert_true(sizes.packed > coarser_size);
        coarser_size = sizes.packed;
    }
}

CLIP_TEST(a_baked_clip_takes_under_a_third_and_the_model_has_none_of_it)
{
    enum {
        JOINTS = 20,
        KEYS = 60
    };
    static ClipFile file;
    clip_file_clip(&file, "sway");
    for (int joint = 0; joint < JOINTS; joint++) {
        float times[KEYS];
        CirQuat turns[KEYS];
        for (int key = 0; key < KEYS; key++) {
            const float phase = (float)key / 5 + (float)joint;
            times[key] = (float)key / 30;
            turns[key] = cir_quat_from_angles(
                (CirVec3){{sinf(phase) / 2, cosf(phase) / 3, sinf(2 * phase) / 5}});
        }
        clip_file_joint(&file, cir_path_format("joint%d", joint).text, joint - 1,
                        (CirVec3){{0, 0.1f, 0}}, CIR_QUAT_IDENTITY);
        clip_file_track(&file, joint, "rotation", "LINEAR", (Floats){times, KEYS},
                        (Floats){(const float *)turns, 4 * KEYS});
    }
    clip_file_write(&file, project, "tail.gltf");

    Sizes sizes = {0};
    compare_file(project, project->folder.text, "tail.gltf", &sizes);
    assert_int_equal(sizes.raw, JOINTS * KEYS * 5 * sizeof(float));
    assert_in_range(3 * sizes.packed, 1, sizes.raw);

    const CirNode *shown = cir_test_project_inspect(project, "tail.gltf?animation");
    assert_int_equal(cir_node_find(shown, "clip_bytes")->number, sizes.packed);
    assert_int_equal(cir_node_find(shown, "raw_clip_bytes")->number, sizes.raw);

    const CirModel *model = cir_test_project_compile(project, "tail.gltf");
    assert_int_equal(CIR_ITEMS(model->clips)->name, cir_name("sway"));
    assert_int_equal(CIR_ITEMS(model->clips)->tracks.count, 0);
}

int clip_accuracy_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_animated_sample_matches_its_source_in_a_third_of_the_room),
        cmocka_unit_test(files_of_each_other_format_match_their_tracks),
        cmocka_unit_test(random_tracks_of_every_kind_keep_within_any_error),
        cmocka_unit_test(a_baked_clip_takes_under_a_third_and_the_model_has_none_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
