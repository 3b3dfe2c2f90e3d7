// world/save/tags.h: tags as a system saves them. A snapshot needs only their hashes, but a file
// starts with their texts, so that they can be listed by name.
#pragma once

#include "world/labels.h"

void cir_tags_save(const CirLabels *tags, CirStateWriter *writer);
bool cir_tags_restore(CirLabels *tags, const CirEntities *entities, CirStateReader *reader,
                      CirError *error);

// Lists each as `crate[1].tags.heavy`.
bool cir_tags_list(CirStateReader *reader, CirStateLister *lister, CirError *error);
