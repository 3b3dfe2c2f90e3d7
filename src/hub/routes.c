// What the hub serves over plain HTTP: the page, the manual and the bytes of a project's files.
// All of it runs on civetweb's threads.
#include "hub/state.h"

#include <string.h>

#include "hub/relay.h"
#include "platform/files.h"

#define COMMON_HEADERS "X-Content-Type-Options: nosniff\r\nReferrer-Policy: no-referrer\r\n"

// Scripts come only from the bundle. CodeMirror writes style sheets of its own.
static const char PAGE_HEADERS[] = COMMON_HEADERS
    "Content-Security-Policy: default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; media-src 'self' blob:; font-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n";

// A project may be a stranger's, so nothing in it may run with the page's rights.
static const char CONTENT_HEADERS[] =
    COMMON_HEADERS "Content-Security-Policy: sandbox; default-src 'none'\r\n";

enum {
    MAX_UPLOAD = 256 << 20 // In bytes.
};

static const char *media_type(const char *path)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".md", "text/markdown; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
        {".jpeg", "image/jpeg"},
        {".webp", "image/webp"},
        {".gif", "image/gif"},
        {".wav", "audio/wav"},
        {".ogg", "audio/ogg"},
        {".mp3", "audio/mpeg"},
        {".woff2", "font/woff2"},
    };
    for (uint32_t i = 0; i < CIR_COUNT(types); i++) {
        if (cir_path_has_extension(path, types[i][0])) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}

static int refuse_with(const CirExchange *exchange, const CirError *error)
{
    int status = 500;
    if (error->code == CIR_ERROR_ACCESS) {
        status = 403;
    } else if (error->code == CIR_ERROR_NOT_FOUND) {
        status = 404;
    } else if (error->code == CIR_ERROR_VALUE || error->code == CIR_ERROR_LIMIT) {
        status = 400;
    }
    return cir_exchange_refuse(exchange, status, cir_path_format("%s\n", error->message).text);
}

static bool has_method(const CirExchange *exchange, const char *method)
{
    return strcmp(exchange->request->request_method, method) == 0;
}

static int refuse_method(const CirExchange *exchange, const char *allowed)
{
    return cir_exchange_respond(exchange, (CirResponse){405, "text/plain", .headers = allowed});
}

// Read rather than mapped, since another program may cut the file short meanwhile.
static int send_file(CirHub *hub, const CirExchange *exchange, const char *place,
                     const char *headers)
{
    if (!has_method(exchange, "GET")) {
        return refuse_method(exchange, "Allow: GET\r\n");
    }
    if (cir_file_info(place).kind != CIR_FILE_REGULAR) {
        return cir_exchange_refuse(exchange, 404, "there is no such file\n");
    }

    CirError error;
    CirBuffer bytes = {.heap = &hub->heap};
    const int status =
        cir_file_read(place, &bytes, &error)
            ? cir_exchange_respond(
                  exchange, (CirResponse){200, media_type(place), bytes.bytes, bytes.size, headers})
            : refuse_with(exchange, &error);
    cir_buffer_free(&bytes);
    return status;
}

static int receive_file(CirHub *hub, const CirExchange *exchange, const char *place)
{
    CirError error;
    CirBuffer bytes = {.heap = &hub->heap};
    const bool says_it_fits = exchange->request->content_length <= MAX_UPLOAD;
    const bool is_whole = says_it_fits && cir_exchange_read_body(exchange, &bytes, MAX_UPLOAD);

    int status = 0;
    if (!says_it_fits || bytes.size > MAX_UPLOAD || bytes.failed) {
        status = cir_exchange_refuse(exchange, 413, "a file may hold up to 256 MiB\n");
    } else if (!is_whole) {
        status = cir_exchange_refuse(exchange, 400, "the file was cut short, so it is not saved\n");
    } else if (cir_folder_make(cir_path_folder(place).text, &error) &&
               cir_file_write_lasting(place, bytes.bytes, bytes.size, &error)) {
        status = cir_exchange_respond(exchange, (CirResponse){.status = 204});
    } else {
        status = refuse_with(exchange, &error);
    }

    cir_buffer_free(&bytes);
    return status;
}

static int serve_project_file(CirHub *hub, const CirExchange *exchange, const char *path)
{
    const bool is_put = has_method(exchange, "PUT");
    if (!is_put && !has_method(exchange, "GET")) {
        return refuse_method(exchange, "Allow: GET, PUT\r\n");
    }

    cir_mutex_lock(&hub->mutex);
    const CirHubBounds bounds = hub->bounds;
    cir_mutex_unlock(&hub->mutex);

    CirError error;
    CirPath place;
    if (!cir_confine_file(&bounds, path, is_put ? CIR_HUB_WRITE : CIR_HUB_READ, &place, &error)) {
        const int status = refuse_with(exchange, &error);
        cir_exchange_discard_body(exchange);
        return status;
    }
    return is_put ? receive_file(hub, exchange, place.text)
                  : send_file(hub, exchange, place.text, CONTENT_HEADERS);
}

// The engine's own folders are trusted, and in a build tree they are made of links.
static int serve_installed(CirHub *hub, const CirExchange *exchange, const CirPath *folder,
                           const char *path, const char *headers)
{
    const CirPath relative = cir_path_normalize(path);
    if (cir_path_leaves_root(relative.text)) {
        return cir_exchange_refuse(exchange, 404, "there is no such file\n");
    }
    return send_file(hub, exchange, cir_path_append(folder->text, relative.text).text, headers);
}

static int accept_invitation(CirHub *hub, const CirExchange *exchange, const char *offered)
{
    cir_mutex_lock(&hub->mutex);
    const bool is_invited =
        !hub->is_invitation_used && cir_token_matches(&hub->invitation, offered);
    hub->is_invitation_used |= is_invited;
    cir_mutex_unlock(&hub->mutex);
    if (!is_invited) {
        return cir_exchange_refuse(exchange, 403,
                                   "this address works only once; open the one that `cirrate "
                                   "tools` has printed\n");
    }

    const CirPath location =
        cir_path_format("Location: %s\r\n", cir_server_url(exchange->server).text);
    return cir_exchange_respond(exchange,
                                (CirResponse){303, "text/plain", .headers = location.text});
}

// What follows `start` in the path; or NULL.
static const char *below(const char *path, const char *start)
{
    return strncmp(path, start, strlen(start)) == 0 ? path + strlen(start) : NULL;
}

int cir_hub_route(void *context, const CirExchange *exchange)
{
    CirHub *hub = context;
    const char *path = exchange->request->local_uri;
    if (path == NULL || path[0] != '/' || strcmp(path, "/rpc") == 0) {
        return CIR_NOT_ROUTED;
    }

    const char *file = below(path, "/file/");
    const char *page = below(path, "/manual/");
    const char *engine = below(path, CIR_RELAY_PATH "/");
    const bool needs_token = file != NULL || page != NULL || engine != NULL;
    if (needs_token && !cir_exchange_has_token(exchange, true)) {
        return cir_exchange_ask_for_token(exchange);
    }

    if (engine != NULL) {
        return cir_relay_route(hub, exchange);
    }
    if (file != NULL) {
        return serve_project_file(hub, exchange, file);
    }
    if (page != NULL) {
        return serve_installed(hub, exchange, &hub->manual, page, CONTENT_HEADERS);
    }
    if (below(path, "/open/") != NULL) {
        return accept_invitation(hub, exchange, below(path, "/open/"));
    }
    return serve_installed(hub, exchange, &hub->bundle, path[1] == '\0' ? "index.html" : path + 1,
                           PAGE_HEADERS);
}
