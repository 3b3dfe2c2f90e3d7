// compile/model/blend/session.h: one run of Blender, with convert.py as its script.
//
// Blender works on a copy in a scratch folder. Its script asks for each image and linked library
// that the file names, and the job answers. So those are found as any model's side files are, may
// lie in an archive, and are watched for changes.
#pragma once

#include "compile/job.h"

// Appends binary glTF to `exported`. Fails with CIR_ERROR_NOT_FOUND only if there is no Blender.
bool cir_blender_export(CirCompileJob *job, CirSource blend, CirBuffer *exported, CirError *error);
