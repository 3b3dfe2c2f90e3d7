#include "app/display.h"

#include "asset/assets.h"
#include "platform/clock.h"

const CirVariableDesc cir_vsync_variable = {
    .name = "window.vsync",
    .doc = "Whether frames wait for the screen's refresh.",
    .initial = {&cir_type_bool, {.boolean = true}},
};

const CirVariableDesc cir_full_screen_variable = {
    .name = "window.fullscreen",
    .doc = "Whether the window fills the screen. F11 and Alt+Enter switch it.",
    .initial = {&cir_type_bool, {.boolean = false}},
};

static bool open_window(CirDisplay *display, CirHeap *heap, CirError *error)
{
    const CirWindowDesc desc = {
        .width = display->off_screen_size.width,
        .height = display->off_screen_size.height,
        .full_screen = display->has_full_screen,
    };
    display->window = cir_window_create(heap, &desc, error);
    return display->window != NULL;
}

bool cir_display_open(CirDisplay *display, CirContext *context, const CirEngineDesc *desc,
                      CirError *error)
{
    *display = (CirDisplay){
        .off_screen_size.width = desc->width == 0 ? CIR_DEFAULT_WIDTH : desc->width,
        .off_screen_size.height = desc->height == 0 ? CIR_DEFAULT_HEIGHT : desc->height,
        .vsync = cir_variables_find(context->variables, cir_vsync_variable.name),
        .full_screen = cir_variables_find(context->variables, cir_full_screen_variable.name),
    };
    display->has_vsync = display->vsync->value.boolean;
    display->has_full_screen = display->full_screen->value.boolean;

    if (desc->mode == CIR_ENGINE_NO_RENDER) {
        return true;
    }
    if (desc->mode == CIR_ENGINE_WINDOW && !open_window(display, context->heap, error)) {
        return false;
    }

    const CirPath pipelines = cir_path_append(cir_assets_cache(context->assets), "pipelines");
    const CirGpuDesc gpu_desc = {
        .backend = desc->mode == CIR_ENGINE_NULL_GPU ? CIR_GPU_NULL : CIR_GPU_VULKAN,
        .window = display->window,
        .width = display->off_screen_size.width,
        .height = display->off_screen_size.height,
        .validate = desc->validate,
        .no_vsync = !display->has_vsync,
        .pipeline_cache_path = pipelines.text,
    };
    display->gpu = cir_gpu_create(context->heap, &gpu_desc, error);
    return display->gpu != NULL;
}

void cir_display_close(CirDisplay *display)
{
    cir_gpu_destroy(display->gpu);
    cir_window_destroy(display->window);
    *display = (CirDisplay){0};
}

static bool is_held(const CirInput *input, CirKey key)
{
    return (input->held.keys[key / 32] >> (key % 32)) & 1;
}

static void take_key(CirDisplay *display, const CirWindowEvent *event, CirInput *input)
{
    const bool has_alt = is_held(input, CIR_KEY_LEFT_ALT) || is_held(input, CIR_KEY_RIGHT_ALT);
    const bool is_switch = event->key == CIR_KEY_F11 || (event->key == CIR_KEY_ENTER && has_alt);
    const bool has_control =
        is_held(input, CIR_KEY_LEFT_CONTROL) || is_held(input, CIR_KEY_RIGHT_CONTROL);

    if (event->key == CIR_KEY_F5 && has_control && event->is_down) {
        display->asks_for_restart = true;
    } else if (is_switch && event->is_down) {
        const CirAny other = {&cir_type_bool, {.boolean = !display->full_screen->value.boolean}};
        cir_variable_set_any(display->full_screen, &other, NULL);
    } else {
        cir_input_set_key(input, event->key, event->is_down);
    }
}

static void accumulate(CirVec2 *sum, CirVec2 delta)
{
    sum->x += delta.x;
    sum->y += delta.y;
}

static void place_mouse(const CirDisplay *display, CirVec2 position, CirInput *input)
{
    const CirWindowSize size = cir_display_size(display);
    const float height = (float)CIR_MAX(size.height, 1);
    input->mouse_position = position;
    input->mouse_point =
        (CirVec2){{(2 * position.x - (float)size.width) / height, 1 - 2 * position.y / height}};
}

static void take_event(CirDisplay *display, const CirWindowEvent *event, CirInput *input)
{
    switch (event->kind) {
    case CIR_WINDOW_KEY:
        take_key(display, event, input);
        break;
    case CIR_WINDOW_BUTTON:
        place_mouse(display, event->position, input);
        cir_input_set_mouse_button(input, event->button, event->is_down);
        break;
    case CIR_WINDOW_MOTION:
        place_mouse(display, event->position, input);
        accumulate(&input->mouse_motion, event->delta);
        break;
    case CIR_WINDOW_WHEEL:
        accumulate(&input->mouse_wheel, event->delta);
        break;
    case CIR_WINDOW_FOCUS_LOST:
        cir_input_release_all(input);
        break;
    case CIR_WINDOW_RESIZE: // The device follows the window by itself.
    case CIR_WINDOW_CLOSE:
        break;
    }
}

static bool becomes(bool *applied, bool wanted)
{
    const bool is_change = *applied != wanted;
    *applied = wanted;
    return is_change;
}

bool cir_display_poll(CirDisplay *display, CirInput *input, bool is_paused)
{
    if (display->window == NULL) {
        return true;
    }

    bool is_open = true;
    for (CirWindowEvent event; cir_window_poll(display->window, &event);) {
        is_open = is_open && event.kind != CIR_WINDOW_CLOSE;
        take_event(display, &event, input);
    }

    if (becomes(&display->has_vsync, display->vsync->value.boolean)) {
        cir_gpu_set_vsync(display->gpu, display->has_vsync);
    }
    if (becomes(&display->has_full_screen, display->full_screen->value.boolean)) {
        cir_window_set_full_screen(display->window, display->has_full_screen);
    }
    if (becomes(&display->has_mouse, display->wants_mouse && !is_paused)) {
        cir_window_set_relative_mouse(display->window, display->has_mouse);
    }
    return is_open;
}

bool cir_display_take_restart(CirDisplay *display)
{
    return becomes(&display->asks_for_restart, false);
}

CirWindowSize cir_display_size(const CirDisplay *display)
{
    return display->window ? cir_window_drawable_size(display->window) : display->off_screen_size;
}

bool cir_display_is_on_screen(const CirDisplay *display)
{
    return display->window != NULL && !cir_window_is_minimized(display->window);
}

void cir_display_sleep(CirDisplay *display, double seconds)
{
    if (display->window != NULL) {
        cir_window_wait(display->window, seconds);
    } else {
        cir_clock_sleep(seconds);
    }
}

void cir_display_set_title(CirDisplay *display, const char *title)
{
    if (display->window != NULL && title[0] != '\0') {
        cir_window_set_title(display->window, title);
    }
}
