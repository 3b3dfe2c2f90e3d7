// world/property.h: a property of cirrate/changes.h as a value of the API, and back.
#pragma once

#include "cirrate/changes.h"

// A whole number that fits becomes an int, and any other a float.
CirAny cir_property_to_any(const CirProperty *property);

bool cir_property_from_any(const char *name, const CirAny *value, CirProperty *property,
                           CirError *error);
