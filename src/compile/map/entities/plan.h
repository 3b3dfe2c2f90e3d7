// compile/map/entities/plan.h: what one entity of a map is to become, as a list of overrides.
//
// Each step adds its own, and a later one holds over an earlier.
#pragma once

#include "compile/level_compiler.h"
#include "compile/map/emit.h"
#include "compile/map/entities/class.h"
#include "compile/map/entities/nodes.h"

// Whose conventions the keys follow.
typedef enum CirMapDialect {
    CIR_DIALECT_QUAKE,
    CIR_DIALECT_QUAKE_3,
    CIR_DIALECT_SOURCE,
} CirMapDialect;

typedef struct CirMapScene {
    CirMapImport *map;
    const CirMapParts *parts;
    CirMapDialect dialect;
    uint32_t written_count; // The entities that the file has. Lights from textures follow them.
    CirLevelCompilation compilation;
    CirNodeMaker maker;
    CirMap classes; // From the hash of a name to its CirMapKind.
    CirMap named;   // From the hash of a targetname to its entity; or to NULL, if it has several.
    CirMap warned;  // The addresses of the values that have had their warning.
} CirMapScene;

// A class name, and what it stands for.
typedef struct CirMapKind {
    const char *name;
    const char *unit;          // NULL: it is unknown.
    const CirLevelEntity *top; // That unit's first entity, or an empty one.
    CirMapClass declared;
    const CirMapEntity *first;
    uint32_t count;
} CirMapKind;

typedef struct CirMapOverride {
    const char *key; // As in a level, or "component.field".
    const CirNode *value;
    bool is_link; // It names another entity, so it cannot be tried with this one alone.
    bool is_left_out;
    struct CirMapOverride *next;
} CirMapOverride;

typedef struct CirMapPlan {
    CirMapScene *scene;
    const CirMapEntity *entity;
    const CirMapKind *kind;
    CirMapOverride *first;
    CirMapOverride *last;
    CirNode *children;
} CirMapPlan;

// NULL until the class has been read.
CirMapKind *cir_map_kind_of(const CirMapScene *scene, const CirMapEntity *entity);

// The key is borrowed.
void cir_plan_set(CirMapPlan *plan, const char *key, const CirNode *value);
void cir_plan_set_bool(CirMapPlan *plan, const char *key, bool value);
void cir_plan_set_number(CirMapPlan *plan, const char *key, double value);
void cir_plan_set_vector(CirMapPlan *plan, const char *key, CirVec3 value);
void cir_plan_set_text(CirMapPlan *plan, const char *key, const char *text);

// Gives the entity in a level's form, without its `children`. An override that the level's reader
// would refuse is left out, with a warning.
CirNode *cir_plan_finish(CirMapPlan *plan);

// The value that the unit gives to a property of its script, or NULL.
const CirProperty *cir_plan_property(const CirMapPlan *plan, const char *name);

// The steps.
void cir_plan_pose(CirMapPlan *plan);
void cir_plan_shapes(CirMapPlan *plan);
void cir_plan_light(CirMapPlan *plan);
void cir_plan_daylight(CirMapPlan *plan); // For the worldspawn.
void cir_plan_targets(CirMapPlan *plan);
void cir_plan_keys(CirMapPlan *plan);

// The light from above the horizon, and from below it.
void cir_plan_sky(CirMapPlan *plan, CirVec3 above, CirVec3 below);

// The turn that takes the game's +X to where the entity faces.
CirQuat cir_plan_facing(CirMapPlan *plan);

// The same for a map's pitch, yaw and roll in degrees, where a positive pitch looks down.
CirQuat cir_map_facing(CirVec3 angles);

// Turns the entity so that its -Z is along a direction of the game's.
void cir_plan_aim(CirMapPlan *plan, CirVec3 direction);
CirNode *cir_make_aim(CirNodeMaker *maker, CirVec3 direction);

// The field for a property of its script, such as "script.speed" or "cplus.speed".
const char *cir_plan_property_field(CirMapPlan *plan, const char *name);
