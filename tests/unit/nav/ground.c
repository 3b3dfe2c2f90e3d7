#include "ground.h"

#include <cglm/struct.h>

enum {
    MOST_POINTS = 256
};

static bool is_crossing(const CirNavPath *path, CirVec3 from)
{
    for (uint32_t i = 0; i < path->crossings.count; i++) {
        if (glms_vec3_eqv(CIR_ITEMS(path->crossings)[i].from, from)) {
            return true;
        }
    }
    return false;
}

// On a slope the nearest point is a little to the side, as well as above or below.
static void check_segment(CirTestGame *game, CirVec3 from, CirVec3 to, const CirNavOptions *options)
{
    const int count = 1 + (int)(glms_vec3_distance(from, to) / 0.05f);
    for (int i = 0; i <= count; i++) {
        const CirVec3 point = glms_vec3_lerp(from, to, (float)i / (float)count);
        const CirNavPoint *nearest = cir_nav_nearest(game->context, point, options);
        assert_non_null(nearest);

        const CirVec3 error = glms_vec3_sub(nearest->position, point);
        const float sideways = hypotf(error.x, error.z);
        if (sideways > 0.005f + fabsf(error.y) || fabsf(error.y) > 0.25f) {
            fail_msg("the path is off the mesh by [%g %g %g] at [%g %g %g]", error.x, error.y,
                     error.z, point.x, point.y, point.z);
        }
    }
}

const CirNavPath *checked_path(CirTestGame *game, CirVec3 from, CirVec3 to,
                               const CirNavOptions *options)
{
    const CirNavPath *path = cir_nav_path(game->context, from, to, options);
    assert_non_null(path);

    const uint32_t count = path->points.count;
    assert_in_range(count, 1, MOST_POINTS);
    CirVec3 points[MOST_POINTS];
    bool is_link[MOST_POINTS];
    for (uint32_t i = 0; i < count; i++) {
        points[i] = CIR_ITEMS(path->points)[i];
        is_link[i] = is_crossing(path, points[i]);
    }

    for (uint32_t i = 0; i + 1 < count; i++) {
        if (!is_link[i]) {
            check_segment(game, points[i], points[i + 1], options);
        }
    }
    return cir_nav_path(game->context, from, to, options);
}

bool is_walkable(CirTestGame *game, CirVec3 point)
{
    return cir_nav_nearest(game->context, point, &(CirNavOptions){.reach = 0.11f}) != NULL;
}

CirNav *nav_of(CirTestGame *game)
{
    return cir_system_data(game->context, &cir_nav_system);
}

CirNavMesh *mesh_of(CirTestGame *game)
{
    CirNavMesh *mesh =
        cir_nav_find_mesh(game->context, cir_world_current(game->context), AT(0, 0, 0), 0, 0);
    assert_non_null(mesh);
    return mesh;
}

void set_field(CirTestGame *game, const char *entity, const char *field, CirAny value)
{
    cir_entity_set(game->context, cir_test_entity(game, entity), field, value);
}
