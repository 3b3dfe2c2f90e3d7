// fx/decals/api.h: the functions of cirrate/decal.h.
#pragma once

#include "cirrate/service.h"

extern const CirApi cir_decal_api;

// Knows whether this run draws.
extern const CirService cir_decal_service;
