// cirrate/menu.h: menus and HUDs.
//
//     cir_menu_show(context, "hud.menu");
//     cir_menu_open(context, "shop.menu"); // Takes the players' input until it closes.
//
// A menu belongs to this machine. It reads the game, and changes it only by making choices, which
// reach a tick as input. A widget is named `id`, `shop.menu#id`, or `id[3]` in a list's row. With
// no file, it is looked for in the menu whose script is running, and then from the top down.
#pragma once

#include "cirrate/action.h"
#include "cirrate/component.h"

// Shows a menu for as long as its entity has this.
typedef struct CirMenuComponent {
    CirName file;
    CirName texture; // A .view_texture to draw on. 0: the screen, as a HUD.
    float reach;     // In metres, from the camera to where it points. 0: it cannot be used.
    uint8_t reserved[4];
} CirMenuComponent;

extern const CirComponentType cir_menu_component;

#define CIR_MENU_FILE_PARAMETER (TEXT, file, "Such as `hud.menu`.")
#define CIR_WIDGET_PARAMETER (TEXT, widget, "Its id, `FILE#id`, or `id[ROW]` in a list.")
#define CIR_ATTRIBUTE_PARAMETER (TEXT, widget, "Such as `volume` for a value, or `title.text`.")

// clang-format off
#define CIR_MENU_API(API)                                                                          \
    API(menu, open, EFFECT, VOID,                                                                  \
        "Opens a menu over any that is open, and gives it the players' input.",                    \
        (TEXT, name, "A `.menu` file, or any other name for a menu that the game draws itself."))  \
    API(menu, open_for, EFFECT, VOID, "The same, but in a match only at one player's machine.",    \
        (TEXT, name, "As for `menu.open`."), (UINT, player, "Counted from 0."))                    \
    API(menu, close, EFFECT, VOID, "Closes a menu, if it is open.",                                \
        (TEXT, name, "Default: the top one.", .optional = true))                                   \
    API(menu, show, EFFECT, VOID, "Shows a menu as a HUD, which leaves the input to the game.",    \
        CIR_MENU_FILE_PARAMETER)                                                                   \
    API(menu, hide, EFFECT, VOID, "Undoes `menu.show`.", CIR_MENU_FILE_PARAMETER)                  \
    API(menu, top, LOCAL, TEXT, "Gives the name of the top menu, or \"\". A HUD is never that.")   \
    API(menu, is_open, LOCAL, BOOL, "Whether a menu is open, or is shown.",                        \
        CIR_MENU_FILE_PARAMETER)                                                                   \
    API(menu, choose, LOCAL, VOID,                                                                 \
        "Sends a choice to the game, from the player who is using the menu.",                      \
        (TEXT, name, "A word of up to 23 letters, digits and underscores."),                       \
        (ANY, value, "A boolean, a number, or up to 39 bytes of text. Default: true.",             \
         .optional = true))

#define CIR_MENU_WIDGET_API(API)                                                                   \
    API(menu, get, LOCAL, ANY,                                                                     \
        "Gives a widget's value or an attribute. Its `text` comes as the player reads it.",        \
        CIR_ATTRIBUTE_PARAMETER)                                                                   \
    API(menu, set, LOCAL, VOID,                                                                    \
        "Sets a widget's value or an attribute, and calls no handler. Text is never markup.",      \
        CIR_ATTRIBUTE_PARAMETER, (ANY, value, "It is converted where that makes sense."))          \
    API(menu, set_items, LOCAL, VOID, "Gives a list or a drop-down its items.",                    \
        CIR_WIDGET_PARAMETER, (TREE, items, "A list of texts, or of `{text, value}` by name."))    \
    API(menu, set_focus, LOCAL, VOID, "Moves the focus to a widget.", CIR_WIDGET_PARAMETER)        \
    API(menu, focused, LOCAL, TEXT, "Gives the id of the widget that has the keyboard, or \"\".")  \
    API(menu, click, LOCAL, VOID,                                                                  \
        "Uses a widget as a player would, and fails if a player could not.",                       \
        CIR_WIDGET_PARAMETER, CIR_PLAYER_PARAMETER)                                                \
    API(menu, submit, LOCAL, VOID,                                                                 \
        "Changes and confirms a widget's value as a player would, and fails if a player could not.",\
        CIR_WIDGET_PARAMETER, (ANY, value, "The new value."), CIR_PLAYER_PARAMETER)                \
    API(menu, inspect, LOCAL, TREE,                                                                \
        "Gives a widget as `{kind, id, text, value, row, shown, enabled, focused, box, children}`. "\
        "A box is `{x, y, width, height}`, in pixels.",                                            \
        (TEXT, widget, "A widget, or a `.menu` file for all of it. Default: the top one.",         \
         .optional = true))

// Raw input, for a menu that the game draws itself, in `draw`. None of these knows of widgets.
#define CIR_MENU_INPUT_API(API)                                                                    \
    API(menu, pressed, LOCAL, BOOL,                                                                \
        "Raw input: whether an action went down since the last frame.",                            \
        CIR_ACTION_PARAMETER, CIR_PLAYER_PARAMETER)                                                \
    API(menu, held, LOCAL, BOOL, "Raw input: whether an action is down.",                          \
        CIR_ACTION_PARAMETER, CIR_PLAYER_PARAMETER)                                                \
    API(menu, vector, LOCAL, VEC2,                                                                 \
        "Raw input: an axis, with x right and y up. With one dimension, y is 0.",                  \
        CIR_AXIS_PARAMETER, CIR_PLAYER_PARAMETER)                                                  \
    API(menu, key, LOCAL, BOOL,                                                                    \
        "Raw input: whether a key went down or repeated since the last frame.",                    \
        (KEY, key, "Such as `backspace`."), CIR_PLAYER_PARAMETER)                                  \
    API(menu, clicked, LOCAL, BOOL,                                                                \
        "Raw input: whether a mouse button went down since the last frame.",                       \
        (MOUSE_BUTTON, button, "Such as `left`."), CIR_PLAYER_PARAMETER)                           \
    API(menu, cursor, LOCAL, VEC2, "Raw input: where a cursor is, in pixels from the top left.",   \
        CIR_PLAYER_PARAMETER)                                                                      \
    API(menu, text, LOCAL, TEXT,                                                                   \
        "Raw input: the next of what was typed. See `window.accept_text`.",                        \
        CIR_PLAYER_PARAMETER)
// clang-format on

CIR_MENU_API(CIR_API_DECLARE)
CIR_MENU_WIDGET_API(CIR_API_DECLARE)
CIR_MENU_INPUT_API(CIR_API_DECLARE)
