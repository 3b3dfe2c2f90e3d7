// A yard with one of everything that moves, given the worst values that a script may set.
#include "cirrate/agent.h"
#include "cirrate/character.h"
#include "cirrate/nav.h"
#include "cirrate/physics.h"
#include "cirrate/trigger.h"
#include "cirrate/vehicle.h"
#include "cirrate/worlds.h"
#include "support/level.h"
#include "support/test.h"
#include "world/component_check.h"

#include <cglm/struct.h>
#include <string.h>

#define WHEEL(name, x, z) "{ name = \"" name "\" position = [" #x " -0.25 " #z "] wheel = {} }"

// clang-format off
static const char level[] =
    "entities = ["
    "{ nav_mesh = { cell_size = 0.4 tile_cells = 16 } }"
    "{ name = \"floor\" position = [0 -0.5 0] scale = [12 1 12] collider = {} }"
    "{ name = \"hero\" position = [0 0 3] character = {} player = {} }"
    "{ name = \"raft\" position = [3 0.1 3] scale = [2 0.2 2] collider = {} body = {} }"
    "{ name = \"sailor\" position = [3 0.2 3] character = {} }"
    "{ name = \"dog\" position = [-3 0 3] agent = { order = \"chase\" target = \"hero\" } }"
    "{ name = \"guard\" position = [-4 0 3] character = {} agent = { order = \"go\" } }"
    "{ name = \"car\" position = [0 0.6 -3] collider = { size = [1.7 0.6 4] }"
    "  body = { mass = 1200 } vehicle = { throttle = 1 steer = 1 } children = ["
    WHEEL("wheel", -1, -1) WHEEL("b", 1, -1) WHEEL("c", -1, 1) WHEEL("d", 1, 1) "] }"
    "{ name = \"zone\" position = [0 0 3] trigger = { size = 5 } }"
    "{ name = \"ball\" position = [0 1 3] trigger_actor = {} }"
    "{ name = \"pool\" position = [0 1 3] water = { size = 2 } }"
    "{ name = \"rungs\" position = [-4 1 2.5] ladder = {} }"
    "{ name = \"door\" position = [-4 0 -4] nav_obstacle = {} }"
    "{ name = \"mud\" position = [-4 0 -2] nav_area = {} }"
    "{ name = \"hop\" position = [-4 0 3] nav_link = { to = [4 0 -3] } }"
    "{ name = \"tree\" position = [2 0 5] prop = \"tree.prop\" }"
    "]";
// clang-format on

static const struct {
    const char *entity;
    const CirComponentType *type;
} parts[] = {
    {"hero", &cir_character_component},     {"sailor", &cir_character_component},
    {"guard", &cir_character_component},    {"guard", &cir_agent_component},
    {"dog", &cir_agent_component},          {"car", &cir_vehicle_component},
    {"wheel", &cir_wheel_component},        {"zone", &cir_trigger_component},
    {"ball", &cir_trigger_actor_component}, {"pool", &cir_water_component},
    {"rungs", &cir_ladder_component},       {"door", &cir_nav_obstacle_component},
    {"mud", &cir_nav_area_component},       {"hop", &cir_nav_link_component},
};

static const char *const names[] = {"floor", "hero",  "raft", "sailor", "dog",  "guard",
                                    "car",   "wheel", "zone", "ball",   "pool", "rungs",
                                    "door",  "mud",   "hop",  "tree"};

typedef struct Yard {
    CirTestGame *game;
    CirSnapshot start;
    uint32_t fault_count;
} Yard;

static Yard open_yard(void)
{
    Yard yard = {CIR_TEST_LEVEL(level, "tree.prop", "unit = \"tree.unit\"", "tree.unit",
                                "collider = {} body = {}")};
    cir_test_game_step(yard.game, 5);
    cir_test_assert_quiet(yard.game);
    assert_true(cir_world_snapshot(yard.game->world, &yard.start, NULL));
    return yard;
}

static void close_yard(Yard *yard)
{
    cir_snapshot_free(&yard->start);
    cir_test_game_destroy(yard->game);
    assert_int_equal(yard->fault_count, 0);
}

static bool is_sound(CirContext *context, const CirComponentType *type, CirError *error)
{
    const CirComponentArray all = cir_component_array(context, type);
    for (uint32_t i = 0; i < all.count; i++) {
        const char *item = (const char *)all.items + (size_t)i * type->type->size;
        if (!cir_component_check_value(type->type, item, NULL, error)) {
            return false;
        }
    }
    return true;
}

// Errors may be reported. But a NaN would spread, and never go away.
static void run_and_rewind(Yard *yard, const char *entity, const char *what, double value)
{
    CirContext *context = yard->game->context;
    CirError error;
    cir_call_take_error(context, &error);
    cir_test_game_step(yard->game, 3);

    bool are_sound = is_sound(context, &cir_body_component, &error);
    for (uint32_t i = 0; are_sound && i < CIR_COUNT(parts); i++) {
        are_sound = is_sound(context, parts[i].type, &error);
    }
    if (!are_sound) {
        print_error("%s's %s = %g: %s\n", entity, what, value, error.message);
        yard->fault_count++;
    }
    assert_true(cir_world_restore(yard->game->world, &yard->start, NULL));
}

static void try_field(Yard *yard, uint32_t part, const CirField *field, float number)
{
    CirContext *context = yard->game->context;
    const CirComponentType *type = parts[part].type;
    const CirEntity entity = cir_test_entity(yard->game, parts[part].entity);

    uint64_t value[64];
    memcpy(value, cir_component_get(context, type, entity), type->type->size);
    for (uint32_t at = 0; at < field->size; at += sizeof number) {
        memcpy((char *)value + field->offset + at, &number, sizeof number);
    }
    cir_component_set(context, type, entity, value);
    run_and_rewind(yard, parts[part].entity, field->name, number);
}

CIR_TEST(no_number_that_a_field_accepts_spoils_the_state)
{
    Yard yard = open_yard();
    for (uint32_t part = 0; part < CIR_COUNT(parts); part++) {
        const CirType *type = parts[part].type->type;
        for (uint32_t i = 0; i < type->field_count; i++) {
            const CirField *field = &type->fields[i];
            if (field->type->kind != CIR_KIND_FLOAT && field->type->kind != CIR_KIND_FLOATS) {
                continue;
            }

            const bool has_range = field->min != field->max;
            try_field(&yard, part, field, has_range ? (float)field->min : -3e38f);
            try_field(&yard, part, field, has_range ? (float)field->max : 3e38f);
            if (field->min <= 0) {
                try_field(&yard, part, field, 1e-40f);
            }
        }
    }
    close_yard(&yard);
}

CIR_TEST(no_position_or_scale_spoils_the_state)
{
    static const float numbers[] = {0, -1, 1e-20f, 1e6f, 1e12f, 3e38f};

    Yard yard = open_yard();
    CirContext *context = yard.game->context;
    for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
        const CirEntity entity = cir_test_entity(yard.game, names[i]);
        for (uint32_t j = 0; j < CIR_COUNT(numbers); j++) {
            cir_entity_set_local_position(context, entity, glms_vec3_broadcast(numbers[j]));
            run_and_rewind(&yard, names[i], "position", numbers[j]);

            cir_entity_set_local_scale(context, entity, glms_vec3_broadcast(numbers[j]));
            run_and_rewind(&yard, names[i], "scale", numbers[j]);
        }
    }
    close_yard(&yard);
}

CIR_TEST(no_time_scale_spoils_the_state)
{
    static const float scales[] = {0, 1e-42f, 1e-37f, 1e-30f, 1e-20f, 1e-10f, 1e-4f, 20, 1000};

    Yard yard = open_yard();
    CirContext *context = yard.game->context;
    for (uint32_t i = 0; i < CIR_COUNT(scales); i++) {
        cir_world_set_time_scale(context, cir_world_main(context), scales[i]);
        run_and_rewind(&yard, "the world", "time scale", scales[i]);
    }
    close_yard(&yard);
}

int extremes_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_number_that_a_field_accepts_spoils_the_state),
        cmocka_unit_test(no_position_or_scale_spoils_the_state),
        cmocka_unit_test(no_time_scale_spoils_the_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
