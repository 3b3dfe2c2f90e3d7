#include "base/error_filter.h"
#include "base/name.h"
#include "base/variables.h"
#include "script/cplus/game/state.h"
#include "world/world.h"

enum {
    SLOTS_IN_MIB = (1 << 20) / sizeof(CirCplusSlot)
};

static const CirVariableDesc budget_variable = {
    .name = "cplus.budget",
    .doc = "The calls and turns of loops that one C+ call, or one thread in a tick, may make. 0: "
           "no limit.",
    .initial = {&cir_type_uint, {.natural = 10000000}},
    .is_state = true,
};

static const CirVariableDesc depth_variable = {
    .name = "cplus.max_depth",
    .doc = "How deeply C+ calls may nest. Read when the game's first C+ script starts.",
    .initial = {&cir_type_uint, {.natural = 1000}},
    .min = 8,
    .max = 100000,
    .is_state = true,
};

static const CirVariableDesc stack_variable = {
    .name = "cplus.stack_mib",
    .doc = "Room for the local variables of C+ calls. Read when the game's first C+ script starts.",
    .initial = {&cir_type_uint, {.natural = 4}},
    .min = 1,
    .max = 1024,
    .is_state = true,
};

typedef enum AtFault {
    AT_FAULT_AUTO,
    AT_FAULT_PAUSE,
    AT_FAULT_GO_ON,
} AtFault;

static const CirType at_fault_type = {CIR_ENUM("at_fault", "auto", "pause", "go_on")};

static const CirVariableDesc at_fault_variable = {
    .name = "cplus.at_fault",
    .doc = "Whether a C+ fault pauses an interactive run, as an error in Lua does. `auto` pauses "
           "one that has a window.",
    .initial = {&at_fault_type, {.natural = AT_FAULT_AUTO}},
};

static uint32_t read_variable(const CirContext *context, const CirVariableDesc *desc)
{
    const CirVariable *variable =
        context->variables == NULL ? NULL : cir_variables_find(context->variables, desc->name);
    return variable == NULL ? desc->initial.as.natural : variable->value.natural;
}

void cir_cplus_report(CirCplusGame *game, const CirError *error)
{
    cir_diagnostics_add_once(game->context->diagnostics, &game->reported, CIR_SAME_TEXT, error);
}

static void settle_before_event(CirContext *context)
{
    cir_cplus_settle(cir_cplus_game_of(context));
}

static CirName rename_script(CirContext *context, CirName saved)
{
    const CirCplusGame *game = cir_cplus_game_of(context);
    return saved == game->saved_main_script && game->main_script != 0 ? game->main_script : saved;
}

CirCplusLimits cir_cplus_game_limits(const CirContext *context)
{
    return (CirCplusLimits){
        .max_depth = read_variable(context, &depth_variable),
        .stack_limit = read_variable(context, &stack_variable) * SLOTS_IN_MIB,
        .budget = read_variable(context, &budget_variable),
    };
}

static CirCplusRuntime *make_runtime(CirContext *context, CirError *error)
{
    const CirCplusRuntimeDesc desc = {
        .limits = cir_cplus_game_limits(context),
        .pass_on = cir_cplus_pass_on,
        .before_event = settle_before_event,
        .rename_script = rename_script,
    };
    return cir_cplus_runtime_create(context, &desc, error);
}

CirCplusRuntime *cir_cplus_need_runtime(CirCplusGame *game, CirError *error)
{
    if (game->runtime == NULL) {
        game->runtime = make_runtime(game->context, error);
        cir_cplus_debug_join(&game->debug, game->context, game->runtime);
    }
    return game->runtime;
}

void cir_cplus_drop_runtime(CirCplusGame *game)
{
    cir_cplus_debug_leave(&game->debug);
    cir_cplus_runtime_destroy(game->runtime);
    game->runtime = NULL;
}

void cir_cplus_follow_budget(CirCplusGame *game)
{
    if (game->runtime != NULL) {
        cir_cplus_runtime_machine(game->runtime)->limits.budget =
            read_variable(game->context, &budget_variable);
    }
}

CirCplusRuntime *cir_cplus_game_runtime(CirContext *context)
{
    return cir_cplus_game_of(context)->runtime;
}

bool cir_cplus_game_pauses_at_faults(const CirContext *context, bool has_window)
{
    const AtFault choice = read_variable(context, &at_fault_variable);
    return choice == AT_FAULT_AUTO ? has_window : choice == AT_FAULT_PAUSE;
}

// What runs between ticks is still the game's code, and keeps to a tick's rules.
static CirPhase enter_tick(CirContext *context)
{
    const CirPhase outer_phase = context->phase;
    context->phase = CIR_PHASE_TICK;
    return outer_phase;
}

static void leave_tick(CirCplusGame *game, CirPhase outer_phase)
{
    game->context->phase = outer_phase;
    cir_call_report_errors(game->context, &game->reported);
}

void cir_cplus_game_start(CirContext *context)
{
    CirCplusGame *game = cir_cplus_game_of(context);
    const CirPhase outer_phase = enter_tick(context);
    cir_cplus_settle(game);
    leave_tick(game, outer_phase);
}

bool cir_cplus_game_reload(CirContext *context)
{
    CirCplusGame *game = cir_cplus_game_of(context);
    if (game->runtime == NULL) {
        return false;
    }

    const uint32_t level_version = cir_world_level_version(context->world);
    const CirPhase outer_phase = enter_tick(context);
    const bool has_new_code = cir_cplus_take_edits(game->runtime);
    if (has_new_code || level_version != game->level_version) {
        game->level_version = level_version;
        cir_map_clear(&game->reported);
    }

    const bool has_given = cir_cplus_give_held(game);
    const bool has_started = cir_cplus_start_mended(game);
    leave_tick(game, outer_phase);
    return has_new_code || has_given || has_started;
}

void cir_cplus_game_set_main(CirContext *context, CirName script)
{
    cir_cplus_game_of(context)->main_script = script;
}

CirCplusInstance *cir_cplus_game_add_main(CirContext *context)
{
    CirCplusGame *game = cir_cplus_game_of(context);
    const CirPhase outer_phase = enter_tick(context);
    const CirEntity entity = cir_entity_create(context, "main", CIR_NO_ENTITY);
    const bool has_component = cir_component_set(context, &cir_cplus_component, entity, NULL);

    // With an instance already, it is not started when the change is taken.
    CirError error;
    CirCplusInstance *instance = NULL;
    if (has_component && cir_cplus_need_runtime(game, &error) == NULL) {
        cir_cplus_report(game, &error);
    } else if (has_component) {
        game->is_used = true;
        game->main_entity = entity;
        instance = cir_cplus_instance_add(game->runtime, entity, game->main_script);
    }

    leave_tick(game, outer_phase);
    return instance != NULL && cir_cplus_instance_program(instance) != NULL ? instance : NULL;
}

bool cir_cplus_game_call_main(CirContext *context, CirError *error)
{
    CirCplusGame *game = cir_cplus_game_of(context);
    const CirPhase outer_phase = enter_tick(context);
    cir_cplus_raise_on(game, game->main_entity, "engine::init", (CirCplusArguments){0});

    CirCplusInstance *instance = cir_cplus_instance_of(game->runtime, game->main_entity);
    const bool is_called = instance == NULL || cir_cplus_call_main(game->runtime, instance, error);
    cir_cplus_settle(game);
    leave_tick(game, outer_phase);
    return is_called;
}

static bool create(CirContext *context, void *data, CirError *error)
{
    (void)error;
    CirHeap *heap = context->heap;
    *(CirCplusGame *)data = (CirCplusGame){
        .context = context,
        .unstarted = {.heap = heap},
        .update_event = cir_name("engine::update"),
        .reported = {.heap = heap},
        .answers = {.heap = heap},
        .taken = {.heap = heap},
    };
    return true;
}

static void destroy(CirContext *context, void *data)
{
    CirCplusGame *game = data;
    cir_cplus_drop_runtime(game);
    CIR_ARRAY_FREE(context->heap, game->codeless);
    CIR_ARRAY_FREE(context->heap, game->held);
    CIR_ARRAY_FREE(context->heap, game->starting);
    cir_map_free(&game->unstarted);
    cir_map_free(&game->reported);
    cir_arena_free(&game->answers);
    cir_arena_free(&game->taken);
}

static void tick(CirContext *context, void *data, float seconds)
{
    (void)context;
    (void)seconds; // Each script goes by its own world's clock.
    CirCplusGame *game = data;
    cir_cplus_follow_budget(game);
    cir_cplus_settle(game);
    if (!game->is_used) {
        return;
    }

    cir_cplus_resume_threads(game->runtime);
    cir_cplus_settle(game);

    CirError error;
    if (!cir_cplus_send_update(game->runtime, game->update_event, &error)) {
        cir_cplus_report(game, &error);
    }
    cir_cplus_settle(game);
}

const CirSystem cir_cplus_system = {
    .name = "cplus",
    .size = sizeof(CirCplusGame),
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .receive = cir_cplus_receive,
    .save = cir_cplus_game_save,
    .restore = cir_cplus_game_restore,
    .list = cir_cplus_game_list,
};

const CirModule cir_cplus_module = {
    .name = "cplus",
    .resource_types = CIR_ALL(CirResourceType, &cir_cplus_resource),
    .components = CIR_ALL(CirComponentType, &cir_cplus_component),
    .systems = CIR_ALL(CirSystem, &cir_cplus_system),
    .variables = CIR_ALL(CirVariableDesc, &budget_variable, &depth_variable, &stack_variable,
                         &at_fault_variable),
    .apis = CIR_ALL(CirApi, &cir_cplus_api),
};
