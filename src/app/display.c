#include "app/display.h"

#include "asset/assets.h"
#include "base/log.h"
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

const CirVariableDesc cir_monitor_variable = {
    .name = "window.monitor",
    .doc = "The monitor to show the window on, counted from 0. `window.monitors` lists them.",
    .initial = {&cir_type_uint, {.natural = 0}},
};

static bool check_monitor(const CirDisplay *display)
{
    const uint32_t wanted = display->monitor->value.natural;
    const uint32_t count = cir_window_monitor_count(display->window);
    if (wanted >= count) {
        cir_log(CIR_LOG_WARNING, "window.monitor is %u, but the monitors count from 0 to %u",
                wanted, count - 1);
    }
    return wanted < count;
}

static bool open_window(CirDisplay *display, CirHeap *heap, uint64_t parent, CirError *error)
{
    const CirWindowDesc desc = {
        .width = display->off_screen_size.width,
        .height = display->off_screen_size.height,
        .full_screen = display->has_full_screen,
        .monitor = display->monitor->value.natural,
        .parent = parent,
    };
    display->window = cir_window_create(heap, &desc, error);
    if (display->window != NULL) {
        check_monitor(display);
    }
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
        .monitor = cir_variables_find(context->variables, cir_monitor_variable.name),
    };
    display->monitor_version = display->monitor->version;
    display->has_vsync = display->vsync->value.boolean;
    display->has_full_screen = display->full_screen->value.boolean;

    if (desc->mode == CIR_ENGINE_NO_RENDER) {
        return true;
    }
    if (desc->mode == CIR_ENGINE_WINDOW &&
        !open_window(display, context->heap, desc->parent_window, error)) {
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

// False for any key that is not the window's own.
static bool take_shortcut(CirDisplay *display, const CirEvent *event)
{
    const bool has_alt = event->modifiers & CIR_MODIFIER_ALT;
    const bool is_switch = event->key == CIR_KEY_F11 || (event->key == CIR_KEY_ENTER && has_alt);
    const bool is_restart = event->key == CIR_KEY_F5 && event->modifiers & CIR_MODIFIER_CONTROL;
    if (event->kind != CIR_EVENT_KEY || !event->is_down || !(is_switch || is_restart)) {
        return false;
    }

    if (is_restart && !event->is_repeat) {
        display->asks_for_restart = true;
    } else if (!event->is_repeat) {
        const CirAny other = {&cir_type_bool, {.boolean = !display->full_screen->value.boolean}};
        cir_variable_set_any(display->full_screen, &other, NULL);
    }
    return true;
}

bool cir_display_next_event(CirDisplay *display, CirWindowEvent *event)
{
    while (display->window != NULL && cir_window_poll(display->window, event)) {
        if (event->kind != CIR_WINDOW_INPUT || !take_shortcut(display, &event->input)) {
            return true;
        }
    }
    return false;
}

static bool becomes(bool *applied, bool wanted)
{
    const bool is_change = *applied != wanted;
    *applied = wanted;
    return is_change;
}

// Any change counts, so that setting it again brings back a window that has been dragged away.
static void follow_monitor(CirDisplay *display)
{
    if (display->monitor_version == display->monitor->version) {
        return;
    }

    display->monitor_version = display->monitor->version;
    if (check_monitor(display)) {
        cir_window_move_to_monitor(display->window, display->monitor->value.natural);
    }
}

void cir_display_apply(CirDisplay *display, bool captures_mouse, bool accepts_text)
{
    if (display->window == NULL) {
        return;
    }

    follow_monitor(display);
    if (becomes(&display->has_vsync, display->vsync->value.boolean)) {
        cir_gpu_set_vsync(display->gpu, display->has_vsync);
    }
    if (becomes(&display->has_full_screen, display->full_screen->value.boolean)) {
        cir_window_set_full_screen(display->window, display->has_full_screen);
    }
    if (becomes(&display->has_mouse, captures_mouse)) {
        cir_window_set_relative_mouse(display->window, display->has_mouse);
    }
    if (becomes(&display->has_text, accepts_text)) {
        cir_window_set_text_input(display->window, display->has_text);
    }
}

bool cir_display_take_restart(CirDisplay *display)
{
    return becomes(&display->asks_for_restart, false);
}

CirWindowSize cir_display_size(const CirDisplay *display)
{
    return display->window ? cir_window_drawable_size(display->window) : display->off_screen_size;
}

void cir_display_resize(CirDisplay *display, CirWindowSize size)
{
    display->off_screen_size = size;
    if (display->gpu != NULL) {
        cir_gpu_set_off_screen_size(display->gpu, size.width, size.height);
    }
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

void cir_display_stand_by(CirDisplay *display)
{
    if (display->window == NULL) {
        return;
    }

    if (becomes(&display->has_mouse, false)) {
        cir_window_set_relative_mouse(display->window, false);
    }
    cir_window_wait(display->window, 0);
}

void cir_display_set_title(CirDisplay *display, const char *title)
{
    if (display->window != NULL && title[0] != '\0') {
        cir_window_set_title(display->window, title);
    }
}
