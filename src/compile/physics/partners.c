#include "compile/physics/partners.h"

#include "base/schema_type.h"
#include "cirrate/camera_rig.h"
#include "cirrate/draw.h"
#include "cirrate/joint.h"
#include "cirrate/physics.h"
#include "cirrate/vehicle.h"
#include "compile/physics/check.h"
#include "world/levels/links.h"

typedef struct Need {
    const CirComponentType *component;
    const CirComponentType *partner;
    bool may_be_above;
    const char *link; // A field that names an entity which may have the partner instead, or NULL.
    const char *message;
} Need;

static const Need needs[] = {
    {&cir_joint_component, &cir_body_component, .may_be_above = true, .link = "other",
     .message = "this joint holds nothing; give one of its ends a \"body\""},
    {&cir_vehicle_component, &cir_body_component,
     .message = "this vehicle cannot move; give it a \"body\", such as body = { mass = 1200 }"},
    {&cir_wheel_component, &cir_vehicle_component, .may_be_above = true,
     .message = "this wheel carries nothing; put it among the children of a \"vehicle\""},
    {&cir_camera_rig_component, &cir_camera_component,
     .message = "this rig shows nothing; give its entity a \"camera\""},
};

static bool has_partner(const CirLevelData *level, uint32_t number, const Need *need)
{
    while (number != 0) {
        const CirLevelEntity *entity = &CIR_ITEMS(level->entities)[number - 1];
        if (cir_level_component_value(entity, need->partner) != NULL) {
            return true;
        }
        number = need->may_be_above ? entity->parent : 0;
    }
    return false;
}

static bool is_met(const CirLevelData *level, uint32_t number, const Need *need)
{
    const CirType *type = need->component->type;
    const CirLevelComponent *component = cir_level_entity_component(
        &CIR_ITEMS(level->entities)[number - 1], cir_name_hash(type->name));
    if (component == NULL || has_partner(level, number, need)) {
        return true;
    }
    if (need->link == NULL) {
        return false;
    }

    const uint32_t linked = cir_link_target(component, cir_type_find_field(type, need->link));
    return has_partner(level, linked, need);
}

void cir_warn_of_missing_partners(CirReader *reader, const CirFlatDrafts *flat)
{
    for (uint32_t number = 1; number <= flat->level.entities.count; number++) {
        for (const Need *need = needs; need < needs + CIR_COUNT(needs); need++) {
            if (is_met(&flat->level, number, need)) {
                continue;
            }

            const CirNode *node =
                cir_level_node_to_blame(flat, number, need->component->type->name);
            cir_warn(reader->diagnostics, CIR_ERROR_VALUE, (CirPosition){reader->path, node->place},
                     "%s", need->message);
        }
    }
}
