#include "app/hud/hud.h"

#include "app/engine.h"
#include "app/hud/panels.h"
#include "cirrate/canvas.h"
#include "cirrate/focus.h"
#include "cirrate/service.h"

typedef enum ErrorsChoice {
    ERRORS_AUTO,
    ERRORS_ALWAYS,
    ERRORS_NEVER,
} ErrorsChoice;

static const CirType errors_choice_type = {CIR_ENUM("hud_errors", "auto", "always", "never")};

static const CirVariableDesc visible_variable = {
    .name = "hud.visible",
    .doc = "Whether the frame's times, passes, draws and memory are shown. F3 switches it.",
    .initial = {&cir_type_bool, {.boolean = false}},
};

static const CirVariableDesc errors_variable = {
    .name = "hud.errors",
    .doc = "When the current errors are shown. `auto` is in a window, or with `hud.visible`.",
    .initial = {&errors_choice_type, {.natural = ERRORS_AUTO}},
};

static const CirVariableDesc bakes_variable = {
    .name = "hud.bakes",
    .doc = "Whether the progress of baking is shown, in a window or with `hud.visible`.",
    .initial = {&cir_type_bool, {.boolean = true}},
};

typedef struct Hud {
    CirVariable *visible;
    CirVariable *errors;
    CirVariable *bakes;
    CirFocusLayer layer;
    CirHudHistory history;
    CirFaults faults;
} Hud;

static bool take_event(CirContext *context, void *data, const CirEvent *event)
{
    (void)context;

    Hud *hud = data;
    const bool is_switch = event->kind == CIR_EVENT_KEY && event->key == CIR_KEY_F3;
    if (is_switch && event->is_down && !event->is_repeat) {
        const CirAny other = {&cir_type_bool, {.boolean = !hud->visible->value.boolean}};
        cir_variable_set_any(hud->visible, &other, NULL);
    }
    return is_switch;
}

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)desc;
    (void)error;

    Hud *hud = data;
    hud->visible = cir_variables_find(context->variables, visible_variable.name);
    hud->errors = cir_variables_find(context->variables, errors_variable.name);
    hud->bakes = cir_variables_find(context->variables, bakes_variable.name);
    hud->layer = (CirFocusLayer){.level = CIR_FOCUS_CONSOLE + 1, .data = hud, .take = take_event};
    cir_focus_add(context, &hud->layer);
    cir_faults_start(&hud->faults, context->engine);
    return true;
}

static void destroy(CirContext *context, void *data)
{
    Hud *hud = data;
    cir_focus_remove(context, &hud->layer);
    cir_faults_stop(&hud->faults);
}

// A picture taken with no window is a result that programs compare, so nothing is added unasked.
static bool is_watched(const Hud *hud, const CirEngine *engine)
{
    return engine->display.window != NULL || hud->visible->value.boolean;
}

static bool shows_errors(const Hud *hud, const CirEngine *engine)
{
    if (hud->errors->value.natural == ERRORS_AUTO) {
        return is_watched(hud, engine);
    }
    return hud->errors->value.natural == ERRORS_ALWAYS;
}

static void draw(CirContext *context, void *data)
{
    Hud *hud = data;
    CirEngine *engine = context->engine;
    if (engine->display.gpu == NULL) {
        return;
    }

    const CirVec2 screen = cir_window_picture_size(context);
    cir_hud_count_frame(&hud->history);
    cir_faults_update(&hud->faults);

    if (hud->visible->value.boolean) {
        cir_hud_draw_figures(engine, &hud->history, screen);
    }
    if (hud->bakes->value.boolean && is_watched(hud, engine)) {
        cir_hud_draw_bakes(context, screen);
    }
    if (hud->faults.all.count > 0 && shows_errors(hud, engine)) {
        const bool is_paused = cir_timeline_awaits_mend(engine);
        cir_hud_draw_faults(context, &hud->faults, is_paused, screen);
    }
    cir_canvas_reset(context);
}

static const CirService hud_service = {
    .name = "hud",
    .size = sizeof(Hud),
    .create = create,
    .destroy = destroy,
    .draw = draw,
};

const CirFaults *cir_hud_faults(CirContext *context)
{
    Hud *hud = cir_service_data(context, &hud_service);
    cir_faults_update(&hud->faults);
    return &hud->faults;
}

const CirModule cir_hud_module = {
    .name = "hud",
    .services = CIR_ALL(CirService, &hud_service),
    .variables = CIR_ALL(CirVariableDesc, &visible_variable, &errors_variable, &bakes_variable),
};
