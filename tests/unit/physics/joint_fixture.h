// What the tests of joints share.
#pragma once

#include "base/math.h"
#include "cirrate/joint.h"
#include "cirrate/physics.h"
#include "support/level.h"

#include <cglm/struct.h>

#define GRAVITY 9.81f

// A body that nothing slows, with these keys besides.
#define FREE_BODY(keys) " body = { damping = 0 angular_damping = 0 " keys " } "

// A unit cube named "a" at the origin, with the keys of its body and of its joint.
#define JOINED_CUBE(body, joint)                                                                   \
    "{ name = \"a\" collider = {}" FREE_BODY(body) "joint = { " joint " } }"

#define LEVEL_OF(entities) "entities = [" entities "]"

static inline void set_joint_field(CirTestGame *game, CirEntity joint, const char *field,
                                   CirAny value)
{
    cir_entity_set(game->context, joint, field, value);
    assert_false(cir_call_take_error(game->context, &(CirError){0}));
}

static inline const CirJoint *joint_of(CirTestGame *game, const char *name)
{
    const CirJoint *joint =
        cir_component_get(game->context, &cir_joint_component, cir_test_entity(game, name));
    assert_non_null(joint);
    return joint;
}

static inline bool is_asleep(CirTestGame *game, const char *name)
{
    const CirEntity entity = cir_test_entity(game, name);
    return cir_entity_get(game->context, entity, "body.asleep").as.boolean;
}

static inline void finish(CirTestGame *game)
{
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}

#define assert_point_near(point, at_x, at_y, at_z, tolerance)                                      \
    do {                                                                                           \
        const CirVec3 found = (point);                                                             \
        assert_near(found.x, at_x, tolerance);                                                     \
        assert_near(found.y, at_y, tolerance);                                                     \
        assert_near(found.z, at_z, tolerance);                                                     \
    } while (0)
