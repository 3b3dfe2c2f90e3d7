// compile/menu/compilers.h: compiles `.menu` and `.style` files.
#pragma once

#include "compile/job.h"

extern const CirCompiler cir_menu_compiler;
extern const CirCompiler cir_style_compiler;
