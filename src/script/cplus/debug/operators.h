// script/cplus/debug/operators.h: the binary operators that an expression in the debugger may use.
#pragma once

#include "script/cplus/debug/scope.h"

// `symbol` is one of `== != < <= > >= + - * / %`. `result` has room for a vector, and gets its
// type.
bool cir_cplus_debug_operate(const char *symbol, CirCplusDatum left, CirCplusDatum right,
                             CirCplusDatum *result, CirError *error);

static inline bool cir_cplus_datum_is(CirCplusDatum datum, CirCplusKind kind)
{
    return datum.type.rows == 0 && datum.type.kind == kind;
}

static inline bool cir_cplus_datum_is_number(CirCplusDatum datum)
{
    return cir_cplus_datum_is(datum, CIR_CPLUS_INT) || cir_cplus_datum_is(datum, CIR_CPLUS_FLOAT);
}

// Of a number.
static inline float cir_cplus_datum_float(CirCplusDatum datum)
{
    return datum.type.kind == CIR_CPLUS_INT ? (float)datum.slots->integer : datum.slots->number;
}
