#include "play/trigger/module.h"

#include "cirrate/physics.h"
#include "play/trigger/triggers.h"

static const CirType actors_type = {
    CIR_ENUM("trigger_actors", "all", "players", "characters", "vehicles", "agents", "bodies")};

static const CirField trigger_fields[] = {
    CIR_VOLUME_FIELDS(CirTrigger),
    {CIR_FIELD(CirTrigger, actors, &actors_type), .doc = "The kind of actor that it finds."},
    {CIR_FIELD(CirTrigger, tag, &cir_type_name), .doc = "A tag that an actor must have."},
    {CIR_FIELD(CirTrigger, groups, &cir_type_groups),
     .doc = "An actor must be in one of these collision groups. Left out: any."},
    {CIR_FIELD(CirTrigger, disabled, &cir_type_bool), .doc = "All leave it, and none enter."},
};

static const CirType trigger_type = {
    CIR_STRUCT("trigger", CirTrigger, trigger_fields),
    .doc = "A volume that raises `enter` and `leave` as actors pass in and out.",
    .defaults = &(const CirTrigger)CIR_TRIGGER_DEFAULTS,
    .shorthand = "shape",
};

static const CirField actor_fields[] = {
    {CIR_FIELD(CirTriggerActor, radius, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "In metres, whatever the entity's scale. 0 is a point."},
    {CIR_FIELD(CirTriggerActor, groups, &cir_type_groups),
     .doc = "The collision groups that it is in. Left out: all that are built in."},
    {CIR_FIELD(CirTriggerActor, disabled, &cir_type_bool), .doc = "No trigger finds the entity."},
};

static const CirType actor_type = {
    CIR_STRUCT("trigger_actor", CirTriggerActor, actor_fields),
    .doc = "Has triggers find its entity as a ball. Bodies, characters and agents need none.",
};

const CirComponentType cir_trigger_component = {.type = &trigger_type};
const CirComponentType cir_trigger_actor_component = {.type = &actor_type};

const CirModule cir_trigger_start_module = {
    .name = "trigger_start",
    .systems = CIR_ALL(CirSystem, &cir_trigger_start_system),
};

const CirModule cir_trigger_module = {
    .name = "trigger",
    .components = CIR_ALL(CirComponentType, &cir_trigger_component, &cir_trigger_actor_component),
    .systems = CIR_ALL(CirSystem, &cir_trigger_system),
    .services = CIR_ALL(CirService, &cir_trigger_debug_service),
    .apis = CIR_ALL(CirApi, &cir_trigger_api),
};
