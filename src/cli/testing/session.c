#include "cli/testing/session.h"

#include "asset/assets.h"
#include "base/error_filter.h"
#include "cli/testing/host.h"
#include "platform/clock.h"
#include "platform/scratch.h"
#include "script/lua/guest.h"

// What a call into the guest machine works on.
typedef struct Errand {
    CirTestSession *session;
    const CirTestCase *test;
    CirArena *arena;     // Only for listing.
    CirTestCases *cases; // The same.
} Errand;

static void keep_first_error(void *data, const CirError *error)
{
    CirTestSession *session = data;
    if (error->is_warning && cir_error_is_new(session->plan->warnings, CIR_SAME_TEXT, error)) {
        cir_error_print(error);
    }
    if (!error->is_warning && !session->has_game_failed) {
        session->has_game_failed = true;
        session->game_failure = *error;
    }
}

// Close it whether or not this succeeds.
static bool open_session(CirTestSession *session, const CirTestCase *test, CirError *error)
{
    if (!cir_scratch_folder_make(&session->user_folder, error)) {
        return false;
    }

    CirEngineDesc desc = session->plan->engine;
    desc.mode = session->can_draw ? CIR_ENGINE_HEADLESS : CIR_ENGINE_NO_RENDER;
    desc.level = test->level;
    desc.seed = test->seed;
    desc.width = test->size[0];
    desc.height = test->size[1];
    desc.keeps_history = true;
    desc.user_folder = session->user_folder.text;
    desc.report = keep_first_error;
    desc.game.data = session;

    session->engine = cir_engine_create(&desc, error);
    return session->engine != NULL;
}

static void close_session(CirTestSession *session)
{
    cir_engine_destroy(session->engine);
    cir_scratch_folder_remove(&session->user_folder);
}

static bool run_in_guest(lua_CFunction function, Errand *errand, CirError *error)
{
    CirLua *guest = cir_lua_guest_create(cir_engine_context(errand->session->engine), error);
    const bool succeeded =
        guest != NULL && cir_lua_run(guest, &(CirLuaCall){function, errand, "the test"}, error);
    cir_lua_destroy(guest);
    return succeeded;
}

// Each of these two reads a field of the table on top of the stack.
static const char *copy_text(lua_State *state, CirArena *arena, const char *key)
{
    const bool has_text = lua_getfield(state, -1, key) == LUA_TSTRING;
    const char *text = has_text ? cir_arena_copy_string(arena, lua_tostring(state, -1)) : NULL;
    if (has_text && text == NULL) {
        cir_lua_raise_memory(state);
    }
    lua_pop(state, 1);
    return text;
}

static uint64_t read_count(lua_State *state, const char *key, uint64_t fallback)
{
    const bool has_count = lua_getfield(state, -1, key) == LUA_TNUMBER;
    const uint64_t count = has_count ? (uint64_t)lua_tointeger(state, -1) : fallback;
    lua_pop(state, 1);
    return count;
}

static int list_file(lua_State *state)
{
    const Errand *errand = cir_lua_of(state)->argument;
    cir_test_host_run_file(state, errand->session, errand->test->file);

    lua_getfield(state, -1, "cases");
    if (lua_rawlen(state, -1) == 0) {
        return luaL_error(state, "this file declares no test; call test.case(\"NAME\", function() "
                                 "... end), or move a shared module to a folder below tests/");
    }

    for (uint32_t number = 1; lua_rawgeti(state, -1, number) == LUA_TTABLE; number++) {
        const CirTestCase test = {
            .file = errand->test->file,
            .name = copy_text(state, errand->arena, "name"),
            .level = copy_text(state, errand->arena, "level"),
            .seed = read_count(state, "seed", errand->test->seed),
            .size[0] = (uint32_t)read_count(state, "width", 0),
            .size[1] = (uint32_t)read_count(state, "height", 0),
        };
        CirTestCase *added = CIR_ARRAY_PUSH(errand->arena->heap, *errand->cases);
        if (added == NULL) {
            return cir_lua_raise_memory(state);
        }
        *added = test;
        lua_pop(state, 1);
    }
    return 0;
}

static bool list_tests_of(Errand *errand, CirTestCase *whole_file, CirError *error)
{
    // The game's own errors are left for its tests to meet. One that is new here is the file's.
    CirTestSession *session = errand->session;
    session->has_game_failed = false;
    if (run_in_guest(list_file, errand, &whole_file->failure)) {
        return true;
    }

    CirTestCase *added = CIR_ARRAY_PUSH(errand->arena->heap, *errand->cases);
    if (added == NULL) {
        return cir_fail_memory(error);
    }
    *added = *whole_file;
    added->has_failed = true;
    if (session->has_game_failed) {
        added->failure = session->game_failure;
    }
    return true;
}

bool cir_tests_list(const CirTestPlan *plan, const char *const *files, uint32_t file_count,
                    CirArena *arena, CirTestCases *cases, CirError *error)
{
    CirTestCase whole_file = {.name = "(loading the file)", .seed = plan->engine.seed};
    CirTestSession session = {plan};
    Errand errand = {&session, &whole_file, arena, cases};

    bool is_listed = open_session(&session, &whole_file, error);
    for (uint32_t i = 0; is_listed && i < file_count; i++) {
        whole_file.file = files[i];
        is_listed = list_tests_of(&errand, &whole_file, error);
    }
    close_session(&session);
    return is_listed;
}

static int run_body(lua_State *state)
{
    const Errand *errand = cir_lua_of(state)->argument;
    cir_test_host_run_file(state, errand->session, errand->test->file);

    lua_getfield(state, -1, "begin_case");
    lua_pushstring(state, errand->test->name);
    lua_call(state, 1, 1);
    if (!lua_isfunction(state, -1)) {
        return luaL_error(state, "the file no longer declares the test \"%s\"", errand->test->name);
    }
    lua_call(state, 0, 0);
    return 0;
}

static void attempt(CirTestSession *session, CirTestCase *test)
{
    // The hash fails on a state that could not be saved, which is an error in any run.
    uint64_t hash = 0;
    const bool passed = open_session(session, test, &test->failure) && !session->has_game_failed &&
                        run_in_guest(run_body, &(Errand){session, test}, &test->failure) &&
                        cir_engine_hash(session->engine, &hash, &test->failure);

    // No step has waited for the files that the last one asked for.
    if (passed) {
        cir_assets_wait_all(cir_engine_context(session->engine)->assets);
    }
    close_session(session);

    test->has_failed = !passed || session->has_game_failed;
    if (session->has_game_failed) {
        test->failure = session->game_failure;
    }
}

// Most tests take no picture, and should need no driver. A game is the same whether or not it is
// drawn, so one that turns out to want a picture is simply run again with a device.
void cir_test_run(const CirTestPlan *plan, CirTestCase *test)
{
    const double began = cir_clock_seconds();
    CirTestSession blind = {plan};
    attempt(&blind, test);
    if (blind.wants_to_draw) {
        attempt(&(CirTestSession){plan, .can_draw = true}, test);
    }
    test->seconds = cir_clock_seconds() - began;
}
