// What `cirrate inspect` shows of a model: its counts, and the names that import settings go by.
#include <string.h>

#include "base/json_writer.h"
#include "compile/model/compiler.h"

// Each item of the list starts with its CirName.
#define WRITE_NAMES(json, key, list)                                                               \
    write_names(json, key, CIR_ITEMS(list), (list).count, sizeof *CIR_ITEMS(list))

static void write_name(CirBuffer *json, CirName name)
{
    const char *text = cir_name_text(name);
    cir_json_write_string(json, text, strlen(text));
}

static void write_names(CirBuffer *json, const char *key, const void *items, uint32_t count,
                        size_t item_size)
{
    cir_buffer_format(json, ", \"%s\": [", key);
    for (uint32_t i = 0; i < count; i++) {
        cir_buffer_write_text(json, i > 0 ? ", " : "");
        write_name(json, *(const CirName *)((const char *)items + i * item_size));
    }
    cir_buffer_write_text(json, "]");
}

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

    WRITE_NAMES(json, "clip_names", model->clips);
    write_clip_lengths(json, model);
    write_bounds(json, model->bounds);
    WRITE_NAMES(json, "mesh_names", model->meshes);
    WRITE_NAMES(json, "material_names", model->materials);
}
