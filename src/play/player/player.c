// The `player` component: who has which entity, where they look, and what they want.
#include "play/player/player.h"

#include <cglm/struct.h>

#include "base/context.h"
#include "base/math.h"
#include "cirrate/action.h"
#include "cirrate/system.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"

static const CirField player_fields[] = {
    {CIR_FIELD(CirPlayer, index, &cir_type_uint), .min = 0, .max = CIR_MAX_PLAYERS - 1,
     .doc = "Whose input it takes, counted from 0."},
    {CIR_FIELD(CirPlayer, look_speed, &cir_type_float), .min = 0, .max = 10000,
     .doc = "The degrees each second that a stick turns the view. It scales the mouse too."},
    {CIR_FIELD(CirPlayer, yaw, &cir_type_float), .min = -1e6, .max = 1e6,
     .doc = "Where the player looks, in degrees about the world's Y."},
    {CIR_FIELD(CirPlayer, pitch, &cir_type_float), .min = -90, .max = 90,
     .doc = "Where the player looks, in degrees above the level."},
    {CIR_FIELD(CirPlayer, is_aimed, &cir_type_bool),
     .doc = "If false, the next tick replaces a `yaw` of 0 with the entity's heading."},
    {CIR_FIELD(CirPlayer, frozen, &cir_type_bool),
     .doc = "Gives no input and keeps the view, as in a cut scene."},
    {CIR_FIELD(CirPlayer, turned, &cir_type_vec2),
     .doc = "The degrees of pitch and yaw that the axis `look` added in the latest tick."},
    {CIR_FIELD(CirPlayer, rider, &cir_type_entity),
     .doc = "What the player had before `player.enter`, which rides along."},
};

static const CirType player_type = {
    CIR_STRUCT("player", CirPlayer, player_fields),
    .doc = "Gives a player's input to the entity's controller, and shows its camera rig. Of "
           "several with one index in a world, the oldest counts.",
    .defaults = &(const CirPlayer)CIR_PLAYER_DEFAULTS,
    .shorthand = "index",
};

const CirComponentType cir_player_component = {.type = &player_type, .keeps_order = true};

static bool is_in(CirContext *context, CirEntity entity, CirWorldId world)
{
    return cir_entity_equals(cir_entity_world(context, entity), world);
}

CirPlayer *cir_player_of(CirContext *context, CirEntity entity)
{
    const CirPlayer *own = cir_component_get(context, &cir_player_component, entity);
    if (own == NULL || own->index >= CIR_MAX_PLAYERS) {
        return NULL;
    }

    const CirWorldId world = cir_entity_world(context, entity);
    const CirComponentArray all = cir_component_array(context, &cir_player_component);
    CirPlayer *players = all.items;
    uint32_t oldest = 0;
    while (players[oldest].index != own->index || !is_in(context, all.entities[oldest], world)) {
        oldest++;
    }
    return &players[oldest] == own ? &players[oldest] : NULL;
}

uint32_t cir_player_entities(CirContext *context, CirWorldId world,
                             CirEntity entities[CIR_MAX_PLAYERS])
{
    const CirComponentArray all = cir_component_array(context, &cir_player_component);
    const CirPlayer *players = all.items;
    CirEntity by_index[CIR_MAX_PLAYERS] = {0};
    for (uint32_t i = 0; i < all.count; i++) {
        // A save, or a write straight into the array, is not held to the field's range.
        const uint32_t index = players[i].index;
        if (index < CIR_MAX_PLAYERS && cir_entity_is_null(by_index[index]) &&
            is_in(context, all.entities[i], world)) {
            by_index[index] = all.entities[i];
        }
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        if (!cir_entity_is_null(by_index[i])) {
            entities[count++] = by_index[i];
        }
    }
    return count;
}

// A world that no engine runs has no bindings to name its actions.
static bool has_input(const CirContext *context, const CirPlayer *player)
{
    return !player->frozen && context->engine != NULL;
}

// Looking

float cir_wrap_degrees(float angle)
{
    return angle - 360 * floorf(angle / 360 + 0.5f);
}

static CirQuat rotation_of(const CirPlayer *player)
{
    return cir_quat_from_angles(
        (CirVec3){{player->pitch * CIR_DEGREES, player->yaw * CIR_DEGREES, 0}});
}

void cir_player_add_look(CirPlayer *player, CirVec2 look, float seconds)
{
    const float degrees = player->frozen ? 0 : player->look_speed * seconds;
    const float pitch =
        glm_clamp(player->pitch + look.y * degrees, -CIR_STEEPEST_PITCH, CIR_STEEPEST_PITCH);

    player->turned = (CirVec2){{pitch - player->pitch, glm_clamp(-look.x * degrees, -360, 360)}};
    player->pitch = pitch;
    player->yaw = cir_wrap_degrees(player->yaw + player->turned.y);
}

void cir_player_turn(CirContext *context, CirEntity entity, float radians)
{
    CirPlayer *player = cir_player_of(context, entity);
    if (player != NULL && isfinite(radians)) {
        player->yaw = cir_wrap_degrees(player->yaw + fmodf(radians, 2 * CIR_PI) / CIR_DEGREES);
    }
}

static void turn_views(CirContext *context, void *data, float seconds)
{
    (void)data;
    const CirComponentArray all = cir_component_array(context, &cir_player_component);
    for (uint32_t i = 0; i < all.count; i++) {
        const CirEntity entity = all.entities[i];
        CirPlayer *player = cir_player_of(context, entity);
        if (player == NULL) {
            continue;
        }

        // A level or a script's `init` may have chosen a yaw already.
        if (!player->is_aimed && player->yaw == 0) {
            const CirVec3 forward = cir_entity_forward(context, entity);
            player->yaw = atan2f(-forward.x, -forward.z) / CIR_DEGREES;
        }
        player->is_aimed = true;

        // Slow motion does not slow the view, but a pause stops it.
        const bool is_paused = cir_time_delta_for(context, entity) == 0;
        const CirVec2 look = has_input(context, player)
                                 ? cir_action_vector(context, "look", player->index)
                                 : (CirVec2){0};
        cir_player_add_look(player, look, is_paused ? 0 : seconds);
    }
}

// Wanting

static bool is_down(CirContext *context, const char *action, const CirPlayer *player)
{
    return cir_action_held(context, action, player->index) ||
           cir_action_pressed(context, action, player->index);
}

bool cir_player_intent(CirContext *context, CirEntity entity, CirIntent *intent)
{
    *intent = (CirIntent){0};
    const CirPlayer *player = cir_player_of(context, entity);
    if (player == NULL) {
        return false;
    }

    intent->look = glms_quat_rotatev(rotation_of(player), (CirVec3){{0, 0, -1}});
    if (!has_input(context, player)) {
        return true;
    }

    // An axis that is injected, or bound to the mouse, has no limit of its own.
    const CirVec2 move = cir_action_vector(context, "move", player->index);
    intent->move = glms_vec2_divs(move, fmaxf(glms_vec2_norm(move), 1));

    const float sine = sinf(player->yaw * CIR_DEGREES);
    const float cosine = cosf(player->yaw * CIR_DEGREES);
    intent->direction.x = intent->move.x * cosine - intent->move.y * sine;
    intent->direction.z = -intent->move.x * sine - intent->move.y * cosine;

    intent->jump_pressed = cir_action_pressed(context, "jump", player->index);
    intent->jump = is_down(context, "jump", player);
    intent->crouch = is_down(context, "crouch", player);
    intent->sprint = is_down(context, "sprint", player);
    intent->brake = is_down(context, "brake", player);
    return true;
}

static const CirSystem player_system = {.name = "player", .tick = turn_views};

const CirModule cir_player_module = {
    .name = "player",
    .components = CIR_ALL(CirComponentType, &cir_player_component),
    .systems = CIR_ALL(CirSystem, &player_system),
    .apis = CIR_ALL(CirApi, &cir_player_api),
};
