// world/save/hierarchy.h: entities and transforms from a file, whose indices are not trusted.
#pragma once

#include "world/entities.h"
#include "world/transforms.h"

// Restores both, and fails unless the free slots, the namesakes and the tree are each well formed.
bool cir_hierarchy_read(CirEntities *entities, CirTransforms *transforms, CirStateReader reader,
                        CirError *error);
