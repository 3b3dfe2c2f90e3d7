// One engine that a group of tests shares, and one menu in it at a time.
#pragma once

#include "cirrate/engine.h"
#include "support/project.h"
#include "ui/menu/menu.h"

// A picture of 400 by 300 points, with no built-in style. In its font, a character is 12 points
// wide and a line is 24 high.
#define BARE_MENU                                                                                  \
    "<menu base_style='' design_size='400 300' font='core/fonts/mono.ttf' font_size='20' "

typedef struct MenuFixture {
    CirTestProject *project;
    CirTestDiagnostics diagnostics;
    CirHeap heap;
    CirEngine *engine;
    CirContext *context;
    CirMenu *menu;
    CirMenuView view;
} MenuFixture;

int menu_fixture_set_up(void **state);
int menu_fixture_tear_down(void **state);

// Writes a file and has the engine load it again. The menu sees that in its next frame.
void menu_fixture_edit(MenuFixture *fixture, const char *path, const char *text);

// Each replaces the menu with a new "test.menu", and runs one frame that takes no time.
MenuFixture *menu_fixture_open(void **state, const char *document);
MenuFixture *menu_fixture_open_styled(void **state, const char *style, const char *widgets);

// The document that menu_fixture_open_styled makes of some widgets, until the next call.
const char *menu_fixture_document(const char *widgets);

void menu_fixture_frame(MenuFixture *fixture, float seconds);
void menu_fixture_speak(MenuFixture *fixture, const char *language);

CirWidget *menu_fixture_find(const MenuFixture *fixture, const char *id);
void menu_fixture_set(MenuFixture *fixture, const char *id, const char *attribute, CirAny value);

#define ANY_TEXT(value) ((CirAny){&cir_type_text, {.text = (value)}})
#define ANY_NUMBER(value) ((CirAny){&cir_type_float, {.number = (value)}})
#define ANY_BOOL(value) ((CirAny){&cir_type_bool, {.boolean = (value)}})

#define assert_box(fixture, id, ...)                                                               \
    menu_fixture_assert_box(fixture, id, (CirBox){__VA_ARGS__}, __FILE__, __LINE__)

void menu_fixture_assert_box(const MenuFixture *fixture, const char *id, CirBox expected,
                             const char *file, int line);
