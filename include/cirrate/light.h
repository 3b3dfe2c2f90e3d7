// cirrate/light.h: switches, dims and flickers all the lights that have one `style`, baked or live.
//
//     cir_light_set_style(context, "hall", (CirAny){&cir_type_float, {.number = 0}});
//     cir_light_set_style(context, "torch", (CirAny){&cir_type_text, {.text = "mnmlmp"}});
//
// A pattern repeats at ten letters a second: `a` is dark, `m` normal, and `z` about twice that. The
// styles "1" to "11" start with patterns, and any other at the level 1.
#pragma once

#include "cirrate/api.h"

// clang-format off
#define CIR_LIGHT_API(API)                                                                         \
    API(light, set_style, WRITES, VOID, "Switches, dims or flickers the lights of a style.",       \
        (TEXT, name, "Their `style`."),                                                            \
        (ANY, value, "A level, where 1 is normal; or up to 64 letters from `a`, dark, to `z`, "    \
                     "ten a second, where `m` is normal. Nil puts it back as it started."))        \
    API(light, style, READS, ANY, "Gives a style's level, or its pattern if it has one.",          \
        (TEXT, name, "The style."))                                                                \
    API(light, style_level, READS, FLOAT, "Gives what a style's lights are multiplied by now.",    \
        (TEXT, name, "The style."))
// clang-format on

CIR_LIGHT_API(CIR_API_DECLARE)
