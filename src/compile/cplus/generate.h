// compile/cplus/generate.h: turns a checked tree into a program.
#pragma once

#include "compile/cplus/tree.h"

// Fills `program` with lists that live in the arena. Unless `is_plain`, its code is optimised.
bool cir_cplus_generate(const CirCplusTree *tree, bool is_plain, CirArena *arena,
                        CirCplusProgram *program, CirError *error);
