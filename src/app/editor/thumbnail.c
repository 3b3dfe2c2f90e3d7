// A small picture of a file, for which the stage is borrowed.
#include "app/editor/state.h"

#include "app/engine.h"
#include "app/results.h"
#include "base/name.h"
#include "net/link/sodium.h"
#include "world/world.h"

// An effect is caught a quarter of the way through, or once it is well under way.
#define EFFECT_SHARE 0.25f
#define EFFECT_SECONDS 1.5f

static bool write_base64(CirBuffer *json, const CirBuffer *bytes, CirError *error)
{
    CirSodium sodium;
    if (!cir_sodium_load(&sodium, error)) {
        return false;
    }

    const int variant = sodium_base64_VARIANT_ORIGINAL;
    const size_t size = sodium_base64_ENCODED_LEN(bytes->size, variant);
    char *text = cir_heap_allocate(json->heap, size);
    if (text == NULL) {
        return cir_fail_memory(error);
    }

    sodium.to_base64(text, size, bytes->bytes, bytes->size, variant);
    cir_buffer_format(json, "{\"png\": \"%s\"}", text);
    cir_heap_free(json->heap, text);
    return true;
}

static bool check_loaded(CirContext *context, CirName name, CirError *error)
{
    if (cir_resource_data(cir_assets_find(context->assets, name)) != NULL) {
        return true;
    }

    const CirProblems problems = cir_assets_check(context->assets, cir_name_text(name));
    return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"%.200s\" does not load: %s",
                    cir_name_text(name),
                    problems.count > 0 ? problems.items[0].message : "it is missing");
}

static bool take_picture(CirContext *context, CirEditor *editor, CirError *error)
{
    CirStaged *shown = &editor->shown;
    if (!check_loaded(context, shown->name, error)) {
        return false;
    }
    if (shown->subject.is_effect) {
        const float seconds = CIR_MIN(EFFECT_SHARE * shown->subject.seconds, EFFECT_SECONDS);
        const double ticks = seconds / cir_world_tick_seconds(context->world);
        cir_staged_run_ticks(context, shown, 2 + (uint32_t)ticks);
    }

    CirPicture picture;
    CirBuffer png = {.heap = context->heap};
    const bool is_taken = cir_engine_picture(context->engine, &picture, error) &&
                          cir_encode_png(&picture, &png, error) &&
                          write_base64(&editor->json, &png, error);
    cir_buffer_free(&png);
    return is_taken;
}

bool cir_thumbnail_write(CirContext *context, CirEditor *editor, CirName name, uint32_t size)
{
    CirEngine *engine = context->engine;
    const CirName earlier = editor->shown.name;
    const CirName earlier_model = editor->shown.model;
    const CirWindowSize earlier_size = cir_display_size(&engine->display);
    if (!cir_staged_open(context, &editor->shown, name, 0)) {
        return false;
    }

    CirError error;
    cir_engine_join(engine);
    cir_display_resize(&engine->display, (CirWindowSize){size, size});
    editor->is_bare = true;
    const bool is_taken = take_picture(context, editor, &error);
    editor->is_bare = false;
    cir_display_resize(&engine->display, earlier_size);

    cir_staged_open(context, &editor->shown, earlier, earlier_model);
    if (!is_taken) {
        cir_call_fail_with(context, &error);
    }
    return is_taken;
}
