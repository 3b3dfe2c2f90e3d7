// What `cirrate inspect` shows of a model: its counts, and the names that import settings go by.
#include <cglm/struct.h>

#include "base/json_writer.h"
#include "base/math.h"
#include "compile/inspect_names.h"
#include "compile/model/compiler.h"

static void write_bounds(CirBuffer *json, CirBounds bounds)
{
    cir_buffer_write_text(json, ", \"bounds\": [");
    for (uint32_t i = 0; i < 6; i++) {
        cir_buffer_write_text(json, i > 0 ? ", " : "");
        cir_json_write_float(json, (i < 3 ? bounds.min : bounds.max).raw[i % 3] + 0.0f);
    }
    cir_buffer_write_text(json, "]");
}

static void write_clip_lengths(CirBuffer *json, const CirModel *model)
{
    cir_buffer_write_text(json, ", \"clip_lengths_s\": [");
    for (uint32_t i = 0; i < model->clips.count; i++) {
        cir_buffer_write_text(json, i > 0 ? ", " : "");
        cir_json_write_float(json, CIR_ITEMS(model->clips)[i].duration);
    }
    cir_buffer_write_text(json, "], \"longest_clip_s\": ");
    cir_json_write_float(json, model->summary.longest_clip_s);
}

typedef struct Level {
    uint64_t triangles;
    float error; // In metres.
    bool exists;
} Level;

// The drawn parts at one level of detail, which counts from 1. Those with fewer use their last.
static Level sum_up_level(const CirModel *model, uint32_t number)
{
    Level level = {0};
    for (uint32_t i = 0; i < model->parts.count; i++) {
        const CirModelPart *part = &CIR_ITEMS(model->parts)[i];
        const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[part->primitive];
        const CirPrimitiveLod lod = cir_primitive_level(primitive, number);
        const float radius = glms_vec3_distance(primitive->bounds.min, primitive->bounds.max) / 2;
        for (int axis = 0; axis < 3; axis++) {
            const float scale = glms_vec3_norm(cir_affine_column(&part->transform, axis));
            level.error = CIR_MAX(level.error, lod.error * radius * scale);
        }
        level.triangles += primitive->mode == CIR_PRIMITIVE_TRIANGLES ? lod.index_count / 3 : 0;
        level.exists |= number <= primitive->lods.count;
    }
    return level;
}

static void write_lods(CirBuffer *json, const CirModel *model)
{
    Level levels[CIR_MAX_LODS + 1];
    uint32_t count = 0;
    while ((levels[count] = sum_up_level(model, count + 1)).exists) {
        count++;
    }

    cir_buffer_write_text(json, ", \"lod_triangles\": [");
    for (uint32_t i = 0; i < count; i++) {
        cir_buffer_format(json, "%s%llu", i > 0 ? ", " : "",
                          (unsigned long long)levels[i].triangles);
    }
    cir_buffer_write_text(json, "], \"lod_errors_m\": [");
    for (uint32_t i = 0; i < count; i++) {
        cir_buffer_write_text(json, i > 0 ? ", " : "");
        cir_json_write_float(json, levels[i].error);
    }
    cir_buffer_write_text(json, "]");
}

void cir_model_inspect(const void *data, CirBuffer *json)
{
    const CirModel *model = data;
    const struct {
        const char *key;
        uint32_t count;
    } counts[] = {
        {"triangles", model->summary.triangles},
        {"vertices", model->summary.vertices},
        {"geometry_bytes", model->geometry.count},
        {"meshes", model->meshes.count},
        {"materials", model->materials.count},
        {"nodes", model->nodes.count},
        {"parts", model->parts.count},
        {"lights", model->lights.count},
        {"cameras", model->cameras.count},
        {"colliders", model->colliders.count},
        {"joints", model->summary.joints},
        {"morph_targets", model->summary.morph_targets},
        {"clips", model->clips.count},
    };
    for (uint32_t i = 0; i < CIR_COUNT(counts); i++) {
        cir_buffer_format(json, "%s\"%s\": %u", i > 0 ? ", " : "", counts[i].key, counts[i].count);
    }

    CIR_INSPECT_NAMES(json, "clip_names", model->clips);
    write_clip_lengths(json, model);
    write_bounds(json, model->bounds);
    write_lods(json, model);
    CIR_INSPECT_NAMES(json, "mesh_names", model->meshes);
    CIR_INSPECT_NAMES(json, "material_names", model->materials);
}
