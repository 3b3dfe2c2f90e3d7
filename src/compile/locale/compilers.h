// compile/locale/compilers.h: the compilers behind translation.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_catalogue_compiler; // A `.po` file.
extern const CirCompiler cir_languages_compiler; // CIR_LANGUAGE_INDEX.
