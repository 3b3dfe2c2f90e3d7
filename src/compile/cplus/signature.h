// compile/cplus/signature.h: spells a function or a call with its types, for people.
//
//     CirCplusSignature signature = cir_cplus_signature_open("door::open");
//     cir_cplus_signature_add(&signature, type, "who"); // door::open(entity who)
#pragma once

#include "script/cplus/program.h"

// One that is too long is cut.
typedef struct CirCplusSignature {
    char text[280];
} CirCplusSignature;

CirCplusSignature cir_cplus_signature_open(const char *name);

// `name` may be "".
void cir_cplus_signature_add(CirCplusSignature *signature, CirCplusType type, const char *name);

CirCplusSignature cir_cplus_spell_function(const CirCplusFunction *function);

// An event's target is left out.
CirCplusSignature cir_cplus_spell_import(const CirCplusImport *import);
