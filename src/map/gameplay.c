#include "map/gameplay.h"

#include "base/name.h"
#include "cirrate/events.h"
#include "cirrate/tags.h"

static const CirField fgd_fields[] = {
    {CIR_FIELD(CirFgd, game, &cir_type_text), .derived = true},
    {CIR_FIELD(CirFgd, text, &cir_type_text), .derived = true},
};
static const CirType fgd_type = {CIR_STRUCT("fgd", CirFgd, fgd_fields)};

const CirResourceType cir_fgd_resource = {
    .name = "fgd",
    .doc = "A project's classes, for a map editor.",
    .data = &fgd_type,
};

static void pass_on_trigger_event(CirContext *context, void *data, const CirEntityEvent *event)
{
    (void)data;
    const bool is_of_trigger =
        event->name == cir_name_hash("enter") || event->name == cir_name_hash("leave");
    if (is_of_trigger && cir_entity_has_tag(context, event->entity, CIR_TRIGGER_PART_TAG)) {
        CirEntityEvent passed = *event;
        passed.entity = cir_entity_parent(context, event->entity);
        cir_event_raise(context, &passed);
    }
}

static const CirSystem trigger_part_system = {"trigger_parts", .receive = pass_on_trigger_event};

const CirModule cir_map_gameplay_module = {
    .name = "map_gameplay",
    .resource_types = CIR_ALL(CirResourceType, &cir_fgd_resource),
    .components = CIR_ALL(CirComponentType, &cir_targets_component, &cir_signal_component,
                          &cir_player_start_component, &cir_guest_component),
    .systems =
        CIR_ALL(CirSystem, &trigger_part_system, &cir_target_system, &cir_player_start_system),
    .apis = CIR_ALL(CirApi, &cir_target_api, &cir_player_start_api),
};
