#include "ui/text/font.h"

static const CirField font_fields[] = {
    {CIR_FIELD(CirFont, bytes, &cir_type_bytes), .derived = true},
};

static const CirType font_type = {CIR_STRUCT("font", CirFont, font_fields)};

const CirResourceType cir_font_resource = {
    .name = "font",
    .doc = "A TrueType or OpenType font.",
    .extensions = CIR_EXTENSIONS(".ttf", ".otf"),
    .data = &font_type,
    .has_placeholder = true,
};
