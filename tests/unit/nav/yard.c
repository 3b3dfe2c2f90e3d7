#include "yard.h"

#include "app/modules.h"
#include "cirrate/system.h"
#include "script/lua/game.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static CirEntityEvent events[512];
static uint32_t event_count;
static float deepest_overlap;

static void receive(CirContext *context, void *data, const CirEntityEvent *event)
{
    (void)context;
    (void)data;
    assert_true(event_count < CIR_COUNT(events));
    events[event_count++] = *event;
}

static const CirSystem listener_system = {.name = "listener", .receive = receive};
static const CirModule listener_module = {.name = "listener",
                                          .systems = CIR_ALL(CirSystem, &listener_system)};

static const CirRegistry *registry_with_listener(void)
{
    static const CirModule *modules[64];
    static const CirRegistry registry = {modules};

    uint32_t count = 0;
    for (; cir_builtin_registry.modules[count] != NULL; count++) {
        modules[count] = cir_builtin_registry.modules[count];
    }
    modules[count] = &listener_module;
    return &registry;
}

CirTestGame *yard_create(uint32_t worker_count, const char *const *texts)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){
        .registry = registry_with_listener(), .worker_count = worker_count, .has_project = true});
    event_count = 0;

    char level[4096];
    snprintf(level, sizeof level, YARD_LEVEL("%s"), texts[0]);
    cir_test_project_write(game->project, CIR_TEST_LEVEL_PATH, level);

    bool has_script = false;
    for (texts++; texts[0] != NULL; texts += 2) {
        cir_test_project_write(game->project, texts[0], texts[1]);
        has_script = has_script || strcmp(texts[0], "main.lua") == 0;
    }

    cir_assets_refresh(game->context->assets);
    cir_world_load_level(game->world, cir_name(CIR_TEST_LEVEL_PATH));
    if (has_script) {
        cir_lua_game_load(game->context, cir_name("main.lua"));
    }
    cir_test_assert_quiet(game);
    return game;
}

CirEntity yard_add(CirTestGame *game, float x, float z)
{
    const CirEntity entity = cir_entity_create(game->context, "", CIR_NO_ENTITY);
    cir_entity_set_position(game->context, entity, (CirVec3){{x, 0, z}});
    assert_true(cir_component_set(game->context, &cir_agent_component, entity, NULL));
    return entity;
}

CirEntity yard_send(CirTestGame *game, float x, float z, float goal_x, float goal_z)
{
    const CirEntity entity = yard_add(game, x, z);
    cir_agent_go_to(game->context, entity, (CirVec3){{goal_x, 0, goal_z}});
    return entity;
}

CirAgent *yard_agent(CirTestGame *game, CirEntity entity)
{
    return (CirAgent *)cir_component_get(game->context, &cir_agent_component, entity);
}

CirVec3 yard_position(CirTestGame *game, CirEntity entity)
{
    return cir_entity_position(game->context, entity);
}

float yard_distance(CirTestGame *game, CirEntity entity, float x, float z)
{
    const CirVec3 position = yard_position(game, entity);
    return hypotf(position.x - x, position.z - z);
}

static void measure_overlap(CirTestGame *game, const CirComponentArray *all)
{
    const CirAgent *agents = all->items;
    CirVec3 positions[256];
    assert_true(all->count <= CIR_COUNT(positions));

    for (uint32_t i = 0; i < all->count; i++) {
        positions[i] = yard_position(game, all->entities[i]);
        for (uint32_t j = 0; j < i; j++) {
            const float distance =
                hypotf(positions[i].x - positions[j].x, positions[i].z - positions[j].z);
            deepest_overlap =
                fmaxf(deepest_overlap, agents[i].radius + agents[j].radius - distance);
        }
    }
}

static bool is_anyone_on_the_way(const CirComponentArray *all)
{
    const CirAgent *agents = all->items;
    for (uint32_t i = 0; i < all->count; i++) {
        const uint32_t status = agents[i].status;
        if (status == CIR_AGENT_PLANNING || status == CIR_AGENT_MOVING ||
            status == CIR_AGENT_CROSSING) {
            return true;
        }
    }
    return false;
}

double yard_run(CirTestGame *game, double most)
{
    deepest_overlap = 0;
    for (uint32_t tick = 1; tick <= most * 60; tick++) {
        cir_test_game_step(game, 1);
        cir_test_assert_quiet(game);

        const CirComponentArray all = cir_component_array(game->context, &cir_agent_component);
        measure_overlap(game, &all);
        if (!is_anyone_on_the_way(&all)) {
            return tick / 60.0;
        }
    }
    fail_msg("an agent is still on its way after %g seconds", most);
    return most;
}

float yard_overlap(void)
{
    return deepest_overlap;
}

uint32_t yard_event_count(const char *name)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < event_count; i++) {
        count += events[i].name == cir_name(name);
    }
    return count;
}

CirEntityEvent yard_last_event(const char *name)
{
    for (uint32_t i = event_count; i > 0; i--) {
        if (events[i - 1].name == cir_name(name)) {
            return events[i - 1];
        }
    }
    fail_msg("\"%s\" has not been raised", name);
    return (CirEntityEvent){0};
}
