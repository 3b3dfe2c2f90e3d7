#include "clip_fixture.h"

#include <cglm/struct.h>
#include <stdio.h>
#include <string.h>

// Adds to an array of text, with ' in place of ".
#define append(text, ...) append_within(text, sizeof(text), __VA_ARGS__)

CIR_PRINTF(3) static void append_within(char *text, size_t capacity, const char *format, ...)
{
    const size_t start = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text + start, capacity - start, format, arguments);
    va_end(arguments);
    assert_true(start + (size_t)length < capacity);

    for (char *letter = text + start; *letter != '\0'; letter++) {
        *letter = *letter == '\'' ? (char)'"' : *letter;
    }
}

ClipFileJoint *clip_file_joint(ClipFile *file, const char *name, int parent, CirVec3 position,
                               CirQuat rotation)
{
    assert_true(file->joint_count < (int)CIR_COUNT(file->joints));
    ClipFileJoint *joint = &file->joints[file->joint_count++];
    *joint = (ClipFileJoint){"", parent, position, rotation, 1};
    append(joint->name, "%s", name);
    return joint;
}

static void end_clip(ClipFile *file)
{
    if (file->clips[0] != '\0') {
        append(file->clips, "'channels': [%s], 'samplers': [%s]}", file->channels, file->samplers);
    }
    file->channels[0] = '\0';
    file->samplers[0] = '\0';
    file->track_count = 0;
}

void clip_file_clip(ClipFile *file, const char *name)
{
    end_clip(file);
    append(file->clips, "%s{'name': '%s', ", file->clips[0] != '\0' ? ", " : "", name);
}

static uint32_t add_accessor(ClipFile *file, Floats numbers, uint32_t width)
{
    static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4"};
    assert_true(file->number_count + numbers.count <= CIR_COUNT(file->numbers));
    append(file->accessors,
           "%s{'bufferView': 0, 'byteOffset': %u, 'componentType': 5126, 'count': %u, "
           "'type': '%s'}",
           file->accessor_count > 0 ? ", " : "", 4 * file->number_count, numbers.count / width,
           types[width]);

    memcpy(&file->numbers[file->number_count], numbers.items, sizeof(float) * numbers.count);
    file->number_count += numbers.count;
    return file->accessor_count++;
}

void clip_file_track(ClipFile *file, int joint, const char *path, const char *interpolation,
                     Floats times, Floats values)
{
    const uint32_t vector_width = strcmp(path, "rotation") == 0 ? 4 : 3;
    const uint32_t input = add_accessor(file, times, 1);
    const uint32_t output =
        add_accessor(file, values, strcmp(path, "weights") == 0 ? 1 : vector_width);

    const char *comma = file->track_count > 0 ? ", " : "";
    append(file->samplers, "%s{'input': %u, 'output': %u, 'interpolation': '%s'}", comma, input,
           output, interpolation);
    append(file->channels, "%s{'sampler': %u, 'target': {'node': %d, 'path': '%s'}}", comma,
           file->track_count++, joint, path);
}

static void write_joint(const ClipFile *file, int index, char *text, size_t capacity)
{
    const ClipFileJoint *joint = &file->joints[index];
    append_within(text, capacity,
                  "%s{'name': '%s', 'translation': [%.9g, %.9g, %.9g], "
                  "'rotation': [%.9g, %.9g, %.9g, %.9g], 'scale': [%g, %g, %g], %s'children': [",
                  index > 0 ? ", " : "", joint->name, joint->position.x, joint->position.y,
                  joint->position.z, joint->rotation.x, joint->rotation.y, joint->rotation.z,
                  joint->rotation.w, joint->scale, joint->scale, joint->scale,
                  joint->has_shapes ? "'mesh': 0, " : "");

    const char *comma = "";
    for (int child = 0; child < file->joint_count; child++) {
        if (file->joints[child].parent == index) {
            append_within(text, capacity, "%s%d", comma, child);
            comma = ", ";
        }
    }
    append_within(text, capacity, "]}");
}

void clip_file_write(ClipFile *file, CirTestProject *project, const char *path)
{
    static char text[98304];
    const uint32_t corners = add_accessor(file, FLOATS(0, 0, 0, 1, 0, 0, 0, 1, 0), 3);
    const uint32_t size = 4 * file->number_count;
    end_clip(file);

    text[0] = '\0';
    append(text,
           "{'asset': {'version': '2.0'}, 'buffers': [{'uri': '%s.bin', 'byteLength': %u}], "
           "'bufferViews': [{'buffer': 0, 'byteLength': %u}], 'accessors': [%s], "
           "'animations': [%s], 'nodes': [",
           path, size, size, file->accessors, file->clips);

    bool has_mesh = false;
    for (int i = 0; i < file->joint_count; i++) {
        write_joint(file, i, text, sizeof text);
        has_mesh |= file->joints[i].has_shapes;
    }
    if (has_mesh) {
        append(text, "], 'meshes': [{'primitives': [{'attributes': {'POSITION': %u}, 'targets': [",
               corners);
        for (int i = 0; i < 5; i++) {
            append(text, "%s{'POSITION': %u}", i > 0 ? ", " : "", corners);
        }
        append(text,
               "]}], 'extras': {'targetNames': ['smile', 'blink', 'frown', 'gape', 'wink']}}");
    }
    append(text, "]}");

    cir_test_project_write(project, path, text);
    cir_test_project_write_bytes(project, cir_path_format("%s.bin", path).text, file->numbers,
                                 size);
}

const CirAnimationSet *clip_compile(CirTestProject *project, const char *name)
{
    const CirAnimationSet *set = cir_test_project_compile(project, name);
    if (set == NULL) {
        fail_msg("%s: %s", name, project->diagnostics.kept[0].message);
    }
    return set;
}

const CirAnimationSet *clip_compile_text(CirTestProject *project, const char *text)
{
    cir_test_project_write(project, "test.animation", text);
    return clip_compile(project, "test.animation");
}

const CirAnimationClip *clip_named(const CirAnimationSet *set, const char *name)
{
    const uint32_t index = cir_animation_find_clip(set, cir_name(name));
    assert_int_not_equal(index, CIR_MODEL_NONE);
    return &CIR_ITEMS(set->clips)[index];
}

const ClipPose *clip_pose(const CirAnimationSet *set, const CirAnimationClip *clip, float time)
{
    static ClipPose pose;
    assert_true(set->skeleton.joints.count <= CIR_COUNT(pose.matrices));
    assert_true(set->skeleton.shapes.count <= CIR_COUNT(pose.shapes));

    // Whatever sampling fails to write is then no number.
    memset(&pose, 0xff, sizeof pose);
    const CirLocalPose local = {pose.groups, pose.shapes};
    cir_clip_sample(clip, &set->skeleton, time, local);
    cir_pose_matrices(&set->skeleton, local, pose.matrices);
    return &pose;
}

CirJointPose clip_pose_joint(const ClipPose *pose, uint32_t joint)
{
    return cir_pose_joint((CirLocalPose){(CirJointGroup *)pose->groups}, joint);
}

CirVec3 clip_position(const CirAnimationSet *set, const char *clip, float time, const char *joint)
{
    const uint32_t index = cir_skeleton_find_joint(&set->skeleton, cir_name(joint));
    assert_int_not_equal(index, CIR_MODEL_NONE);
    return cir_affine_column(&clip_pose(set, clip_named(set, clip), time)->matrices[index], 3);
}

void clip_check_vector(CirVec3 got, CirVec3 wanted, float tolerance, const char *file, int line)
{
    if (!(glms_vec3_distance(got, wanted) <= tolerance)) {
        print_error("(%g %g %g) is not (%g %g %g)\n", got.x, got.y, got.z, wanted.x, wanted.y,
                    wanted.z);
        _fail(file, line);
    }
}

float clip_random(uint32_t *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return (float)(*seed >> 8) * 0x1p-24f;
}
