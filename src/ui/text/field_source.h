// ui/text/field_source.h: what is typed in a .distance_field file.
#pragma once

#include "cirrate/schema.h"

#define CIR_FIELD_EXTENSION ".distance_field"

typedef enum CirFieldInside {
    CIR_FIELD_INSIDE_AUTO,
    CIR_FIELD_INSIDE_OPAQUE,
    CIR_FIELD_INSIDE_LIGHT,
    CIR_FIELD_INSIDE_DARK,
} CirFieldInside;

typedef struct CirFieldSource {
    CirText text;
    CirName font; // 0: the built-in sans.
    CirName image;
    CirFieldInside inside;
    uint32_t width;
    uint32_t height;
    float spread;
} CirFieldSource;

extern const CirType cir_type_field_source;
