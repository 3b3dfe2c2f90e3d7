#include "desk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "cirrate/engine.h"
#include "cirrate/variables.h"

#define FRAME_SECONDS (1.0f / 60)

static struct {
    CirTestProject *project;
    CirEngine *engine;
    CirMenu *menu;
    uint32_t menu_count;
    char path[32];
    CirError error;
    char events[512];
} desk;

static void keep_first_error(void *data, const CirError *error)
{
    (void)data;
    if (desk.error.code == CIR_OK) {
        desk.error = *error;
    }
}

static void destroy(void)
{
    cir_menu_tree_destroy(desk.menu);
    cir_engine_destroy(desk.engine);
    cir_test_project_destroy(desk.project);
}

// Starting an engine and compiling its fonts takes longer than all the tests that use it.
static void create(void)
{
    desk.project = cir_test_project_create(NULL);

    const CirEngineDesc desc = {
        .project = desk.project->folder.text,
        .mode = CIR_ENGINE_NO_RENDER,
        .worker_count = 1,
        .report = keep_first_error,
        .heap = &desk.project->heap,
    };
    desk.engine = cir_engine_create(&desc, NULL);
    assert_non_null(desk.engine);
    assert_int_equal(atexit(destroy), 0);
}

CirContext *desk_context(void)
{
    return cir_engine_context(desk.engine);
}

size_t desk_allocation_count(void)
{
    return cir_heap_usage(&desk.project->heap).allocation_count;
}

CirError desk_take_error(void)
{
    const CirError error = desk.error;
    assert_int_not_equal(error.code, CIR_OK);
    desk.error = (CirError){0};
    return error;
}

static void note_events(void)
{
    static const char *const names[CIR_MENU_EVENT_KIND_COUNT] = {
        [CIR_MENU_CLICK] = "click",
        [CIR_MENU_CHANGE] = "change",
        [CIR_MENU_SUBMIT] = "submit",
        [CIR_MENU_BACK] = "back",
    };

    for (CirMenuEvent event; cir_menu_tree_next_event(desk.menu, &event);) {
        const size_t length = strlen(desk.events);
        if (names[event.kind] != NULL) {
            snprintf(desk.events + length, sizeof desk.events - length, "%s%s %s",
                     length > 0 ? ", " : "", names[event.kind],
                     cir_name_text(event.widget->common.id));
        }
    }
}

static void run_frame(void)
{
    cir_menu_navigation_update(desk.menu, FRAME_SECONDS);
    cir_menu_tree_update(desk.menu, &(CirMenuView){.size = {{640, 480}}}, FRAME_SECONDS);
    note_events();
}

void desk_wait(float seconds)
{
    for (int i = 0; i < (int)(seconds / FRAME_SECONDS + 0.5f); i++) {
        run_frame();
    }
}

static void save(const char *widgets)
{
    char text[4096];
    snprintf(text, sizeof text,
             "<menu id='menu' scaling='display'><column anchor='top_left' width='400' gap='8'>\n"
             "%s\n</column></menu>",
             widgets);
    cir_test_project_write(desk.project, desk.path, text);
    cir_assets_refresh(desk_context()->assets);
}

CirMenu *desk_open(const char *widgets)
{
    return desk_open_in("en", widgets);
}

CirMenu *desk_open_in(const char *language, const char *widgets)
{
    if (desk.engine == NULL) {
        create();
    }

    cir_variable_set(desk_context(), "locale.language", WORDS(language));
    cir_menu_tree_destroy(desk.menu);
    snprintf(desk.path, sizeof desk.path, "%u.menu", ++desk.menu_count);
    save(widgets);

    desk.menu = cir_menu_tree_create(desk_context(), cir_name(desk.path));
    assert_non_null(desk.menu);
    cir_menu_tree_update(desk.menu, &(CirMenuView){.size = {{640, 480}}}, 0);
    desk_wait(0.25f);
    assert_string_equal(desk.error.message, "");
    desk_events();
    return desk.menu;
}

void desk_edit(const char *widgets)
{
    const uint32_t generation = desk.menu->generation;
    save(widgets);
    while (desk.menu->generation == generation) {
        assert_true(cir_engine_step(desk.engine, NULL));
        assert_string_equal(desk.error.message, "");
        run_frame();
    }
    run_frame();
}

CirWidget *desk_widget(const char *id)
{
    CirWidget *widget = cir_widget_find(desk.menu->root, cir_name(id));
    assert_non_null(widget);
    return widget;
}

void desk_set(const char *id, const char *attribute, CirAny value)
{
    assert_true(cir_widget_set(desk_widget(id), cir_name(attribute), value, NULL));
    run_frame();
}

CirVec2 desk_point(const char *id, float across, float down)
{
    const CirBox box = desk_widget(id)->box;
    return (CirVec2){{box.x + across * box.width, box.y + down * box.height}};
}

void desk_send(CirEvent event)
{
    cir_menu_take_event(desk.menu, &event);
    run_frame();
}

void desk_chord(uint32_t modifiers, CirKey key)
{
    CirEvent event = {CIR_EVENT_KEY, .key = key, .modifiers = modifiers, .is_down = true};
    cir_menu_take_event(desk.menu, &event);
    event.is_down = false;
    desk_send(event);
}

void desk_key(CirKey key)
{
    desk_chord(0, key);
}

void desk_repeat(CirKey key)
{
    desk_send((CirEvent){CIR_EVENT_KEY, .key = key, .is_down = true, .is_repeat = true});
}

void desk_type(const char *text)
{
    desk_send((CirEvent){CIR_EVENT_TEXT, .text = text});
}

void desk_push(CirPadControl control, float value)
{
    desk_send((CirEvent){CIR_EVENT_PAD, .pad = control, .value = value});
}

void desk_tap(CirPadControl control)
{
    desk_push(control, 1);
    desk_push(control, 0);
}

void desk_move(CirVec2 point)
{
    desk_send((CirEvent){CIR_EVENT_MOTION, .position = point});
}

void desk_button(CirVec2 point, bool is_down)
{
    desk_send((CirEvent){CIR_EVENT_BUTTON, .button = CIR_MOUSE_LEFT, .is_down = is_down,
                         .position = point});
}

void desk_click_at(CirVec2 point)
{
    desk_button(point, true);
    desk_button(point, false);
}

void desk_click(const char *id)
{
    desk_click_at(desk_point(id, 0.5f, 0.5f));
}

void desk_wheel(CirVec2 point, float notches)
{
    desk_move(point);
    desk_send((CirEvent){CIR_EVENT_WHEEL, .delta = {{0, notches}}});
    desk_wait(0.5f);
}

const char *desk_events(void)
{
    static char taken[sizeof desk.events];
    memcpy(taken, desk.events, sizeof taken);
    desk.events[0] = '\0';
    return taken;
}

const char *desk_focus(void)
{
    return desk.menu->focused == NULL ? "" : cir_name_text(desk.menu->focused->common.id);
}
