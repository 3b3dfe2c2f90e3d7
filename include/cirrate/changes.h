// cirrate/changes.h: tells a system which entities gained or lost a component, and its properties.
//
//     const CirComponentType script_component = {
//         .type = &script_type, .reports_changes = true, .has_properties = true};
//
//     CirComponentChange change;
//     while (cir_component_take_change(context, &script_component, &change)) {
//         ...
//     }
//
// Changes wait in the order that they happened, and are state until they are taken. One system
// takes them. By then the entity may be gone, in which case its removal is still to come.
//
// A property is a key of the component's table that its schema lacks, as `interval` is in
// `script = { class = "turret.lua" interval = 0.5 }`. Units and overrides merge them by key. The
// world only delivers them: the system keeps what it needs.
#pragma once

#include "cirrate/component.h"

typedef enum CirPropertyKind {
    CIR_PROPERTY_NONE, // An edit has taken the property out.
    CIR_PROPERTY_BOOL,
    CIR_PROPERTY_NUMBER,
    CIR_PROPERTY_VEC2,
    CIR_PROPERTY_VEC3,
    CIR_PROPERTY_VEC4,
    CIR_PROPERTY_TEXT,
    CIR_PROPERTY_ROTATION, // These two come from a running game, and never from a file.
    CIR_PROPERTY_ENTITY,
} CirPropertyKind;

// cir_name_text gives the text of `name` and of `text`.
typedef struct CirProperty {
    CirName name;
    CirName text;
    double number; // For a bool, 0 or 1. For an entity, cir_handle_to_number of it.
    CirVec4 vector;
    uint32_t kind; // CirPropertyKind
    uint32_t reserved;
} CirProperty;

typedef enum CirComponentChangeKind {
    CIR_COMPONENT_ADDED,   // With all of its properties.
    CIR_COMPONENT_EDITED,  // A field has changed, or the properties that come with this have.
    CIR_COMPONENT_REMOVED, // On its own, or with the entity.
    CIR_COMPONENT_MOVED,   // With `reports_moves`: see below.
} CirComponentChangeKind;

typedef struct CirComponentChange {
    CirComponentChangeKind kind;
    CirEntity entity;
    const CirProperty *properties; // Apply them in order. Valid until the next change is taken.
    uint32_t property_count;
} CirComponentChange;

// Gives the oldest change, or false if there is none. Changes made meanwhile join the queue.
// Writing straight into cir_component_array makes no change.
bool cir_component_take_change(CirContext *context, const CirComponentType *type,
                               CirComponentChange *change);

struct CirPropertyVisitor {
    void (*visit)(void *data, const CirProperty *property);
    void *data;
};

// Visits what the type's `visit_properties` gives, and then those that are still waiting to be
// taken. So of two with one name, the later holds.
void cir_component_visit_properties(CirContext *context, const CirComponentType *type,
                                    CirEntity entity, const CirPropertyVisitor *visitor);

// With `reports_moves`, a component is MOVED when the pose, parent or world of its entity, or of
// one above that, is written. Its own system gives the entity a pose in the world with this, and
// is then told only of the entities below.
void cir_component_move(CirContext *context, const CirComponentType *type, CirEntity entity,
                        CirVec3 position, CirQuat rotation);
