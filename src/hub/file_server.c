#include "hub/file_server.h"

#include <stdatomic.h>
#include <string.h>

#include "app/socket/dial.h"
#include "app/socket/extension.h"
#include "asset/served.h"
#include "base/log.h"
#include "cirrate/node.h"
#include "cirrate/version.h"
#include "hub/guest.h"
#include "platform/files.h"

enum {
    MAX_GUESTS = 16
};

// It has a heap of its own, since it lasts until civetweb has stopped.
struct CirFileServer {
    CirHeap heap;
    CirArena arena;
    CirSetup setup; // What each guest's compiler is told, whatever the guest asks for.
    CirServer *server;
    const char *port_file;
    atomic_uint guest_count;
};

static int send_blocks(const CirFileServer *files, const CirExchange *exchange, const char *name)
{
    const CirPath path = cir_path_format("%s/blocks/%s", cir_text(&files->setup.roots.cache), name);

    // The cache replaces a file, and never writes into one, so a mapping is safe.
    CirMapping mapping;
    if (!cir_is_blocks_name(name) || !cir_file_map(path.text, &mapping, NULL)) {
        return cir_exchange_refuse(exchange, 404, "there is no such file of blocks\n");
    }

    const int status = cir_exchange_respond(
        exchange, (CirResponse){200, "application/octet-stream", mapping.bytes, mapping.size});
    cir_file_unmap(&mapping);
    return status;
}

static int route(void *context, const CirExchange *exchange)
{
    const CirFileServer *files = context;
    const char *path = exchange->request->local_uri == NULL ? "" : exchange->request->local_uri;
    const bool is_websocket = cir_exchange_is_websocket(exchange);
    if (!cir_exchange_has_token(exchange, is_websocket)) {
        return cir_exchange_ask_for_token(exchange);
    }

    if (is_websocket && strcmp(path, CIR_SERVED_COMPILER_PATH) == 0) {
        return files->guest_count < MAX_GUESTS
                   ? CIR_WEBSOCKET_ALLOWED
                   : cir_exchange_refuse(exchange, 503, "too many games are being served\n");
    }
    if (strcmp(path, CIR_SERVED_VERSION_PATH) == 0) {
        return cir_exchange_respond(
            exchange, (CirResponse){200, "text/plain", CIR_VERSION, strlen(CIR_VERSION)});
    }
    if (strncmp(path, CIR_SERVED_BLOCKS_PATH, strlen(CIR_SERVED_BLOCKS_PATH)) == 0) {
        return send_blocks(files, exchange, path + strlen(CIR_SERVED_BLOCKS_PATH));
    }
    return cir_exchange_refuse(exchange, 404, "this is a file server, not a game\n");
}

static void welcome(struct mg_connection *connection, void *context)
{
    CirFileServer *files = context;
    const CirCivetweb *web = cir_server_web(files->server);

    CirError error;
    CirGuest *guest = cir_guest_create(&files->heap, web, connection, &files->setup, &error);
    web->mg_set_user_connection_data(connection, guest);
    if (guest == NULL) {
        cir_error_print(&error);
        return;
    }

    files->guest_count++;
    cir_log(CIR_LOG_INFO, "a game at %s has connected",
            cir_civetweb_request_info(connection)->remote_addr);
}

// A game sends each message in one piece. Gives 0 to close the connection.
static int receive(struct mg_connection *connection, int bits, char *bytes, size_t size,
                   void *context)
{
    const CirCivetweb *web = cir_server_web(((const CirFileServer *)context)->server);
    CirGuest *guest = web->mg_get_user_connection_data(connection);
    if (guest == NULL || bits != (CIR_FINAL_BIT | MG_WEBSOCKET_OPCODE_BINARY)) {
        return 0;
    }

    // The game's TCP holds its next message back until this one is acknowledged, which with nothing
    // to answer would take 40 ms.
    web->mg_websocket_write(connection, MG_WEBSOCKET_OPCODE_PONG, "", 0);
    return cir_guest_ask(guest, bytes, size);
}

static void see_off(const struct mg_connection *connection, void *context)
{
    CirFileServer *files = context;
    CirGuest *guest = cir_server_web(files->server)->mg_get_user_connection_data(connection);
    if (guest != NULL) {
        cir_guest_destroy(guest);
        files->guest_count--;
        cir_log(CIR_LOG_INFO, "a game at %s has left",
                cir_civetweb_request_info(connection)->remote_addr);
    }
}

static void release(void *context)
{
    CirFileServer *files = context;
    cir_arena_free(&files->arena);

    CirHeap heap = files->heap;
    cir_heap_free(&heap, files);
}

static bool check_has_no_plugins(CirFileServer *files, CirError *error)
{
    const CirPath file = cir_path_append(cir_text(&files->setup.roots.project), CIR_PROJECT_FILE);
    const CirNode *plugins =
        cir_node_find(cir_project_file_read(&files->arena, file.text), "plugins");
    return plugins == NULL || plugins->child_count == 0 ||
           cir_fail(error, CIR_ERROR_UNSUPPORTED, ((CirPosition){file.text, plugins->place}),
                    "a file server sends no native code, so it cannot serve a game with plug-ins; "
                    "copy the project to the other machine");
}

CirFileServer *cir_file_server_start(const CirFileServerDesc *desc, CirError *error)
{
    CirHeap heap = {0};
    CirFileServer *files = cir_heap_allocate(&heap, sizeof *files);
    if (files == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    files->heap = heap;
    files->arena.heap = &files->heap;
    files->port_file = desc->port_file;
    files->setup = (CirSetup){.worker_count = desc->content.worker_count, .watches = true};

    // Each guest holds a thread, and needs another for what it fetches.
    const CirServerExtension extension = {route, release, files, .websocket_count = MAX_GUESTS};
    if (cir_roots_open(&files->arena, &desc->content, &files->setup.roots, error) &&
        check_has_no_plugins(files, error)) {
        files->server = cir_server_start_extended(desc->address, &extension, error);
    }
    if (files->server == NULL) {
        release(files);
        return NULL;
    }

    cir_server_add_websockets(files->server, CIR_SERVED_COMPILER_PATH,
                              (CirWebSocketHandler){welcome, receive, see_off});
    if (!cir_server_write_port_file(files->server, desc->port_file, error)) {
        cir_server_stop(files->server);
        return NULL;
    }
    return files;
}

void cir_file_server_stop(CirFileServer *server)
{
    cir_server_remove_port_file(server->server, server->port_file);
    cir_server_stop(server->server);
}

CirEndpoint cir_file_server_endpoint(const CirFileServer *server)
{
    return cir_server_endpoint(server->server);
}
