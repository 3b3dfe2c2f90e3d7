// cirrate/prop.h: many placed things, of which only those nearest to a player are live.
//
//     // tree.prop:    unit = "tree.unit" live = 50
//     // forest.level: { position = [4 0 9] prop = { kind = "tree.prop" health = 5 } }
//
// A live prop has an instance: a copy of its kind's unit, as its child. A dormant one has only its
// properties, and shows its own meshes as a stand-in. docs/props.md has the rules.
#pragma once

#include "cirrate/component.h"

typedef struct CirProp {
    CirName kind;
} CirProp;

// A `.prop` file.
typedef struct CirPropKind {
    CirName unit;
    uint32_t live;
    float range;
    float margin;
} CirPropKind;

extern const CirComponentType cir_prop_component;
extern const CirResourceType cir_prop_resource;

// clang-format off
#define CIR_PROP_API(API)                                                                          \
    API(prop, of, READS, ENTITY,                                                                   \
        "Gives the prop that an entity is, or is a part of; or none.",                             \
        (ENTITY, entity, "Such as what a ray has hit."))                                           \
    API(prop, instance, READS, ENTITY, "Gives a prop's instance, or none while it is dormant.",    \
        (ENTITY, entity, "A prop, or a part of one."))                                             \
    API(prop, get, READS, ANY,                                                                     \
        "Gives a property of a prop, live or dormant; or none, if nothing has set it.",            \
        (ENTITY, entity, "A prop, or a part of one."),                                             \
        (TEXT, name, "Such as `health`."))                                                         \
    API(prop, set, WRITES, VOID, "Sets a property of a prop, live or dormant.",                    \
        (ENTITY, entity, "A prop, or a part of one."),                                             \
        (TEXT, name, "Such as `health`."),                                                         \
        (ANY, value, "A boolean, number, text, vector, rotation or entity. None takes it away."))
// clang-format on

CIR_PROP_API(CIR_API_DECLARE)
