// compile/model/output.h: emits a prepared scene as a model, with its materials and images.
#pragma once

#include "compile/model/pose.h"
#include "compile/texture/import.h"

bool cir_import_emit(CirImport *scene, const CirRestPose *pose, const CirTextureSettings *settings);

// materials.c: emits the materials that the primitives use, and lists them in the model. Renumbers
// the primitives' materials to match.
bool cir_import_emit_materials(CirImport *scene, const CirTextureSettings *settings,
                               CirModel *model);

// draw_list.c: fills the model's parts, lights, cameras, colliders and bounds. Its meshes and
// primitives must be filled already; `primitives` is the second list, with room for a baked copy
// of each primitive of each node.
bool cir_import_build_draw_list(CirImport *scene, const CirRestPose *pose, CirBuffer *geometry,
                                CirPrimitive *primitives, CirModel *model);
