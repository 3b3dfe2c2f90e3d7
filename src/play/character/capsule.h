// play/character/capsule.h: the collider through which the rest of the game meets a character.
#pragma once

#include "cirrate/character.h"
#include "cirrate/physics_query.h"

// Adds, resizes or removes the entity's collider, to match.
void cir_capsule_fit(CirContext *context, CirEntity entity, const CirCharacter *character);

// For an entity that has stopped being a character.
void cir_capsule_drop(CirContext *context, CirEntity entity);

// Lets through what stops the character.
CirQueryFilter cir_capsule_filter(CirContext *context, CirEntity entity,
                                  const CirCharacter *character);
