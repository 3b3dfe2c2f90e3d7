// compile/physics/check.h: what a collider may not be, given the entities around it.
#pragma once

#include "base/schema_read.h"
#include "world/levels/draft.h"

// Reports each fault at its line. A unit may leave a shape's model or image to whoever places it.
bool cir_check_colliders(CirReader *reader, const CirFlatDrafts *flat, bool is_unit);

// NULL if the entity has no such component.
const void *cir_level_component_value(const CirLevelEntity *entity, const CirComponentType *type);

// The model or image that the entity's collider is cooked from. 0 if there is none.
CirName cir_level_collider_source(const CirLevelEntity *entity);

// The same for one of cir_volume_components.
CirName cir_level_volume_source(const CirLevelEntity *entity, const CirComponentType *type);

// The component, if this file writes it. Otherwise it comes from a unit, and this is the nearest
// entity around it that the file does write. Entities are numbered from 1, as `parent` has them.
const CirNode *cir_level_node_to_blame(const CirFlatDrafts *flat, uint32_t number, const char *key);
