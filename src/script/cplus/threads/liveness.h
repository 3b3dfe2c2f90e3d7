// script/cplus/threads/liveness.h: whether the code after a site still needs a local's value.
#pragma once

#include "script/cplus/threads/version.h"

// Room to search one program. Zero is ready.
typedef struct CirCplusSearch {
    bool *is_reached; // By instruction of the function.
    uint32_t *pending;
} CirCplusSearch;

// False if every path from the site overwrites the local, or leaves its scope, before reading it.
// In doubt, or when memory runs out, it is true.
bool cir_cplus_is_live(CirCplusSearch *search, CirArena *arena, const CirCplusProgram *program,
                       const CirCplusLayout *site, const CirCplusLocal *local);
