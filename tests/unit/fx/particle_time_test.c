// Effects as the game goes on: moving, pausing, rewinding, loading and reloading.
#include "particle_fixture.h"

#include "cirrate/physics.h"
#include "cirrate/timeline.h"
#include "cirrate/variables.h"
#include "fx/particles/particles.h"

#define SPRAY                                                                                      \
    "{ type = \"velocity\" spread = 90 speed = [1 3] } { type = \"gravity\" } { type = \"noise\" " \
    "}"

static void play(ParticleGame *game, const char *path)
{
    cir_effect_play(game->context, path, glms_vec3_zero(), (CirQuat){0}, 0, glms_vec4_zero());
    cir_assets_wait_all(game->context->assets);
}

static CirVec3 mean_position(const CirSceneParticles *particles)
{
    CirVec3 sum = {{0}};
    for (uint32_t i = 0; i < particles->items.count; i++) {
        sum = glms_vec3_add(sum, particles->items.items[i].position);
    }
    return glms_vec3_divs(sum, (float)particles->items.count);
}

static void a_moving_entity_leaves_an_even_trail_unless_local(void **state)
{
    ParticleGame *game = particle_reset(state);
    const CirEntity entity = particle_stand(game, SYSTEM("life = 9", RATE(600)));
    particle_run(game, 1);
    cir_entity_set_position(game->context, entity, (CirVec3){{10, 0, 0}});
    const CirSceneParticles *all = particle_run(game, 1);
    for (uint32_t i = 0; i < 20; i++) {
        assert_near(all->items.items[i].position.x, i < 10 ? 0 : i - 10, 1e-3);
    }

    game = particle_reset(state);
    const CirEntity carrier = particle_stand(game, SYSTEM("life = 9", RATE(600)));
    cir_entity_set(game->context, carrier, "effect.local", (CirAny){&cir_type_bool, {true}});
    particle_run(game, 1);
    cir_entity_set_position(game->context, carrier, (CirVec3){{10, 0, 0}});
    assert_vec3_near(mean_position(particle_run(game, 1)), 10, 0, 0);
}

static void particles_outlive_their_entity_and_a_rate_of_zero(void **state)
{
    ParticleGame *game = particle_reset(state);
    const CirEntity entity = particle_stand(game, SYSTEM("life = 1", RATE(60)));
    assert_int_equal(particle_run(game, 10)->items.count, 10);
    particle_set(game, entity, "effect.rate", 0);
    assert_int_equal(particle_run(game, 10)->items.count, 10);
    particle_set(game, entity, "effect.rate", 2);
    assert_int_equal(particle_run(game, 10)->items.count, 30);

    cir_entity_destroy(game->context, entity);
    assert_int_equal(particle_run(game, 10)->items.count, 30);
    assert_int_equal(particle_run(game, 60)->items.count, 0);

    const CirSwarm *swarm = &cir_particles_of(game->context)->swarm;
    particle_run(game, 600);
    assert_int_equal(swarm->playing.count, 0);
    assert_int_equal(swarm->pages.used_count, 0);
}

// Gives the length, in ticks, of the steps in which a new effect reaches the age of 9 seconds.
static double catching_up_step(ParticleGame *game, const char *text, float rate)
{
    CirSwarm swarm = cir_swarm_make(game->context);
    swarm.tick_seconds = 1.0 / 60;
    CirPlaying *playing = cir_swarm_add(&swarm, cir_name(particle_write(game, text)));
    cir_assets_wait_all(game->context->assets);
    cir_library_refresh(&swarm.library);

    playing->rate = rate;
    playing->target = 9;
    cir_swarm_advance(&swarm, NULL);

    const double ticks = playing->step_seconds / swarm.tick_seconds;
    cir_swarm_free(&swarm);
    return ticks;
}

static void costly_effects_catch_up_in_longer_steps(void **state)
{
    ParticleGame *game = particle_reset(state);
    const char *plain = SYSTEM("life = 9", RATE(130));
    const char *colliding = SYSTEM("life = 9", RATE(130) "{ type = \"collide\" }");
    assert_near(catching_up_step(game, plain, 1), 1, 0.01);
    assert_true(catching_up_step(game, plain, 10) > 1.2);
    assert_true(catching_up_step(game, colliding, 1) > 1.2);
}

static void one_that_is_played_is_placed_tinted_and_ends(void **state)
{
    ParticleGame *game = particle_reset(state);
    const char *path = particle_write(
        game, "duration = 0.5 " SYSTEM("life = 9", RATE(10) "{ type = \"velocity\" }"));
    cir_effect_play(game->context, path, (CirVec3){{0, 0, 5}}, (CirQuat){{0, 0, 1, 1}}, 2,
                    (CirVec4){{1, 0.5f, 0, 1}});

    const CirSceneParticles *all = particle_run(game, 60);
    assert_int_equal(all->items.count, 5);
    assert_near(all->items.items[0].position.x, -2, 1e-3);
    assert_near(all->items.items[0].position.z, 5, 1e-3);
    assert_near(all->items.items[0].size, 0.2, 1e-5);
    assert_near(all->items.items[0].color.y, 0.5, 0);

    cir_effect_clear(game->context);
    assert_int_equal(particle_run(game, 0)->items.count, 0);

    const CirEntity doomed = cir_entity_create(game->context, "", CIR_NO_ENTITY);
    cir_entity_set_position(game->context, doomed, (CirVec3){{3, 0, 0}});
    cir_effect_play_on(game->context, particle_write(game, SYSTEM("", BURST(4) RATE(600))), doomed,
                       false);
    cir_entity_destroy(game->context, doomed);
    all = particle_run(game, 10);
    assert_int_equal(all->items.count, 5);
    assert_vec3_near(mean_position(all), 3, 0, 0);
}

static void each_world_has_its_own_particles_and_clock(void **state)
{
    ParticleGame *game = particle_reset(state);
    CirContext *context = game->context;
    particle_stand(game, SYSTEM("life = 9", RATE(60) SPRAY));
    const CirWorldId other = cir_world_create(context);
    cir_world_set_time_scale(context, other, 3);
    cir_entity_set_world(context, particle_stand(game, SYSTEM("life = 9", RATE(60))), other);

    const uint64_t before = particle_hash(particle_run(game, 10));
    cir_world_set_paused(context, cir_world_main(context), true);
    assert_int_equal(particle_hash(particle_run(game, 10)), before);
    assert_int_equal(game->engine->scene.others.items[0].particles.items.count, 60);

    cir_world_destroy(context, other);
    particle_run(game, 1);
    assert_int_equal(cir_effect_particle_count(context), 10);
}

static void a_rewind_shows_the_particles_as_they_were(void **state)
{
    ParticleGame *game = particle_reset(state);
    const CirEntity entity = particle_stand(game, SYSTEM("life = [0.3 0.5]", RATE(200) SPRAY));
    particle_run(game, 50);
    play(game, particle_write(game, SYSTEM("life = 0.5", BURST(30) SPRAY)));

    const CirSceneParticles *all = particle_run(game, 10);
    const uint32_t count = all->items.count;
    const CirVec3 mean = mean_position(all);

    // By then one is over, another has lost its entity, and a third has begun.
    particle_run(game, 5);
    cir_entity_destroy(game->context, entity);
    play(game, particle_write(game, SYSTEM("life = 9", BURST(7))));
    assert_int_equal(particle_run(game, 55)->items.count, 7);

    cir_engine_rewind(game->context, 60, NULL);
    cir_timeline_serve_requests(game->engine);
    all = particle_run(game, 0);
    assert_int_equal(all->items.count, count);
    assert_near(glms_vec3_distance(mean_position(all), mean), 0, 1e-3);
    assert_in_range(particle_run(game, 60)->items.count, 70, 90);
}

static void a_load_keeps_standing_effects_and_drops_the_rest(void **state)
{
    ParticleGame *game = particle_reset(state);
    particle_stand(game, SYSTEM("life = 0.505", RATE(60)));
    play(game, particle_write(game, SYSTEM("life = 9", BURST(7))));
    assert_int_equal(particle_run(game, 60)->items.count, 37);

    CirSnapshot *snapshot = cir_engine_snapshot(game->engine, NULL);
    particle_run(game, 5);
    assert_true(cir_engine_restore(game->engine, snapshot, NULL));
    cir_engine_free_snapshot(game->engine, snapshot);
    assert_int_equal(particle_run(game, 0)->items.count, 30);
}

static void an_edit_shows_at_once(void **state)
{
    ParticleGame *game = particle_reset(state);
    particle_stand(game, SYSTEM("life = 9", RATE(60)));
    assert_int_equal(particle_run(game, 29)->items.count, 29);

    cir_test_project_write(game->project, cir_path_format("%u.effect", game->file_count).text,
                           SYSTEM("life = 9 size = 4", RATE(600)));
    cir_engine_refresh(game->engine);
    const CirSceneParticles *all = particle_run(game, 1);
    assert_int_equal(all->items.count, 300);
    assert_near(all->items.items[0].size, 4, 0);
}

static void set_budget(ParticleGame *game, uint32_t budget)
{
    cir_variable_set(game->context, "particles.budget",
                     (CirAny){&cir_type_uint, {.natural = budget}});
}

static void the_budget_holds_and_a_steady_frame_allocates_nothing(void **state)
{
    ParticleGame *game = particle_reset(state);
    set_budget(game, 512);
    particle_stand(game, SYSTEM("life = 0.5", RATE(9000)));
    assert_int_equal(particle_run(game, 10)->items.count, 512);
    set_budget(game, 1 << 18);

    game->played_each_tick = particle_write(game, SYSTEM("life = 0.1", BURST(9)));
    cir_variable_set(game->context, "rewind.seconds", (CirAny){&cir_type_uint});
    particle_run(game, 1);
    particle_run(game, 700);
    particle_run(game, 1);
    particle_run(game, 1);
    for (int i = 0; i < 20; i++) {
        assert_true(particle_run(game, 1)->items.count > 4400);
        assert_int_equal(cir_engine_stats(game->engine).heap_allocations, 0);
    }
}

typedef struct Outcome {
    uint64_t state_hash;
    uint64_t particle_hash;
} Outcome;

// Particles rain on a body as it falls, and each tick plays more.
static Outcome run_rain(ParticleGame *game, CirEngineDesc desc)
{
    particle_restart(game, desc);
    game->file_count = 1000;
    particle_stand(game, SYSTEM("capacity = 30000", BURST(20000) SPRAY));
    game->played_each_tick =
        particle_write(game, SYSTEM("", BURST(9) SPRAY "{ type = \"collide\" }"));

    const CirEntity crate = cir_entity_create(game->context, "", CIR_NO_ENTITY);
    cir_entity_set_position(game->context, crate, (CirVec3){{0, 0.7f, 0}});
    cir_entity_add(game->context, crate, "collider");
    cir_entity_add(game->context, crate, "body");

    Outcome outcome = {0};
    particle_run(game, 1);
    const CirSceneParticles *all = particle_run(game, 9);
    assert_true(cir_engine_hash(game->engine, &outcome.state_hash, NULL));
    if (desc.mode == CIR_ENGINE_NO_RENDER) {
        assert_int_equal(cir_effect_particle_count(game->context), 0);
    } else {
        assert_int_equal(all->items.count, 20090);
        outcome.particle_hash = particle_hash(all);
    }
    return outcome;
}

static void neither_workers_nor_second_ticks_show_and_the_state_is_untouched(void **state)
{
    const Outcome alone = run_rain(*state, (CirEngineDesc){.worker_count = 1});
    const Outcome twice =
        run_rain(*state, (CirEngineDesc){.worker_count = 5, .check_determinism = true});
    const Outcome unseen = run_rain(*state, (CirEngineDesc){.mode = CIR_ENGINE_NO_RENDER});

    assert_int_equal(twice.particle_hash, alone.particle_hash);
    assert_int_equal(twice.state_hash, alone.state_hash);
    assert_int_equal(unseen.state_hash, alone.state_hash);
}

int particle_time_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moving_entity_leaves_an_even_trail_unless_local),
        cmocka_unit_test(particles_outlive_their_entity_and_a_rate_of_zero),
        cmocka_unit_test(costly_effects_catch_up_in_longer_steps),
        cmocka_unit_test(one_that_is_played_is_placed_tinted_and_ends),
        cmocka_unit_test(each_world_has_its_own_particles_and_clock),
        cmocka_unit_test(a_rewind_shows_the_particles_as_they_were),
        cmocka_unit_test(a_load_keeps_standing_effects_and_drops_the_rest),
        cmocka_unit_test(an_edit_shows_at_once),
        cmocka_unit_test(the_budget_holds_and_a_steady_frame_allocates_nothing),
        cmocka_unit_test(neither_workers_nor_second_ticks_show_and_the_state_is_untouched),
    };
    return cmocka_run_group_tests(tests, particle_set_up, particle_tear_down);
}
