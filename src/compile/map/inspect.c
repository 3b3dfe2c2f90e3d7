// What `cirrate inspect` shows of a map.
#include "base/json_writer.h"
#include "compile/map/compiler.h"

#include <string.h>

static void write_name(CirBuffer *json, CirName name)
{
    const char *text = name == 0 ? "" : cir_name_text(name);
    cir_json_write_string(json, text, strlen(text));
}

static void write_start(CirBuffer *json, CirVec3 start)
{
    cir_buffer_write_text(json, ", \"player_start\": [");
    for (uint32_t axis = 0; axis < 3; axis++) {
        cir_buffer_write_text(json, axis > 0 ? ", " : "");
        cir_json_write_float(json, start.raw[axis] + 0.0f);
    }
    cir_buffer_write_text(json, "]");
}

static void write_textures(CirBuffer *json, const CirBspSummary *summary)
{
    cir_buffer_write_text(json, ", \"textures\": [");
    for (uint32_t i = 0; i < summary->textures.count; i++) {
        cir_buffer_write_text(json, i > 0 ? ", " : "");
        write_name(json, CIR_ITEMS(summary->textures)[i]);
    }
    cir_buffer_write_text(json, "]");
}

void cir_map_inspect(const void *data, CirBuffer *json)
{
    const CirBsp *bsp = data;
    const CirBspSummary *summary = &bsp->summary;
    const bool is_compiled = summary->version != 0;
    const struct {
        const char *key;
        uint32_t count;
        bool applies;
    } counts[] = {
        {"version", summary->version, is_compiled},
        {"entities", summary->entities, true},
        {"brushes", summary->brushes, true},
        {"patches", summary->patches, true},
        {"triangles", summary->triangles, true},
        {"leaves", bsp->leaves.count, true},
        {"clusters", bsp->cluster_count, true},
        {"vis_clusters", summary->vis_clusters, is_compiled},
        {"portals", summary->portals, !is_compiled},
        {"areas", bsp->area_count, true},
    };

    cir_buffer_write_text(json, "\"flavour\": ");
    write_name(json, summary->flavour);
    for (uint32_t i = 0; i < CIR_COUNT(counts); i++) {
        if (counts[i].applies) {
            cir_buffer_format(json, ", \"%s\": %u", counts[i].key, counts[i].count);
        }
    }

    if (!is_compiled) {
        cir_buffer_format(json, ", \"leaks\": %s", bsp->leak.count > 0 ? "true" : "false");
    }
    if (summary->has_start) {
        write_start(json, summary->player_start);
    }
    write_textures(json, summary);
}
