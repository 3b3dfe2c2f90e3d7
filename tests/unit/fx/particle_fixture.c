#include "particle_fixture.h"

#include "base/name.h"
#include "cirrate/timeline.h"
#include "cirrate/worlds.h"
#include "fx/particles/particles.h"
#include "world/state.h"

static const char config[] =
    "global_resources = [{ name = \"depth\" format = \"D32F\" hint_needs_clearing = true }]\n"
    "layer_configs = { default = [\n"
    "  { name = \"nothing\" render_targets = \"back_buffer\" depth_stencil_target = \"depth\" }\n"
    "  { name = \"particles\" resource_generator = \"particles\" } ] }\n"
    "resource_generators = { particles = { modifiers = [\n"
    "  { type = \"particles\" output = \"back_buffer\" depth_stencil_target = \"depth\" } ] } }\n"
    "viewports = { default = { layer_config = \"default\" } }";

static void update(CirContext *context, void *data, float seconds)
{
    (void)seconds;
    const ParticleGame *game = data;
    if (game->played_each_tick != NULL) {
        cir_effect_play(context, game->played_each_tick, glms_vec3_zero(), (CirQuat){0}, 0,
                        glms_vec4_zero());
    }
}

void particle_restart(ParticleGame *game, CirEngineDesc desc)
{
    desc.project = game->project->folder.text;
    desc.render_config = "bare.render_config";
    desc.game = (CirGame){.data = game, .update = update};
    desc.mode = desc.mode == CIR_ENGINE_NO_RENDER ? desc.mode : CIR_ENGINE_NULL_GPU;
    desc.width = 64;
    desc.height = 64;
    desc.heap = &game->project->heap;
    desc.keeps_history = true;

    cir_engine_destroy(game->engine);
    game->engine = cir_engine_create(&desc, NULL);
    assert_non_null(game->engine);
    game->context = cir_engine_context(game->engine);
}

int particle_set_up(void **state)
{
    static ParticleGame game;
    game = (ParticleGame){cir_test_project_create(NULL)};
    cir_test_project_write(game.project, "project.sjson", "level = \"a.level\"");
    cir_test_project_write(game.project, "a.level",
                           "entities = [{ position = [0 0 9] camera = {} }]");
    cir_test_project_write(game.project, "bare.render_config", config);
    particle_restart(&game, (CirEngineDesc){.worker_count = 2});
    *state = &game;
    return 0;
}

int particle_tear_down(void **state)
{
    ParticleGame *game = *state;
    cir_engine_destroy(game->engine);
    cir_test_project_destroy(game->project);
    return 0;
}

ParticleGame *particle_reset(void **state)
{
    ParticleGame *game = *state;
    game->played_each_tick = NULL;
    cir_engine_restart(game->context);
    assert_int_equal(particle_run(game, 1)->items.count, 0);
    return game;
}

const char *particle_write(ParticleGame *game, const char *text)
{
    const CirPath path = cir_path_format("%u.effect", ++game->file_count);
    cir_test_project_write(game->project, path.text, text);
    return cir_name_text(cir_name(path.text));
}

CirEntity particle_stand(ParticleGame *game, const char *text)
{
    CirEffect effect = CIR_EFFECT_DEFAULTS;
    effect.file = cir_name(particle_write(game, text));
    const CirEntity entity = cir_entity_create(game->context, "", CIR_NO_ENTITY);
    assert_true(cir_component_set(game->context, &cir_effect_component, entity, &effect));
    cir_assets_wait_all(game->context->assets);
    return entity;
}

void particle_set(ParticleGame *game, CirEntity entity, const char *field, float value)
{
    cir_entity_set(game->context, entity, field, (CirAny){&cir_type_float, {.number = value}});
}

const CirSceneParticles *particle_run(ParticleGame *game, uint32_t ticks)
{
    if (ticks > 1) {
        cir_timeline_step(game->context, ticks - 1);
    }

    CirEngine *engine = game->engine;
    if (ticks > 0) {
        assert_true(cir_engine_step(engine, NULL));
    }
    assert_true(cir_engine_finish(engine, NULL));
    if (ticks == 0) {
        assert_true(cir_scene_extract(&engine->scene, game->context->world, 1, NULL));
        assert_true(cir_particles_extract(game->context, &engine->scene, 1, NULL));
    }

    CirError error = {0};
    cir_call_take_error(game->context, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(cir_engine_stats(engine).errors, 0);
    return &engine->scene.particles;
}

uint64_t particle_hash(const CirSceneParticles *particles)
{
    assert_true(particles->items.count > 0);
    return cir_hash(particles->items.items, particles->items.count * sizeof(CirSceneParticle));
}
