// Each controller against a hand calculation.
#include "particle_fixture.h"

#include "base/math.h"
#include "cirrate/physics.h"

#define EACH(particle, particles)                                                                  \
    for (const CirSceneParticle *particle = (particles)->items.items;                              \
         particle < (particles)->items.items + (particles)->items.count; particle++)

#define ALONG_X(speed) "{ type = \"velocity\" direction = [1 0 0] speed = " #speed " }"

static const CirSceneParticles *play(void **state, const char *text, uint32_t ticks)
{
    ParticleGame *game = particle_reset(state);
    particle_stand(game, text);
    return particle_run(game, ticks);
}

static const CirSceneParticle *play_one(void **state, const char *text, uint32_t ticks)
{
    const CirSceneParticles *particles = play(state, text, ticks);
    assert_int_equal(particles->items.count, 1);
    return particles->items.items;
}

static void a_rate_spreads_its_births_evenly_between_ticks(void **state)
{
    const CirSceneParticles *all = play(state, SYSTEM("life = 9", RATE(1000) ALONG_X(1)), 30);
    assert_int_equal(all->items.count, 500);
    for (uint32_t i = 0; i < all->items.count; i++) {
        assert_near(all->items.items[i].position.x, 0.5 - 0.001 * i, 1e-4);
    }
}

static void emitters_start_end_and_repeat_and_particles_die(void **state)
{
    const char *text =
        SYSTEM("life = 1.01", "{ type = \"rate\" per_second = 10 start = 0.5 "
                              "duration = 0.25 }"
                              "{ type = \"burst\" count = 200 start = 1 every = 2 }");
    assert_int_equal(play(state, text, 29)->items.count, 0);
    assert_int_equal(particle_run(*state, 30)->items.count, 3);
    assert_int_equal(particle_run(*state, 2)->items.count, 203);
    assert_int_equal(particle_run(*state, 50)->items.count, 200);
    assert_int_equal(particle_run(*state, 60)->items.count, 0);
    assert_int_equal(particle_run(*state, 10)->items.count, 200);

    assert_int_equal(play(state, SYSTEM("capacity = 150", BURST(999)), 1)->items.count, 150);
}

static void a_box_and_a_sphere_are_filled_evenly(void **state)
{
    const char *box = SYSTEM("", BURST(4000) "{ type = \"box\" size = [2 4 0] center = [5 0 0] }");
    uint32_t inner_count = 0;
    const CirSceneParticles *all = play(state, box, 1);
    EACH(each, all)
    {
        assert_true(fabsf(each->position.x - 5) <= 1 && fabsf(each->position.y) <= 2);
        inner_count += each->position.x > 5.5f && each->position.y > 0;
    }
    assert_near(inner_count, 500, 70);

    inner_count = 0;
    CirVec3 sum = {{0}};
    all = play(state, SYSTEM("", BURST(4000) "{ type = \"sphere\" radius = 2 }"), 1);
    EACH(each, all)
    {
        assert_true(glms_vec3_norm(each->position) < 2.001f);
        inner_count += glms_vec3_norm(each->position) < 1;
        sum = glms_vec3_add(sum, each->position);
    }
    assert_near(inner_count, 500, 70);
    assert_near(glms_vec3_norm(sum) / 4000, 0, 0.06);
}

static void particles_leave_a_mesh_from_all_of_its_faces(void **state)
{
    const CirSceneParticles *all =
        play(state,
             SYSTEM("", BURST(3000) "{ type = \"mesh\" model = \"core/models/cube\" scale = 2 }"
                                    "{ type = \"velocity\" outward = true speed = 6 }"),
             10);
    uint32_t top_count = 0;
    EACH(each, all)
    {
        const CirVec3 away = glms_vec3_abs(each->position);
        assert_near(glms_vec3_max(away), 2, 1e-3);
        assert_true(away.x + away.y + away.z < 4.001f);
        top_count += each->position.y > 1.9f;
    }
    assert_near(top_count, 500, 70);
}

static void velocities_fill_their_cone_and_range(void **state)
{
    const CirSceneParticles *all =
        play(state,
             SYSTEM("life = 9", BURST(500) "{ type = \"velocity\" direction = [0 0 -3] spread = 30 "
                                           "speed = [2 3] }"),
             60);
    float widest = 1;
    float fastest = 0;
    EACH(each, all)
    {
        const float speed = glms_vec3_norm(each->position);
        assert_near(speed, 2.5, 0.501);
        widest = fminf(widest, -each->position.z / speed);
        fastest = fmaxf(fastest, speed);
    }
    assert_near(widest, 0.868, 0.003);
    assert_near(fastest, 3, 0.02);
}

static void gravity_and_drag_follow_their_equations(void **state)
{
    const char *falling = SYSTEM("life = 9", BURST(1) "{ type = \"gravity\" }");
    assert_near(play_one(state, falling, 60)->position.y, -9.81 / 2, 0.1);

    // It goes v / k against still air, and is a time 1 / k behind the wind.
    const char *slowing =
        SYSTEM("life = 9", BURST(1) ALONG_X(4) "{ type = \"drag\" amount = 2 wind = [0 0 1] }");
    const CirVec3 position = play_one(state, slowing, 300)->position;
    assert_near(position.x, 2, 0.05);
    assert_near(position.z, 4.5, 0.02);
}

static void a_vortex_turns_anticlockwise_and_pulls(void **state)
{
    const char *text = SYSTEM(
        "", BURST(1) "{ type = \"box\" size = 0 center = [3 7 0] }"
                     "{ type = \"vortex\" center = [1 0 0] radius = 2 strength = 2 pull = 1 }");
    const CirVec3 position = play_one(state, text, 12)->position;
    const double half_time_2 = 0.5 * 0.2 * 0.2;
    assert_near(position.x, 3 - half_time_2, 1e-3);
    assert_near(position.y, 7, 1e-6);
    assert_near(position.z, -2 * half_time_2, 1e-3);
}

static void noise_stirs_without_blowing_one_way(void **state)
{
    const char *text = SYSTEM("", BURST(2000) "{ type = \"box\" size = 40 }"
                                              "{ type = \"noise\" strength = 3 frequency = 0 }");
    static CirVec3 starts[2000];
    const CirSceneParticles *all = play(state, text, 1);
    for (uint32_t i = 0; i < CIR_COUNT(starts); i++) {
        starts[i] = all->items.items[i].position;
    }

    CirVec3 sum = {{0}};
    float distance = 0;
    all = particle_run(*state, 12);
    for (uint32_t i = 0; i < CIR_COUNT(starts); i++) {
        const CirVec3 moved = glms_vec3_sub(all->items.items[i].position, starts[i]);
        sum = glms_vec3_add(sum, moved);
        distance += glms_vec3_norm(moved);
    }
    assert_near(distance / 2000, 0.5 * 3 * 0.2 * 0.2, 0.03);
    assert_true(glms_vec3_norm(sum) < 0.06f * distance);
}

static void curves_spin_and_flip_books_follow_a_life(void **state)
{
    const char *text = "systems = { a = { life = 2 size = 3 color = [2 1 1] controllers = [" BURST(
        1) "{ type = \"size\" curve = [[0.1 0] [0.4 1]] } { type = \"spin\" angle = 10 speed = 160 "
           "}"
           "{ type = \"color\" curve = [[0 1 1 0] [0.5 0 1 1 0]] } ]"
           "look = { type = \"billboard\" texture = \"core/textures/grid.procedural\" "
           "columns = 3 rows = 3 } } }";
    const CirSceneParticle *particle = play_one(state, text, 30);
    assert_near(particle->size, 1.5, 1e-4);
    assert_vec3_near(glms_vec3(particle->color), 1, 1, 0.5f);
    assert_near(particle->color.w, 0.5, 1e-4);
    assert_near(particle->angle, CIR_PI / 2, 1e-4);
    assert_near(particle->frame, 2, 1e-4);
    assert_near(particle_run(*state, 60)->items.items[0].size, 3, 1e-4);
}

static void a_mesh_is_aligned_and_hangs_from_its_pivot(void **state)
{
    const char *text = "systems = { a = { life = 9 size = 2 controllers = [" BURST(1)
        ALONG_X(1) "{ type = \"align\" to = \"velocity\" }"
                   "{ type = \"pivot\" point = [0 0.5 0] } ]"
                   "look = { type = \"model\" model = \"core/models/cube\" } } }";
    assert_int_equal(play(state, text, 180)->items.count, 0);

    const CirScene *scene = &((ParticleGame *)*state)->engine->scene;
    assert_int_equal(scene->meshes.count, 1);
    assert_true(scene->meshes.items[0].slot < scene->slot_count);
    assert_vec3_near(cir_affine_column(&scene->meshes.items[0].transform, 1), 2, 0, 0);
    assert_near(scene->meshes.items[0].transform.rows[0].w, 2, 1e-3);
}

static void add_slab(ParticleGame *game, float top, const char *groups)
{
    const CirEntity slab = cir_entity_create(game->context, "", CIR_NO_ENTITY);
    cir_entity_set_position(game->context, slab, (CirVec3){{0, top - 0.5f, 0}});
    cir_entity_add(game->context, slab, "collider");
    cir_entity_set(game->context, slab, "collider.groups",
                   (CirAny){&cir_type_text, {.text = groups}});
}

static const CirSceneParticles *drop(void **state, const char *text, uint32_t ticks)
{
    ParticleGame *game = particle_reset(state);
    add_slab(game, -1, "collision");
    add_slab(game, -3, "effects");
    particle_stand(game, text);
    return particle_run(game, ticks);
}

static void particles_bounce_off_the_group_effects_alone(void **state)
{
#define DOWN(speed) BURST(1) "{ type = \"velocity\" direction = [0 -1 0] speed = " #speed " }"
    const char *bouncing = SYSTEM("life = 9", DOWN(6) "{ type = \"collide\" bounce = 0.5 }");
    assert_near(drop(state, bouncing, 60)->items.items[0].position.y, -1.5, 0.06);

    const char *resting =
        SYSTEM("life = 9", DOWN(900) "{ type = \"gravity\" } { type = \"collide\" "
                                     "bounce = 0 radius = 0.25 }");
    assert_near(drop(state, resting, 100)->items.items[0].position.y, -2.75, 0.01);

    const char *dying = SYSTEM("life = 9", DOWN(6) "{ type = \"collide\" kill = true }");
    assert_int_equal(drop(state, dying, 28)->items.count, 1);
    assert_int_equal(particle_run(*state, 3)->items.count, 0);
}

static void the_largest_values_neither_crash_nor_hang(void **state)
{
    ParticleGame *game = particle_reset(state);
    add_slab(game, -3, "effects");
    const CirEntity entity = particle_stand(
        game, "warm_up = 1e6 " SYSTEM(
                  "life = [0.001 3600] size = 1e6 capacity = 20",
                  RATE(1e8) "{ type = \"burst\" count = 0 every = 0.001 } { type = \"collide\" }"
                            "{ type = \"velocity\" speed = 1e6 inherit = 1e6 }"
                            "{ type = \"noise\" strength = 1e6 size = 0.001 }"
                            "{ type = \"vortex\" pull = -1e6 radius = 0.001 }"));
    particle_set(game, entity, "effect.rate", 1000);
    static const float scales[] = {1e30f, 0, 1e-30f, -1};
    for (uint32_t i = 0; i < CIR_COUNT(scales); i++) {
        cir_entity_set_local_scale(game->context, entity, glms_vec3_broadcast(scales[i]));
        assert_in_range(particle_run(game, 2)->items.count, 1, 20);
    }
}

int particle_controllers_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rate_spreads_its_births_evenly_between_ticks),
        cmocka_unit_test(emitters_start_end_and_repeat_and_particles_die),
        cmocka_unit_test(a_box_and_a_sphere_are_filled_evenly),
        cmocka_unit_test(particles_leave_a_mesh_from_all_of_its_faces),
        cmocka_unit_test(velocities_fill_their_cone_and_range),
        cmocka_unit_test(gravity_and_drag_follow_their_equations),
        cmocka_unit_test(a_vortex_turns_anticlockwise_and_pulls),
        cmocka_unit_test(noise_stirs_without_blowing_one_way),
        cmocka_unit_test(curves_spin_and_flip_books_follow_a_life),
        cmocka_unit_test(a_mesh_is_aligned_and_hangs_from_its_pivot),
        cmocka_unit_test(particles_bounce_off_the_group_effects_alone),
        cmocka_unit_test(the_largest_values_neither_crash_nor_hang),
    };
    return cmocka_run_group_tests(tests, particle_set_up, particle_tear_down);
}
