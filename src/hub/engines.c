#include "hub/engines.h"

#include <string.h>

#include "app/socket/client.h"
#include "asset/bundle.h"
#include "cirrate/api_table.h"
#include "hub/relay.h"
#include "hub/state.h"
#include "hub/trial.h"
#include "platform/clock.h"
#include "platform/files.h"

#define TRIED_BUNDLE ".cirrate/bundle"

// clang-format off
#define ENGINES_API(API)                                                                           \
    API(engines, start, TOOL, TREE, "Starts an engine on the project, and gives {id} at once.",    \
        (TEXT, kind, "\"editor\", which ends when its relay closes; \"game\"; or \"bundle\", "       \
                     "the game that was packed to " TRIED_BUNDLE " with --development."),             \
        (BOOL, window, "A game has a window of its own.", .optional = true),                       \
        (TREE, flags, "More for `cirrate run`, as a list of texts.", .optional = true))            \
    API(engines, attach, TOOL, TREE, "Adds a game that is running, and gives {id} at once.",       \
        (TEXT, port_file, "The file that it wrote. Or give what that holds:", .optional = true),   \
        (TEXT, address, "An IPv4 address. Default: 127.0.0.1.", .optional = true),                 \
        (UINT, port, "Its port.", .optional = true),                                               \
        (TEXT, token, "Its token.", .optional = true))                                             \
    API(engines, list, TOOL, TREE,                                                                 \
        "Gives {id, kind, state, address, port, process, status, log} for each engine.")           \
    API(engines, stop, TOOL, VOID, "Ends an engine, or lets go of one that is attached.",          \
        (UINT, id, "The engine."))
// clang-format on

ENGINES_API(CIR_API_DECLARE)

enum {
    LOG_BYTES = 4096
};

// A page that is closed while its editor starts never opens the relay.
static const double UNCLAIMED_SECONDS = 60;

static const double TRIAL_SECONDS = 10;

static const char *const KIND_NAMES[] = {"editor", "game", "attached"};
static const char *const STATE_NAMES[] = {"starting", "running", "ended"};

CirHubEngine *cir_hub_engine_find(CirHub *hub, uint32_t id)
{
    for (uint32_t i = 0; i < CIR_HUB_MAX_ENGINES && id != 0; i++) {
        if (hub->engines.slots[i].id == id) {
            return &hub->engines.slots[i];
        }
    }
    return NULL;
}

static void set_state(CirHubEngine *engine, CirHubEngineState state)
{
    cir_trial_release(engine->trial);
    engine->trial = NULL;
    engine->state = state;
    engine->hub->engines.has_changed = true;
    cir_condition_wake_all(&engine->hub->changed);
}

static CirPath port_file_of(const CirHubEngine *engine)
{
    return cir_path_format("%s/%u.json", engine->hub->scratch.text, engine->id);
}

static void keep_line(void *context, CirChildStream stream, const char *line)
{
    CirBuffer *log = &((CirHubEngine *)context)->log;
    if (stream != CIR_CHILD_ERRORS) {
        return;
    }

    cir_buffer_format(log, "%.2000s\n", line);
    while (!log->failed && log->size > LOG_BYTES) {
        const uint8_t *second_line = (uint8_t *)memchr(log->bytes, '\n', log->size) + 1;
        log->size -= (size_t)(second_line - log->bytes);
        memmove(log->bytes, second_line, log->size + 1);
    }
}

static bool read_port_file(CirHubEngine *engine, const char *path, CirError *error)
{
    CirClient client;
    const bool is_read = cir_client_open(&client, &engine->hub->heap, path, error);
    engine->endpoint = client.endpoint;
    engine->token = client.token;
    cir_client_close(&client);
    return is_read;
}

static void stop(CirHubEngine *engine)
{
    if (engine->kind != CIR_HUB_ATTACHED) {
        cir_hub_child_stop(&engine->run);
    } else if (engine->state != CIR_HUB_ENDED) {
        cir_relays_hang_up(engine->hub, engine->id);
        set_state(engine, CIR_HUB_ENDED);
    }
}

static bool is_abandoned(const CirHubEngine *engine)
{
    const bool is_due =
        engine->has_had_relay || cir_clock_seconds() > engine->ready_time + UNCLAIMED_SECONDS;
    return engine->kind == CIR_HUB_EDITOR && engine->state == CIR_HUB_RUNNING && is_due &&
           !cir_relays_lead_to(engine->hub, engine->id);
}

static void update_attached(CirHubEngine *engine)
{
    if (engine->is_lost) {
        stop(engine);
    }
    if (engine->trial == NULL) {
        return;
    }

    const CirTrialOutcome outcome = cir_trial_outcome(engine->trial);
    const CirEndpoint *at = &engine->endpoint;
    if (outcome == CIR_TRIAL_ACCEPTED) {
        set_state(engine, CIR_HUB_RUNNING);
    } else if (outcome == CIR_TRIAL_REFUSED) {
        cir_buffer_format(&engine->log,
                          "no game at %s:%d takes that token; has it ended since it wrote its "
                          "port file?",
                          at->address, at->port);
        stop(engine);
    } else if (cir_clock_seconds() > engine->ready_time + TRIAL_SECONDS) {
        cir_buffer_format(&engine->log, "%s:%d does not answer; is a firewall in the way?",
                          at->address, at->port);
        stop(engine);
    }
}

static void update_child(CirHubEngine *engine)
{
    if (cir_hub_child_update(&engine->run, keep_line, engine)) {
        cir_file_remove(port_file_of(engine).text);
        set_state(engine, CIR_HUB_ENDED);
    }
    if (engine->state == CIR_HUB_STARTING &&
        read_port_file(engine, port_file_of(engine).text, &(CirError){0})) {
        engine->ready_time = cir_clock_seconds();
        set_state(engine, CIR_HUB_RUNNING);
    }
    if (is_abandoned(engine)) {
        stop(engine);
    }
}

static void describe(const CirHubEngine *engine, CirTree *tree)
{
    cir_tree_add_number(tree, "id", engine->id);
    cir_tree_add_text(tree, "kind", KIND_NAMES[engine->kind]);
    cir_tree_add_text(tree, "state", STATE_NAMES[engine->state]);
    if (engine->state == CIR_HUB_RUNNING) {
        cir_tree_add_text(tree, "address", engine->endpoint.address);
        cir_tree_add_number(tree, "port", engine->endpoint.port);
    }

    if (cir_hub_child_is_running(&engine->run)) {
        cir_tree_add_number(tree, "process", engine->run.child.id);
    } else if (engine->kind != CIR_HUB_ATTACHED) {
        cir_tree_add_number(tree, "status", engine->run.status);
    }
    if (engine->state == CIR_HUB_ENDED) {
        cir_tree_add_text(tree, "log", cir_buffer_text(&engine->log));
    }
}

static void describe_all(const CirHub *hub, CirTree *list)
{
    for (uint32_t i = 0; i < CIR_HUB_MAX_ENGINES; i++) {
        if (hub->engines.slots[i].id != 0) {
            describe(&hub->engines.slots[i], cir_tree_add_branch(list, NULL, CIR_NODE_OBJECT));
        }
    }
}

CirHubEnginesOutlook cir_hub_engines_update(CirHub *hub, CirWait *wait)
{
    CirHubEnginesOutlook outlook = {0};
    cir_mutex_lock(&hub->mutex);
    for (uint32_t i = 0; i < CIR_HUB_MAX_ENGINES; i++) {
        CirHubEngine *engine = &hub->engines.slots[i];
        if (engine->id != 0) {
            if (engine->kind == CIR_HUB_ATTACHED) {
                update_attached(engine);
            } else {
                update_child(engine);
            }
            cir_hub_child_join_wait(&engine->run, wait);
            outlook.has_children |= cir_hub_child_is_running(&engine->run);
            outlook.is_any_starting |= engine->state == CIR_HUB_STARTING;
        }
    }

    if (hub->engines.has_changed) {
        hub->engines.has_changed = false;
        CirTree *news = cir_tree_begin(&hub->arena, CIR_NODE_OBJECT);
        describe_all(hub, cir_tree_add_branch(news, "engines", CIR_NODE_ARRAY));
        cir_hub_notify(hub, "engines.changed", news);
    }
    cir_mutex_unlock(&hub->mutex);
    return outlook;
}

void cir_hub_engines_stop_all(CirHub *hub)
{
    cir_mutex_lock(&hub->mutex);
    for (uint32_t i = 0; i < CIR_HUB_MAX_ENGINES; i++) {
        stop(&hub->engines.slots[i]);
    }
    cir_mutex_unlock(&hub->mutex);
}

void cir_hub_engines_free(CirHub *hub)
{
    for (uint32_t i = 0; i < CIR_HUB_MAX_ENGINES; i++) {
        cir_buffer_free(&hub->engines.slots[i].log);
    }
}

// A free one, or else that of the oldest engine to have ended.
static CirHubEngine *find_slot(CirHub *hub, CirError *error)
{
    CirHubEngine *oldest = NULL;
    for (uint32_t i = 0; i < CIR_HUB_MAX_ENGINES; i++) {
        CirHubEngine *slot = &hub->engines.slots[i];
        const bool is_usable = slot->id == 0 || slot->state == CIR_HUB_ENDED;
        if (is_usable && (oldest == NULL || slot->id < oldest->id)) {
            oldest = slot;
        }
    }

    if (oldest == NULL) {
        cir_error_set(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                      "%d engines are running already; close a tool or a game",
                      CIR_HUB_MAX_ENGINES);
    }
    return oldest;
}

static CirHubEngine new_engine(CirHub *hub, CirHubEngineKind kind)
{
    return (CirHubEngine){hub, ++hub->engines.last_id, kind, .log = {.heap = &hub->heap}};
}

static const CirNode *result_of(CirHub *hub, uint32_t id)
{
    CirTree *result = cir_tree_begin(&hub->arena, CIR_NODE_OBJECT);
    cir_tree_add_number(result, "id", id);
    return cir_hub_result(hub, result);
}

static const CirNode *fill_slot(CirHubEngine *slot, const CirHubEngine *engine)
{
    CirHub *hub = engine->hub;
    cir_mutex_lock(&hub->mutex);
    cir_buffer_free(&slot->log);
    *slot = *engine;
    hub->engines.has_changed = true;
    cir_mutex_unlock(&hub->mutex);
    return result_of(hub, engine->id);
}

// A page's would override the hub's own, which would then wait for ever.
static bool check_flags(const CirNode *flags, CirError *error)
{
    static const char port_flag[] = "--port-file";
    for (const CirNode *flag = flags == NULL ? NULL : flags->first_child; flag != NULL;
         flag = flag->next) {
        if (flag->kind == CIR_NODE_STRING &&
            strncmp(flag->text, port_flag, strlen(port_flag)) == 0) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "\"flags\" cannot have %s; start the game yourself, and attach",
                            port_flag);
        }
    }
    return true;
}

static const CirNode *engines_start(CirContext *context, const char *kind, bool window,
                                    const CirNode *flags)
{
    CirHub *hub = cir_hub_of(context);
    CirError *error = &context->call_error;
    const bool is_editor = strcmp(kind, KIND_NAMES[CIR_HUB_EDITOR]) == 0;
    const bool is_bundle = strcmp(kind, "bundle") == 0;
    if (!is_editor && !is_bundle && strcmp(kind, KIND_NAMES[CIR_HUB_GAME]) != 0) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"kind\" must be \"editor\", \"game\" or \"bundle\", not \"%.100s\"", kind);
        return NULL;
    }

    CirHubEngine *slot = find_slot(hub, error);
    if (slot == NULL || !cir_hub_check_project(hub, error) || !check_flags(flags, error)) {
        return NULL;
    }

    CirHubEngine engine = new_engine(hub, is_editor ? CIR_HUB_EDITOR : CIR_HUB_GAME);
    const CirPath port_file = port_file_of(&engine);
    const char *game_mode = window ? NULL : "--headless";
    const char *const words[] = {"run", "--port-file", port_file.text,
                                 is_editor ? "--edit" : game_mode, NULL};
    const CirPath player =
        cir_path_append(hub->bounds.project.text, TRIED_BUNDLE "/" CIR_BUNDLE_PLAYER);
    const CirHubChildDesc desc = {&hub->bounds, is_bundle ? words + 1 : words, flags,
                                  is_bundle ? player.text : NULL};
    return cir_hub_child_start(&engine.run, &hub->arena, &desc, error) ? fill_slot(slot, &engine)
                                                                       : NULL;
}

static bool read_address(CirHubEngine *engine, const char *address, uint32_t port,
                         const char *token, CirError *error)
{
    if (!cir_endpoint_set_address(&engine->endpoint, address[0] == '\0' ? NULL : address)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"address\" must be an IPv4 address such as 192.168.1.20, not \"%.100s\"",
                        address);
    }
    if (port == 0 || port > UINT16_MAX || strlen(token) != CIR_TOKEN_LENGTH ||
        strspn(token, "0123456789abcdef") != CIR_TOKEN_LENGTH) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "give the game's port file, or the \"port\" and \"token\" that it holds");
    }

    engine->endpoint.port = (int)port;
    memcpy(engine->token.text, token, sizeof engine->token.text);
    return true;
}

// Gives 0 if the hub does not have this game yet.
static uint32_t find_same_game(const CirHub *hub, const CirHubEngine *game)
{
    for (uint32_t i = 0; i < CIR_HUB_MAX_ENGINES; i++) {
        const CirHubEngine *engine = &hub->engines.slots[i];
        const bool is_there = engine->state == CIR_HUB_RUNNING || engine->trial != NULL;
        if (is_there && engine->endpoint.port == game->endpoint.port &&
            strcmp(engine->endpoint.address, game->endpoint.address) == 0 &&
            cir_token_matches(&engine->token, game->token.text)) {
            return engine->id;
        }
    }
    return 0;
}

static const CirNode *engines_attach(CirContext *context, const char *port_file,
                                     const char *address, uint32_t port, const char *token)
{
    CirHub *hub = cir_hub_of(context);
    CirError *error = &context->call_error;
    CirHubEngine engine = new_engine(hub, CIR_HUB_ATTACHED);

    // A pipe would hold up the hub for as long as nothing writes to it.
    const CirPath file = cir_path_append(hub->bounds.project.text, port_file);
    if (port_file[0] != '\0' && cir_file_info(file.text).kind != CIR_FILE_REGULAR) {
        cir_error_set(error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(port_file),
                      "there is no such file; start the game with --port-file, and name that");
        return NULL;
    }

    const bool is_read = port_file[0] != '\0' ? read_port_file(&engine, file.text, error)
                                              : read_address(&engine, address, port, token, error);
    if (!is_read) {
        return NULL;
    }

    const uint32_t known = find_same_game(hub, &engine);
    if (known != 0) {
        return result_of(hub, known);
    }

    CirHubEngine *slot = find_slot(hub, error);
    if (slot == NULL) {
        return NULL;
    }

    engine.ready_time = cir_clock_seconds();
    engine.trial =
        cir_trial_start(cir_server_web(hub->server), engine.endpoint, engine.token, error);
    return engine.trial == NULL ? NULL : fill_slot(slot, &engine);
}

static const CirNode *engines_list(CirContext *context)
{
    CirHub *hub = cir_hub_of(context);
    CirTree *list = cir_tree_begin(&hub->arena, CIR_NODE_ARRAY);
    describe_all(hub, list);
    return cir_hub_result(hub, list);
}

static void engines_stop(CirContext *context, uint32_t id)
{
    CirHub *hub = cir_hub_of(context);
    cir_mutex_lock(&hub->mutex);
    CirHubEngine *engine = cir_hub_engine_find(hub, id);
    if (engine == NULL) {
        cir_call_fail(context, CIR_ERROR_HANDLE, "there is no engine %u", id);
    } else {
        stop(engine);
    }
    cir_mutex_unlock(&hub->mutex);
}

CIR_API_DEFINE(cir_hub_engines_api, ENGINES_API);
