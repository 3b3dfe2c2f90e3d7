#include "compile/driver/server.h"

#include "app/plugins/set.h"
#include "asset/message_stream.h"
#include "asset/resource_name.h"
#include "base/name.h"
#include "base/text.h"
#include "compile/driver/build_state.h"
#include "compile/driver/describe.h"
#include "compile/driver/inspect.h"
#include "compile/driver/last_build.h"
#include "compile/uses/survey.h"

typedef struct Server {
    const CirServerDesc *desc;
    CirPipe *pipe;
    CirMutex writing;
    CirWorkshop workshop;
    CirDiagnostics store_diagnostics;
    CirDriver *driver;
    CirArena arena;
    CirRegistry registry; // With the plug-ins.

    // A REFRESH, BUILD or INSPECT has a thread, so that this one still hears the engine hang up.
    CirThread errand_thread;
    bool has_errand_thread;
    uint32_t errand_serial;
    CirDiagnostics errand_diagnostics;

    CirBuild build;
    CirLastBuild last_build;
    bool is_building;
    CirName inspected;
    CirName checked; // 0: the file that a CHECK is of is only included by others.
    CirBuffer json;
    CirSurvey *survey;
} Server;

static void send_message(Server *server, const CirMessage *message)
{
    CirBuffer bytes = {.heap = server->desc->heap};
    cir_mutex_lock(&server->writing);

    // An engine that missed an answer would wait for ever. Hanging up makes it start afresh.
    if (!cir_message_write(message, &bytes) ||
        !cir_pipe_write(server->pipe, bytes.bytes, bytes.size)) {
        cir_pipe_hang_up(server->pipe);
    }

    cir_mutex_unlock(&server->writing);
    cir_buffer_free(&bytes);
}

// Sends the message with these notes, whose paths are changed to open from the working folder.
static void send_with_notes(Server *server, CirMessage message, const CirNote *notes,
                            uint32_t count)
{
    if (server->is_building) {
        cir_last_build_see_notes(&server->last_build, notes, count);
    }

    CirArena arena = {.heap = server->desc->heap};
    CirNote *located = count == 0 ? NULL : CIR_ARENA_NEW(&arena, CirNote, count);

    for (uint32_t i = 0; located != NULL && i < count; i++) {
        const char *path = cir_text(&notes[i].path);
        const CirPath location = cir_sources_locate(&server->workshop.sources, path);
        const char *kept = path[0] == '\0' ? NULL : cir_arena_copy_string(&arena, location.text);

        located[i] = notes[i];
        located[i].path = cir_text_borrow(kept == NULL ? path : kept);
        located[i].message = cir_text_borrow(cir_text(&notes[i].message));
    }

    CIR_SET_ITEMS(message.notes, located == NULL ? notes : located, count);
    send_message(server, &message);
    cir_arena_free(&arena);
}

static CirNote borrow_note(const CirError *error)
{
    return (CirNote){cir_text_borrow(error->path), cir_text_borrow(error->message), error->place,
                     error->code, error->is_warning};
}

static void send_error(void *server, const CirError *error)
{
    const CirNote note = borrow_note(error);
    send_with_notes(server, (CirMessage){.kind = CIR_MESSAGE_RESULT}, &note, 1);
}

static void send_note(Server *server, CirMessageKind kind, const CirError *error)
{
    const CirNote note = borrow_note(error);
    CirMessage message = {.kind = kind};
    CIR_SET_ITEMS(message.notes, &note, 1);
    send_message(server, &message);
}

static void send_warning(void *context, const CirError *warning)
{
    Server *server = context;
    cir_last_build_spoil(&server->last_build);
    send_note(server, CIR_MESSAGE_WARNING, warning);
}

static void unit_started(void *server, const CirUnit *unit, uint32_t done_count,
                         uint32_t unit_count)
{
    send_message(server, &(CirMessage){.kind = CIR_MESSAGE_STARTED,
                                       .unit = cir_text_borrow(cir_name_text(unit->name)),
                                       .done_count = done_count,
                                       .unit_count = unit_count});
}

static void unit_paused(void *server, CirName unit)
{
    send_message(server, &(CirMessage){.kind = CIR_MESSAGE_PAUSED,
                                       .unit = cir_text_borrow(cir_name_text(unit))});
}

static void unit_expected(void *server, CirName unit, CirName cause)
{
    send_message(server, &(CirMessage){.kind = CIR_MESSAGE_EXPECTED,
                                       .unit = cir_text_borrow(cir_name_text(unit)),
                                       .text = cir_text_borrow(cir_name_text(cause))});
}

// In the message itself, so that there is no file for a game that quits to leave behind.
static void unit_drafted(void *server, const CirBlock *block, const void *bytes)
{
    CirMessage message = {.kind = CIR_MESSAGE_DRAFT,
                          .unit = cir_text_borrow(cir_name_text(block->name)),
                          .key = block->checksum};
    CIR_SET_ITEMS(message.block, bytes, (uint32_t)block->size);
    send_message(server, &message);
}

static void unit_progressed(void *server, CirName unit, const char *step, float fraction)
{
    send_message(server, &(CirMessage){.kind = CIR_MESSAGE_PROGRESS,
                                       .unit = cir_text_borrow(cir_name_text(unit)),
                                       .text = cir_text_borrow(step),
                                       .fraction = fraction});
}

// The engine starts another process, and has that one fail the unit unless it was edited.
static void unit_overdue(void *context, CirName unit, bool was_edited)
{
    Server *server = context;
    send_message(server,
                 &(CirMessage){.kind = CIR_MESSAGE_OVERDUE,
                               .unit = cir_text_borrow(cir_name_text(unit)),
                               .text = cir_text_borrow(was_edited ? "" : CIR_CAUSE_OVERDUE)});
    server->desc->hung_up();
}

// A build has nothing to say of a clean hit in the cache; nor of a missing file that has a
// placeholder, since the content that names it has warned of that.
static bool is_silent_in_a_build(const CirUnit *unit)
{
    if (unit->status == CIR_UNIT_MISSING) {
        return unit->wanted_as != NULL && unit->wanted_as->has_placeholder;
    }
    return unit->status == CIR_UNIT_CACHED && unit->result.notes.count == 0;
}

// False if the cached result would not load, and has been asked for again.
static bool describe(Server *server, const CirUnit *unit)
{
    const CirPath inspected_unit = cir_resource_name_unit(cir_name_text(server->inspected));
    CirError error;
    if (cir_name_hash(inspected_unit.text) != unit->name) {
        return true;
    }

    cir_buffer_clear(&server->json);
    if (cir_inspect(unit, server->inspected, &server->json, &error)) {
        return true;
    }

    cir_buffer_clear(&server->json);
    if (unit->status == CIR_UNIT_CACHED &&
        cir_driver_request(server->driver, unit->name, NULL, true)) {
        return false;
    }
    send_error(server, &error);
    return true;
}

static void unit_finished(void *context, const CirUnit *unit, uint32_t edit_count)
{
    Server *server = context;
    if (server->survey != NULL) {
        cir_survey_unit_finished(server->survey, unit);
        return;
    }
    if (server->is_building) {
        cir_build_unit_finished(&server->build, unit);
        cir_last_build_see_unit(&server->last_build, unit);
    }
    if ((server->is_building && is_silent_in_a_build(unit)) ||
        (server->inspected != 0 && cir_unit_succeeded(unit) && !describe(server, unit))) {
        return;
    }

    const CirPath blocks = cir_unit_succeeded(unit) ? cir_unit_blocks_path(unit) : (CirPath){""};
    const CirMessage result = {.kind = CIR_MESSAGE_RESULT,
                               .serial = edit_count,
                               .unit = cir_text_borrow(cir_name_text(unit->name)),
                               .key = unit->result.key,
                               .edited = cir_text_borrow(cir_name_text(unit->edited)),
                               .text = cir_text_borrow(blocks.text),
                               .is_forced = unit->is_forced,
                               .is_provisional = unit->is_provisional,
                               .is_missing = unit->status == CIR_UNIT_MISSING};
    send_with_notes(server, result, CIR_ITEMS(unit->result.notes), unit->result.notes.count);
}

// Gives the number of units that succeeded.
static uint32_t build_if_changed(Server *server)
{
    CirLastBuild *last = &server->last_build;
    uint32_t count = 0;
    if (cir_last_build_holds(last, server->build.shard, &server->errand_diagnostics, &count)) {
        return count;
    }

    count = cir_build_run(&server->build);
    if (cir_driver_wait(server->driver, true)) {
        cir_last_build_remember(last, count);
    }
    return count;
}

static void finish_errand(void *context)
{
    Server *server = context;
    CirMessage done = {.kind = CIR_MESSAGE_DONE, .serial = server->errand_serial};

    if (server->is_building) {
        done.done_count = build_if_changed(server);
    }

    // A game never waits for background work.
    if (cir_driver_wait(server->driver, server->is_building || server->inspected != 0)) {
        cir_cache_sweep(&server->workshop.cache);
        done.text = cir_text_borrow(cir_buffer_text(&server->json));
        send_message(server, &done);
    }
}

static void finish_survey(void *context)
{
    Server *server = context;
    CirBuffer packed = {.heap = server->desc->heap};
    cir_survey_run(server->survey, &server->errand_diagnostics, &packed);

    CirMessage done = {.kind = CIR_MESSAGE_DONE};
    CIR_SET_ITEMS(done.block, packed.bytes, (uint32_t)packed.size);
    send_message(server, &done);
    cir_buffer_free(&packed);
}

static void sweep(void *context)
{
    const Server *server = context;
    cir_cache_sweep(&server->workshop.cache);
}

static void join_errand(Server *server)
{
    if (server->has_errand_thread) {
        cir_thread_join(&server->errand_thread);
        server->has_errand_thread = false;
    }
}

static bool start_errand(Server *server, void (*run)(void *server), uint32_t serial,
                         CirError *error)
{
    join_errand(server);
    server->errand_serial = serial;
    server->has_errand_thread = cir_thread_start(&server->errand_thread, run, server, error);
    return server->has_errand_thread;
}

static bool request(Server *server, const char *text, const CirMessage *message, CirError *error)
{
    const CirResourceType *type = cir_resource_type_named(server->workshop.registry, message->type);
    const CirPath unit_text = cir_resource_name_unit(text);

    CirName unit;
    return cir_name_intern(unit_text.text, strlen(unit_text.text), &unit, error) &&
           (cir_driver_request(server->driver, unit == 0 ? cir_name(".") : unit, type,
                               message->is_forced) ||
            cir_fail_memory(error));
}

static bool take_override(Server *server, const CirMessage *message, CirError *error)
{
    const char *path = cir_text(&message->unit);
    const char *text = message->is_missing ? NULL : cir_text(&message->text);
    if (!cir_overrides_set(server->workshop.sources.overrides, path, text)) {
        return cir_fail_memory(error);
    }
    cir_driver_touch(server->driver, path);
    return true;
}

// What is wrong with a file that is only included shows in those that include it, however slow.
static void finish_check(void *context)
{
    Server *server = context;
    if (server->checked != 0 ? cir_driver_wait_for_unit(server->driver, server->checked)
                             : cir_driver_wait(server->driver, false)) {
        send_message(server,
                     &(CirMessage){.kind = CIR_MESSAGE_DONE,
                                   .serial = server->errand_serial,
                                   .unit = cir_text_borrow(cir_name_text(server->checked))});
    }
}

static bool check(Server *server, const CirMessage *message, CirError *error)
{
    CirPath path = cir_path_format("%s", cir_text(&message->unit));
    if (cir_path_has_extension(path.text, ".import")) {
        path.text[cir_path_extension(path.text) - path.text] = '\0';
    }

    const CirCompiler compiler = cir_workshop_compiler(&server->workshop, path.text, "");
    const CirFound file = cir_sources_probe(&(CirSourceView){&server->workshop.sources}, path.text);
    const bool stands_alone =
        compiler.type != NULL && !compiler.only_when_named && file.layer != NULL;

    join_errand(server);
    server->checked = stands_alone ? cir_name(path.text) : 0;
    if (server->checked != 0 && !cir_driver_check(server->driver, server->checked)) {
        return cir_fail_memory(error);
    }
    return start_errand(server, finish_check, message->serial, error);
}

static bool describe_sources(Server *server, uint32_t serial, CirError *error)
{
    CirBuffer json = {.heap = server->desc->heap};
    cir_describe_sources(&server->workshop, &json);

    const bool is_written = !json.failed;
    if (is_written) {
        send_message(server, &(CirMessage){.kind = CIR_MESSAGE_DONE,
                                           .serial = serial,
                                           .text = cir_text_borrow(cir_buffer_text(&json))});
    }
    cir_buffer_free(&json);
    return is_written || cir_fail_memory(error);
}

static bool obey(Server *server, const CirMessage *message, CirError *error)
{
    const char *unit = cir_text(&message->unit);

    switch (message->kind) {
    case CIR_MESSAGE_REQUEST:
        return request(server, unit, message, error);
    case CIR_MESSAGE_FORGET:
        cir_driver_forget(server->driver, cir_name_hash(unit));
        return true;
    case CIR_MESSAGE_LANGUAGES:
        atomic_store(&server->workshop.languages, cir_name(cir_text(&message->text)));
        return true;
    case CIR_MESSAGE_OVERRIDE:
        return take_override(server, message, error);
    case CIR_MESSAGE_CHECK:
        return check(server, message, error);
    case CIR_MESSAGE_DESCRIBE:
        return describe_sources(server, message->serial, error);
    case CIR_MESSAGE_REFRESH:
        cir_driver_refresh(server->driver);
        return start_errand(server, finish_errand, message->serial, error);
    case CIR_MESSAGE_BUILD:
        cir_build_init(&server->build, &server->workshop, server->driver,
                       &server->errand_diagnostics);
        server->build.shard = message->shard;
        server->is_building = true;
        return start_errand(server, finish_errand, 0, error);
    case CIR_MESSAGE_SURVEY:
        server->survey = cir_survey_create(&server->workshop, server->driver);
        return server->survey == NULL ? cir_fail_memory(error)
                                      : start_errand(server, finish_survey, 0, error);
    case CIR_MESSAGE_INSPECT:
        server->inspected = cir_name(unit);
        return request(server, unit, message, error) &&
               start_errand(server, finish_errand, 0, error);
    default:
        return true;
    }
}

// After the workshop has opened, since that takes the build id of every library that is loaded.
static bool load_plugins(Server *server, const CirSetup *setup, CirError *error)
{
    const CirText *copies = CIR_ITEMS(setup->plugins);
    if (setup->plugins.count == 0) {
        return true;
    }

    server->registry = *server->desc->registry;
    if (!cir_plugin_copies_open(&server->arena, copies, setup->plugins.count, &server->registry,
                                error)) {
        return false;
    }

    // A copy is named for its contents.
    uint64_t builds = 0;
    for (uint32_t i = 0; i < setup->plugins.count; i++) {
        const char *name = cir_path_file_name(cir_text(&copies[i]));
        builds = cir_hash_more(builds, name, strlen(name));
    }
    cir_workshop_use_plugins(&server->workshop, &server->registry, builds);
    return true;
}

static bool set_up(Server *server, const CirSetup *setup, CirError *error)
{
    if (!cir_workshop_open(&server->workshop, &setup->roots, error) ||
        !load_plugins(server, setup, error)) {
        return false;
    }

    const CirDriverDesc desc = {
        .workshop = &server->workshop,
        .setup = setup,
        .started = unit_started,
        .finished = unit_finished,
        .context = server,
        .paused = unit_paused,
        .expected = unit_expected,
        .drafted = unit_drafted,
        .progressed = unit_progressed,
        .overdue = server->desc->hung_up == NULL ? NULL : unit_overdue,
    };
    server->driver = cir_driver_create(&desc, error);

    // Other errands sweep when they end, which a game's session has no time for.
    return server->driver != NULL && (!setup->watches || start_errand(server, sweep, 0, error));
}

static void serve(Server *server, const CirSetup *setup)
{
    CirError error;
    CirBuffer storage = {.heap = server->desc->heap};
    bool is_well = set_up(server, setup, &error);

    for (const CirMessage *message;
         is_well && (message = cir_message_await(server->pipe, &storage));) {
        is_well = obey(server, message, &error);
    }
    if (!is_well) {
        send_note(server, CIR_MESSAGE_REFUSED, &error);
    }
    cir_buffer_free(&storage);
}

void cir_server_run(const CirServerDesc *desc, CirPipe *pipe)
{
    Server server = {
        .desc = desc,
        .pipe = pipe,
        .workshop = {desc->heap, desc->registry, desc->compilers, &server.store_diagnostics},
        .store_diagnostics = {send_warning, &server},
        .arena = {.heap = desc->heap},
        .errand_diagnostics = {send_error, &server},
        .json = {.heap = desc->heap}};
    cir_mutex_init(&server.writing);
    cir_last_build_init(&server.last_build, &server.workshop);

    CirBuffer first = {.heap = desc->heap};
    const CirMessage *setup = cir_message_await(pipe, &first);
    if (setup != NULL && setup->kind == CIR_MESSAGE_SETUP) {
        serve(&server, &setup->setup);
    }
    if (desc->hung_up != NULL) {
        desc->hung_up();
    }

    if (server.driver != NULL) {
        cir_driver_stop(server.driver);
    }
    join_errand(&server);
    cir_driver_destroy(server.driver);
    cir_survey_destroy(server.survey);
    if (server.is_building) {
        cir_build_free(&server.build);
    }

    cir_last_build_free(&server.last_build);
    cir_workshop_close(&server.workshop);
    cir_arena_free(&server.arena);
    cir_buffer_free(&server.json);
    cir_buffer_free(&first);
    cir_mutex_free(&server.writing);
}
