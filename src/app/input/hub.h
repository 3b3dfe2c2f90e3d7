// app/input/hub.h: the input service's data, for the files of this folder.
//
//     devices.c -> focus.c -> a layer, or a seat for each player -> records
#pragma once

#include "app/input/seat.h"
#include "base/arena.h"
#include "base/array.h"
#include "base/context.h"
#include "base/variables.h"
#include "cirrate/service.h"
#include "platform/controllers.h"
#include "platform/mice.h"

enum {
    CIR_COMPOSITION_BYTES = 256,
    CIR_MAX_WAITING_CHOICES = 256,
};

typedef struct CirMenus {
    CirFocusLayer layer; // Has the focus while any menu is open.
    CirSeat seats[CIR_MAX_PLAYERS];
    CirInput this_frame[CIR_MAX_PLAYERS];
    double taken_at; // By the clock.
} CirMenus;

typedef struct CirDevices {
    CirVariable *controller_use;
    CirVariable *several_mice;
    bool has_polled;

    // Each is tried once, when it is first wanted.
    CirControllers *controllers;
    CirMice *mice;
    bool has_tried_controllers;
    bool has_tried_mice;
    bool game_uses_controller;
} CirDevices;

typedef enum CirPointerChoice {
    CIR_POINTER_AUTOMATIC, // The game has never called window.capture_mouse.
    CIR_POINTER_CAPTURED,
    CIR_POINTER_FREE,
} CirPointerChoice;

typedef struct CirPointer {
    CirPointerChoice choice;
    bool has_rig;
    bool has_escaped; // From the rig, until the next click.
} CirPointer;

typedef struct CirAim {
    CirEntity camera;
    CirQuat rotation;
} CirAim;

typedef struct CirWaitingChoice {
    uint32_t player;
    CirChoice choice;
} CirWaitingChoice;

typedef struct CirInputHub {
    CirBindings bindings; // Read them through cir_hub_bindings.
    CirName project_name;
    CirName file_name;
    uint32_t file_version;
    bool uses_stock; // The game has read a stock action or axis.

    CirSeat seats[CIR_MAX_PLAYERS];
    CIR_ARRAY(CirWaitingChoice) choices; // Oldest first.
    CirMenus menus;
    CirDevices devices;
    CirPointer pointer;
    bool uses_controller[CIR_MAX_PLAYERS]; // By each seat's latest press.

    CirFocusLayer *top_layer;
    uint32_t focus_moves;
    bool drops_text; // The latest key moved the focus.
    bool game_wants_text;
    char composition[CIR_COMPOSITION_BYTES];

    CirFocusLayer listener;
    CirName listening_for;
    bool keeps_changes; // The profile's bindings have been read.

    bool has_injection;          // Since the last tick.
    uint32_t injected_seats;     // One bit for each that has ever been played that way.
    uint32_t injected_modifiers; // One bit for each of the eight modifier keys.

    uint32_t aim_count;
    CirAim aims[CIR_MAX_PLAYERS];

    CirBuffer clipboard;
    CirBuffer tree_text;
    CirArena tree; // The latest that the API gave.
} CirInputHub;

// NULL after failing the API call in progress, if no engine runs this context.
CirInputHub *cir_hub(CirContext *context);

// The same, and also if there is no such player.
CirInputHub *cir_hub_for_player(CirContext *context, uint32_t player);

// Follows project.sjson and the file that it names. With no news, it costs two look-ups.
const CirBindings *cir_hub_bindings(CirContext *context, CirInputHub *hub);

CirVec2 cir_hub_picture(CirContext *context);

// A tree is written as SJSON, and lasts until the next. NULL if memory runs out.
CirBuffer *cir_hub_begin_tree(CirInputHub *hub);
const CirNode *cir_hub_end_tree(CirContext *context, CirInputHub *hub);

// action.c. Each fails the API call in progress if the name is unknown.
bool cir_hub_has_action(CirContext *context, const CirButtons *buttons, const char *name);
const CirAxis *cir_hub_find_axis(CirContext *context, const char *name);

// choices.c. Gives each player's oldest choice to that player's record.
void cir_hub_take_choices(CirInputHub *hub, CirInput players[CIR_MAX_PLAYERS]);

// devices.c
void cir_devices_init(CirContext *context, CirDevices *devices);
void cir_devices_close(CirDevices *devices);
extern const CirVariableDesc cir_controller_use_variable;
extern const CirVariableDesc cir_several_mice_variable;

// focus.c
void cir_hub_release_all(CirInputHub *hub);

// Whether a key, a button, a trigger or a stick has come back to rest.
bool cir_event_is_release(const CirEvent *event);

// menu.c
void cir_menus_init(CirContext *context, CirMenus *menus);
void cir_menus_begin_frame(CirContext *context, CirInputHub *hub);

// pointer.c
bool cir_pointer_is_wanted(const CirPointer *pointer);

// Sees each event that the game gets. A mouse that has escaped from a rig does not turn it.
void cir_pointer_filter(CirPointer *pointer, CirEvent *event);

// rebind.c
void cir_rebinding_init(CirContext *context, CirInputHub *hub);

// Reads the profile, once there is a window. Not in a tick.
void cir_rebinding_restore(CirContext *context, CirInputHub *hub);

extern const CirApi cir_action_api;
extern const CirApi cir_bindings_api;
extern const CirApi cir_desktop_api;
extern const CirApi cir_controller_api;
extern const CirApi cir_inject_api;
extern const CirApi cir_look_api;
extern const CirApi cir_menu_input_api;
