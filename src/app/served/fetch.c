#include "app/served/fetch.h"

#include <string.h>

#include "asset/served.h"
#include "cirrate/version.h"
#include "platform/files.h"

enum {
    PATIENCE_MILLISECONDS = 10000,
    LARGEST_FILE = 1 << 30, // In bytes.
};

// Until then, the game may not have loaded it yet.
static const double SUPERSEDED_SECONDS = 60;

static bool read_body(const CirCivetweb *web, struct mg_connection *connection, CirBuffer *body)
{
    const long long size = web->mg_get_response_info(connection)->content_length;
    char bytes[16384];
    int count = 1;
    while (size <= LARGEST_FILE && (long long)body->size < size && count > 0 && !body->failed) {
        count = web->mg_read(connection, bytes, sizeof bytes);
        cir_buffer_write(body, bytes, (size_t)CIR_MAX(count, 0));
    }
    return (long long)body->size == size && !body->failed;
}

// Gives the HTTP status, or 0 if there was no whole answer.
static int get(const CirClient *server, const char *path, CirBuffer *body)
{
    const CirCivetweb *web = &server->web;
    const CirEndpoint *endpoint = &server->endpoint;
    char cause[256];
    struct mg_connection *connection =
        web->mg_connect_client(endpoint->address, endpoint->port, 0, cause, sizeof cause);
    if (connection == NULL) {
        return 0;
    }

    web->mg_printf(connection, "GET %s HTTP/1.1\r\nHost: %s:%d\r\nAuthorization: Bearer %s\r\n\r\n",
                   path, endpoint->address, endpoint->port, server->token.text);

    int status = 0;
    if (web->mg_get_response(connection, cause, sizeof cause, PATIENCE_MILLISECONDS) >= 0 &&
        read_body(web, connection, body)) {
        status = web->mg_get_response_info(connection)->status_code;
    }
    web->mg_close_connection(connection);
    return status;
}

static const char *explain(int status)
{
    switch (status) {
    case 0:
        return "does not answer; start `cirrate file-server`, and copy its port file again";
    case 401:
        return "has another token; copy its port file again";
    case 200:
        return "is of another version of Cirrate; use " CIR_VERSION " on both machines";
    default:
        return "is some other program; name the port file of `cirrate file-server`";
    }
}

bool cir_served_greet(const CirClient *server, CirError *error)
{
    CirBuffer version = {.heap = server->arena.heap};
    const int status = get(server, CIR_SERVED_VERSION_PATH, &version);
    const bool is_alike = status == 200 && strcmp(cir_buffer_text(&version), CIR_VERSION) == 0;
    cir_buffer_free(&version);

    return is_alike || cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "the file server at %s:%d %s",
                                server->endpoint.address, server->endpoint.port, explain(status));
}

static void remove_superseded(CirHeap *heap, const char *folder)
{
    CirArena arena = {.heap = heap};
    CirListing listing;
    cir_folder_list(&arena, folder, &listing, NULL);
    for (uint32_t i = 0; i < listing.count; i++) {
        const CirPath path = cir_path_append(folder, listing.entries[i].name);
        if (cir_file_info(path.text).age > SUPERSEDED_SECONDS) {
            cir_file_remove(path.text);
        }
    }
    cir_arena_free(&arena);
}

CirPath cir_served_fetch(const CirClient *server, const char *cache, const char *name,
                         bool is_forced)
{
    // Each unit has a folder, so that its old versions are found without listing all.
    const CirPath folder = cir_path_format("%s/served/%.*s", cache, CIR_BLOCKS_NAME_HALF, name);
    const CirPath path = cir_path_append(folder.text, name + CIR_BLOCKS_NAME_HALF + 1);
    if (!is_forced && cir_file_info(path.text).kind == CIR_FILE_REGULAR) {
        return path;
    }

    CirBuffer bytes = {.heap = server->arena.heap};
    if (get(server, cir_path_format(CIR_SERVED_BLOCKS_PATH "%s", name).text, &bytes) == 200 &&
        cir_folder_make(folder.text, NULL)) {
        remove_superseded(bytes.heap, folder.text);
        cir_file_write(path.text, bytes.bytes, bytes.size, NULL);
    }
    cir_buffer_free(&bytes);
    return path;
}
