// cirrate/component.h: data attached to entities, kept in one dense array for each type.
//
//     const CirComponentType spinner_component = {.type = &spinner_type}; // List it in a module.
//
//     cir_component_set(context, &spinner_component, wheel, &(Spinner){.rate = 2});
//
//     const CirComponentArray all = cir_component_array(context, &spinner_component);
//     Spinner *spinners = all.items;
//
// The schema's name is the component's key in a level, and its fields are what `entity.get` and
// `entity.set` reach. Components are saved and hashed as plain bytes, so fields are scalars (bools,
// numbers, vectors, rotations, choices, names, resources, entities), and the struct spells out any
// padding as a `reserved` member. A resource field keeps its resource loaded.
//
// Pointers into an array last until a component of that type is next added or removed.
#pragma once

#include "cirrate/entity.h"
#include "cirrate/module.h"

typedef struct CirPropertyVisitor CirPropertyVisitor;

struct CirComponentType {
    const CirType *type;  // A struct.
    bool keeps_order;     // The array stays in order of adding, which makes removal linear.
    bool reports_changes; // A system takes its changes: see cirrate/changes.h.
    bool has_properties;  // Keys that the schema lacks come with those changes. Needs the above.
    bool reports_moves;   // So do writes of the entity's pose. Needs `reports_changes`.

    // Gives the values that its system now has for an entity's properties. May be NULL.
    void (*visit_properties)(CirContext *context, CirEntity entity,
                             const CirPropertyVisitor *visitor);

    // With both, `entity.get` and `entity.set` reach its properties too. Each may fail the call.
    CirAny (*get_property)(CirContext *context, CirEntity entity, const char *name);
    void (*set_property)(CirContext *context, CirEntity entity, const char *name, CirAny value);
};

typedef struct CirComponentArray {
    const CirEntity *entities; // The owner of each item.
    void *items;               // May be written in a tick, from jobs too, except resource fields.
    uint32_t count;
} CirComponentArray;

// NULL if the entity has no such component.
const void *cir_component_get(CirContext *context, const CirComponentType *type, CirEntity entity);

// Adds or replaces a component, after checking the value. A NULL value gives the defaults.
bool cir_component_set(CirContext *context, const CirComponentType *type, CirEntity entity,
                       const void *value);

// Does nothing if the entity has no such component.
void cir_component_remove(CirContext *context, const CirComponentType *type, CirEntity entity);

CirComponentArray cir_component_array(CirContext *context, const CirComponentType *type);

// clang-format off
#define CIR_COMPONENT_API(API)                                                                     \
    API(entity, add, WRITES, VOID,                                                                 \
        "Adds a component with its defaults, unless the entity has one already.",                  \
        (ENTITY, entity, "The entity."),                                                           \
        (TEXT, component, "Such as `light`."))                                                     \
    API(entity, remove, WRITES, VOID, "Removes a component, if the entity has one.",               \
        (ENTITY, entity, "The entity."),                                                           \
        (TEXT, component, "Such as `light`."))                                                     \
    API(entity, has, READS, BOOL, "Whether an entity has a component.",                            \
        (ENTITY, entity, "The entity."),                                                           \
        (TEXT, component, "Such as `light`."))                                                     \
    API(entity, get, READS, ANY, "Gives a field of a component, in the units of a level file.",    \
        (ENTITY, entity, "The entity."),                                                           \
        (TEXT, field, "Such as `light.intensity`."))                                               \
    API(entity, set, WRITES, VOID, "Changes a field of a component that the entity has.",          \
        (ENTITY, entity, "The entity."),                                                           \
        (TEXT, field, "Such as `light.intensity`."),                                               \
        (ANY, value, "In the units of a level file. A choice or a path is text; nil is no path.")) \
    API(entity, all_with, READS, ENTITIES, "Lists the current world's with a component.",          \
        (TEXT, component, "Such as `light`."))
// clang-format on

CIR_COMPONENT_API(CIR_API_DECLARE)
