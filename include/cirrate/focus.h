// cirrate/focus.h: who gets the player's events: the console, over a menu, over the game.
//
//     console->layer = (CirFocusLayer){.level = CIR_FOCUS_CONSOLE, .take = take, .data = console};
//     cir_focus_add(context, &console->layer);       // In a service's `create`.
//     cir_focus_set(context, &console->layer, true); // When it opens.
//
// Each event is offered to every layer, from the highest down, until one takes it. What none takes
// goes to the game. A layer is asked whether or not it has the focus, which is how it sees the key
// that opens it. A release reaches the game even if it is taken, so that nothing sticks.
//
// While any layer has the focus, the mouse is free and typing makes text events (for a game's menu,
// only if it asks). When one gains it, the game lets go of all that it held. The key that moves the
// focus types nothing.
#pragma once

#include "cirrate/keys.h"

typedef enum CirModifier {
    CIR_MODIFIER_CONTROL = 1 << 0,
    CIR_MODIFIER_SHIFT = 1 << 1,
    CIR_MODIFIER_ALT = 1 << 2, // Not AltGr, which types characters.
    CIR_MODIFIER_SUPER = 1 << 3,
} CirModifier;

typedef enum CirEventKind {
    CIR_EVENT_KEY,         // `key`, `character`, `modifiers`, `is_down`, `is_repeat`.
    CIR_EVENT_TEXT,        // `text`: finished characters.
    CIR_EVENT_COMPOSITION, // `text`, `caret`: what an input method has so far. Empty: it is over.
    CIR_EVENT_BUTTON,      // `button`, `is_down`, `position`.
    CIR_EVENT_MOTION,      // `position`, `delta`.
    CIR_EVENT_WHEEL,       // `delta`, in notches: x to the right, y away from the user.
    CIR_EVENT_PAD,         // `pad`, `value`.
} CirEventKind;

typedef struct CirEvent {
    CirEventKind kind;
    uint32_t player;

    CirKey key;
    uint32_t character; // What the player's layout prints on the key, unshifted. 0: nothing.
    uint32_t modifiers; // CirModifier bits.
    bool is_down;
    bool is_repeat;

    const char *text; // UTF-8, borrowed for the call.
    uint32_t caret;   // In characters.

    CirMouseButton button;
    CirVec2 position; // In pixels of the picture, from its top left.
    CirVec2 delta;    // Of motion: in the desktop's units, with y down.

    CirPadControl pad;
    float value; // From 0 to 1.
} CirEvent;

enum {
    CIR_FOCUS_MENU = 100,
    CIR_FOCUS_CONSOLE = 200,
};

typedef struct CirFocusLayer {
    uint32_t level; // A higher one is asked first.
    void *data;

    // Gives true to keep the event from those below. Runs between ticks, where any call is allowed.
    bool (*take)(CirContext *context, void *data, const CirEvent *event);

    // These two are the engine's to write.
    bool has_focus;
    struct CirFocusLayer *below;
} CirFocusLayer;

// The layer is the caller's, and must stay where it is until it is removed or the engine ends.
// A plug-in's layers are removed for it when plug-ins reload.
void cir_focus_add(CirContext *context, CirFocusLayer *layer);
void cir_focus_remove(CirContext *context, CirFocusLayer *layer);
void cir_focus_set(CirContext *context, CirFocusLayer *layer, bool has_focus);

// Passes an event down the stack now, as if a device had made it.
void cir_focus_send(CirContext *context, const CirEvent *event);

// clang-format off
#define CIR_DESKTOP_API(API)                                                                       \
    API(clipboard, get, LOCAL, TEXT,                                                               \
        "Gives the text on the clipboard. A run with no window has a clipboard of its own.")       \
    API(clipboard, set, EFFECT, VOID, "Puts text on the clipboard.", (TEXT, text, "UTF-8."))       \
    API(window, accept_text, EFFECT, VOID,                                                         \
        "Has typing make text for `input.text` and `menu.text`, with compose keys and the "        \
        "player's input method. Leave it off otherwise, since an input method swallows keys.",     \
        (BOOL, accepts, "False turns it off."))                                                    \
    API(window, composition, LOCAL, TEXT,                                                          \
        "Gives the text that an input method has not finished, to be drawn at the caret.")         \
    API(window, monitors, LOCAL, TREE,                                                             \
        "Lists the monitors as `{name, width, height, refresh_rate, has_window}`. The variable "   \
        "`window.monitor` moves the window.")                                                      \
    API(window, place_caret, EFFECT, VOID,                                                         \
        "Says where text is being typed, so that an input method shows its choices there.",        \
        (VEC2, position, "The caret's top, in pixels from the top left."),                         \
        (FLOAT, height, "Of the line, in pixels."))
// clang-format on

CIR_DESKTOP_API(CIR_API_DECLARE)
