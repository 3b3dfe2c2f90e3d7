// Starts the hub, and runs its loop.
#include "hub/state.h"

#include "app/socket/rpc.h"
#include "asset/roots.h"
#include "hub/relay.h"
#include "platform/files.h"
#include "platform/installation.h"
#include "platform/interrupt.h"
#include "platform/scratch.h"

// Nothing announces a port file, the end of a quiet spell or, on another thread, an interrupt.
static const double BUSY_WAIT_SECONDS = 0.01;
static const double IDLE_WAIT_SECONDS = 0.25;

static const CirModule module = {
    .name = "hub",
    .apis = CIR_ALL(CirApi, &cir_hub_project_api, &cir_hub_files_api, &cir_hub_engines_api,
                    &cir_hub_jobs_api),
};

static const CirRegistry registry = {CIR_ALL(CirModule, &module)};

void cir_hub_notify(CirHub *hub, const char *method, const CirTree *params)
{
    if (hub->server == NULL || cir_tree_finish(params) == NULL) {
        return;
    }

    CirBuffer message = {.heap = &hub->heap};
    cir_rpc_write_notification(&message, method, cir_tree_finish(params));
    cir_server_tell_listeners(hub->server, &message);
    cir_buffer_free(&message);
}

const CirNode *cir_hub_result(CirHub *hub, const CirTree *tree)
{
    const CirNode *root = cir_tree_finish(tree);
    if (root == NULL) {
        cir_call_fail_memory(&hub->context);
    }
    return root;
}

static void release(void *context)
{
    CirHub *hub = context;
    cir_hub_watcher_close(&hub->watcher);
    cir_hub_engines_free(hub);
    cir_arena_free(&hub->arena);
    cir_signal_close(&hub->news);
    cir_condition_free(&hub->changed);
    cir_mutex_free(&hub->mutex);

    CirHeap heap = hub->heap;
    cir_heap_free(&heap, hub);
}

static bool find_folders(CirHub *hub, CirError *error)
{
    CirPath core;
    return cir_core_folder(&core, error) &&
           cir_file_real_path(core.text, &hub->bounds.core, error) &&
           cir_installed_path("../share/cirrate/centre", &hub->bundle, error) &&
           cir_installed_path("../share/doc/cirrate", &hub->manual, error) &&
           cir_scratch_folder_make(&hub->scratch, error) &&
           cir_file_real_path(hub->scratch.text, &hub->scratch, error);
}

static bool start_server(CirHub *hub, CirError *error)
{
    const CirServerExtension extension = {
        .route = cir_hub_route,
        .release = release,
        .context = hub,
        .arrival = &hub->news,
        .listener_limit = CIR_SERVER_MAX_LISTENERS,
        .websocket_count = CIR_HUB_MAX_RELAYS,
        .has_page = true,
    };
    hub->server = cir_server_start_extended(NULL, &extension, error);
    if (hub->server == NULL) {
        return false;
    }

    cir_server_add_websockets(hub->server, CIR_RELAY_PATH, cir_relay_handler);
    return hub->desc.port_file == NULL ||
           cir_server_write_port_file(hub->server, hub->desc.port_file, error);
}

CirHub *cir_hub_create(const CirHubDesc *desc, CirError *error)
{
    CirHeap heap = {0};
    CirHub *hub = cir_heap_allocate(&heap, sizeof *hub);
    if (hub == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }
    if (!cir_signal_open(&hub->news, error)) {
        cir_heap_free(&heap, hub);
        return NULL;
    }

    hub->heap = heap;
    hub->desc = *desc;
    hub->context.heap = &hub->heap;
    hub->context.registry = &registry;
    hub->arena.heap = &hub->heap;
    cir_mutex_init(&hub->mutex);
    cir_condition_init(&hub->changed);

    if (!find_folders(hub, error) || !cir_token_make(&hub->invitation, error) ||
        (desc->project != NULL && !cir_hub_open_project(hub, desc->project, error)) ||
        !start_server(hub, error)) {
        cir_hub_destroy(hub);
        return NULL;
    }
    return hub;
}

static void end_children(CirHub *hub)
{
    cir_hub_engines_stop_all(hub);
    cir_hub_jobs_stop_all(hub);
    for (;;) {
        CirWait wait = {0};
        const bool has_jobs = cir_hub_jobs_update(hub, &wait);
        if (!cir_hub_engines_update(hub, &wait).has_children && !has_jobs) {
            return;
        }
        cir_wait_for_any(&wait, IDLE_WAIT_SECONDS);
    }
}

void cir_hub_destroy(CirHub *hub)
{
    end_children(hub);
    cir_scratch_folder_remove(&hub->scratch);
    if (hub->server == NULL) {
        release(hub);
        return;
    }

    if (hub->desc.port_file != NULL) {
        cir_server_remove_port_file(hub->server, hub->desc.port_file);
    }
    cir_server_stop(hub->server);
}

static void serve_requests(CirHub *hub)
{
    CirRequest *request = NULL;
    while (!hub->is_ending && (request = cir_server_take(hub->server, 0)) != NULL) {
        cir_rpc_answer(&hub->context, request->message, &request->reply);
        cir_server_answer(hub->server, request);
        cir_arena_reset(&hub->arena);
    }
}

static void tell_of_files(CirHub *hub, CirWait *wait)
{
    if (cir_hub_watcher_update(&hub->watcher)) {
        CirTree *news = cir_tree_begin(&hub->arena, CIR_NODE_OBJECT);
        cir_hub_watcher_take(&hub->watcher, cir_tree_add_branch(news, "paths", CIR_NODE_ARRAY));
        cir_hub_notify(hub, "files.changed", news);
    }
    if (hub->watcher.is_open) {
        cir_wait_add(wait, hub->watcher.watch.handle);
    }
}

void cir_hub_run(CirHub *hub)
{
    while (!cir_interrupt_is_requested()) {
        cir_signal_clear(&hub->news);
        serve_requests(hub);
        if (hub->is_ending) {
            return;
        }

        CirWait wait = {0};
        cir_wait_add(&wait, hub->news.handle);
        tell_of_files(hub, &wait);
        cir_hub_jobs_update(hub, &wait);
        const CirHubEnginesOutlook outlook = cir_hub_engines_update(hub, &wait);
        cir_arena_reset(&hub->arena);

        const bool is_busy = outlook.is_any_starting || hub->watcher.first_event != 0;
        cir_wait_for_any(&wait, is_busy ? BUSY_WAIT_SECONDS : IDLE_WAIT_SECONDS);
    }
}

CirPath cir_hub_url(const CirHub *hub)
{
    return cir_server_url(hub->server);
}

CirPath cir_hub_invitation(const CirHub *hub)
{
    const CirEndpoint endpoint = cir_server_endpoint(hub->server);
    return cir_path_format("http://%s:%d/open/%s", endpoint.address, endpoint.port,
                           hub->invitation.text);
}
