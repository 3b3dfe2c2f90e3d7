// compile/cplus/native/templates.h: the C that each operation stands for.
//
// In a template:
// - `$a` to `$d` are the operands, as the operation's row declares them. A slot is its value, or
//   else what to assign to; a TARGET is the statement that goes there; the rest are constants.
// - `@a` is the room of a string that is written in place.
// - `$#` is the instruction's number, for a check.
// The other names are those of support.h.
#pragma once

#include "script/cplus/instructions.h"

// NULL for a call, a return or a pause: see calls.c.
extern const char *const cir_cplus_c_templates[CIR_OP_COUNT];
