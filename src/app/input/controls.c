#include "app/input/controls.h"

#include <assert.h>
#include <string.h>

#include "base/suggest.h"

#define KEY_WORD(id, name, usage) name,
#define BUTTON_WORD(id, name) ("mouse_" name),
#define PAD_WORD(id, name) name,
#define WAY_WORDS(start) (start "_left"), (start "_right"), (start "_up"), (start "_down"),

// clang-format off
static const char *const names[] = {
    CIR_KEYS(KEY_WORD)
    CIR_MOUSE_BUTTONS(BUTTON_WORD)
    WAY_WORDS("wheel")
    WAY_WORDS("motion")
    CIR_PAD_CONTROLS(PAD_WORD)
    NULL,
};
// clang-format on
static_assert(CIR_COUNT(names) == CIR_CONTROL_COUNT + 1, "each control has a name");

const CirType cir_type_control = {
    .kind = CIR_KIND_ENUM,
    .name = "control",
    .doc = "A key, a mouse button, a way of the wheel or the mouse, or a part of a controller.",
    .size = sizeof(CirControl),
    .choices = names,
};

const char *cir_control_name(CirControl control)
{
    return names[control];
}

bool cir_control_find(const char *name, CirControl *control, CirError *error)
{
    CirSuggestion suggestion = {.typed = name};
    for (CirControl i = 0; i < CIR_CONTROL_COUNT; i++) {
        if (strcmp(names[i], name) == 0) {
            *control = i;
            return true;
        }
        cir_suggestion_offer(&suggestion, names[i]);
    }
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "there is no control \"%s\"%s", name,
                    cir_suggestion_hint(&suggestion));
}
