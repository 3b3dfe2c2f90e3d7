// compile/cplus/syntax/parse.h: turns a script, with all that it includes, into an unchecked tree.
//
// After a syntax error, the statement or declaration is left out and parsing goes on.
#pragma once

#include "base/map.h"
#include "compile/cplus/compile.h"
#include "compile/cplus/report.h"

// A method in a `class`. A parameter that has an `initializer` is optional.
typedef struct CirCplusMethod {
    CirCplusDefinition signature;
    bool is_static;
    struct CirCplusMethod *next;
} CirCplusMethod;

typedef struct CirCplusClassDeclaration {
    const char *name;
    CirCplusPlace place;
    CirCplusMethod *methods;
    struct CirCplusClassDeclaration *next;
} CirCplusClassDeclaration;

typedef struct CirCplusSyntax {
    CirCplusTree *tree;
    CirCplusDefinition *prototypes;
    CirCplusClassDeclaration *classes;

    // The names in what was left out. It may have declared them, so none is reported as unknown.
    CirMap doubtful;

    // Too much is missing for a check to say anything of use.
    bool is_garbled;
} CirCplusSyntax;

// Give `syntax` zeroed, apart from the heap of its map.
void cir_cplus_parse(const CirCplusInput *input, CirCplusReport *report, CirCplusSyntax *syntax);
