#include "gltf_reference.h"

#include <math.h>
#include <string.h>

#include "base/path.h"
#include "platform/files.h"
#include "support/test.h"

static const CirNode *child_at(const CirNode *list, uint32_t index)
{
    const CirNode *item = list->first_child;
    for (uint32_t i = 0; i < index; i++) {
        item = item->next;
    }
    return item;
}

const CirNode *gltf_item(const GltfReference *gltf, const char *list, uint32_t index)
{
    return child_at(cir_node_find(gltf->root, list), index);
}

uint32_t gltf_count(const GltfReference *gltf, const char *list)
{
    const CirNode *items = cir_node_find(gltf->root, list);
    return items != NULL ? items->child_count : 0;
}

// 0 if it is absent.
static uint32_t whole(const CirNode *object, const char *key)
{
    const CirNode *value = cir_node_find(object, key);
    return value != NULL ? (uint32_t)value->number : 0;
}

static CirSource read_file(CirArena *arena, const char *path)
{
    CirBuffer bytes = {.heap = arena->heap};
    assert_true(cir_file_read(path, &bytes, NULL));
    const CirSource source = {path, cir_arena_copy(arena, bytes.bytes, bytes.size), bytes.size};
    cir_buffer_free(&bytes);
    return source;
}

static const uint8_t *from_base64(CirArena *arena, const char *text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const size_t length = strcspn(text, "=");
    uint8_t *bytes = cir_arena_push(arena, length);
    for (size_t bit = 0; bit < 6 * length; bit++) {
        const long digit = strchr(digits, text[bit / 6]) - digits;
        bytes[bit / 8] |= (uint8_t)((digit >> (5 - bit % 6) & 1) << (7 - bit % 8));
    }
    return bytes;
}

GltfReference gltf_reference_open(CirHeap *heap, const char *path)
{
    GltfReference gltf = {.arena.heap = heap};
    CirSource json = read_file(&gltf.arena, path);
    if (memcmp(json.bytes, "glTF", 4) == 0) {
        uint32_t length;
        memcpy(&length, json.bytes + 12, sizeof length);
        gltf.buffers[0] = (const uint8_t *)json.bytes + 20 + length + 8;
        json = (CirSource){path, cir_arena_copy(&gltf.arena, json.bytes + 20, length), length};
    }
    gltf.root = cir_sjson_parse(&gltf.arena, json, &(CirDiagnostics){0});
    assert_non_null(gltf.root);
    assert_true(gltf_count(&gltf, "buffers") <= CIR_COUNT(gltf.buffers));

    for (uint32_t i = 0; i < gltf_count(&gltf, "buffers"); i++) {
        const CirNode *uri = cir_node_find(gltf_item(&gltf, "buffers", i), "uri");
        if (uri != NULL && strncmp(uri->text, "data:", 5) == 0) {
            gltf.buffers[i] = from_base64(&gltf.arena, strchr(uri->text, ',') + 1);
        } else if (uri != NULL) {
            const CirPath beside = cir_path_append(cir_path_folder(path).text, uri->text);
            gltf.buffers[i] = (const uint8_t *)read_file(&gltf.arena, beside.text).bytes;
        }
    }
    return gltf;
}

typedef struct Accessor {
    const uint8_t *bytes;
    uint32_t count; // Of elements.
} Accessor;

// No file of these tests has keys of another kind than plain, tightly packed floats.
static Accessor open_accessor(const GltfReference *gltf, uint32_t index)
{
    const CirNode *accessor = gltf_item(gltf, "accessors", index);
    const CirNode *view = gltf_item(gltf, "bufferViews", whole(accessor, "bufferView"));
    assert_int_equal(whole(accessor, "componentType"), 5126);
    assert_null(cir_node_find(accessor, "sparse"));

    const uint8_t *buffer = gltf->buffers[whole(view, "buffer")];
    return (Accessor){buffer + whole(view, "byteOffset") + whole(accessor, "byteOffset"),
                      whole(accessor, "count")};
}

static double number_at(Accessor accessor, size_t index)
{
    float number;
    memcpy(&number, accessor.bytes + sizeof number * index, sizeof number);
    return number;
}

static void slerp(Accessor output, size_t key, double t, double *value)
{
    double dot = 0;
    for (size_t i = 0; i < 4; i++) {
        dot += number_at(output, 4 * key + i) * number_at(output, 4 * key + 4 + i);
    }

    const double angle = acos(fmin(fabs(dot), 1));
    const double from = angle < 1e-6 ? 1 - t : sin(angle * (1 - t)) / sin(angle);
    const double to = (angle < 1e-6 ? t : sin(angle * t) / sin(angle)) * (dot < 0 ? -1 : 1);
    for (size_t i = 0; i < 4; i++) {
        value[i] = from * number_at(output, 4 * key + i) + to * number_at(output, 4 * key + 4 + i);
    }
}

static void hermite(Accessor output, size_t key, size_t width, double t, double span, double *value)
{
    for (size_t i = 0; i < width; i++) {
        const double start = number_at(output, (3 * key + 1) * width + i);
        const double leaving = number_at(output, (3 * key + 2) * width + i);
        const double arriving = number_at(output, (3 * key + 3) * width + i);
        const double end = number_at(output, (3 * key + 4) * width + i);
        value[i] = (2 * t * t * t - 3 * t * t + 1) * start +
                   span * (t * t * t - 2 * t * t + t) * leaving +
                   (-2 * t * t * t + 3 * t * t) * end + span * (t * t * t - t * t) * arriving;
    }
}

static void sample(const GltfReference *gltf, const CirNode *sampler, double time, size_t width,
                   bool is_rotation, double *value)
{
    const CirNode *named = cir_node_find(sampler, "interpolation");
    const char *interpolation = named != NULL ? named->text : "LINEAR";
    const bool is_cubic = strcmp(interpolation, "CUBICSPLINE") == 0;
    const Accessor input = open_accessor(gltf, whole(sampler, "input"));
    const Accessor output = open_accessor(gltf, whole(sampler, "output"));

    size_t key = 0;
    while (key + 1 < input.count && number_at(input, key + 1) <= time) {
        key++;
    }
    for (size_t i = 0; i < width; i++) {
        value[i] = number_at(output, (is_cubic ? 3 * key + 1 : key) * width + i);
    }
    if (key + 1 == input.count || time <= number_at(input, key) ||
        strcmp(interpolation, "STEP") == 0) {
        return;
    }

    const double span = number_at(input, key + 1) - number_at(input, key);
    const double t = (time - number_at(input, key)) / span;
    if (is_cubic) {
        hermite(output, key, width, t, span, value);
    } else if (is_rotation) {
        slerp(output, key, t, value);
    } else {
        for (size_t i = 0; i < width; i++) {
            value[i] = (1 - t) * value[i] + t * number_at(output, (key + 1) * width + i);
        }
    }
}

static void read_numbers(const CirNode *object, const char *key, double *numbers)
{
    const CirNode *list = cir_node_find(object, key);
    for (const CirNode *item = list != NULL ? list->first_child : NULL; item; item = item->next) {
        *numbers++ = item->number;
    }
}

static GltfNodePose read_node(const GltfReference *gltf, const CirNode *node)
{
    GltfNodePose pose = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}, .parent = -1};
    pose.has_matrix = cir_node_find(node, "matrix") != NULL;
    read_numbers(node, "translation", pose.translation);
    read_numbers(node, "rotation", pose.rotation);
    read_numbers(node, "scale", pose.scale);

    if (cir_node_find(node, "mesh") != NULL) {
        const CirNode *mesh = gltf_item(gltf, "meshes", whole(node, "mesh"));
        const CirNode *primitive = cir_node_find(mesh, "primitives")->first_child;
        const CirNode *targets = cir_node_find(primitive, "targets");
        pose.weight_count = targets != NULL ? targets->child_count : 0;
        assert_true(pose.weight_count <= GLTF_MAX_WEIGHTS);
        read_numbers(mesh, "weights", pose.weights);
        read_numbers(node, "weights", pose.weights);
    }
    return pose;
}

static void apply_channel(const GltfReference *gltf, const CirNode *animation,
                          const CirNode *channel, double time, GltfNodePose *nodes)
{
    const CirNode *sampler =
        child_at(cir_node_find(animation, "samplers"), whole(channel, "sampler"));
    const CirNode *target = cir_node_find(channel, "target");
    const char *path = cir_node_find(target, "path")->text;
    GltfNodePose *node = &nodes[whole(target, "node")];

    if (strcmp(path, "translation") == 0) {
        sample(gltf, sampler, time, 3, false, node->translation);
    } else if (strcmp(path, "rotation") == 0) {
        sample(gltf, sampler, time, 4, true, node->rotation);
    } else if (strcmp(path, "scale") == 0) {
        sample(gltf, sampler, time, 3, false, node->scale);
    } else {
        sample(gltf, sampler, time, node->weight_count, false, node->weights);
    }
}

// Takes a point, or a direction if `point[3]` is 0, from a node's space to its parent's.
static void to_parent(const CirNode *node, const GltfNodePose *pose, double point[4])
{
    const double given[4] = {point[0], point[1], point[2], point[3]};
    if (pose->has_matrix) {
        double matrix[16] = {0};
        read_numbers(node, "matrix", matrix);
        for (int i = 0; i < 3; i++) {
            point[i] = matrix[i] * given[0] + matrix[4 + i] * given[1] + matrix[8 + i] * given[2] +
                       matrix[12 + i] * given[3];
        }
        return;
    }

    const double *q = pose->rotation;
    const double v[3] = {given[0] * pose->scale[0], given[1] * pose->scale[1],
                         given[2] * pose->scale[2]};
    const double along = q[0] * v[0] + q[1] * v[1] + q[2] * v[2];
    for (int i = 0; i < 3; i++) {
        const double across = q[(i + 1) % 3] * v[(i + 2) % 3] - q[(i + 2) % 3] * v[(i + 1) % 3];
        point[i] = (2 * q[3] * q[3] - 1) * v[i] + 2 * along * q[i] + 2 * q[3] * across +
                   pose->translation[i] * given[3];
    }
}

static void find_global(const GltfReference *gltf, GltfNodePose *nodes, int index)
{
    for (int column = 0; column < 4; column++) {
        double point[4] = {0};
        point[column] = 1;
        for (int node = index; node >= 0; node = nodes[node].parent) {
            to_parent(gltf_item(gltf, "nodes", (uint32_t)node), &nodes[node], point);
        }
        for (int row = 0; row < 3; row++) {
            nodes[index].global[row][column] = point[row];
        }
    }
}

void gltf_reference_evaluate(const GltfReference *gltf, uint32_t animation, double time,
                             GltfNodePose *nodes)
{
    const uint32_t count = gltf_count(gltf, "nodes");
    for (uint32_t i = 0; i < count; i++) {
        nodes[i] = read_node(gltf, gltf_item(gltf, "nodes", i));
    }

    const CirNode *clip = gltf_item(gltf, "animations", animation);
    for (const CirNode *channel = cir_node_find(clip, "channels")->first_child; channel != NULL;
         channel = channel->next) {
        apply_channel(gltf, clip, channel, time, nodes);
    }

    for (uint32_t i = 0; i < count; i++) {
        double *q = nodes[i].rotation;
        const double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
        for (int k = 0; k < 4; k++) {
            q[k] /= length;
        }

        const CirNode *children = cir_node_find(gltf_item(gltf, "nodes", i), "children");
        for (uint32_t k = 0; children != NULL && k < children->child_count; k++) {
            nodes[(int)child_at(children, k)->number].parent = (int)i;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        find_global(gltf, nodes, (int)i);
    }
}
