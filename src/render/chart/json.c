// A chart as JSON, with a line for each pass and resource.
#include <inttypes.h>
#include <string.h>

#include "base/json_writer.h"
#include "base/name.h"
#include "render/chart/chart.h"

// `before` is the punctuation and the key.
static void write_text(CirBuffer *text, const char *before, const char *value)
{
    cir_buffer_write_text(text, before);
    cir_json_write_string(text, value, strlen(value));
}

static void write_uses(CirBuffer *text, const CirGraphPass *pass, bool writes)
{
    cir_buffer_format(text, ", \"%s\": [", writes ? "writes" : "reads");
    const char *comma = "";
    for (uint32_t i = 0; i < pass->use_count; i++) {
        if (cir_graph_use_writes(&pass->uses[i]) == writes) {
            write_text(text, comma, cir_name_text(pass->uses[i].word));
            comma = ", ";
        }
    }
    cir_buffer_write_text(text, "]");
}

static void write_sources(CirBuffer *text, const CirGraph *graph, const CirGraphPass *pass)
{
    const CirPosition position = cir_config_position(graph->config, pass->place);
    write_text(text, ", \"path\": ", position.path == NULL ? graph->path : position.path);
    cir_buffer_format(text, ", \"line\": %u, \"shaders\": [", position.place.line);
    const char *comma = "";
    for (uint32_t i = 0; i < CIR_COUNT(pass->programs); i++) {
        if (pass->programs[i] != 0) {
            write_text(text, comma, cir_name_text(pass->programs[i]));
            comma = ", ";
        }
    }
    cir_buffer_write_text(text, "]");
}

static void write_pass(CirBuffer *text, const CirGraph *graph, const CirChartPass *pass)
{
    static const char *const statuses[] = {"runs", "culled", "off"};
    cir_buffer_format(text, "\n    {\"index\": %u", pass->index);
    write_text(text, ", \"name\": ", cir_graph_pass_title(pass->source));
    write_text(text, ", \"layer\": ", cir_name_text(pass->source->layer->name.name));
    write_text(text, ", \"kind\": ", cir_chart_kind(pass->source));
    write_text(text, ", \"status\": ", pass->is_idle ? "idle" : statuses[pass->status]);
    if (pass->status == CIR_CHART_OFF) {
        write_text(text, ", \"needs\": ", pass->needs);
    }

    cir_buffer_format(text, ", \"continues\": %s", pass->continues ? "true" : "false");
    write_uses(text, pass->source, false);
    write_uses(text, pass->source, true);
    write_sources(text, graph, pass->source);
    cir_buffer_write_text(text, "}");
}

static void write_resource(CirBuffer *text, const CirChartResource *resource)
{
    const CirGpuTextureDesc *texture = &resource->texture;
    write_text(text, "\n    {\"name\": ", resource->name);
    write_text(text, ", \"lifetime\": ", resource->lifetime);
    write_text(text, ", \"format\": ", cir_pixel_format_info(texture->format)->name);
    if (!resource->is_buffer) {
        cir_buffer_format(
            text, ", \"width\": %u, \"height\": %u, \"mips\": %u, \"layers\": %u, \"samples\": %u",
            texture->width, texture->height, texture->mip_count, texture->layer_count,
            texture->samples);
    }

    cir_buffer_format(text, ", \"first\": %u, \"last\": %u, \"bytes\": %" PRIu64,
                      resource->first_pass, resource->last_pass, resource->size);
    if (resource->is_in_heap) {
        cir_buffer_format(text, ", \"offset\": %" PRIu64, resource->offset);
    }
    cir_buffer_write_text(text, "}");
}

void cir_chart_write_json(const CirChart *chart, CirBuffer *text)
{
    write_text(text, "{\n  \"config\": ", chart->graph->path);
    write_text(text, ",\n  \"viewport\": ", cir_name_text(chart->graph->viewport->key.name));
    cir_buffer_format(text,
                      ",\n  \"size\": [%u, %u],\n  \"bytes\": %" PRIu64
                      ",\n  \"heap_bytes\": %" PRIu64 ",\n  \"kept_bytes\": %" PRIu64
                      ",\n  \"saved_bytes\": %" PRIu64 ",\n  \"passes\": [",
                      chart->width, chart->height, chart->total_size, chart->heap_size,
                      chart->kept_size, chart->saved_size);

    for (uint32_t i = 0; i < chart->pass_count; i++) {
        cir_buffer_write_text(text, i == 0 ? "" : ",");
        write_pass(text, chart->graph, &chart->passes[i]);
    }
    cir_buffer_write_text(text, "\n  ],\n  \"resources\": [");
    for (uint32_t i = 0; i < chart->resource_count; i++) {
        cir_buffer_write_text(text, i == 0 ? "" : ",");
        write_resource(text, &chart->resources[i]);
    }
    cir_buffer_write_text(text, "\n  ]\n}\n");
}
