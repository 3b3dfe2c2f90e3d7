// app/state/carried.h: the values that the latest rewind carried. They are state, as any others.
#pragma once

#include "base/buffer.h"
#include "cirrate/system.h"

// Takes JSON text. Empty: there are none.
bool cir_carried_set(CirContext *context, const CirBuffer *json, CirError *error);

// Empty if there are none.
const CirBuffer *cir_carried_json(CirContext *context);

extern const CirSystem cir_carried_system;
