// A list that fills the picture is scrolled by the wheel, with 100 rows and then with 100,000.
#include <stdio.h>

#include "cirrate/inject.h"
#include "cirrate/menu.h"
#include "workload.h"

enum {
    FEW_ROWS = 100,
    MANY_ROWS = 100000,
    UNTIMED_FRAMES = 120,
    TIMED_FRAMES = 1200,
    FRAMES_EACH_WAY = 30, // As far as the short list goes.
};

static void init(CirContext *context, void *data)
{
    (void)data;
    cir_menu_open(context, "list.menu");
}

static bool scroll(CirEngine *engine, uint32_t frames, bool turns_back, CirError *error)
{
    CirContext *context = cir_engine_context(engine);
    for (uint32_t i = 0; i < frames; i++) {
        const bool goes_up = turns_back && i / FRAMES_EACH_WAY % 2 == 1;
        cir_inject_mouse_wheel(context, (CirVec2){{0, goes_up ? 1 : -1}}, 0);
        if (!cir_engine_step(engine, error)) {
            return false;
        }
    }
    return cir_engine_finish(engine, error);
}

// Starts from the middle of so many rows.
static bool prepare(CirEngine *engine, int32_t rows, CirError *error)
{
    CirContext *context = cir_engine_context(engine);
    cir_menu_set(context, "scores.rows", (CirAny){&cir_type_int, {.integer = rows}});
    cir_menu_set(context, "scores", (CirAny){&cir_type_int, {.integer = (rows - FEW_ROWS) / 2}});
    cir_inject_mouse_position(context, (CirVec2){{100, 100}}, 0);
    return scroll(engine, UNTIMED_FRAMES, true, error);
}

static bool mark_figure(CirEngine *engine, const char *name, bool turns_back, CirError *error)
{
    const double began = milliseconds_now();
    if (!scroll(engine, TIMED_FRAMES, turns_back, error)) {
        return false;
    }
    fprintf(stderr, "@figure %s=%f\n", name, (milliseconds_now() - began) / TIMED_FRAMES);
    return true;
}

static bool measure(CirEngine *engine, CirError *error)
{
    if (!cir_engine_step(engine, error) || !prepare(engine, FEW_ROWS, error) ||
        !mark_figure(engine, "hundred_rows_ms", true, error) ||
        !prepare(engine, MANY_ROWS, error)) {
        return false;
    }

    fputs("@begin\n", stderr);
    const double began = milliseconds_now();
    if (!scroll(engine, TIMED_FRAMES, true, error)) {
        return false;
    }
    fprintf(stderr, "@end steps=%d wall=%f\n", TIMED_FRAMES, milliseconds_now() - began);

    if (!mark_figure(engine, "new_rows_ms", false, error)) {
        return false;
    }

    // A click says which row has come under the pointer.
    CirContext *context = cir_engine_context(engine);
    cir_inject_mouse_button(context, CIR_MOUSE_LEFT, true, 0);
    if (!cir_engine_step(engine, error)) {
        return false;
    }
    const int32_t row = cir_menu_get(context, "scores").as.integer;
    fprintf(stderr, "@check %d\n", row - (MANY_ROWS - FEW_ROWS) / 2);
    return !cir_call_take_error(context, error);
}

const Workload list_workload = {
    .name = "list",
    .mode = CIR_ENGINE_NULL_GPU,
    .init = init,
    .measure = measure,
};
