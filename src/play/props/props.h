// play/props/props.h: what the parts of the props system share.
#pragma once

#include "cirrate/prop.h"
#include "cirrate/world.h"
#include "play/props/grid.h"
#include "play/props/property_lists.h"
#include "play/props/ranking.h"

// It has no padding.
typedef struct CirLiveProp {
    CirEntity prop;
    CirEntity instance;
    uint64_t unit;          // What it is a copy of, only to tell when that changes.
    CirQuat first_rotation; // The instance's, within the prop.
    CirVec3 first_position;
    uint32_t reserved;
} CirLiveProp;

// The props of one kind in one world.
typedef struct CirPropPool {
    CirName kind;
    uint32_t world_slot;
    CirWorldId world;
    CirGrid dormant;
} CirPropPool;

// What is known of the prop that has an entity's index.
typedef struct CirPropSlot {
    CirName kind; // With `world_slot`, its pool. 0: it is in none.
    CirEntity instance;
    uint8_t world_slot;
    bool is_in_grid;
    bool is_chosen; // Only while its pool is being shared out.
} CirPropSlot;

typedef struct CirProps {
    // The state.
    CIR_ARRAY(CirLiveProp) live; // Oldest first.
    CirPropertyLists properties; // A live prop's script may have newer values.

    // Derived from it and from the components.
    CIR_ARRAY(CirPropPool) pools; // By world, then by kind. Some may be empty.
    CIR_ARRAY(CirPropSlot) slots;
    CIR_ARRAY(CirGridPoint) points;
    bool are_pools_stale; // Since a restore.

    CirRanking ranking;
} CirProps;

extern const CirSystem cir_props_system;
extern const CirApi cir_prop_api;
extern const CirModule cir_props_module;

// pools.c: which pool each prop is in, and where.

// Gives every entity a slot. False after failing the call.
bool cir_props_reserve(CirContext *context, CirProps *props);

// Puts a prop where it now belongs. The entity may be gone, or no longer a prop.
void cir_props_file(CirContext *context, CirProps *props, CirEntity prop);

// Takes the component's changes, so that the pools and the properties are up to date.
void cir_props_follow(CirContext *context, CirProps *props);

// instances.c: the life of an instance.

// Null for a prop that is dormant.
CirEntity cir_props_instance(CirContext *context, const CirProps *props, CirEntity prop);

// Where a live prop would be if it went dormant now.
CirVec3 cir_props_place(CirContext *context, const CirLiveProp *live);

// False if the unit cannot be spawned, which fails the call.
bool cir_props_wake(CirContext *context, CirProps *props, CirEntity prop, CirName unit);

// Keeps what an instance knows, and destroys it. Does nothing to any other entity.
void cir_props_put_to_sleep(CirContext *context, CirProps *props, CirEntity instance);

// Deals with instances that the game has destroyed or taken away, and with those whose prop went.
void cir_props_check_instances(CirContext *context, CirProps *props);

// Stores a property, and gives it to the prop's script if it is live.
void cir_props_set(CirContext *context, CirProps *props, CirEntity prop,
                   const CirProperty *property);

// The `visit_properties` of the component.
void cir_props_visit(CirContext *context, CirEntity prop, const CirPropertyVisitor *visitor);

// share.c: who gets the instances.

// Wakes the props that have earned a place, and raises CIR_PROP_DORMANT for those that lose theirs.
void cir_props_share(CirContext *context, CirProps *props, CirPropPool *pool);

#define CIR_PROP_DORMANT "dormant"
