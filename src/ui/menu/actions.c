#include "ui/menu/actions.h"

#include "audio/samples/sound.h"

#define HANDLER(key, event) CIR_FIELD_NAMED(key, CirWidgetActions, handlers[event], &cir_type_word)

static const CirField widget_fields[] = {
    {CIR_FIELD(CirWidgetActions, bind, &cir_type_word),
     .doc = "What the value shows and changes, such as `var.sound.volume` or `script.name`."},
    {CIR_FIELD(CirWidgetActions, choice, &cir_type_word),
     .doc = "The choice that using it sends to the game, with its value."},
    {HANDLER("on_click", CIR_MENU_CLICK), .doc = "Called when it is pressed."},
    {HANDLER("on_change", CIR_MENU_CHANGE), .doc = "Called when the player changes its value."},
    {HANDLER("on_submit", CIR_MENU_SUBMIT), .doc = "Called when the player confirms its value."},
    {HANDLER("on_focus", CIR_MENU_FOCUS), .doc = "Called when it gains the focus."},
    {HANDLER("on_blur", CIR_MENU_BLUR), .doc = "Called when it loses the focus."},
    {HANDLER("on_back", CIR_MENU_BACK),
     .doc = "Of <menu>: called for Escape or the B button. Default: `close`."},
};

const CirType cir_widget_actions_type = {CIR_STRUCT("actions", CirWidgetActions, widget_fields)};

static const CirField menu_fields[] = {
    {CIR_FIELD(CirMenuActions, script, &cir_type_word),
     .doc = "The `.lua` or `.cplus` file that has its handlers."},
    {CIR_FIELD(CirMenuActions, on_open, &cir_type_word),
     .doc = "Called when it opens, and again after an edit."},
    {CIR_FIELD(CirMenuActions, on_update, &cir_type_word), .doc = "Called once a frame."},
    {CIR_FIELD(CirMenuActions, on_close, &cir_type_word), .doc = "Called when it closes."},
    {CIR_FIELD(CirMenuActions, pause, &cir_type_bool), .doc = "Pauses the game while it is open."},
    {CIR_FIELD(CirMenuActions, covers, &cir_type_bool),
     .doc = "Hides the menus and HUDs below it."},
    {CIR_FIELD(CirMenuActions, personal, &cir_type_bool),
     .doc = "In a match, a tick's `menu.open` opens it only at player 0's machine."},
    {CIR_FIELD(CirMenuActions, layer, &cir_type_name),
     .doc = "The canvas layer of the render_config that draws it."},
    {CIR_FIELD(CirMenuActions, click_sound, CIR_RESOURCE_OF(&cir_sound_resource)),
     .doc = "Played on the bus `menu` when the player presses, toggles or confirms a widget."},
    {CIR_FIELD(CirMenuActions, focus_sound, CIR_RESOURCE_OF(&cir_sound_resource)),
     .doc = "The same, when the focus moves."},
};

const CirType cir_menu_actions_type = {CIR_STRUCT("menu actions", CirMenuActions, menu_fields)};
