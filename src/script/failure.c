#include "script/failure.h"

#include "script/cplus/game/game.h"
#include "script/lua/game.h"

const CirError *cir_scripts_failure(CirContext *context)
{
    if (cir_lua_game_has_failed(context)) {
        return cir_lua_game_failure(context);
    }

    const CirCplusRuntime *runtime = cir_cplus_game_runtime(context);
    return runtime == NULL ? NULL : cir_cplus_failure(runtime);
}

bool cir_scripts_await_mend(CirContext *context, bool has_window)
{
    return cir_lua_game_has_failed(context) ||
           (cir_scripts_failure(context) != NULL &&
            cir_cplus_game_pauses_at_faults(context, has_window));
}

static void forgive_cplus(CirContext *context)
{
    CirCplusRuntime *runtime = cir_cplus_game_runtime(context);
    if (runtime != NULL) {
        cir_cplus_forgive(runtime);
    }
}

void cir_scripts_forgive(CirContext *context)
{
    cir_lua_game_forgive(context);
    forgive_cplus(context);
}

// Events cross between the languages, so the mend for an error in one may be in the other.
bool cir_scripts_reload(CirContext *context, bool has_new_level)
{
    const CirCplusRuntime *runtime = cir_cplus_game_runtime(context);
    const bool had_cplus_failed = runtime != NULL && cir_cplus_failure(runtime) != NULL;
    const bool has_new_lua = cir_lua_game_reload(context);
    if (had_cplus_failed && (has_new_lua || has_new_level)) {
        forgive_cplus(context);
    }

    const bool had_lua_failed = cir_lua_game_has_failed(context);
    const bool has_new_cplus = cir_cplus_game_reload(context);
    if (had_lua_failed && has_new_cplus && !has_new_lua) {
        cir_lua_game_forgive(context);
    }
    return has_new_lua || has_new_cplus;
}
