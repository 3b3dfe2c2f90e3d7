// compile/cplus/native/translate.h: writes a verified program as one self-contained file of C.
//
// Nothing that a user typed becomes code: names are numbers, and texts are escaped.
#pragma once

#include "script/cplus/program.h"

// Appends to `source`, whose `failed` says if memory ran out.
void cir_cplus_translate(const CirCplusProgram *program, CirBuffer *source);
