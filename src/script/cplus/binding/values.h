// script/cplus/binding/values.h: C+ values as the engine's, and back.
//
// An error has no position, and reads well after a name and a colon. A passing handle can be read
// and made only while a run is under way, since all are forgotten after it.
#pragma once

#include "cirrate/node.h"
#include "script/cplus/binding/calls.h"

// Text points into the slots. A passing handle gives what it holds; for none, `any->type` is NULL.
// Fails for an array, and for a stale passing handle.
bool cir_cplus_to_any(CirCplusBinding *binding, CirCplusType type, const CirCplusSlot *slots,
                      CirAny *any, CirError *error);

// Converts where nothing much is lost: a bool or a whole float to an int, any number to a float,
// two to four numbers or a rotation to a vector, and no value to none. A failure changes no slot.
bool cir_cplus_from_any(CirCplusBinding *binding, const CirAny *any, CirCplusType type,
                        CirCplusSlot *slots, CirError *error);

// An array is a list, or a list of rows. An entity is a number, as on the socket.
const CirNode *cir_cplus_to_node(CirCplusBinding *binding, CirCplusType type,
                                 const CirCplusSlot *slots, CirArena *arena, CirError *error);

// The reverse. A short list leaves the rest of an array zero, and a failure may leave it part set.
bool cir_cplus_from_node(CirCplusBinding *binding, const CirNode *node, CirCplusType type,
                         CirCplusSlot *slots, CirError *error);

// As print shows it, with an array's first items in brackets. It changes nothing, and never fails.
void cir_cplus_write_value(CirCplusBinding *binding, CirCplusType type, const CirCplusSlot *slots,
                           CirBuffer *text);

// As cir_cplus_from_any, for a type that is no handle and no array, which needs no binding.
bool cir_cplus_plain_from_any(const CirAny *any, CirCplusType type, CirCplusSlot *slots,
                              CirError *error);
