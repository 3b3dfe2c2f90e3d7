// The schemas of cirrate/prop.h.
#include "play/props/props.h"
#include "world/level.h"

static const CirField kind_fields[] = {
    {CIR_FIELD(CirPropKind, unit, CIR_RESOURCE_OF(&cir_unit_resource)), .required = true,
     .doc = "What each live prop has a copy of."},
    {CIR_FIELD(CirPropKind, live, &cir_type_uint), .min = 0, .max = 100000,
     .doc = "The most that are live at once, in each world."},
    {CIR_FIELD(CirPropKind, range, &cir_type_float), .min = 0, .max = 1e9,
     .doc = "A prop wakes only within this many metres of a player."},
    {CIR_FIELD(CirPropKind, margin, &cir_type_float), .min = 0, .max = 1e9,
     .doc = "A live prop counts as this many metres nearer than it is."},
};

static const CirType kind_type = {
    CIR_STRUCT("prop", CirPropKind, kind_fields),
    .defaults = &(const CirPropKind){.live = 50, .range = 200, .margin = 2},
};

const CirResourceType cir_prop_resource = {
    .name = "prop",
    .doc = "A kind of prop, and the pool of instances that those share.",
    .extensions = CIR_EXTENSIONS(".prop"),
    .data = &kind_type,
};

static const CirField prop_fields[] = {
    {CIR_FIELD(CirProp, kind, CIR_RESOURCE_OF(&cir_prop_resource)), .required = true,
     .doc = "A `.prop` file."},
};

static const CirType prop_type = {
    CIR_STRUCT("prop", CirProp, prop_fields),
    .doc = "Is live only when it is among the nearest to a player. Other keys are its properties.",
    .shorthand = "kind",
};

const CirComponentType cir_prop_component = {
    .type = &prop_type,
    .reports_changes = true,
    .has_properties = true,
    .reports_moves = true,
    .visit_properties = cir_props_visit,
};

const CirModule cir_props_module = {
    .name = "props",
    .resource_types = CIR_ALL(CirResourceType, &cir_prop_resource),
    .components = CIR_ALL(CirComponentType, &cir_prop_component),
    .systems = CIR_ALL(CirSystem, &cir_props_system),
    .apis = CIR_ALL(CirApi, &cir_prop_api),
};
