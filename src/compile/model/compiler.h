// compile/model/compiler.h: compiles every kind of model.
//
// An importer fills a CirImport, and the same steps then take any scene to a CirModel.
#pragma once

#include "compile/model/pose.h"

// With this option a model's clips have their tracks, and its meshes have no primitives. Only
// compilers read that: a game plays the clips of anim/set.h.
#define CIR_MODEL_TRACKS_OPTION "tracks"

extern const CirCompiler cir_model_compiler;
extern const CirCompiler cir_blend_compiler;

// Takes the job's file into an empty scene, as far as its pose: for what needs only the geometry.
bool cir_model_read_posed(CirImport *scene, CirRestPose *pose);

// The importers. Each reads the job's file into an empty scene, or reports why it cannot.
bool cir_gltf_import(CirImport *scene);   // .gltf, .glb and .blend
bool cir_assimp_import(CirImport *scene); // .fbx, .dae, .obj and .x
bool cir_shape_import(CirImport *scene);  // .shape

// lightmap.c: for a prepared scene. A model that can have no lightmap is left so, with a warning.
bool cir_import_lay_out_lightmap(CirImport *scene, const CirRestPose *pose);

// terrain.c: fills the primitive of a .shape that is a height field.
bool cir_terrain_make(CirImport *scene, CirName image, CirVec3 size, CirImportPrimitive *primitive);

// The schema of a .shape file.
extern const CirType cir_shape_type;

// The compiler's `inspect`.
void cir_model_inspect(const void *data, CirBuffer *json);
