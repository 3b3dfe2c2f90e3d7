// The tree of bounds and the history of meshes, which sub-views and their caches rely on.
#include "stage.h"

#include "render/renderer_state.h"

#include <cglm/clipspace/ortho_rh_zo.h>
#include <cglm/struct.h>

// Sees what lies within `reach` of the origin along each axis.
static CirFrustum cube_frustum(float reach)
{
    mat4s projection;
    glm_ortho_rh_zo(-reach, reach, -reach, reach, -reach, reach, projection.raw);
    return cir_frustum_from_matrix(projection);
}

// Draws a frame, and then asks as a hook would have.
static CirMeshCensus next_census(Stage *stage, float reach, CirMeshFilter filter)
{
    const CirFrustum frustum = cube_frustum(reach);
    stage_draw(stage, "");
    return cir_sub_views_census(&stage->renderer->meshes.sub_views, &frustum, filter);
}

static void start(Stage *stage)
{
    cir_renderer_set_config(stage->renderer, cir_name("core/pipelines/unlit.render_config"));
    stage_settle(stage);
}

// Unit cubes on the whole numbers from -8 to 8. A reach of N + 0.25 touches those up to N.
static void a_frustum_finds_exactly_the_meshes_that_it_touches(void **state)
{
    Stage *stage = *state;
    for (int i = 0; i < 17 * 17 * 17; i++) {
        const int shuffled = i * 1000 % (17 * 17 * 17);
        const int x = shuffled % 17 - 8;
        const int y = shuffled / 17 % 17 - 8;
        const int z = shuffled / (17 * 17) - 8;
        CirSceneMesh *mesh = stage_add_cube(stage, (CirVec3){{x, y, z}}, "");
        mesh->is_marked_static = x > 0;
        mesh->casts_shadows = y >= 0;
        mesh->light_sets = z == 0 ? 6 : 1;
    }
    stage_add_cube(stage, (CirVec3){{NAN, 0, 0}}, "");
    start(stage);

    for (uint32_t reach = 0; reach <= 8; reach += 2) {
        const uint32_t side = 2 * reach + 1;
        const CirMeshCensus all = next_census(stage, reach + 0.25f, (CirMeshFilter){0});
        assert_int_equal(all.static_count, reach * side * side);
        assert_int_equal(all.dynamic_count, (reach + 1) * side * side);
    }

    const CirMeshFilter filter = {CIR_MOBILITY_STATIC, .casters_only = true, .light_sets = 2};
    const CirMeshCensus some = next_census(stage, 3.25f, filter);
    assert_int_equal(some.static_count, 3 * 4 * 1);
    assert_int_equal(some.dynamic_count, 0);

    const CirBounds bounds = cir_sub_views_scene_bounds(&stage->renderer->meshes.sub_views);
    assert_true(bounds.min.x == -8.5f && bounds.max.z == 8.5f);
}

static void the_hash_changes_only_with_the_static_meshes_inside(void **state)
{
    Stage *stage = *state;
    stage_add_cube(stage, (CirVec3){{0, 0, 0}}, "")->is_marked_static = true;
    stage_add_cube(stage, (CirVec3){{1, 0, 0}}, "")->is_marked_static = true;
    stage_add_cube(stage, (CirVec3){{50, 0, 0}}, "")->is_marked_static = true;
    stage_add_cube(stage, (CirVec3){{0, 1, 0}}, "");
    start(stage);
    CirSceneMesh *meshes = stage->scene.meshes.items;
    const uint64_t first = next_census(stage, 5, (CirMeshFilter){0}).static_hash;

    for (int frame = 0; frame < 100; frame++) {
        meshes[2].transform.rows[1].w += 0.01f;
        meshes[3].transform.rows[1].w += 0.01f;
        assert_true(next_census(stage, 5, (CirMeshFilter){0}).static_hash == first);
    }

    meshes[1].tint.w = 0.5f;
    const CirMeshCensus changed = next_census(stage, 5, (CirMeshFilter){0});
    assert_true(changed.static_hash != first);
    assert_int_equal(changed.dynamic_count, 2);

    // Within a second, all have come to rest.
    CirMeshCensus rested;
    for (int frame = 0; frame < 60; frame++) {
        rested = next_census(stage, 5, (CirMeshFilter){0});
    }
    assert_int_equal(rested.static_count, 3);

    cir_test_project_write(stage->project, "new.material", "metallic = 1");
    cir_assets_acquire(stage->assets, NULL, cir_name("new.material"));
    stage_settle(stage);
    assert_true(next_census(stage, 5, (CirMeshFilter){0}).static_hash != rested.static_hash);
}

int mesh_tree_tests(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_frustum_finds_exactly_the_meshes_that_it_touches),
        STAGE_TEST(the_hash_changes_only_with_the_static_meshes_inside),
    };
    return cmocka_run_group_tests_name("mesh_tree", tests, NULL, NULL);
}
