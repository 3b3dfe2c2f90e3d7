// script/cplus/game/written.h: checks a property that a file sets, with no game running.
#pragma once

#include "cirrate/changes.h"
#include "script/cplus/program.h"

// Fails, with no position, as the game would. Whether a name is an entity's is left for that.
bool cir_cplus_check_written(const CirCplusProgram *program, const CirProperty *property,
                             CirError *error);
