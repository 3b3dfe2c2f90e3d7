// compile/cplus/check/check.h: completes a parsed tree in place, as tree.h describes.
#pragma once

#include "compile/cplus/syntax/parse.h"

// The tree is of no use if the report has an error afterwards.
void cir_cplus_check(const CirCplusInput *input, CirCplusReport *report, CirCplusSyntax *syntax);
