// world/property.h: a property of cirrate/changes.h as a value of the API, and as saved bytes.
#pragma once

#include "cirrate/changes.h"
#include "cirrate/system.h"

// A whole number that fits becomes an int, and any other a float.
CirAny cir_property_to_any(const CirProperty *property);

bool cir_property_from_any(const char *name, const CirAny *value, CirProperty *property,
                           CirError *error);

// With its texts, a property can be read in a process that has never seen its names.
void cir_property_save(const CirProperty *property, bool has_texts, CirStateWriter *writer);
bool cir_property_restore(CirProperty *property, bool has_texts, CirStateReader *reader,
                          CirError *error);
