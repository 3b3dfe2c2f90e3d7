#include "cirrate/keys.h"

#define KEY_WORD(id, name, usage) name,
#define BUTTON_WORD(id, name) name,

const CirType cir_type_key = {
    .kind = CIR_KIND_ENUM,
    .name = "key",
    .doc = "A place on the keyboard, named for what a US layout prints there.",
    .size = sizeof(CirKey),
    .choices = (const char *const[]){CIR_KEYS(KEY_WORD) NULL},
};

const CirType cir_type_mouse_button = {
    .kind = CIR_KIND_ENUM,
    .name = "mouse_button",
    .size = sizeof(CirMouseButton),
    .choices = (const char *const[]){CIR_MOUSE_BUTTONS(BUTTON_WORD) NULL},
};
