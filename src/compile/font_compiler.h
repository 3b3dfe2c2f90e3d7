// compile/font_compiler.h: checks a font, and keeps it as it is.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_font_compiler;
