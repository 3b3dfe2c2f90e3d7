#include "app/results.h"

#include <inttypes.h>
#include <png.h>
#include <string.h>

#include "app/engine.h"
#include "app/net/session.h"
#include "base/json_writer.h"
#include "platform/files.h"

bool cir_encode_png(const CirPicture *picture, CirBuffer *png, CirError *error)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = picture->width,
        .height = picture->height,
        .format = PNG_FORMAT_RGBA,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    cir_buffer_clear(png);
    void *bytes = cir_buffer_extend(png, size);
    if (bytes == NULL) {
        return cir_fail_memory(error);
    }
    if (!png_image_write_to_memory(&image, bytes, &size, 0, picture->pixels, 0, NULL)) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "cannot encode the picture: %s",
                        image.message);
    }

    png->size = size;
    return true;
}

bool cir_write_png(CirHeap *heap, const CirPicture *picture, const char *path, CirError *error)
{
    CirBuffer png = {.heap = heap};
    const bool written =
        cir_encode_png(picture, &png, error) && cir_file_write(path, png.bytes, png.size, error);
    cir_buffer_free(&png);
    return written;
}

static void write_passes(CirBuffer *json, const CirGpu *gpu)
{
    uint32_t count = 0;
    const CirGpuTiming *timings = gpu == NULL ? NULL : cir_gpu_timings(gpu, &count);

    cir_buffer_write_text(json, "  \"passes\": [");
    for (uint32_t i = 0; i < count; i++) {
        cir_buffer_format(json, "%s\n    {\"name\": ", i == 0 ? "" : ",");
        cir_json_write_string(json, timings[i].name, strlen(timings[i].name));
        cir_buffer_write_text(json, ", \"gpu_ms\": ");
        cir_json_write_float(json, (float)timings[i].milliseconds);
        cir_buffer_format(json, ", \"depth\": %" PRIu32, timings[i].depth);
        cir_buffer_format(json, ", \"view\": %" PRIu32 "}", timings[i].group);
    }
    cir_buffer_write_text(json, count == 0 ? "]\n" : "\n  ]\n");
}

static void write_count(CirBuffer *json, const char *key, uint64_t count)
{
    cir_buffer_format(json, "  \"%s\": %" PRIu64 ",\n", key, count);
}

bool cir_check_state(CirEngine *engine, uint64_t *hash)
{
    CirError error;
    const bool is_sound = cir_engine_hash(engine, hash, &error);
    if (!is_sound) {
        cir_timeline_report(engine, &error);
    }
    return is_sound;
}

bool cir_format_stats(CirEngine *engine, CirBuffer *json, CirError *error)
{
    if (!cir_engine_finish(engine, error)) {
        return false;
    }

    uint64_t hash = 0;
    const bool has_hash = cir_check_state(engine, &hash);
    const CirEngineStats stats = cir_engine_stats(engine);
    cir_buffer_write_text(json, "{\n");
    write_count(json, "frames", stats.frames);
    write_count(json, "tick", stats.tick);
    cir_buffer_format(
        json, has_hash ? "  \"state_hash\": \"%016" PRIx64 "\",\n" : "  \"state_hash\": null,\n",
        hash);
    cir_buffer_format(json, "  \"paused\": %s,\n", cir_engine_is_paused(engine) ? "true" : "false");
    write_count(json, "errors", stats.errors);
    write_count(json, "validation_errors", stats.validation_errors);
    write_count(json, "heap_bytes", stats.heap_bytes);
    write_count(json, "heap_allocations", stats.heap_allocations);
    write_count(json, "history_bytes", stats.history_bytes);
    write_count(json, "history_ticks", stats.history_ticks);
    write_count(json, "target_bytes", stats.target_bytes);
    write_count(json, "target_bytes_saved", stats.target_bytes_saved);
    write_count(json, "draw_calls", stats.draw_calls);
    write_count(json, "command_lists", stats.command_lists);
    write_count(json, "triangles", stats.triangles);
    write_count(json, "shadow_maps", stats.shadow_maps);
    write_count(json, "shadow_maps_redrawn", stats.shadow_maps_redrawn);
    write_count(json, "shadow_casters", stats.shadow_casters);
    cir_session_write_stats(engine, json);
    write_passes(json, engine->display.gpu);
    cir_buffer_write_text(json, "}\n");
    return !json->failed || cir_fail_memory(error);
}

bool cir_write_stats(CirEngine *engine, const char *path, CirError *error)
{
    CirBuffer json = {.heap = engine->context.heap};
    const bool written = cir_format_stats(engine, &json, error) &&
                         cir_file_write(path, json.bytes, json.size, error);
    cir_buffer_free(&json);
    return written;
}
