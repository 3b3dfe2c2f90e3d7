// app/menus/service.h: the menu service's data, for the files of this folder.
//
//     input.c -> a menu's widgets -> handlers.c -> its script, a variable, or a choice
//     state, variables, its script -> bindings.c -> its widgets -> the canvas
//
// A tick only asks for a menu. Loading it, and all that runs its script, waits until the menus are
// next *served*, outside any tick. Nothing is freed or reloaded while a script is running.
#pragma once

#include "asset/assets.h"
#include "base/variables.h"
#include "cirrate/focus.h"
#include "cirrate/service.h"
#include "script/local/script.h"
#include "ui/menu/menu.h"

typedef struct CirMenuService CirMenuService;

typedef enum CirMenuRole {
    CIR_ROLE_HUD,
    CIR_ROLE_SURFACE,
    CIR_ROLE_OPEN, // On the stack of those that take the input.
} CirMenuRole;

typedef enum CirMenuLife {
    CIR_LIFE_SHOWING,
    CIR_LIFE_CLOSED, // Its `on_close` is still to be called.
    CIR_LIFE_FADING,
    CIR_LIFE_OVER,
} CirMenuLife;

typedef struct CirShownMenu {
    CirMenuService *service;
    CirName name;
    CirMenuRole role;
    CirMenuLife life;
    CirEntity entity; // Whose component shows it. Null: a call has.
    CirName texture;  // Of a surface.
    uint32_t player;  // Who used it last.

    CirResource *file;      // NULL for one that the game draws itself.
    uint32_t version;       // The latest that has been looked at.
    CirMenu *tree;          // NULL until it is first served.
    CirLocalScript *script; // NULL if it names none.

    // The latest version of the script, while that is refused: an edit of the menu may make it fit.
    CirLocalScript *waiting_script;
    bool is_sound; // Its script has all its handlers.

    bool is_fresh;                    // Its bindings have not been read since it loaded.
    CIR_ARRAY(uint64_t) bound_hashes; // Of what each binding last gave.
    uint32_t next_bound;
    CirMap sources; // From a binding's origin to its parsed source, which is in the arena.
    CirArena source_arena;

    uint64_t updated_frame;
    uint64_t updated_tick;
    CirMap reported;
} CirShownMenu;

// What is in use, as a HUD or a surface may be while no menu is open.
typedef struct CirMenuPointer {
    CirVec2 cursor;
    bool has_cursor;
    uint32_t player;
    CirShownMenu *hovered;
    CirVec2 position; // Within that.
    bool is_holding;  // A button went down on it, and is not up yet.
    CirShownMenu *typed_in;
} CirMenuPointer;

struct CirMenuService {
    CirContext *context;
    CIR_ARRAY(CirShownMenu *) shown; // Oldest first.
    CirFocusLayer layer;             // Has the focus while text is being typed.
    CirMenuPointer pointer;
    CirVariable *zoom;

    CirShownMenu *running;  // Whose script has been called.
    uint32_t depth;         // Of such calls.
    uint32_t binding_depth; // Above 0 while widgets are gone through, so may only be read.
    bool has_paused;
    double last_frame;
    float seconds; // Of the latest frame.
    CirMap reported;

    // What the API gave last.
    CirBuffer text;
    CirBuffer json;
    CirArena tree;
};

static inline bool cir_shown_has_widgets(const CirShownMenu *menu)
{
    return menu->tree != NULL && menu->tree->root != NULL;
}

// Around anything that may run its script. The first gives what the second takes.
static inline CirShownMenu *cir_shown_enter(CirShownMenu *menu)
{
    CirShownMenu *outer = menu->service->running;
    menu->service->running = menu;
    menu->service->depth++;
    return outer;
}

static inline void cir_shown_leave(CirShownMenu *menu, CirShownMenu *outer)
{
    menu->service->running = outer;
    menu->service->depth--;
}

// service.c

// NULL after failing the API call in progress.
CirMenuService *cir_menu_service(CirContext *context);

// Loads, reloads and ends menus, calls the handlers that are due, and follows them with the pause
// and the focus. Does nothing while a menu's script is running.
void cir_menus_serve(CirMenuService *service);

// Brings a menu up to date for whoever is about to read or use it: its values, and its boxes too.
void cir_shown_refresh(CirShownMenu *menu);

// Only the values and the boxes, which even its own script may ask for. Rows may come and go.
void cir_shown_lay_out(CirShownMenu *menu);

CirVec2 cir_shown_size(const CirShownMenu *menu);

// stack.c

// NULL after failing the API call in progress.
CirShownMenu *cir_menus_add(CirMenuService *service, CirName name, CirMenuRole role);
void cir_shown_close(CirShownMenu *menu);

// Frees those whose life is over.
void cir_menus_sweep(CirMenuService *service);

// The top of the stack, or NULL.
CirShownMenu *cir_menus_top(const CirMenuService *service);

// The newest of that name that is showing, or NULL.
CirShownMenu *cir_menus_find(const CirMenuService *service, const char *name);

// loading.c

// Makes its widgets and its script, and calls `on_open`, unless that has been done.
void cir_shown_start(CirShownMenu *menu);
void cir_shown_follow_edits(CirShownMenu *menu);

// Gives an error that has no position this one in the menu's file. Each is reported once.
void cir_shown_report(CirShownMenu *menu, CirPlace place, const CirError *error);

// handlers.c

// Reports each handler that the script, which may be NULL, lacks.
bool cir_shown_check_handlers(CirShownMenu *menu, const CirMenuDocument *document,
                              CirLocalScript *script);

// Calls one of the script's, or a built-in one. Accepts a word that is empty.
void cir_shown_call(CirShownMenu *menu, CirWord handler, const CirAny *arguments, uint32_t count);

// Whether its value is the player's to change.
bool cir_widget_is_editable(const CirWidget *widget);

// Acts on what the player has done.
void cir_shown_dispatch(CirShownMenu *menu);

// bindings.c

void cir_shown_read_bindings(CirShownMenu *menu);
void cir_shown_bind_row(void *menu, CirWidget *widget); // As a CirMenu's `bind`.

// For when widgets may no longer hold what their bindings last gave.
void cir_shown_forget_bound(CirShownMenu *menu);

// Passes a widget's value on to its `bind`, if it has one.
void cir_shown_write_binding(CirShownMenu *menu, const CirWidget *widget);

// Gives a new version of the script the values that were bound to the old.
void cir_shown_carry_values(CirShownMenu *menu);

// As cir_widget_set, with the looser conversions of script/local/convert.h.
bool cir_widget_set_loosely(CirWidget *widget, CirName attribute, CirAny value, CirError *error);

// sources.c. A source is what a binding names, such as `state.gold`. An error with no position is
// the binding's.

typedef struct CirBinding {
    CirName attribute;
    const char *source;
    CirPlace place;
    const void *origin; // Where the document has it. The rows of a list share one.
} CirBinding;

bool cir_source_read(CirShownMenu *menu, const CirWidget *widget, const CirBinding *binding,
                     CirAny *value, CirError *error);
bool cir_source_write(CirShownMenu *menu, const CirWidget *widget, const CirBinding *binding,
                      CirError *error);

// Whether only a tick can change it.
bool cir_source_is_state(CirShownMenu *menu, const CirWidget *widget, const CirBinding *binding);

// Each source is parsed at its first use. Call this before the menu takes another document.
void cir_sources_forget(CirShownMenu *menu);

// input.c

bool cir_menus_take_event(CirContext *context, void *service, const CirEvent *event);

// The menu that gets the keyboard, or NULL.
CirShownMenu *cir_menus_keyboard_owner(const CirMenuService *service);

// Turns text input on while the focus is in a text field.
void cir_menus_follow_caret(CirMenuService *service);
void cir_menus_stop_typing(CirMenuService *service);

// Once a frame, since the camera may have turned.
void cir_menus_follow_pointer(CirMenuService *service);

// For a menu that is going, or being covered. NULL: whichever the pointer has.
void cir_menus_let_go(CirMenuService *service, CirShownMenu *menu);

// surfaces.c

// Shows and closes menus to match the entities' components.
void cir_menus_follow_components(CirMenuService *service);

// The surface that the pointer is on, and where, in its texels. While it holds one, that one.
CirShownMenu *cir_menus_find_surface(CirMenuService *service, CirVec2 *position);

// address.c. Each brings the menu up to date, or fails the API call in progress.

typedef struct CirMenuTarget {
    CirShownMenu *menu;
    CirWidget *widget;
    CirName attribute;
} CirMenuTarget;

bool cir_menus_find_widget(CirContext *context, const char *text, CirMenuTarget *target);
CirWidget *cir_menus_find_root(CirMenuService *service, const char *file); // "": the top one.

// inspect.c

// Appends its text as a player reads it: translated, and with no markup.
void cir_widget_write_plain_text(CirWidget *widget, CirBuffer *text);
void cir_widget_write_json(CirMenuService *service, CirWidget *widget);

extern const CirApi cir_menu_api;
extern const CirApi cir_menu_widget_api;
