// app/services.h: runs the registry's services for an engine.
#pragma once

#include "base/context.h"
#include "cirrate/service.h"

// Free them whether or not this succeeds.
bool cir_services_create(CirContext *context, const CirEngineDesc *desc, CirError *error);
void cir_services_destroy(CirContext *context);

// Destroys all but the first few. cir_services_create then makes those that the registry has after.
void cir_services_destroy_from(CirContext *context, uint32_t first);

void cir_services_between_ticks(CirContext *context);
void cir_services_draw(CirContext *context);
