#include "ui/text/font.h"

static const CirField font_fields[] = {
    {CIR_FIELD(CirFont, fonts, CIR_LIST_OF(CIR_RESOURCE_OF(&cir_font_resource, .lazy = true))),
     .required = true,
     .doc = "TrueType or OpenType files. Each character comes from the first that has it."},
    {CIR_FIELD(CirFont, bytes, &cir_type_bytes), .derived = true},
};

static const CirType font_type = {CIR_STRUCT("font", CirFont, font_fields)};

const CirResourceType cir_font_resource = {
    .name = "font",
    .doc = "A TrueType or OpenType font, or a chain of them.",
    .extensions = CIR_EXTENSIONS(".ttf", ".otf", ".font"),
    .data = &font_type,
    .is_local = true,
    .has_placeholder = true,
};
