// cirrate/input.h: what a player did during one tick. Nothing else from outside enters a tick.
//
//     if (cir_input_pressed(context, CIR_KEY_SPACE, 0)) {
//         jump(context);
//     }
#pragma once

#include "cirrate/keys.h"

enum {
    CIR_MAX_PLAYERS = 16,
    CIR_INPUT_KEY_WORDS = (CIR_KEY_COUNT + 31) / 32,
    CIR_MAX_ACTIONS = 64,
    CIR_MAX_AXIS_VALUES = 16, // An axis takes one for each of its dimensions.
    CIR_INPUT_TEXT_BYTES = 16,
    CIR_CHOICE_NAME_BYTES = 24,
    CIR_CHOICE_TEXT_BYTES = 40,
};

typedef enum CirInputFlag {
    CIR_INPUT_HAS_CONTROLLER = 1 << 0,
    CIR_INPUT_HAS_CURSOR = 1 << 1,
    CIR_INPUT_IS_PRESENT = 1 << 2, // Somebody plays as this player. A change is a join or a leave.
} CirInputFlag;

// One bit for each CirKey, each CirMouseButton and each action. Actions and axes are numbered in
// the order of their names, so a record means the same whatever they are bound to.
typedef struct CirButtons {
    uint32_t keys[CIR_INPUT_KEY_WORDS];
    uint32_t mouse;
    uint32_t actions[CIR_MAX_ACTIONS / 32];
} CirButtons;

typedef enum CirChoiceKind {
    CIR_CHOICE_BOOL,
    CIR_CHOICE_INT,
    CIR_CHOICE_FLOAT,
    CIR_CHOICE_TEXT,
} CirChoiceKind;

// What a player picked in a menu, such as `buy` with "sword". Unused bytes are zeros.
typedef struct CirChoice {
    char name[CIR_CHOICE_NAME_BYTES]; // Empty: there is no choice.
    uint32_t kind;                    // A CirChoiceKind.
    union {
        int32_t integer; // Also a bool, as 0 or 1.
        float number;
        char text[CIR_CHOICE_TEXT_BYTES];
    } as;
} CirChoice;

// Zero is a player who does nothing. A tap within one tick is pressed and released, but not held.
typedef struct CirInput {
    CirButtons held; // At the end of the tick.
    CirButtons pressed;
    CirButtons released;
    CirVec2 mouse_position; // In pixels of the picture, from its top left.
    CirVec2 mouse_point;    // The same from its centre, y up, with the top edge at 1.
    CirVec2 mouse_motion;
    CirVec2 mouse_wheel; // In notches; y is positive away from the player.
    float axes[CIR_MAX_AXIS_VALUES];
    char text[CIR_INPUT_TEXT_BYTES]; // Whole UTF-8 characters, then zeros: always at least one.
    uint32_t flags;                  // CirInputFlag bits.
    CirChoice choice;                // One for each tick. Any more wait for the next.
} CirInput;

// For whoever fills a record. An event that changes nothing, such as a key's repeat, is ignored.
void cir_input_set_key(CirInput *input, CirKey key, bool is_down);
void cir_input_set_mouse_button(CirInput *input, CirMouseButton button, bool is_down);
void cir_input_set_action(CirInput *input, uint32_t action, bool is_down);

// Lets go of everything that is held, as when the window loses the focus.
void cir_input_release_all(CirInput *input);

// Once a tick has taken the record, clears all but what is held, where the mouse is and the flags.
void cir_input_next_tick(CirInput *input);

// Each is false for a number out of range.
bool cir_buttons_have_key(const CirButtons *buttons, CirKey key);
bool cir_buttons_have_mouse(const CirButtons *buttons, CirMouseButton button);
bool cir_buttons_have_action(const CirButtons *buttons, uint32_t action);

// Fails, with no position, unless the name is a short word and the value is a bool, a number or
// short text. No value stands for true.
bool cir_choice_make(const char *name, CirAny value, CirChoice *choice, CirError *error);

// Text points into the choice. No value if there is no choice, or if it is not one that
// cir_choice_make could have made: a record may have come from a file or the network.
CirAny cir_choice_value(const CirChoice *choice);

// False after failing the API call in progress, if there can be no such player.
bool cir_input_check_player(CirContext *context, uint32_t player);

// A player's record of this tick. If the check above fails, that of one who does nothing.
const CirInput *cir_input_record(CirContext *context, uint32_t player);

#define CIR_PLAYER_PARAMETER (UINT, player, "Counted from 0. Default: 0.", .optional = true)

// clang-format off
#define CIR_INPUT_API(API)                                                                         \
    API(input, held, READS, BOOL, "Whether a key is down.",                                        \
        (KEY, key, "Such as `w` or `space`."), CIR_PLAYER_PARAMETER)                               \
    API(input, pressed, READS, BOOL, "Whether a key went down during this tick.",                  \
        (KEY, key, "Such as `w` or `space`."), CIR_PLAYER_PARAMETER)                               \
    API(input, released, READS, BOOL, "Whether a key came up during this tick.",                   \
        (KEY, key, "Such as `w` or `space`."), CIR_PLAYER_PARAMETER)                               \
    API(input, axis, READS, FLOAT,                                                                 \
        "Gives -1, 0 or 1 from a pair of keys. A tap counts for one tick.",                        \
        (KEY, negative, "The key for -1."),                                                        \
        (KEY, positive, "The key for 1."), CIR_PLAYER_PARAMETER)                                   \
    API(input, mouse_held, READS, BOOL, "Whether a mouse button is down.",                         \
        (MOUSE_BUTTON, button, "Such as `left`."), CIR_PLAYER_PARAMETER)                           \
    API(input, mouse_pressed, READS, BOOL, "Whether a mouse button went down during this tick.",   \
        (MOUSE_BUTTON, button, "Such as `left`."), CIR_PLAYER_PARAMETER)                           \
    API(input, mouse_released, READS, BOOL, "Whether a mouse button came up during this tick.",    \
        (MOUSE_BUTTON, button, "Such as `left`."), CIR_PLAYER_PARAMETER)                           \
    API(input, mouse_position, READS, VEC2,                                                        \
        "Gives where the mouse is, in pixels from the top left.", CIR_PLAYER_PARAMETER)            \
    API(input, mouse_point, READS, VEC2,                                                           \
        "Gives where the mouse is, for aiming at any size: 0 at the picture's centre, y up, "      \
        "and 1 at its top edge.", CIR_PLAYER_PARAMETER)                                            \
    API(input, mouse_motion, READS, VEC2,                                                          \
        "Gives how far the mouse moved during this tick: x right, y down.", CIR_PLAYER_PARAMETER)  \
    API(input, mouse_wheel, READS, VEC2,                                                           \
        "Gives the notches that the wheel turned during this tick: y is away from the player.",    \
        CIR_PLAYER_PARAMETER)                                                                      \
    API(input, text, READS, TEXT,                                                                  \
        "Gives what was typed during this tick, once `window.accept_text` has turned that on.",    \
        CIR_PLAYER_PARAMETER)                                                                      \
    API(input, choice, READS, TEXT,                                                                \
        "Gives the name of the choice that a player's menu made for this tick, or \"\".",          \
        CIR_PLAYER_PARAMETER)                                                                      \
    API(input, choice_value, READS, ANY, "Gives the value of that choice, if there is one.",       \
        CIR_PLAYER_PARAMETER)                                                                      \
    API(input, has_controller, READS, BOOL, "Whether a player's controller is plugged in.",        \
        CIR_PLAYER_PARAMETER)                                                                      \
    API(input, has_cursor, READS, BOOL,                                                            \
        "Whether a mouse or a controller has moved a player's cursor.", CIR_PLAYER_PARAMETER)
// clang-format on

CIR_INPUT_API(CIR_API_DECLARE)
