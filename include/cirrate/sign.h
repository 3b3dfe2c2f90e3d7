// cirrate/sign.h: text that lies in the world, with a real size, and moves with its entity.
//
//     CirSign sign = CIR_SIGN_DEFAULTS;
//     sign.text = cir_name("Way ^gout");
//     cir_component_set(context, &cir_sign_component, door, &sign);
//
// The component is state, as a mesh is.
#pragma once

#include "cirrate/component.h"

// It is centred on its entity, lies in that entity's XY plane, and is read from +Z.
typedef struct CirSign {
    CirName text;
    CirName font; // 0: the built-in sans.
    CirVec4 color;
    float size;  // Metres to an em.
    float width; // Lines wrap at this many metres. 0: they do not.
    bool plain;  // It is not translated, and markup is shown as it is.
    bool faces_camera;
    bool on_top;
    bool hidden;
    uint8_t reserved[4];
} CirSign;

// clang-format off
#define CIR_SIGN_DEFAULTS {.color = {{1, 1, 1, 1}}, .size = 0.25f}
// clang-format on

extern const CirComponentType cir_sign_component;
