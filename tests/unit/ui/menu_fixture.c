#include "menu_fixture.h"

#include "cirrate/variables.h"

#include <math.h>
#include <stdio.h>

static void keep_error(void *data, const CirError *error)
{
    MenuFixture *fixture = data;
    cir_diagnostics_add(&fixture->diagnostics.sink, error);
}

int menu_fixture_set_up(void **state)
{
    MenuFixture *fixture = test_calloc(1, sizeof *fixture);
    fixture->project = cir_test_project_create(NULL);
    cir_test_diagnostics(&fixture->diagnostics);

    CirError error;
    const CirEngineDesc desc = {
        .project = fixture->project->folder.text,
        .user_folder = fixture->project->folder.text,
        .mode = CIR_ENGINE_NO_RENDER,
        .worker_count = 1,
        .game.data = fixture,
        .report = keep_error,
        .heap = &fixture->heap,
    };
    fixture->engine = cir_engine_create(&desc, &error);
    assert_non_null(fixture->engine);

    fixture->context = cir_engine_context(fixture->engine);
    *state = fixture;
    return 0;
}

int menu_fixture_tear_down(void **state)
{
    MenuFixture *fixture = *state;
    cir_menu_tree_destroy(fixture->menu);
    cir_engine_destroy(fixture->engine);
    assert_int_equal(fixture->heap.live_bytes, 0);

    cir_test_project_destroy(fixture->project);
    test_free(fixture);
    return 0;
}

static void step(MenuFixture *fixture)
{
    CirError error;
    cir_engine_refresh(fixture->engine);
    assert_true(cir_engine_step(fixture->engine, &error));
}

void menu_fixture_edit(MenuFixture *fixture, const char *path, const char *text)
{
    cir_test_project_write(fixture->project, path, text);
    step(fixture);
}

MenuFixture *menu_fixture_open(void **state, const char *document)
{
    MenuFixture *fixture = *state;
    cir_menu_tree_destroy(fixture->menu);
    cir_test_diagnostics(&fixture->diagnostics);
    menu_fixture_edit(fixture, "test.menu", document);

    fixture->view = (CirMenuView){.size = {{400, 300}}};
    fixture->menu = cir_menu_tree_create(fixture->context, cir_name("test.menu"));
    menu_fixture_frame(fixture, 0);
    if (fixture->diagnostics.kept_count > 0) {
        fail_msg("%s", fixture->diagnostics.kept[0].message);
    }
    return fixture;
}

const char *menu_fixture_document(const char *widgets)
{
    static char document[1 << 16];
    snprintf(document, sizeof document, BARE_MENU "style='test.style'>%s</menu>", widgets);
    return document;
}

MenuFixture *menu_fixture_open_styled(void **state, const char *style, const char *widgets)
{
    MenuFixture *fixture = *state;
    cir_test_project_write(fixture->project, "test.style", style);
    return menu_fixture_open(state, menu_fixture_document(widgets));
}

void menu_fixture_frame(MenuFixture *fixture, float seconds)
{
    cir_menu_tree_update(fixture->menu, &fixture->view, seconds);
}

void menu_fixture_speak(MenuFixture *fixture, const char *language)
{
    cir_variable_set(fixture->context, "locale.language", ANY_TEXT(language));
    step(fixture);
    menu_fixture_frame(fixture, 0);
}

CirWidget *menu_fixture_find(const MenuFixture *fixture, const char *id)
{
    CirWidget *widget = cir_widget_find(fixture->menu->root, cir_name(id));
    assert_non_null(widget);
    return widget;
}

void menu_fixture_set(MenuFixture *fixture, const char *id, const char *attribute, CirAny value)
{
    CirError error;
    if (!cir_widget_set(menu_fixture_find(fixture, id), cir_name(attribute), value, &error)) {
        fail_msg("%s", error.message);
    }
}

void menu_fixture_assert_box(const MenuFixture *fixture, const char *id, CirBox expected,
                             const char *file, int line)
{
    const CirBox box = menu_fixture_find(fixture, id)->box;
    const float distance = fabsf(box.x - expected.x) + fabsf(box.y - expected.y) +
                           fabsf(box.width - expected.width) + fabsf(box.height - expected.height);
    if (!(distance < 0.01F)) {
        print_error("\"%s\" is at %g, %g and is %g by %g\n", id, box.x, box.y, box.width,
                    box.height);
        _fail(file, line);
    }
}
