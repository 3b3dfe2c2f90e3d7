// compile/physics/partners.h: components that do nothing without another.
#pragma once

#include "base/schema_read.h"
#include "world/levels/draft.h"

// For a level, since a unit may leave the partner to whoever places it. These are only warnings,
// because a script may yet add what is missing.
void cir_warn_of_missing_partners(CirReader *reader, const CirFlatDrafts *flat);
