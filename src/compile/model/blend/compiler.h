// compile/model/blend/compiler.h: imports a .blend file, by having Blender export it as glTF.
//
// The export is a unit of its own, so Blender runs once for the model, its clips and its colliders,
// and not at all for an edit of the import settings.
#pragma once

#include "compile/job.h"

#define CIR_BLENDER_VARIABLE "CIRRATE_BLENDER"

// Compiles `x.blend?gltf`.
extern const CirCompiler cir_blend_export_compiler;

// The job's file as binary glTF, followed by a zero byte. False once the reason is reported.
bool cir_blend_read_export(CirCompileJob *job, CirSource *source);

// A compiler's `finish`: has each .blend file of the project compiled, if Blender is installed.
void cir_blend_request_all(CirBuild *build);
