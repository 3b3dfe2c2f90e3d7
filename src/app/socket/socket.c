#include "app/socket/socket.h"

#include <string.h>

#include "app/editor/editor.h"
#include "app/engine.h"
#include "app/socket/rpc.h"
#include "app/socket/server.h"
#include "base/context.h"
#include "base/log.h"
#include "cirrate/api_table.h"
#include "cirrate/service.h"
#include "cirrate/socket.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "world/visit.h"
#include "world/world.h"

// A client that has just been answered usually asks again at once. Waiting a moment for that spares
// it a frame for each call, and a limit keeps a busy client from stopping the game. Both are shares
// of the last frame's length, since the slower the game is, the more a missed turn costs.
static const double LINGER_SHARE = 0.125;
static const double SERVING_SHARE = 0.75;
static const double LONGEST_FRAME_SECONDS = 0.25;

typedef struct Socket {
    CirServer *server; // NULL unless a port file was asked for.
    CirPath port_file;
    bool is_announced;
    bool was_paused;
    double served_time;        // When requests were last looked at.
    const CirRequest *request; // The one that is being run.

    CirLogListener log_listener;
    CirDiagnosticsListener diagnostics_listener;
    CirBuffer log_message; // The log listener's, whose calls come from any thread.
    CirBuffer event_message;
    CirBuffer camera; // Of the frame that is being sent.
} Socket;

static const CirService socket_service;

static void forward_log_line(void *data, CirLogLevel level, const char *line)
{
    Socket *socket = data;
    if (cir_server_has_listeners(socket->server)) {
        cir_buffer_clear(&socket->log_message);
        cir_rpc_write_log_line(&socket->log_message, cir_log_level_name(level), line);
        cir_server_tell_listeners(socket->server, &socket->log_message);
    }
}

static void forward_diagnostic(void *data, const CirError *error)
{
    Socket *socket = data;
    if (cir_server_has_listeners(socket->server)) {
        cir_buffer_clear(&socket->event_message);
        cir_rpc_write_diagnostic(&socket->event_message, error);
        cir_server_tell_listeners(socket->server, &socket->event_message);
    }
}

static void emit(Socket *socket, const char *name, const CirNode *data)
{
    if (socket != NULL && socket->server != NULL && cir_server_has_listeners(socket->server)) {
        cir_buffer_clear(&socket->event_message);
        cir_rpc_write_event(&socket->event_message, name, data);
        cir_server_tell_listeners(socket->server, &socket->event_message);
    }
}

// The file is written only once the game has loaded, which is late to learn of a mistyped path.
static bool check_port_file(const char *path, CirError *error)
{
    const CirFileKind kind = cir_file_info(path).kind;
    if (kind == CIR_FILE_OTHER) {
        return true;
    }
    if (kind == CIR_FILE_FOLDER || cir_file_is_link(path)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(path),
                        "this is a folder or a link; name a plain file for the port");
    }
    return cir_folder_is_writable(cir_path_folder(path).text) ||
           cir_fail(error, CIR_ERROR_SYSTEM, CIR_IN_FILE(path),
                    "cannot write the port file; its folder must exist and be writable");
}

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    if (desc->port_file == NULL) {
        return true;
    }

    Socket *socket = data;
    socket->server = check_port_file(desc->port_file, error)
                         ? cir_server_start(desc->listen_address, error)
                         : NULL;
    if (socket->server == NULL) {
        return false;
    }

    socket->port_file = cir_path_format("%s", desc->port_file);
    socket->log_message.heap = context->heap;
    socket->event_message.heap = context->heap;
    socket->camera.heap = context->heap;
    socket->log_listener = (CirLogListener){forward_log_line, socket};
    socket->diagnostics_listener = (CirDiagnosticsListener){forward_diagnostic, socket};
    cir_log_listen(&socket->log_listener);
    cir_diagnostics_listen(context->diagnostics, &socket->diagnostics_listener);
    return true;
}

static void destroy(CirContext *context, void *data)
{
    Socket *socket = data;
    if (socket->server == NULL) {
        return;
    }

    emit(socket, "quit", NULL);
    cir_log_stop_listening(&socket->log_listener);
    cir_diagnostics_stop_listening(context->diagnostics, &socket->diagnostics_listener);
    cir_server_remove_port_file(socket->server, socket->port_file.text);
    cir_server_stop(socket->server);
    cir_buffer_free(&socket->log_message);
    cir_buffer_free(&socket->event_message);
    cir_buffer_free(&socket->camera);
}

CirServer *cir_socket_server(CirContext *context)
{
    const Socket *socket = cir_service_data(context, &socket_service);
    return socket == NULL ? NULL : socket->server;
}

uint64_t cir_socket_caller(CirContext *context)
{
    const Socket *socket = cir_service_data(context, &socket_service);
    return socket == NULL || socket->request == NULL ? 0 : socket->request->caller;
}

bool cir_socket_is_connected(CirContext *context, uint64_t caller)
{
    return cir_server_is_connected(cir_socket_server(context), caller);
}

bool cir_socket_announce(CirContext *context, CirError *error)
{
    Socket *socket = cir_service_data(context, &socket_service);
    socket->is_announced = true;
    socket->was_paused = context->engine->timeline.is_held;
    return cir_server_write_port_file(socket->server, socket->port_file.text, error);
}

static void announce(CirContext *context, Socket *socket)
{
    CirError error;
    if (!cir_socket_announce(context, &error)) {
        cir_diagnostics_add(context->diagnostics, &error);
        cir_engine_quit(context);
    }
    socket->was_paused = cir_engine_is_paused(context->engine);
}

static void tell_of_pause(const CirContext *context, Socket *socket)
{
    const bool is_paused = cir_engine_is_paused(context->engine);
    if (is_paused != socket->was_paused) {
        emit(socket, is_paused ? "paused" : "resumed", NULL);
    }
    socket->was_paused = is_paused;
}

static void serve_requests(CirContext *context, Socket *socket)
{
    const double now = cir_clock_seconds();
    const double frame_seconds = CIR_MIN(now - socket->served_time, LONGEST_FRAME_SECONDS);
    const double deadline = now + SERVING_SHARE * frame_seconds;

    CirRequest *request = cir_server_take(socket->server, 0);
    while (request != NULL) {
        socket->request = request;
        cir_visit_begin(context);
        request->id = cir_rpc_answer(context, request->message, &request->reply);
        cir_visit_end(context);
        socket->request = NULL;
        tell_of_pause(context, socket);
        cir_server_answer(socket->server, request);

        // What waits behind a quit is refused, not run or refused by the luck of the clock.
        const bool goes_on =
            cir_clock_seconds() < deadline && !cir_engine_is_ending(context->engine);
        request = goes_on ? cir_server_take(socket->server, LINGER_SHARE * frame_seconds) : NULL;
    }
    socket->served_time = cir_clock_seconds();
}

static void serve_frames(CirContext *context, Socket *socket)
{
    const double now = cir_clock_seconds();
    CirSentFrame frame = {.change = context->engine->change_count};

    // A minimised window has no picture, and its frames go on when it is back.
    if (!cir_server_wants_frame(socket->server, frame.change, now) ||
        !cir_engine_picture(context->engine, &frame.picture, &(CirError){0})) {
        return;
    }

    cir_buffer_clear(&socket->camera);
    cir_editor_write_camera(context, &socket->camera);
    frame.camera = socket->camera.failed ? "null" : cir_buffer_text(&socket->camera);
    frame.tick = cir_world_tick(context->world);
    frame.drawn_time = cir_clock_seconds();
    cir_server_send_frame(socket->server, &frame, now);
}

static void between_ticks(CirContext *context, void *data)
{
    // A request that runs frames, as engine.step may, must end before the next begins.
    Socket *socket = data;
    if (socket->server == NULL || socket->request != NULL) {
        return;
    }

    if (!socket->is_announced) {
        announce(context, socket);
    }
    tell_of_pause(context, socket);
    cir_editor_end_loans(context);
    serve_requests(context, socket);
    serve_frames(context, socket);
}

static void socket_emit(CirContext *context, const char *name, const CirNode *data)
{
    if (!context->awaits_load) {
        emit(cir_service_data(context, &socket_service), name, data);
    }
}

static void socket_send_frames(CirContext *context, float rate, const char *format)
{
    const Socket *socket = cir_service_data(context, &socket_service);
    const bool is_raw = strcmp(format, "raw") == 0;

    if (socket == NULL || socket->request == NULL || socket->request->listener == NULL) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "frames go only to a WebSocket; ask over one");
    } else if (rate < 0) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"rate\" must be 0 or more, not %g", rate);
    } else if (!is_raw && format[0] != '\0' && strcmp(format, "png") != 0) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"format\" must be \"png\" or \"raw\", not \"%.60s\"", format);
    } else if (rate == 0 || cir_engine_check_can_capture(context->engine, &context->call_error)) {
        cir_server_set_frames(socket->server, socket->request->listener, rate, is_raw);
    }
}

CIR_API_DEFINE(cir_websocket_api, CIR_WEBSOCKET_API);

static const CirService socket_service = {
    .name = "socket",
    .size = sizeof(Socket),
    .create = create,
    .destroy = destroy,
    .between_ticks = between_ticks,
};

const CirModule cir_socket_module = {
    .name = "socket",
    .services = CIR_ALL(CirService, &socket_service),
    .apis = CIR_ALL(CirApi, &cir_websocket_api),
};
