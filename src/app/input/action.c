// Reads actions and axes, by name, from the tick's records.
#include "cirrate/action.h"

#include "app/input/hub.h"
#include "cirrate/api_table.h"

bool cir_hub_has_action(CirContext *context, const CirButtons *buttons, const char *name)
{
    CirInputHub *hub = cir_hub(context);
    uint32_t action = 0;
    if (hub == NULL ||
        !cir_bindings_find_action(context, cir_hub_bindings(context, hub), name, &action)) {
        return false;
    }

    hub->uses_stock |= cir_bindings_is_stock(&hub->bindings, action);
    return cir_buttons_have_action(buttons, action);
}

const CirAxis *cir_hub_find_axis(CirContext *context, const char *name)
{
    CirInputHub *hub = cir_hub(context);
    if (hub == NULL) {
        return NULL;
    }

    const CirAxis *axis = cir_bindings_find_axis(context, cir_hub_bindings(context, hub), name);
    hub->uses_stock |= axis != NULL && cir_bindings_is_stock(&hub->bindings, axis->first_binding);
    return axis;
}

static bool action_held(CirContext *context, const char *action, uint32_t player)
{
    return cir_hub_has_action(context, &cir_input_record(context, player)->held, action);
}

static bool action_pressed(CirContext *context, const char *action, uint32_t player)
{
    return cir_hub_has_action(context, &cir_input_record(context, player)->pressed, action);
}

static bool action_released(CirContext *context, const char *action, uint32_t player)
{
    return cir_hub_has_action(context, &cir_input_record(context, player)->released, action);
}

static CirVec2 read_axis(CirContext *context, const char *name, uint32_t dimensions,
                         uint32_t player)
{
    const CirAxis *axis = cir_hub_find_axis(context, name);
    if (axis == NULL) {
        return (CirVec2){0};
    }

    if (axis->dimensions != dimensions) {
        cir_call_fail(context, CIR_ERROR_TYPE, "the axis \"%s\" has %s", name,
                      dimensions == 1 ? "two dimensions; read it with action.vector"
                                      : "one dimension; read it with action.axis");
        return (CirVec2){0};
    }
    return cir_axis_value(axis, cir_input_record(context, player));
}

static float action_axis(CirContext *context, const char *axis, uint32_t player)
{
    return read_axis(context, axis, 1, player).x;
}

static CirVec2 action_vector(CirContext *context, const char *axis, uint32_t player)
{
    return read_axis(context, axis, 2, player);
}

CIR_API_DEFINE(cir_action_api, CIR_ACTION_API);
