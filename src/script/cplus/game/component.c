// The `cplus` component: one instance for each entity that has it, made, edited and ended as the
// world reports changes.
#include "base/name.h"
#include "script/cplus/game/state.h"
#include "script/cplus/native/service.h"
#include "world/state.h"

enum {
    MOST_GENERATIONS = 1000 // Of scripts that spawn scripts, which spawn scripts, and so on.
};

static void visit_properties(CirContext *context, CirEntity entity,
                             const CirPropertyVisitor *visitor)
{
    cir_cplus_visit_instance(cir_cplus_game_of(context), entity, false, visitor);
}

static const CirField cplus_fields[] = {
    {CIR_FIELD(CirCplus, script, CIR_RESOURCE_OF(&cir_cplus_resource)), .doc = "A C+ file."},
};

static const CirType cplus_type = {
    CIR_STRUCT("cplus", CirCplus, cplus_fields),
    .doc = "Gives the entity a C+ script's globals and threads. Other keys set its properties.",
    .shorthand = "script",
};

const CirComponentType cir_cplus_component = {
    .type = &cplus_type,
    .keeps_order = true, // Scripts are updated in it.
    .reports_changes = true,
    .has_properties = true,
    .visit_properties = visit_properties,
    .get_property = cir_cplus_get_property,
    .set_property = cir_cplus_set_property,
};

CirName cir_cplus_script_of(const CirCplusGame *game, const CirCplus *component)
{
    return component->script != 0 ? component->script : game->main_script;
}

static CirCplusInstance *instance_of(const CirCplusGame *game, CirEntity entity)
{
    return game->runtime == NULL ? NULL : cir_cplus_instance_of(game->runtime, entity);
}

const CirCplusProgram *cir_cplus_program_of(const CirCplusGame *game, CirEntity entity)
{
    const CirCplusInstance *instance = instance_of(game, entity);
    return instance == NULL ? NULL : cir_cplus_instance_program(instance);
}

static uint64_t key_of(CirEntity entity)
{
    return (uint64_t)entity.generation << 32 | entity.index;
}

// Takes the mark off, and says whether it was there.
static bool take_unstarted(CirCplusGame *game, CirEntity entity)
{
    const bool is_unstarted = cir_map_find(&game->unstarted, key_of(entity)) != NULL;
    if (is_unstarted) {
        cir_map_remove(&game->unstarted, key_of(entity));
    }
    return is_unstarted;
}

static void forget_codeless(CirCplusGame *game, CirEntity entity)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < game->codeless.count; i++) {
        if (!cir_entity_equals(game->codeless.items[i], entity)) {
            game->codeless.items[kept++] = game->codeless.items[i];
        }
    }
    game->codeless.count = kept;
}

static void retire(CirCplusGame *game, CirEntity entity)
{
    if (instance_of(game, entity) == NULL) {
        return;
    }

    if (!take_unstarted(game, entity)) {
        game->is_retiring = true;
        cir_cplus_raise_on(game, entity, "engine::destroy", (CirCplusArguments){0});
        game->is_retiring = false;
    }
    cir_cplus_instance_remove(game->runtime, instance_of(game, entity));
    forget_codeless(game, entity);
}

static void plan_start(CirCplusGame *game, CirEntity entity)
{
    CirHeap *heap = game->context->heap;
    const bool has_code = cir_cplus_program_of(game, entity) != NULL;
    CirEntity *listed =
        has_code ? CIR_ARRAY_PUSH(heap, game->starting) : CIR_ARRAY_PUSH(heap, game->codeless);
    if (listed != NULL) {
        *listed = entity;
    }
    if (listed == NULL ||
        (has_code && !cir_map_put(&game->unstarted, key_of(entity), (CirMapValue){0}))) {
        cir_call_fail_memory(game->context);
    }
}

static void carry(void *data, const CirProperty *property)
{
    CirCplusGame *game = data;
    cir_cplus_hold_property(game, game->rebinding, property);
}

// Gives an entity the instance that its component now asks for.
static void bind(CirCplusGame *game, CirEntity entity, CirName script)
{
    const CirCplusInstance *old = instance_of(game, entity);
    if ((old == NULL ? 0 : cir_cplus_instance_script(old)) == script) {
        return;
    }

    // The world sends a property only once, so one that both scripts have is handed on.
    game->rebinding = entity;
    cir_cplus_visit_instance(game, entity, true, &(CirPropertyVisitor){carry, game});
    retire(game, entity);
    if (script == 0 || !cir_entity_exists(game->context, entity)) {
        return;
    }

    CirError error;
    if (cir_cplus_need_runtime(game, &error) == NULL) {
        cir_cplus_report(game, &error);
        return;
    }

    game->is_used = true;
    if (cir_cplus_instance_add(game->runtime, entity, script) != NULL) {
        plan_start(game, entity);
        cir_cplus_give_held(game);
    }
}

static void take_changes(CirCplusGame *game, const CirStore *store)
{
    CirContext *context = game->context;
    CirComponentChange change;
    while (cir_component_take_change(context, &cir_cplus_component, &change)) {
        const CirEntity entity = change.entity;
        if (change.kind == CIR_COMPONENT_REMOVED) {
            retire(game, entity);
            cir_cplus_drop_held(game, entity, 0);
            continue;
        }

        const CirCplus *component =
            cir_entity_exists(context, entity) ? cir_store_find(store, entity.index) : NULL;
        if (component != NULL) {
            bind(game, entity, cir_cplus_script_of(game, component));
        }

        const bool is_there = component != NULL && cir_entity_exists(context, entity);
        for (uint32_t i = 0; is_there && i < change.property_count; i++) {
            cir_cplus_give_property(game, entity, &change.properties[i]);
        }
    }
}

// Those before `first` belong to a call that this one is inside.
static void start_listed(CirCplusGame *game, uint32_t first)
{
    if (first < game->starting.count) {
        cir_cplus_native_update(game->context, game->runtime);
    }

    for (uint32_t i = first; i < game->starting.count; i++) {
        const CirEntity entity = game->starting.items[i];
        if (cir_entity_exists(game->context, entity) && take_unstarted(game, entity)) {
            cir_cplus_raise_on(game, entity, "engine::init", (CirCplusArguments){0});
        }
    }
    game->starting.count = first;
}

static bool has_changes(const CirStore *store)
{
    return store->changes.first_change < store->changes.changes.count;
}

void cir_cplus_settle(CirCplusGame *game)
{
    const CirStore *store = cir_world_store(game->context->world, &cir_cplus_component);
    for (uint32_t generation = 0; has_changes(store) && !game->is_retiring; generation++) {
        if (generation == MOST_GENERATIONS) {
            cir_cplus_report(game, &(CirError){CIR_ERROR_LIMIT,
                                               .message = "C+ scripts keep making more scripts; "
                                                          "look for an init that spawns its own "
                                                          "unit"});
            return;
        }

        // All of a level's scripts have their properties before any of them runs.
        const uint32_t first = game->starting.count;
        take_changes(game, store);
        start_listed(game, first);
    }
}

bool cir_cplus_start_mended(CirCplusGame *game)
{
    const uint32_t first = game->starting.count;
    const uint32_t count = game->codeless.count;

    // Each is listed again, in one list or the other.
    game->codeless.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const CirEntity entity = game->codeless.items[i];
        plan_start(game, entity);
    }

    const bool has_any = game->starting.count > first;
    start_listed(game, first);
    return has_any;
}
