#include "script/cplus/native/service.h"

#include <string.h>

#include "asset/background.h"
#include "asset/served.h"
#include "base/json_writer.h"
#include "base/log.h"
#include "base/name.h"
#include "base/sjson.h"
#include "base/variables.h"
#include "cirrate/api_table.h"
#include "cirrate/cplus_native.h"
#include "cirrate/engine.h"
#include "cirrate/service.h"
#include "platform/interrupt.h"
#include "script/cplus/game/game.h"
#include "script/cplus/native/code.h"
#include "script/cplus/native/resource.h"

// How often a wait looks for Ctrl+C.
#define PATIENCE_SECONDS 0.1

typedef enum NativeUse {
    NATIVE_AUTO,
    NATIVE_OFF,
    NATIVE_WHEN_READY,
    NATIVE_WAIT,
} NativeUse;

static const CirType use_type = {CIR_ENUM("native_use", "auto", "off", "when_ready", "wait")};

static const CirVariableDesc use_variable = {
    .name = CIR_CPLUS_NATIVE_VARIABLE,
    .doc = "Whether C+ runs as native code. `auto` is `when_ready` in a window or if the project "
           "has `native_scripts`, and otherwise `off`.",
    .initial = {&use_type, {.natural = NATIVE_AUTO}},
};

// It stays at its address until the engine ends, since the runtime's code points to it.
typedef struct NativeScript {
    CirCplusNativeCode code;
    CirResource *resource; // NULL while native code is off.
    uint32_t version;      // The resource's, when it was last looked at.
    uint64_t failed_stamp; // Of a program that will have no native code.
    CirError failure;
    struct NativeScript *next;
} NativeScript;

typedef struct Natives {
    CirContext *context;
    const CirVariable *use;
    bool has_window;
    bool is_in_project;
    bool is_served; // Code from another machine might not suit this one, and cannot be checked.
    bool has_noted_failure;
    CirMap by_name;
    NativeScript *first;

    // The latest list for `cplus.back_ends`, which lasts until the next is asked for.
    CirBuffer list_text;
    CirArena list_tree;
} Natives;

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)error;
    *(Natives *)data = (Natives){
        .context = context,
        .use = cir_variables_find(context->variables, use_variable.name),
        .has_window = desc->mode == CIR_ENGINE_WINDOW,
        .is_served = cir_project_is_served(desc->project),
        .by_name = {context->heap},
        .list_text = {context->heap},
        .list_tree = {context->heap},
    };
    return true;
}

static void let_go(const Natives *natives, NativeScript *script)
{
    cir_cplus_native_unload(&script->code);
    cir_assets_release(natives->context->assets, script->resource);
    script->resource = NULL;
    script->version = 0;
}

static void destroy(CirContext *context, void *data)
{
    Natives *natives = data;
    while (natives->first != NULL) {
        NativeScript *script = natives->first;
        natives->first = script->next;
        let_go(natives, script);
        cir_heap_free(context->heap, script);
    }

    cir_map_free(&natives->by_name);
    cir_buffer_free(&natives->list_text);
    cir_arena_free(&natives->list_tree);
}

static void between_ticks(CirContext *context, void *data)
{
    (void)data;
    cir_cplus_native_update(context, cir_cplus_game_runtime(context));
}

static const CirService native_service = {
    .name = "cplus_native",
    .size = sizeof(Natives),
    .create = create,
    .destroy = destroy,
    .between_ticks = between_ticks,
};

static NativeUse use_of(const Natives *natives)
{
    const NativeUse use = natives->is_served ? NATIVE_OFF : natives->use->value.natural;
    if (use != NATIVE_AUTO) {
        return use;
    }
    return natives->has_window || natives->is_in_project ? NATIVE_WHEN_READY : NATIVE_OFF;
}

// NULL when memory runs out, and then the interpreter carries on.
static NativeScript *find_or_add(Natives *natives, CirName name)
{
    CirHeap *heap = natives->context->heap;
    NativeScript *script = cir_map_pointer(&natives->by_name, name);
    if (script != NULL) {
        return script;
    }

    script = cir_heap_allocate(heap, sizeof *script);
    if (script == NULL || !cir_map_put(&natives->by_name, name, (CirMapValue){.pointer = script})) {
        cir_heap_free(heap, script);
        return NULL;
    }
    *script = (NativeScript){.next = natives->first};
    natives->first = script;
    return script;
}

static void acquire(const Natives *natives, NativeScript *script, CirName name)
{
    CirAssets *assets = natives->context->assets;
    script->resource =
        cir_assets_acquire(assets, &cir_cplus_library_resource, cir_cplus_library_name(name));
    if (script->resource != NULL) {
        cir_assets_set_apart(assets, script->resource);
    }
}

static void wait_for(const Natives *natives, const NativeScript *script)
{
    bool is_done = false;
    while (!is_done && !cir_interrupt_is_requested()) {
        is_done =
            cir_assets_wait_for_work(natives->context->assets, script->resource, PATIENCE_SECONDS);
    }
}

static bool load(NativeScript *script, const CirCplusLibrary *library)
{
    if (library->bytes.count > 0) {
        return cir_cplus_native_load(&script->code, CIR_ITEMS(library->bytes), library->bytes.count,
                                     &script->failure);
    }

    cir_cplus_native_unload(&script->code);
    return cir_fail(&script->failure, CIR_ERROR_SYSTEM, CIR_NOWHERE, "%s",
                    cir_text(&library->failure));
}

// One that was made from another version of the script is left, until that version is in use.
static void take_library(Natives *natives, NativeScript *script, CirName name, uint64_t stamp)
{
    const CirCplusLibrary *library = cir_resource_data(script->resource);
    const uint32_t version = cir_resource_version(script->resource);
    if (library == NULL || library->stamp != stamp || version == script->version) {
        return;
    }

    script->version = version;
    script->failed_stamp = load(script, library) ? 0 : stamp;
    if (script->failed_stamp != 0 && !natives->has_noted_failure) {
        natives->has_noted_failure = true;
        cir_log(CIR_LOG_INFO, "%s stays on the interpreter: %s", cir_name_text(name),
                script->failure.message);
    }
}

static void update_script(void *data, CirName name, CirCplusCode *code)
{
    Natives *natives = data;
    NativeScript *script = code->program == NULL ? NULL : find_or_add(natives, name);
    if (script == NULL) {
        return;
    }

    if (script->resource == NULL) {
        acquire(natives, script, name);
    }
    if (script->resource != NULL && !cir_cplus_native_fits(&script->code, code->program)) {
        if (use_of(natives) == NATIVE_WAIT) {
            wait_for(natives, script);
        }
        take_library(natives, script, name, code->program->stamp);
    }
    code->native = cir_cplus_native_fits(&script->code, code->program) ? &script->code.hook : NULL;
}

void cir_cplus_native_update(CirContext *context, CirCplusRuntime *runtime)
{
    Natives *natives = runtime == NULL ? NULL : cir_service_data(context, &native_service);
    if (natives == NULL || cir_cplus_runtime_machine(runtime)->run != NULL) {
        return;
    }

    if (use_of(natives) != NATIVE_OFF) {
        cir_cplus_visit_scripts(runtime, update_script, natives);
        return;
    }
    for (NativeScript *script = natives->first; script != NULL; script = script->next) {
        let_go(natives, script);
    }
}

void cir_cplus_native_follow_project(CirContext *context, bool has_native_scripts)
{
    Natives *natives = cir_service_data(context, &native_service);
    if (natives != NULL) {
        natives->is_in_project = has_native_scripts;
    }
}

// NULL if it is not.
static const char *why_interpreted(const Natives *natives, const NativeScript *script,
                                   const CirCplusProgram *program)
{
    CirCplusRuntime *runtime = cir_cplus_game_runtime(natives->context);
    if (cir_cplus_runtime_machine(runtime)->watcher != NULL) {
        return "a debugger is attached";
    }
    if (script != NULL && cir_cplus_native_fits(&script->code, program)) {
        return NULL;
    }
    if (use_of(natives) == NATIVE_OFF) {
        return natives->is_served ? "a file server sends no native code" : "native code is off";
    }

    const bool has_failed = script != NULL && script->failed_stamp == program->stamp;
    return has_failed ? script->failure.message : "native code is being built";
}

static void write_member(CirBuffer *list, const char *key, const char *text)
{
    cir_buffer_format(list, "%s = ", key);
    cir_json_write_string(list, text, strlen(text));
    cir_buffer_write_text(list, " ");
}

static void list_script(void *data, CirName name, CirCplusCode *code)
{
    Natives *natives = data;
    if (code->program == NULL) {
        return;
    }

    const NativeScript *script = cir_map_pointer(&natives->by_name, name);
    const char *reason = why_interpreted(natives, script, code->program);
    const unsigned long long run_count = script == NULL ? 0 : script->code.run_count;

    CirBuffer *list = &natives->list_text;
    cir_buffer_write_text(list, "{");
    write_member(list, "script", cir_name_text(name));
    write_member(list, "back_end", reason == NULL ? "native" : "interpreter");
    write_member(list, "reason", reason == NULL ? "" : reason);
    cir_buffer_format(list, "native_runs = %llu} ", run_count);
}

static const CirNode *cplus_back_ends(CirContext *context)
{
    Natives *natives = cir_service_data(context, &native_service);
    if (natives == NULL) {
        return NULL;
    }

    CirCplusRuntime *runtime = cir_cplus_game_runtime(context);
    CirBuffer *list = &natives->list_text;
    cir_buffer_clear(list);
    cir_buffer_write_text(list, "[");
    if (runtime != NULL) {
        cir_cplus_visit_scripts(runtime, list_script, natives);
    }
    cir_buffer_write_text(list, "]");
    if (list->failed) {
        cir_call_fail_memory(context);
        return NULL;
    }

    cir_arena_reset(&natives->list_tree);
    const CirSource source = {"back_ends", cir_buffer_text(list), list->size};
    return cir_sjson_parse_value(&natives->list_tree, source, context->diagnostics);
}

CIR_API_DEFINE(cir_cplus_native_api, CIR_CPLUS_NATIVE_API);

const CirModule cir_cplus_native_module = {
    .name = "cplus_native",
    .resource_types = CIR_ALL(CirResourceType, &cir_cplus_library_resource),
    .services = CIR_ALL(CirService, &native_service),
    .variables = CIR_ALL(CirVariableDesc, &use_variable),
    .apis = CIR_ALL(CirApi, &cir_cplus_native_api),
};
