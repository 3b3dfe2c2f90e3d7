// Turns the drawn cameras ahead of the ticks.
#include "cirrate/look.h"

#include <cglm/struct.h>

#include "app/input/hub.h"
#include "app/input/input.h"
#include "app/net/seats.h"
#include "base/name.h"
#include "cirrate/api_table.h"
#include "cirrate/entity.h"

static CirVec2 look_motion(CirContext *context, uint32_t player)
{
    const CirInputHub *hub = cir_hub_for_player(context, player);
    uint32_t seat = 0;
    if (hub == NULL || !cir_seat_of_player(context, player, &seat)) {
        return (CirVec2){0};
    }

    CirVec2 motion = hub->seats[seat].record.mouse_motion;
    CirInput delayed;
    for (uint32_t i = 0; cir_net_delayed_input(context, player, i, &delayed); i++) {
        motion = glms_vec2_add(motion, delayed.mouse_motion);
    }
    return motion;
}

CirVec2 cir_input_look_ahead(CirContext *context, uint32_t player, float fraction)
{
    CirInputHub *hub = cir_hub(context);
    const CirBindings *bindings = cir_hub_bindings(context, hub);
    const CirAxis *axis = cir_map_pointer(&bindings->axis_by_name, cir_name_hash("look"));
    uint32_t seat = 0;
    if (axis == NULL || !cir_seat_of_player(context, player, &seat)) {
        return (CirVec2){0};
    }

    // A client's input waits some ticks before it is used, but its view need not.
    CirVec2 look = cir_seat_axis_so_far(&hub->seats[seat], bindings, axis, fraction);
    CirInput delayed;
    for (uint32_t i = 0; cir_net_delayed_input(context, player, i, &delayed); i++) {
        for (uint32_t j = 0; j < CIR_MIN(axis->dimensions, 2); j++) {
            look.raw[j] += delayed.axes[axis->first_value + j];
        }
    }
    return look;
}

static bool is_same(CirEntity left, CirEntity right)
{
    return left.index == right.index && left.generation == right.generation;
}

static void look_aim(CirContext *context, CirEntity camera, CirQuat rotation)
{
    CirInputHub *hub = cir_hub(context);
    if (hub == NULL) {
        return;
    }
    if (!cir_entity_has(context, camera, "camera")) {
        cir_call_fail(context, CIR_ERROR_VALUE, "the entity to aim has no camera");
        return;
    }

    uint32_t index = 0;
    while (index < hub->aim_count && !is_same(hub->aims[index].camera, camera)) {
        index++;
    }
    if (index == CIR_COUNT(hub->aims)) {
        cir_call_fail(context, CIR_ERROR_LIMIT, "a frame may aim at most %u cameras", index);
        return;
    }

    hub->aims[index] = (CirAim){camera, glms_quat_normalize(rotation)};
    hub->aim_count = CIR_MAX(hub->aim_count, index + 1);
}

static void turn(CirAffine *transform, CirQuat rotation)
{
    const mat3s columns = glms_quat_mat3(rotation);
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t column = 0; column < 3; column++) {
            transform->rows[row].raw[column] = columns.raw[column][row];
        }
    }
}

void cir_input_aim_cameras(CirContext *context, CirScene *scene)
{
    CirInputHub *hub = cir_hub(context);
    for (uint32_t i = 0; i < hub->aim_count; i++) {
        for (uint32_t j = 0; j < scene->cameras.count; j++) {
            if (is_same(scene->cameras.items[j].entity, hub->aims[i].camera)) {
                turn(&scene->cameras.items[j].transform, hub->aims[i].rotation);
            }
        }
    }
    hub->aim_count = 0;
}

CIR_API_DEFINE(cir_look_api, CIR_LOOK_API);
