// app/input/controls.h: one numbering for everything that can be bound to an action.
#pragma once

#include "cirrate/keys.h"

// A CirKey, or one of the starts below plus a CirMouseButton, a CirWay or a CirPadControl.
typedef uint32_t CirControl;

typedef enum CirWay {
    CIR_WAY_LEFT,
    CIR_WAY_RIGHT,
    CIR_WAY_UP,
    CIR_WAY_DOWN,
    CIR_WAY_COUNT,
} CirWay;

enum {
    CIR_CONTROL_MOUSE = CIR_KEY_COUNT,
    CIR_CONTROL_WHEEL = CIR_CONTROL_MOUSE + CIR_MOUSE_BUTTON_COUNT,
    CIR_CONTROL_MOTION = CIR_CONTROL_WHEEL + CIR_WAY_COUNT,
    CIR_CONTROL_PAD = CIR_CONTROL_MOTION + CIR_WAY_COUNT,
    CIR_CONTROL_COUNT = CIR_CONTROL_PAD + CIR_PAD_CONTROL_COUNT,
};

extern const CirType cir_type_control;

const char *cir_control_name(CirControl control);
bool cir_control_find(const char *name, CirControl *control, CirError *error);
