// compile/model/assimp/text.h: helps assimp with the formats that are text.
#pragma once

#include "compile/model/import.h"

// Rewrites what people's files really hold, but assimp misreads, into a form that means the same
// and has the same lines. Leaves a binary file alone. Gives false after reporting a fault that
// assimp would not survive.
bool cir_assimp_mend_text(CirImport *scene, CirSource *source);

// assimp's errors have no position. For a file that it has refused, this reports the usual faults
// with theirs. False if it finds none.
bool cir_assimp_explain_failure(CirImport *scene, CirSource source);
