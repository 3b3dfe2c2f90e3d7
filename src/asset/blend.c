#include "asset/blend.h"

#include "asset/block.h"

static const CirField export_fields[] = {
    {CIR_FIELD(CirBlendExport, bytes, &cir_type_bytes)},
};
static const CirType export_type = {CIR_STRUCT("blend_export", CirBlendExport, export_fields)};

const CirResourceType cir_blend_export_resource = {
    .name = "blend_export",
    .doc = "A Blender file, as Blender exports it.",
    .data = &export_type,
};
