// script/cplus/debug/scope.h: what the names of a stopped frame stand for.
#pragma once

#include "script/cplus/program.h"

// A frame, while its memory is at hand.
typedef struct CirCplusScope {
    const CirCplusProgram *program;
    const CirCplusFunction *function;
    uint32_t instruction; // Counted from the function's first.
    CirCplusSlot *globals;
    CirCplusSlot *stack;
    uint32_t base;
    CirEntity self;
} CirCplusScope;

// A variable or a part of one; or else a value that has been worked out.
typedef struct CirCplusDatum {
    CirCplusType type; // Never a reference.
    CirCplusSlot *slots;
    uint32_t address; // Only for a variable: see CIR_CPLUS_GLOBAL_ADDRESS.
    bool is_variable;
    bool is_constant;
} CirCplusDatum;

// Its `slots` are NULL if the address lies outside the globals and the frames.
CirCplusDatum cir_cplus_scope_at(const CirCplusScope *scope, CirCplusType type, uint32_t address);

CirCplusDatum cir_cplus_scope_global(const CirCplusScope *scope, const CirCplusGlobal *global);
CirCplusDatum cir_cplus_scope_local(const CirCplusScope *scope, const CirCplusLocal *local);

// The length of a local's name as the script spells it. 0 for a temporary.
size_t cir_cplus_local_name_length(const CirCplusLocal *local);

// The innermost in scope of this name, or NULL.
const CirCplusLocal *cir_cplus_scope_find_local(const CirCplusScope *scope, const char *name,
                                                size_t length);

// An item of an array, or a row of one; and a component of a vector.
CirCplusDatum cir_cplus_datum_item(CirCplusDatum array, uint32_t index);
CirCplusDatum cir_cplus_datum_component(CirCplusDatum vector, uint32_t index);

// As a condition.
bool cir_cplus_datum_is_true(CirCplusDatum datum);

// By the language's own rules for `=`.
bool cir_cplus_datum_assign(CirCplusDatum target, CirCplusDatum value, CirError *error);
