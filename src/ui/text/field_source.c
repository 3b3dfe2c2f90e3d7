#include "ui/text/field_source.h"

#include "asset/texture.h"
#include "ui/text/font.h"

enum {
    LEAST_SIDE = 8,
    LARGEST_SIDE = 2048,
};

static const CirType inside_type = {CIR_ENUM("inside", "auto", "opaque", "light", "dark")};

static const CirField fields[] = {
    {CIR_FIELD(CirFieldSource, text, &cir_type_text),
     .doc = "One line, in one direction. Give this or `image`."},
    {CIR_FIELD(CirFieldSource, font, &cir_type_font),
     .doc = "For `text`; `sans` if it is left out. Of a chain, the first that has every letter."},
    {CIR_FIELD(CirFieldSource, image, CIR_RESOURCE_OF(&cir_texture_resource)),
     .doc = "A picture of the shape. Soft edges, or a large size, give the smoothest outline."},
    {CIR_FIELD(CirFieldSource, inside, &inside_type),
     .doc = "What part of `image` is the shape. `auto` is `opaque` if any of it is clear, and "
            "otherwise the opposite of its top left corner."},
    {CIR_FIELD(CirFieldSource, width, &cir_type_uint), .min = LEAST_SIDE, .max = LARGEST_SIDE,
     .doc = "In texels. The shape keeps its proportions, and lies in the middle."},
    {CIR_FIELD(CirFieldSource, height, &cir_type_uint), .min = LEAST_SIDE, .max = LARGEST_SIDE,
     .doc = "In texels."},
    {CIR_FIELD(CirFieldSource, spread, &cir_type_float), .min = 1, .max = 64,
     .doc = "How many texels the field reaches each side of the outline. Outlines and glows must "
            "fit in this, and so much is left clear around the shape."},
};

const CirType cir_type_field_source = {
    CIR_STRUCT("distance_field", CirFieldSource, fields),
    .doc = "A white texture whose alpha is the distance to the outline of a text or a shape.",
    .defaults = &(const CirFieldSource){.width = 128, .height = 128, .spread = 8},
};
