// `cirrate script`: runs one C+ or Lua file, with no project and no picture.
#include <stdio.h>

#include "app/engine.h"
#include "app/services.h"
#include "app/state/save.h"
#include "base/name.h"
#include "cirrate/resource.h"
#include "cli/run_flags.h"
#include "script/cplus/game/game.h"
#include "script/cplus/native/service.h"
#include "script/lua/game.h"

typedef struct Settings {
    uint32_t frames;
    uint64_t seed;
    const char *save;
    const char *load;
    const char *port_file;
    CirTextList settings;
    bool native;
    bool listing;
    bool visual_studio;
} Settings;

static const CirOption options[] = {
    {"frames", CIR_OPTION_UINT, offsetof(Settings, frames), "N", "Stop after at most N ticks."},
    {"save", CIR_OPTION_TEXT, offsetof(Settings, save), "F", "Write a save file when it stops."},
    {"load", CIR_OPTION_TEXT, offsetof(Settings, load), "F",
     "Go on from a save file, without calling `main`."},
    {"native", CIR_OPTION_FLAG, offsetof(Settings, native), NULL,
     "Build C+ with the system's C compiler, and run that."},
    {"listing", CIR_OPTION_FLAG, offsetof(Settings, listing), NULL,
     "Print the instructions that C+ compiles to, and run nothing."},
    {"seed", CIR_OPTION_UINT64, offsetof(Settings, seed), "N",
     "Seeds the random numbers. Default: 0."},
    {"set", CIR_OPTION_LIST, offsetof(Settings, settings), "NAME=VALUE",
     "Set a variable. May be repeated.", .check = cir_run_check_setting},
    {"port-file", CIR_OPTION_TEXT, offsetof(Settings, port_file), "F",
     "Take JSON-RPC calls on a loopback port, and write the port and a token to F."},
    CIR_VISUAL_STUDIO_OPTION(offsetof(Settings, visual_studio)),
    {0},
};

// A program that runs alone has no frame to hold up. The user's own settings come after these.
static const char *const roomy_settings[] = {
    "cplus.budget=0",
    "cplus.max_depth=16384",
    "cplus.stack_mib=256",
};

static bool is_lua(const char *path)
{
    return cir_path_has_extension(path, ".lua");
}

static CirEngine *create_engine(const CirInvocation *invocation, CirError *error)
{
    const Settings *settings = invocation->settings;
    uint32_t count = CIR_COUNT(roomy_settings) + settings->settings.count;
    const char **all = cir_heap_allocate(invocation->heap, (count + 1) * sizeof *all);
    if (all == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    for (uint32_t i = 0; i < count; i++) {
        all[i] = i < CIR_COUNT(roomy_settings)
                     ? roomy_settings[i]
                     : settings->settings.items[i - CIR_COUNT(roomy_settings)];
    }
    if (settings->native) {
        all[count++] = CIR_CPLUS_NATIVE_VARIABLE "=wait";
    }

    const CirEngineDesc desc = {
        .loose_file = invocation->operand,
        .runs_loose_file = true,
        .mode = CIR_ENGINE_NO_RENDER,
        .seed = settings->seed,
        .worker_count = 1,
        .settings = all,
        .setting_count = count,
        .load = settings->load,
        .port_file = settings->port_file,
        .stops_on_interrupt = settings->save != NULL,
        .heap = invocation->heap,
    };
    CirEngine *engine = cir_engine_create(&desc, error);
    cir_heap_free(invocation->heap, (void *)all);
    return engine;
}

static bool has_errors(const CirEngine *engine)
{
    return engine->diagnostics.error_count > 0;
}

static bool check_main(const CirCplusProgram *program, const char *path, CirError *error)
{
    for (uint32_t i = 0; i < program->functions.count; i++) {
        if (CIR_ITEMS(program->functions)[i].name == cir_name_hash("main")) {
            return true;
        }
    }
    return cir_fail(error, CIR_ERROR_SCRIPT, ((CirPosition){path, {1, 1}}),
                    "there is no function \"main\" to run; add `void main() { ... }`");
}

// Reports its own failure.
static bool start_cplus(const CirInvocation *invocation, CirEngine *engine)
{
    const Settings *settings = invocation->settings;
    CirContext *context = &engine->context;
    const CirCplusProgram *program =
        cir_resource_read(context, &cir_cplus_resource, engine->content.loose_script);
    const bool calls_main = settings->load == NULL;
    if (program == NULL || (calls_main && cir_cplus_game_add_main(context) == NULL)) {
        return false;
    }

    // A tool that has been waited for sees the first statement.
    cir_services_between_ticks(context);

    CirError error;
    if (calls_main && !(check_main(program, invocation->operand, &error) &&
                        cir_cplus_game_call_main(context, &error))) {
        cir_diagnostics_add(context->diagnostics, &error);
        return false;
    }
    return true;
}

static CirExitStatus print_listing(CirEngine *engine, CirHeap *heap)
{
    const CirCplusProgram *program =
        cir_resource_read(&engine->context, &cir_cplus_resource, engine->content.loose_script);
    if (program == NULL) {
        return CIR_EXIT_FAILED;
    }

    CirBuffer text = {.heap = heap};
    cir_cplus_write_listing(program, &text);
    const bool is_whole = !text.failed;
    fputs(cir_buffer_text(&text), stdout);
    cir_buffer_free(&text);

    CirError error;
    return is_whole || cir_fail_memory(&error) ? CIR_EXIT_DONE : cir_command_fail(&error);
}

static bool has_work(CirEngine *engine)
{
    CirContext *context = &engine->context;
    const CirCplusRuntime *runtime = cir_cplus_game_runtime(context);
    const bool has_threads = runtime != NULL && cir_cplus_thread_count(runtime) > 0;
    return !cir_engine_is_ending(engine) && (has_threads || cir_lua_game_has_work(context));
}

static CirExitStatus run_engine(const CirInvocation *invocation, CirEngine *engine)
{
    const Settings *settings = invocation->settings;
    const bool has_started =
        is_lua(invocation->operand) ? !has_errors(engine) : start_cplus(invocation, engine);
    if (!has_started) {
        return CIR_EXIT_FAILED;
    }

    const bool has_limit = cir_arguments_have(&invocation->arguments, "frames");
    for (uint32_t i = 0; (!has_limit || i < settings->frames) && has_work(engine); i++) {
        cir_engine_advance(engine, &(CirTickPlan){0});
    }

    // The run that goes on from the save must end as this one would have.
    CirCplusRuntime *runtime = cir_cplus_game_runtime(&engine->context);
    if (runtime != NULL && has_errors(engine)) {
        cir_cplus_fail_main(runtime);
    }

    CirError error;
    if (settings->save != NULL && !cir_save_write_file(engine, settings->save, &error)) {
        return cir_command_fail(&error);
    }
    if (has_errors(engine)) {
        return CIR_EXIT_FAILED;
    }
    return runtime == NULL ? CIR_EXIT_DONE : (CirExitStatus)(uint8_t)cir_cplus_main_result(runtime);
}

static CirExitStatus run(const CirInvocation *invocation)
{
    const char *path = invocation->operand;
    CirError error;
    if (!is_lua(path) && !cir_path_has_extension(path, ".cplus")) {
        cir_error_set(&error, CIR_ERROR_UNSUPPORTED, (CirPosition){path},
                      "this is no script; name a file that ends in .cplus or .lua");
        return cir_command_fail(&error);
    }

    const Settings *settings = invocation->settings;
    if (settings->listing && is_lua(path)) {
        cir_error_set(&error, CIR_ERROR_UNSUPPORTED, (CirPosition){path},
                      "only C+ has a listing; name a file that ends in .cplus");
        return cir_command_fail(&error);
    }

    CirEngine *engine = create_engine(invocation, &error);
    if (engine == NULL) {
        return cir_command_fail(&error);
    }

    const CirExitStatus status = settings->listing ? print_listing(engine, invocation->heap)
                                                   : run_engine(invocation, engine);
    cir_engine_destroy(engine);
    return status;
}

const CirCommand cir_script_command = {
    .name = "script",
    .operand = "FILE",
    .needs_operand = true,
    .summary = "Run a C+ or Lua file, with no project.",
    .description =
        "Calls a C+ file's `main`, and ticks at 60 Hz, without waiting, until no thread is left.\n"
        "The exit status is main's result, or 1 after an error. A Lua file runs as a game's\n"
        "script does, for as long as it has an `update`, a timer or a sequence.",
    .options = CIR_ALL(CirOption, options),
    .settings_size = sizeof(Settings),
    .run = run,
};
