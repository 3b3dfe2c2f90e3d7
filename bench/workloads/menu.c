// A menu of 1,000 widgets, which bench/menus.py writes, stays open.
#include <stdio.h>

#include "cirrate/menu.h"
#include "workload.h"

enum {
    UNTIMED_FRAMES = 30,
    TIMED_FRAMES = 500,
};

static void init(CirContext *context, void *data)
{
    (void)data;
    stage_set_up(context, (CirVec3){{0, 2, 5}});
}

static bool draw_frames(CirEngine *engine, uint32_t count, bool changes_a_label, CirError *error)
{
    for (uint32_t i = 0; i < count; i++) {
        if (changes_a_label) {
            const CirAny number = {&cir_type_uint, {.natural = i}};
            cir_menu_set(cir_engine_context(engine), "name0.text", number);
        }
        if (!cir_engine_step(engine, error)) {
            return false;
        }
    }
    return cir_engine_finish(engine, error);
}

static bool mark_frames(CirEngine *engine, const char *figure, bool changes_a_label,
                        CirError *error)
{
    if (!draw_frames(engine, UNTIMED_FRAMES, changes_a_label, error)) {
        return false;
    }

    const double began = milliseconds_now();
    const bool has_drawn = draw_frames(engine, TIMED_FRAMES, changes_a_label, error);
    fprintf(stderr, "@figure %s=%f\n", figure, (milliseconds_now() - began) / TIMED_FRAMES);
    return has_drawn;
}

static bool measure(CirEngine *engine, CirError *error)
{
    CirContext *context = cir_engine_context(engine);
    if (!mark_frames(engine, "without_menu_ms", false, error)) {
        return false;
    }
    const uint32_t draws_without_menu = cir_engine_stats(engine).draw_calls;

    cir_menu_open(context, "bound.menu");
    if (!mark_frames(engine, "all_bound_to_lua_ms", false, error)) {
        return false;
    }
    cir_menu_close(context, "");

    cir_menu_open(context, "large.menu");
    if (!mark_frames(engine, "changing_ms", true, error)) {
        return false;
    }

    fputs("@begin\n", stderr);
    const double began = milliseconds_now();
    if (!draw_frames(engine, TIMED_FRAMES, false, error)) {
        return false;
    }
    fprintf(stderr, "@end steps=%d wall=%f\n", TIMED_FRAMES, milliseconds_now() - began);
    fprintf(stderr, "@check %u\n", cir_engine_stats(engine).draw_calls - draws_without_menu);
    return !cir_call_take_error(context, error);
}

const Workload menu_workload = {
    .name = "menu",
    .mode = CIR_ENGINE_NULL_GPU,
    .width = 1280,
    .height = 720,
    .init = init,
    .measure = measure,
};
