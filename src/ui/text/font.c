#include "ui/text/font.h"

#include "base/schema_read.h"
#include "cirrate/canvas.h"

#include <string.h>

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

const char *cir_font_find_built_in(const char *name)
{
    if (strcmp(name, "sans") == 0) {
        return CIR_FONT_SANS;
    }
    return strcmp(name, "mono") == 0 ? CIR_FONT_MONO : NULL;
}

static bool read_font(CirReader *reader, const CirNode *node, void *value)
{
    CirNode path = *node;
    const char *built_in =
        node->kind == CIR_NODE_STRING ? cir_font_find_built_in(node->text) : NULL;
    if (built_in != NULL) {
        path.text = built_in;
        path.length = (uint32_t)strlen(built_in);
    }
    return cir_schema_read(reader, CIR_RESOURCE_OF(&cir_font_resource), &path, value);
}

const CirType cir_type_font = {
    .kind = CIR_KIND_RESOURCE,
    .name = "path",
    .size = sizeof(CirName),
    .resource_type = &cir_font_resource,
    .read = read_font,
};
