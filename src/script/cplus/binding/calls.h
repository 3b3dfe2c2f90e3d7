// script/cplus/binding/calls.h: carries out a script's calls to the engine, from the API table.
#pragma once

#include "script/cplus/binding/catalogue.h"
#include "script/cplus/vm/machine.h"

typedef struct CirCplusBinding CirCplusBinding;

CirCplusBinding *cir_cplus_binding_create(CirContext *context, CirError *error);
void cir_cplus_binding_destroy(CirCplusBinding *binding);

// Finds what each of a program's imports stands for. NULL, with the call's place, if this engine
// lacks one or it takes other types. The result lives as long as the arena.
const CirCplusLinks *cir_cplus_link(CirCplusBinding *binding, const CirCplusProgram *program,
                                    CirArena *arena, CirError *error);

// As CirCplusHost's `call_out`, for an import that is PRINT or ENGINE.
bool cir_cplus_call_engine(CirCplusBinding *binding, CirCplusRun *run, uint32_t import,
                           CirCplusSlot *arguments);

// Makes every passing handle stale. Call it after each outermost run.
void cir_cplus_binding_forget(CirCplusBinding *binding);

// Whether handles of this type are passing ones. Their bits are not state: a waiting thread keeps
// only whether one was set, and gets cir_cplus_stale_handle back for it.
bool cir_cplus_is_passing(const CirCplusBinding *binding, CirCplusType type);
void cir_cplus_stale_handle(CirCplusSlot *handle);
