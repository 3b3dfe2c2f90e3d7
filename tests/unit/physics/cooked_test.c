#include "physics/cooked.h"

#include "cirrate/physics_query.h"
#include "physics/cooked/triangles.h"
#include "support/level.h"

#include <cglm/struct.h>
#include <png.h>

#define AT(x, y, z) ((CirVec3){{x, y, z}})

// Four walls of 2 by 1 around an open square, and so far from convex.
static const char pen[] = "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\n"
                          "v -1 1 -1\nv 1 1 -1\nv 1 1 1\nv -1 1 1\n"
                          "f 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n";

// The corner of a unit cube.
static const char wedge[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
                            "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

static float height_at(CirTestGame *game, float x, float z)
{
    CirHit hit;
    const bool is_hit = cir_query_ray(game->context, AT(x, 50, z), AT(x, -50, z), NULL, &hit);
    return is_hit ? hit.position.y : -99;
}

static const CirSolid *solid_of(CirTestGame *game, const char *name)
{
    return cir_physics_solid(cir_physics_sync(game->context), cir_test_entity(game, name).index);
}

static void write_heights(CirTestGame *game, uint32_t width, uint32_t height,
                          const uint16_t *values)
{
    uint8_t bytes[4096];
    png_alloc_size_t size = sizeof bytes;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = width,
                       .height = height,
                       .format = PNG_FORMAT_LINEAR_Y};
    assert_true(png_image_write_to_memory(&image, bytes, &size, 0, values, 0, NULL));
    cir_test_project_write_bytes(game->project, "hills.png", bytes, size);
}

CIR_TEST(a_cooked_mesh_is_hollow_and_two_sided_and_its_hull_is_solid)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ mesh = { model = \"pen.obj\" } collider = \"mesh\" }"
        "{ position = [10 0 0] collider = { shape = \"convex\" model = \"pen.obj\" } }]",
        "pen.obj", pen);
    assert_near(height_at(game, 0, 0), -99, 0);
    assert_near(height_at(game, 10, 0), 1, 1e-6);

    CirHit hit;
    assert_true(cir_query_ray(game->context, AT(0, 0.5f, 0), AT(5, 0.5f, 0), NULL, &hit));
    assert_vec3_near(hit.normal, -1, 0, 0);
    assert_true(cir_query_ray(game->context, AT(5, 0.5f, 0), AT(0, 0.5f, 0), NULL, &hit));
    assert_vec3_near(hit.normal, 1, 0, 0);
    assert_false(cir_query_ray(game->context, AT(10, 0.5f, 0), AT(15, 0.5f, 0), NULL, &hit));

    const CirQueryShape ball = {.radius = 0.25f};
    assert_true(cir_query_sweep(game->context, &ball, AT(0, 0.5f, 0), AT(0, 0.5f, 3), NULL, &hit));
    assert_near(hit.distance, 0.75, 1e-6);
    assert_int_equal(cir_query_overlap(game->context, &ball, AT(0, 0.5f, 0), NULL, &hit, 1), 0);
    assert_int_equal(cir_query_overlap(game->context, &ball, AT(0.9f, 0.5f, 0), NULL, &hit, 1), 1);
    assert_near(hit.depth, 0.15, 1e-6);
    assert_vec3_near(hit.normal, -1, 0, 0);
    cir_test_game_destroy(game);
}

CIR_TEST(cooked_instances_share_their_data_at_any_scale)
{
    static const char level[] =
        "entities = [{ name = \"one\" unit = \"wedge.unit\" }"
        "{ name = \"tall\" unit = \"wedge.unit\" position = [10 0 0] scale = [2 8 2] }"
        "{ name = \"mirrored\" unit = \"wedge.unit\" position = [20 0 0] scale = [-1 1 1] }]";
    CirTestGame *game = CIR_TEST_LEVEL(level, "wedge.unit",
                                       "collider = { shape = \"convex\" model = \"wedge.obj\" }",
                                       "wedge.obj", wedge);
    assert_near(height_at(game, 0.25f, 0.25f), 0.5, 1e-6);
    assert_near(height_at(game, 10.5f, 0.5f), 4, 1e-5);
    assert_near(height_at(game, 19.75f, 0.25f), 0.5, 1e-5);
    assert_near(height_at(game, 20.25f, 0.25f), -99, 0);

    const CirSolid *tall = solid_of(game, "tall");
    assert_ptr_equal(tall->cooked, solid_of(game, "one")->cooked);
    assert_ptr_equal(tall->cooked, solid_of(game, "mirrored")->cooked);

    // A right tetrahedron's variance along a leg of length L is 3 L^2 / 80.
    assert_near(tall->mass.volume, 32.0 / 6, 1e-5);
    assert_vec3_near(tall->mass.center, 0.5f, 2, 0.5f);
    assert_vec3_near(tall->mass.inertia, 2.55f, 0.3f, 2.55f);
    cir_test_game_destroy(game);
}

CIR_TEST(a_cooked_hull_of_a_fine_model_keeps_its_box_with_few_points)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [{ name = \"ball\" collider = { shape = "
                                       "\"convex\" model = \"core/models/sphere\" } }]");
    const CirCooked *hull = solid_of(game, "ball")->cooked;
    assert_in_range(hull->points.count, 100, CIR_MAX_HULL_POINTS);
    assert_vec3_near(cir_cooked_bounds(hull).max, 0.5f, 0.5f, 0.5f);
    assert_near(hull->volume, CIR_PI / 6, 0.035);
    cir_test_game_destroy(game);
}

CIR_TEST(a_cooked_model_with_colliders_in_its_settings_is_made_of_those)
{
    static const char model[] = "o seen\nv 5 0 0\nv 5 0 1\nv 6 0 0\nf 1 2 3\n"
                                "o proxy\nv 0 0 0\nv 1 0 0\nv 0 2 1\nf 4 5 6\n";
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [{ mesh = { model = \"two.obj\" } collider = \"mesh\" }]", "two.obj", model,
        "two.obj.import", "colliders = [{ mesh = \"proxy\" shape = \"box\" hidden = true }]");
    assert_near(height_at(game, 5.2f, 0.2f), -99, 0);
    assert_near(height_at(game, 0.9f, 0.9f), 2, 1e-6);
    cir_test_game_destroy(game);
}

CIR_TEST(a_cooked_height_field_keeps_16_bits_and_lies_as_its_image_does)
{
    uint16_t values[7][11];
    for (uint32_t row = 0; row < 7; row++) {
        for (uint32_t column = 0; column < 11; column++) {
            values[row][column] = (uint16_t)(column + 1000 * row);
        }
    }
    CirTestGame *game = CIR_TEST_LEVEL("entities = []");
    write_heights(game, 11, 7, &values[0][0]);
    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH,
                       "entities = [{ collider = { shape = \"height_field\" image = \"hills.png\" "
                       "size = [10 65.535 6] } }]");

    for (int i = 0; i <= 40; i++) {
        const float x = -5 + 0.25f * (float)i;
        const float z = -3 + 0.25f * (float)(i * 7 % 25);
        assert_near(height_at(game, x, z), 0.001 * (x + 5) + (z + 3), 2e-5);
    }
    assert_near(height_at(game, 5.01f, 0), -99, 0);
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(a_drawn_height_field_has_the_triangles_of_a_cooked_one)
{
    static const uint16_t values[] = {0,     65535, 9000, 400, 50000, 100,
                                      30000, 60000, 7,    0,   5,     41000};
    CirTestGame *game = CIR_TEST_LEVEL("entities = []", "hills.shape",
                                       "shape = \"height_field\" image = \"hills.png\"");
    write_heights(game, 4, 3, values);
    cir_test_game_edit(
        game, CIR_TEST_LEVEL_PATH,
        "entities = [{ collider = { shape = \"height_field\" image = \"hills.png\" } }"
        "{ position = [2 0 0] mesh = \"hills.shape\" collider = \"mesh\" }]");
    cir_test_assert_quiet(game);

    for (int i = 0; i < 50; i++) {
        const float x = cir_random_range(game->context, -0.49f, 0.49f);
        const float z = cir_random_range(game->context, -0.49f, 0.49f);
        assert_near(height_at(game, x, z), 0.5, 0.5);
        assert_near(height_at(game, x + 2, z), height_at(game, x, z), 1e-5);
    }
    cir_test_game_destroy(game);
}

// A level floor 20 metres wide, with an edge every half metre, and one more entity.
static CirTestGame *make_tiled_floor(bool is_height_field, const char *entity)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = []", "ice.physics_material", "friction = 0");
    static const uint16_t flat[41 * 41];
    write_heights(game, 41, 41, flat);

    CirBuffer text = {.heap = &game->heap};
    for (int i = 0; i < 41 * 41; i++) {
        const int row = i / 41;
        cir_buffer_format(&text, "v %g 0 %g\n", i % 41 / 40.0 - 0.5, row / 40.0 - 0.5);
    }
    for (int i = 1; i < 40 * 41; i++) {
        if (i % 41 != 0) {
            cir_buffer_format(&text, "f %d %d %d %d\n", i, i + 41, i + 42, i + 1);
        }
    }
    cir_test_project_write(game->project, "tiles.obj", cir_buffer_text(&text));

    cir_buffer_clear(&text);
    cir_buffer_format(&text, "entities = [{ collider = { size = [20 1 20] %s } } %s]",
                      is_height_field ? "shape = \"height_field\" image = \"hills.png\""
                                      : "shape = \"mesh\" model = \"tiles.obj\"",
                      entity);
    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH, cir_buffer_text(&text));
    cir_buffer_free(&text);
    cir_test_assert_quiet(game);
    return game;
}

static void assert_glides(bool is_height_field, const char *entity)
{
    CirTestGame *game = make_tiled_floor(is_height_field, entity);
    const CirEntity body = cir_test_entity(game, "it");
    cir_test_game_step(game, 20);
    cir_body_set_velocity(game->context, body, AT(6, 0, 2));

    for (int tick = 0; tick < 90; tick++) {
        cir_test_game_step(game, 1);
        const CirVec3 velocity = cir_body_velocity(game->context, body);
        assert_near(velocity.x, 6, 0.01);
        assert_near(velocity.z, 2, 0.01);
        assert_near(cir_entity_position(game->context, body).y, 0.499, 0.002);
    }
    cir_test_assert_rewinds(game, 10);
    cir_test_game_destroy(game);
}

#define GLIDER(shape)                                                                              \
    "{ name = \"it\" position = [-8 0.5 -3] body = {} collider = { material = "                    \
    "\"ice.physics_material\" shape = " shape " } }"

CIR_TEST(bodies_glide_over_cooked_inner_edges)
{
    assert_glides(false, GLIDER("\"box\""));
    assert_glides(false, GLIDER("\"sphere\""));
    assert_glides(true, GLIDER("\"sphere\""));
    assert_glides(true, GLIDER("\"cylinder\""));
    assert_glides(true, GLIDER("\"convex\" model = \"core/models/cube\""));
}

CIR_TEST(a_sweep_that_is_a_little_sunk_passes_cooked_inner_edges)
{
    for (int is_height_field = 0; is_height_field < 2; is_height_field++) {
        CirTestGame *game = make_tiled_floor(is_height_field, "");
        const CirQueryShape shapes[] = {{.radius = 0.5f}, {CIR_QUERY_BOX, .size = {{1, 1, 1}}}};
        for (uint32_t i = 0; i < CIR_COUNT(shapes); i++) {
            CirHit hit;
            assert_false(cir_query_sweep(game->context, &shapes[i], AT(-8, 0.49f, -3),
                                         AT(8, 0.49f, 2), NULL, &hit));
            assert_true(
                cir_query_sweep(game->context, &shapes[i], AT(-8, 1, -3), AT(8, 0, 2), NULL, &hit));
            assert_near(hit.fraction, 0.5, 1e-6);
            assert_vec3_near(hit.normal, 0, 1, 0);
        }
        cir_test_game_destroy(game);
    }
}

CIR_TEST(a_cooked_ridge_keeps_its_rounded_normal)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [{ scale = 2 collider = { shape = \"mesh\" "
                                       "model = \"core/models/cube\" } }]");
    CirHit hit;
    const CirQueryShape ball = {.radius = 0.5f};
    assert_true(cir_query_sweep(game->context, &ball, AT(1.3f, 5, 0), AT(1.3f, -5, 0), NULL, &hit));
    assert_near(hit.distance, 3.6, 1e-5);
    assert_vec3_near(hit.normal, 0.6f, 0.8f, 0);
    assert_vec3_near(hit.face_normal, 0, 1, 0);
    cir_test_game_destroy(game);
}

CIR_TEST(a_cooked_corner_has_the_normals_that_all_of_its_triangles_allow)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = []");
    static const uint16_t roof[] = {0, 65535, 0, 0, 65535, 0, 0, 65535, 0};
    write_heights(game, 3, 3, roof);
    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH,
                       "entities = [{ name = \"roof\" collider = { shape = \"height_field\" "
                       "image = \"hills.png\" } }]");
    const CirCooked *cooked = solid_of(game, "roof")->cooked;

    // The ridge runs along Z, between slopes of 45 degrees. Six triangles meet at its middle.
    const CirPoint scale = {{2, 1, 2}};
    const CirPoint middle = {{0, 1, 0}};
    const CirPoint above = {{0, 3, 0}};
    const CirPoint across = {{0.6, 0.8, 0}};
    const CirPoint along = {{0, 0.8, 0.6}};
    for (uint32_t triangle = 1; triangle <= 6; triangle++) {
        const CirPoint kept =
            cir_cooked_mend_normal(cooked, scale, triangle, middle, across, above);
        assert_vec3_near(cir_point_round(kept), 0.6f, 0.8f, 0);
    }
    for (uint32_t triangle = 1; triangle <= 3; triangle++) {
        assert_near(cir_cooked_mend_normal(cooked, scale, triangle, middle, along, above).z, 0,
                    1e-6);
    }
    cir_test_game_destroy(game);
}

CIR_TEST(fast_and_slow_bodies_come_to_rest_on_a_cooked_floor)
{
    CirTestGame *game = make_tiled_floor(
        false, "{ name = \"shot\" position = [2 9 0] collider = { shape = \"sphere\" size = 0.1 }"
               "  body = { velocity = [0 -300 0] } }"
               "{ name = \"rock\" position = [-2 1 0] rotation = [10 20 5] body = {}"
               "  collider = { shape = \"convex\" model = \"core/models/cube\" } }");
    cir_test_game_step(game, 240);
    assert_near(cir_test_position(game, "shot").y, 0.05, 0.005);
    assert_near(cir_test_position(game, "rock").y, 0.5, 0.005);
    assert_true(cir_body_is_asleep(game->context, cir_test_entity(game, "rock")));
    cir_test_game_destroy(game);
}

CIR_TEST(a_cooked_shape_follows_edits_and_outlives_broken_ones)
{
    CirTestGame *game =
        CIR_TEST_LEVEL("entities = [{ mesh = { model = \"block.shape\" } collider = \"mesh\" }"
                       "{ name = \"ball\" position = [0 1 0] collider = \"sphere\" body = {} }]",
                       "block.shape", "shape = \"cube\" size = [4 1 4]");
    cir_test_game_step(game, 120);
    assert_true(cir_body_is_asleep(game->context, cir_test_entity(game, "ball")));

    cir_test_game_edit(game, "block.shape", "shape = \"cube\" size = [4 0.2 4]");
    assert_near(height_at(game, 1.5f, 1.5f), 0.1, 1e-6);
    cir_test_game_step(game, 60);
    assert_near(cir_test_position(game, "ball").y, 0.6, 0.01);

    cir_test_game_edit(game, "block.shape", "shape = \"cueb\"");
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_near(height_at(game, 1.5f, 1.5f), 0.1, 1e-6);
    cir_test_game_destroy(game);
}

CIR_TEST(a_cooked_shape_that_was_never_good_comes_when_it_is_mended)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = []", "line.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n");
    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH,
                       "entities = [{ collider = { shape = \"convex\" model = \"line.obj\" } }]");
    cir_test_game_step(game, 1);
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_contains(game->diagnostics->kept[0].message, "no triangles");

    cir_test_game_edit(game, "line.obj", wedge);
    assert_near(height_at(game, 0.25f, 0.25f), 0.5, 1e-6);
    cir_test_game_destroy(game);
}

CIR_TEST(a_cooked_mesh_on_a_dynamic_body_is_an_error_at_its_line)
{
    CirError error = CIR_TEST_LEVEL_ERROR("entities = [{ body = {} children = [\n"
                                          "{ mesh = { model = \"core/models/cube\" }\n"
                                          "  collider = \"mesh\" }] }]");
    assert_int_equal(error.place.line, 3);
    assert_contains(error.message, "convex");

    error = CIR_TEST_LEVEL_ERROR("entities = [{}\n{ unit = \"rock.unit\" body = {} }]", "rock.unit",
                                 "children = [{ collider = \"height_field\" }]");
    assert_string_equal(error.path, CIR_TEST_LEVEL_PATH);
    assert_int_equal(error.place.line, 2);
    assert_contains(error.message, "dynamic");

    error = CIR_TEST_LEVEL_ERROR("entities = [\n{ collider = \"convex\" }]");
    assert_int_equal(error.place.line, 2);
    assert_contains(error.message, "\"model\"");
}

CIR_TEST(a_build_makes_the_cooked_shapes_that_its_levels_need)
{
    CirTestProject *project = cir_test_project_create(NULL);
    cir_test_project_write(project, "line.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n");
    cir_test_project_write(project, "it.unit", "mesh = { model = \"line.obj\" } collider = {}");
    assert_int_equal(cir_test_project_build(project).errors, 0);

    cir_test_project_write(project, "it.unit",
                           "mesh = { model = \"line.obj\" } collider = \"mesh\"");
    assert_int_equal(cir_test_project_build(project).errors, 1);
    assert_string_equal(project->diagnostics.kept[0].path, "line.obj");
    cir_test_project_destroy(project);
}

CIR_TEST(damaged_cooked_data_is_refused)
{
    CirVec3 points[3] = {0};
    CirCookedTriangle triangle = {{0, 1, 2}, {CIR_COOKED_NONE, 0, 0}};
    CirCookedNode node = {.count = 1};
    CirCooked cooked = {CIR_SHAPE_MESH};
    CIR_SET_ITEMS(cooked.points, points, 3);
    CIR_SET_ITEMS(cooked.triangles, &triangle, 1);
    CIR_SET_ITEMS(cooked.nodes, &node, 1);

    CirError error;
    uint32_t *numbers[] = {&triangle.corners[2], &triangle.neighbors[1], &node.first, &cooked.kind};
    for (uint32_t i = 0; i < CIR_COUNT(numbers); i++) {
        assert_true(cir_cooked_resource.check(&cooked, &error));
        *numbers[i] += 3;
        assert_false(cir_cooked_resource.check(&cooked, &error));
        *numbers[i] -= 3;
    }

    node.count = 0; // A walk would never get past it.
    assert_false(cir_cooked_resource.check(&cooked, &error));
}

static void add_volume(void *volume, const CirVec3 corners[3])
{
    *(float *)volume += glms_vec3_dot(corners[0], glms_vec3_cross(corners[1], corners[2])) / 6;
}

CIR_TEST(simple_and_cooked_colliders_give_closed_outward_triangles)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [{ name = \"it\" position = [1 2 3] rotation = "
                                       "[10 20 30] scale = [-2 2 2] }]");
    const CirEntity entity = cir_test_entity(game, "it");
    const CirAffine matrix = cir_entity_matrix(game->context, entity);

    // With a radius of 1, a regular 16-gon has this area, and eight frustums of it this volume.
    const double disc = 3.0615;
    const double ball = 3.9266;
    const double volumes[] = {16, 8 * ball, ball + 2 * disc, 4 * disc, 16, 16};
    for (uint32_t shape = 0; shape < CIR_COUNT(volumes); shape++) {
        const CirCollider collider = {cir_name("core/models/cube"), .size = {{1, 2, 1}},
                                      .shape = shape};
        float volume = 0;
        cir_collider_triangles(&collider, cir_cooked_read(game->context, entity, &collider, NULL),
                               &matrix, NULL, add_volume, &volume);
        assert_near(volume, volumes[shape], 0.01);
    }
    cir_test_game_destroy(game);
}

int cooked_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cooked_mesh_is_hollow_and_two_sided_and_its_hull_is_solid),
        cmocka_unit_test(cooked_instances_share_their_data_at_any_scale),
        cmocka_unit_test(a_cooked_hull_of_a_fine_model_keeps_its_box_with_few_points),
        cmocka_unit_test(a_cooked_model_with_colliders_in_its_settings_is_made_of_those),
        cmocka_unit_test(a_cooked_height_field_keeps_16_bits_and_lies_as_its_image_does),
        cmocka_unit_test(a_drawn_height_field_has_the_triangles_of_a_cooked_one),
        cmocka_unit_test(bodies_glide_over_cooked_inner_edges),
        cmocka_unit_test(a_sweep_that_is_a_little_sunk_passes_cooked_inner_edges),
        cmocka_unit_test(a_cooked_ridge_keeps_its_rounded_normal),
        cmocka_unit_test(a_cooked_corner_has_the_normals_that_all_of_its_triangles_allow),
        cmocka_unit_test(fast_and_slow_bodies_come_to_rest_on_a_cooked_floor),
        cmocka_unit_test(a_cooked_shape_follows_edits_and_outlives_broken_ones),
        cmocka_unit_test(a_cooked_shape_that_was_never_good_comes_when_it_is_mended),
        cmocka_unit_test(a_cooked_mesh_on_a_dynamic_body_is_an_error_at_its_line),
        cmocka_unit_test(a_build_makes_the_cooked_shapes_that_its_levels_need),
        cmocka_unit_test(damaged_cooked_data_is_refused),
        cmocka_unit_test(simple_and_cooked_colliders_give_closed_outward_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
