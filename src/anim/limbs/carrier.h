// anim/limbs/carrier.h: how an animated entity stands in the world.
#pragma once

#include "anim/animator/puppet.h"
#include "cirrate/character.h"

// The nearest character on or above an entity, or else the entity itself.
static inline CirEntity cir_carrier_find(CirContext *context, CirEntity entity)
{
    for (CirEntity at = entity; !cir_entity_is_null(at); at = cir_entity_parent(context, at)) {
        if (cir_component_get(context, &cir_character_component, at) != NULL) {
            return at;
        }
    }
    return entity;
}

// Whether its latest pose can be read by the indices of its set.
static inline bool cir_puppet_is_posed(const CirPuppet *puppet)
{
    return puppet->joint_count > 0 && puppet->joint_count == puppet->set->skeleton.joints.count;
}
