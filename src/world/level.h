// world/level.h: a compiled level or unit: one flat list, with the units that it names merged in.
#pragma once

#include "cirrate/changes.h"

enum {
    CIR_MAX_LEVEL_ENTITIES = 1 << 20
};

// Where a property is written. It is kept apart, since moving a line is no edit of the state.
typedef struct CirPropertySite {
    CirName name; // 0: the component itself, if the compiler builds a resource for it.
    CirName file;
    CirPlace place;
} CirPropertySite;

// An entity field that is written as a name: see levels/links.h.
typedef struct CirLevelLink {
    CirName field;
    CirName name;
    CirName file;
    CirPlace place;
    uint32_t target; // The index of the entity that it names, plus 1.
} CirLevelLink;

typedef struct CirLevelComponent {
    CirVariant data;
    CIR_LIST(CirProperty) properties;
    CIR_LIST(CirPropertySite) sites; // Of two with one name, the later holds.
    CIR_LIST(CirLevelLink) links;
} CirLevelComponent;

// For a tool to find an entity in its file's text. Neither is state, or part of an outline.
#define CIR_NOT_LISTED 0U               // It is not written in this file, but comes with a unit.
#define CIR_LISTED_AS_SOCKET UINT32_MAX // It is one of its parent's `sockets`.

typedef struct CirLevelEntity {
    CirText name;
    CirName id;
    CirName source_unit; // The unit whose text gave this entity. 0: none.
    CirVec3 position;
    CirQuat rotation;
    CirVec3 scale;
    bool is_static;
    bool is_of_unit;
    uint32_t parent;           // The index of an earlier entity, plus 1. 0: none.
    uint32_t descendant_count; // The entities below this one, which follow it directly.
    uint32_t listed_at; // Its index in the list that it is written in, plus 1. Or one of the above.
    CIR_LIST(CirName) tags;
    CIR_LIST(CirLevelComponent) components;
    CIR_LIST(uint32_t) overrides; // The cir_level_key of each value written over the unit's.
} CirLevelEntity;

// A unit has exactly one entity with no parent.
typedef struct CirLevelData {
    CIR_LIST(CirLevelEntity) entities; // In the order written.
} CirLevelData;

extern const CirResourceType cir_level_resource;
extern const CirResourceType cir_unit_resource;

// The keys of an entity that are not components.
extern const CirType cir_level_entity_type;

// A value of an entity is known by an owner and a name. The owner is one of these, or else
// cir_level_owner of a component, for which the name 0 stands for the component as a whole.
enum {
    CIR_OWNER_ENTITY,
    CIR_OWNER_TAGS,
};

static inline uint32_t cir_level_owner(CirName component)
{
    return (uint32_t)component | 2;
}

static inline uint32_t cir_level_key(uint32_t owner, CirName name)
{
    return owner * 0x9e3779b1u + (uint32_t)name;
}

// The component whose type's name has this hash, or NULL.
static inline const CirLevelComponent *cir_level_entity_component(const CirLevelEntity *entity,
                                                                  CirName tag)
{
    const CirLevelComponent *components = CIR_ITEMS(entity->components);
    for (uint32_t i = 0; i < entity->components.count; i++) {
        if (components[i].data.tag == tag) {
            return &components[i];
        }
    }
    return NULL;
}
