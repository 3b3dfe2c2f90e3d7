// world/save/variables.h: the variables that are state, by name.
#pragma once

#include "base/variables.h"
#include "cirrate/system.h"

// Each accepts NULL for the table.
void cir_variables_write_portable(const CirVariables *variables, CirStateWriter *writer);

// One that the bytes lack goes back to its initial value.
bool cir_variables_read_portable(CirVariables *variables, CirStateReader reader, CirArena *scratch,
                                 CirError *error);
