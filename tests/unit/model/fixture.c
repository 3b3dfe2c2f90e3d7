#include "fixture.h"

#include "anim/set.h"
#include "base/math.h"

#include <cglm/struct.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

const uint8_t red_png[69] = {
    0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00, 0x00, 0x0d, 0x49, 0x48,
    0x44, 0x52, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x00, 0x01, 0x08, 0x02, 0x00, 0x00,
    0x00, 0x90, 0x77, 0x53, 0xde, 0x00, 0x00, 0x00, 0x0c, 0x49, 0x44, 0x41, 0x54, 0x78,
    0x9c, 0x63, 0xf8, 0xcf, 0xc0, 0x00, 0x00, 0x03, 0x01, 0x01, 0x00, 0xc9, 0xfe, 0x92,
    0xef, 0x00, 0x00, 0x00, 0x00, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82,
};

int create_project(void **state)
{
    *state = cir_test_project_create(NULL);
    return 0;
}

int destroy_project(void **state)
{
    cir_test_project_destroy(*state);
    return 0;
}

const void *compile(CirTestProject *project, const char *name)
{
    const void *data = cir_test_project_compile(project, name);
    if (data == NULL) {
        fail_msg("%s: %s", name, project->diagnostics.kept[0].message);
    }
    return data;
}

const CirError *compile_error(CirTestProject *project, const char *name)
{
    assert_null(cir_test_project_compile(project, name));

    const CirTestDiagnostics *diagnostics = &project->diagnostics;
    uint32_t first = 0;
    while (first < diagnostics->kept_count && diagnostics->kept[first].is_warning) {
        first++;
    }
    assert_true(first < diagnostics->kept_count);
    return &diagnostics->kept[first];
}

const CirError *only_warning(const CirTestProject *project)
{
    assert_int_equal(project->diagnostics.kept_count, 1);
    assert_true(project->diagnostics.kept[0].is_warning);
    return &project->diagnostics.kept[0];
}

void check_floats(const void *got, const float *wanted, uint32_t count, const char *file, int line)
{
    const float *numbers = got;
    for (uint32_t i = 0; i < count; i++) {
        if (!(fabsf(numbers[i] - wanted[i]) <= 0.001f)) {
            print_error("number %u is %g, not %g\n", i, numbers[i], wanted[i]);
            _fail(file, line);
        }
    }
}

CirVec4 corner(const CirModel *model, uint32_t primitive, uint32_t place, CirStream stream)
{
    const CirPrimitive *drawn = &CIR_ITEMS(model->primitives)[primitive];
    const uint8_t *geometry = CIR_ITEMS(model->geometry);
    assert_true(place < drawn->index_count);
    assert_int_not_equal(drawn->streams[stream], 0);

    size_t index = 0;
    memcpy(&index, geometry + drawn->indices + place * drawn->index_size, drawn->index_size);
    const void *vertex = geometry + drawn->streams[stream] + index * cir_stream_stride(stream);

    CirVec4 result = {0};
    if (stream == CIR_STREAM_POSITION || stream == CIR_STREAM_UV0 || stream == CIR_STREAM_UV1) {
        memcpy(&result, vertex, cir_stream_stride(stream));
        return result;
    }

    const bool is_signed = stream == CIR_STREAM_NORMAL || stream == CIR_STREAM_TANGENT;
    const float one = stream == CIR_STREAM_JOINTS ? 1 : UINT16_MAX;
    for (uint32_t k = 0; k < 4; k++) {
        result.raw[k] = is_signed ? (float)((const int16_t *)vertex)[k] / INT16_MAX
                                  : (float)((const uint16_t *)vertex)[k] / one;
    }
    return result;
}

static CirVec3 vector_at(const CirModel *model, uint32_t offset, uint32_t vertex)
{
    CirVec3 vector = {0};
    if (offset != 0) {
        memcpy(&vector, CIR_ITEMS(model->geometry) + offset + 12 * (size_t)vertex, 12);
    }
    return vector;
}

// `weights` starts at the first shape of the primitive's node.
static CirVec3 morphed_position(const CirModel *model, const CirPrimitive *primitive,
                                uint32_t vertex, const float *weights)
{
    CirVec3 position = vector_at(model, primitive->streams[CIR_STREAM_POSITION], vertex);
    for (uint32_t i = 0; i < primitive->morphs.count; i++) {
        const CirVec3 offset = vector_at(model, CIR_ITEMS(primitive->morphs)[i].position, vertex);
        position = glms_vec3_muladds(offset, weights[i], position);
    }
    return position;
}

CirBounds played_bounds(CirTestProject *project, const char *path, float time)
{
    const CirModel *model = compile(project, path);
    const CirAnimationSet *set = compile(project, cir_path_format("%s?animation", path).text);
    CirJointGroup groups[2];
    CirAffine matrices[CIR_COUNT(groups) * CIR_LANES];
    _Alignas(CirLanes) float shapes[CIR_LANES];
    assert_true(set->skeleton.joints.count <= CIR_COUNT(matrices));
    assert_true(set->skeleton.shapes.count <= CIR_COUNT(shapes));

    const CirLocalPose pose = {groups, shapes};
    cir_clip_sample(CIR_ITEMS(set->clips), &set->skeleton, time, pose);
    cir_pose_matrices(&set->skeleton, pose, matrices);

    CirBounds bounds = {glms_vec3_fill(INFINITY), glms_vec3_fill(-INFINITY)};
    for (uint32_t i = 0; i < model->parts.count; i++) {
        const CirModelPart *part = &CIR_ITEMS(model->parts)[i];
        const CirPrimitive *primitives = CIR_ITEMS(model->primitives);
        const CirPrimitive *primitive = &primitives[primitives[part->primitive].source];
        const float *weights = shapes;
        for (uint32_t node = 0; node < part->node; node++) {
            weights += CIR_ITEMS(model->nodes)[node].weights.count;
        }

        for (uint32_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
            const CirVec3 local = morphed_position(model, primitive, vertex, weights);
            const CirVec3 position = cir_affine_point(&matrices[part->node], local);
            bounds.min = glms_vec3_minv(bounds.min, position);
            bounds.max = glms_vec3_maxv(bounds.max, position);
        }
    }
    return bounds;
}

const CirMaterial *material_of(CirTestProject *project, const CirModel *model, uint32_t primitive)
{
    const uint32_t index = CIR_ITEMS(model->primitives)[primitive].material;
    return compile(project, cir_name_text(CIR_ITEMS(model->materials)[index].resource));
}

const CirLiteral *parameter(const CirMaterial *material, const char *name)
{
    uint32_t index = 0;
    while (CIR_ITEMS(material->parameters)[index].key.name != cir_name(name)) {
        index++;
        assert_true(index < material->parameters.count);
    }
    return &CIR_ITEMS(material->parameters)[index].value;
}

const char *texture_name(const CirMaterial *material, const char *slot)
{
    const CirMaterialTexture *use = cir_material_find_texture(material, cir_name(slot));
    return use != NULL ? cir_name_text(use->texture) : "";
}

size_t read_test_file(const char *folder, const char *name, uint8_t *bytes, size_t capacity)
{
    FILE *file =
        fopen(cir_path_format("%s/tests/%s/%s", CIR_TEST_SOURCE_DIR, folder, name).text, "rb");
    assert_non_null(file);
    const size_t size = fread(bytes, 1, capacity, file);
    fclose(file);
    assert_true(size > 0 && size < capacity);
    return size;
}

void add_accessor(Gltf *gltf, const char *type, int component_type, const void *bytes, size_t size)
{
    const size_t components = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    const size_t count = size / components / (component_type == 5126 ? sizeof(float) : 1);
    const char *comma = gltf->count++ > 0 ? ", " : "";
    assert_true(gltf->size + size + 3 <= sizeof gltf->bytes);

    size_t used = strlen(gltf->views);
    snprintf(gltf->views + used, sizeof gltf->views - used,
             "%s{'buffer': 0, 'byteOffset': %u, 'byteLength': %zu}", comma, gltf->size, size);
    used = strlen(gltf->accessors);
    snprintf(gltf->accessors + used, sizeof gltf->accessors - used,
             "%s{'bufferView': %u, 'componentType': %d, 'type': '%s', 'count': %zu}", comma,
             gltf->count - 1, component_type, type, count);

    memcpy(gltf->bytes + gltf->size, bytes, size);
    gltf->size += (size + 3) / 4 * 4;
}

Gltf gltf_with_triangle(void)
{
    Gltf gltf = {0};
    add_floats(&gltf, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return gltf;
}

void write_gltf(CirTestProject *project, const Gltf *gltf, const char *rest)
{
    char text[8192];
    snprintf(text, sizeof text,
             "{'asset': {'version': '2.0'},\n"
             "'buffers': [{'uri': 'model.bin', 'byteLength': %u}],\n"
             "'bufferViews': [%s],\n'accessors': [%s],\n%s}",
             gltf->size, gltf->views, gltf->accessors, rest);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }

    cir_test_project_write(project, "model.gltf", text);
    cir_test_project_write_bytes(project, "model.bin", gltf->bytes, gltf->size);
}
