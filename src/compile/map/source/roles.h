// compile/map/source/roles.h: what each entity of a .map file is for, by its class and its layer.
#pragma once

#include "compile/map/source/parse.h"

typedef enum CirMapRole {
    CIR_MAP_ROLE_ENTITY, // It stays one, with any brushes as its model.
    CIR_MAP_ROLE_TRIGGER,
    CIR_MAP_ROLE_OMITTED,

    // From here on its brushes are the world's, and it is no entity of its own.
    CIR_MAP_ROLE_WORLD,
    CIR_MAP_ROLE_DETAIL,
    CIR_MAP_ROLE_FENCE,       // Detail that hides nothing.
    CIR_MAP_ROLE_ILLUSIONARY, // Detail that hides nothing and stops nothing.
    CIR_MAP_ROLE_AREA_PORTAL,
} CirMapRole;

// Gives one for each entity, in the job's arena; or NULL, having reported why.
CirMapRole *cir_map_find_roles(CirCompileJob *job, const CirWrittenMap *written);

// Whether a key has a number other than 0.
bool cir_map_entity_is_set(const CirMapEntity *entity, const char *key);
