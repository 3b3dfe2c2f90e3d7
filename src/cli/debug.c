// `cirrate debug`: a debug adapter. It starts or finds a game, and from then on carries messages
// between the editor and the game's own debugger, in app/debugger.
#include <stdio.h>
#include <string.h>

#include "app/debugger/protocol.h"
#include "app/socket/debugger_line.h"
#include "app/socket/log_stream.h"
#include "base/array.h"
#include "base/source.h"
#include "cli/command.h"
#include "cli/debug/framing.h"
#include "cli/debug/launch.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/scratch.h"

enum {
    MESSAGES_IN_A_TURN = 100
};

static const double LOOKING_SECONDS = 0.005;
static const double STARTING_SECONDS = 120;
static const double ENDING_SECONDS = 5; // After these, a game that was launched is killed.

// A request that the game has been sent. It answers each, in order.
typedef struct Pending {
    int32_t number;
    char command[64];
    bool is_answered; // By the adapter, so the game's response is dropped.
} Pending;

typedef struct Adapter {
    CirHeap *heap;
    CirArena arena;     // Holds the latest request.
    CirBuffer input;    // What has been read, and is not yet a whole message.
    CirBuffer request;  // The latest.
    CirBuffer greeting; // The `initialize` request, which the game is given later.
    CirBuffer message;
    uint32_t sent_count;
    bool is_over;

    CirChild child;
    CirBuffer child_text[CIR_CHILD_STREAM_COUNT];

    CirClient client;
    CirLogStream stream;
    bool is_connected;
    bool has_had_game;
    CIR_ARRAY(Pending) pending;
} Adapter;

static void send(Adapter *adapter)
{
    if (!adapter->message.failed) {
        cir_framing_send(cir_buffer_text(&adapter->message), ++adapter->sent_count);
    }
}

static void send_event(Adapter *adapter, const char *event, const char *body)
{
    cir_dap_write_event(&adapter->message, event, body);
    send(adapter);
}

// A read may end within a character, so a last one that is not ASCII waits for what follows it.
static size_t count_whole_bytes(const CirBuffer *text)
{
    size_t size = text->size;
    if (size > 0 && text->bytes[size - 1] > 0x7F) {
        while (size > 1 && !cir_byte_starts_character((char)text->bytes[size - 1])) {
            size--;
        }
        size--;
    }
    return size;
}

static void pass_on_output(Adapter *adapter)
{
    for (int i = 0; i < CIR_CHILD_STREAM_COUNT && adapter->child.id != 0; i++) {
        CirBuffer *text = &adapter->child_text[i];
        cir_child_read(&adapter->child, (CirChildStream)i, text);

        const size_t size = count_whole_bytes(text);
        if (size > 0) {
            cir_dap_write_output(&adapter->message, i == CIR_CHILD_OUTPUT ? "stdout" : "stderr",
                                 cir_buffer_text(text), size);
            send(adapter);
            text->size -= size;
            memmove(text->bytes, text->bytes + size, text->size + 1);
        }
    }
}

// A write's own result is no guide: it may fail because the game has answered and ended at once.
static bool forward(Adapter *adapter, const CirBuffer *message, const CirDapRequest *request)
{
    Pending *pending = CIR_ARRAY_PUSH(adapter->heap, adapter->pending);
    if (pending == NULL) {
        return false;
    }

    pending->is_answered = request == NULL;
    if (request != NULL) {
        pending->number = request->number;
        snprintf(pending->command, sizeof pending->command, "%s", request->command);
    }
    cir_log_stream_send(&adapter->stream, message);
    return true;
}

static Pending take_pending(Adapter *adapter)
{
    const Pending first = adapter->pending.items[0];
    memmove(adapter->pending.items, adapter->pending.items + 1,
            --adapter->pending.count * sizeof first);
    return first;
}

static void refuse_pending(Adapter *adapter)
{
    static const CirError ended = {CIR_ERROR_ACCESS, .message = "the game has ended"};
    while (adapter->pending.count > 0) {
        const Pending pending = take_pending(adapter);
        if (!pending.is_answered) {
            const CirDapRequest request = {pending.number, pending.command};
            cir_dap_write_failure(&adapter->message, &request, &ended);
            send(adapter);
        }
    }
}

static void disconnect(Adapter *adapter)
{
    if (adapter->is_connected) {
        cir_log_stream_close(&adapter->stream);
    }
    adapter->is_connected = false;
    cir_client_close(&adapter->client);
}

// Gives its exit status.
static int end_child(Adapter *adapter, double patience)
{
    const double deadline = cir_clock_seconds() + patience;
    while (!cir_child_is_over(&adapter->child) && cir_clock_seconds() < deadline) {
        cir_child_wait((CirChildWait){&adapter->child, .seconds = LOOKING_SECONDS});
        pass_on_output(adapter);
    }
    return cir_child_finish(&adapter->child);
}

// A game that was launched quits once its debugger has gone.
static void part_with_game(Adapter *adapter)
{
    const bool had_game = adapter->is_connected;
    disconnect(adapter);
    refuse_pending(adapter);
    if (adapter->child.id != 0) {
        const int status = end_child(adapter, ENDING_SECONDS);
        send_event(adapter, "exited", cir_path_format("\"exitCode\": %d", status).text);
    }
    if (had_game) {
        send_event(adapter, "terminated", "");
    }
}

static void pass_on_messages(Adapter *adapter)
{
    const char *text = NULL;
    for (int count = 0;
         adapter->is_connected && (text = cir_log_stream_take_text(&adapter->stream)) != NULL;) {
        // What the game printed before it stopped is shown before the stop is.
        pass_on_output(adapter);
        const bool is_response = cir_dap_is_response(text) && adapter->pending.count > 0;
        if (!is_response || !take_pending(adapter).is_answered) {
            cir_framing_send(text, ++adapter->sent_count);
        }

        // A game that never falls silent must not keep the editor from being heard.
        if (++count == MESSAGES_IN_A_TURN) {
            cir_signal_raise(&adapter->stream.arrived);
            break;
        }
    }

    pass_on_output(adapter);
    if (adapter->is_connected && adapter->stream.is_over) {
        part_with_game(adapter);
    }
}

static bool connect_to(Adapter *adapter, const char *port_file, CirError *error)
{
    if (!cir_client_open(&adapter->client, adapter->heap, port_file, error)) {
        const CirPath message = cir_path_format("%s: %s", port_file, error->message);
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "%.700s", message.text);
    }

    adapter->is_connected =
        cir_log_stream_open(&adapter->stream, &adapter->client, CIR_DEBUGGER_PATH, error);
    return adapter->is_connected ||
           cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                    "the game on port %d takes no debugger: it has one already, or has ended",
                    adapter->client.endpoint.port);
}

static bool wait_for_port_file(Adapter *adapter, const char *port_file, CirError *error)
{
    const double deadline = cir_clock_seconds() + STARTING_SECONDS;
    while (cir_file_info(port_file).kind == CIR_FILE_ABSENT) {
        if (cir_child_is_over(&adapter->child) || cir_clock_seconds() > deadline) {
            return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                            "the game did not start; the debug console has what it said");
        }
        cir_child_wait((CirChildWait){&adapter->child, .seconds = LOOKING_SECONDS});
        pass_on_output(adapter);
    }
    return true;
}

static bool launch(Adapter *adapter, const CirNode *arguments, CirError *error)
{
    CirPath folder;
    if (!cir_scratch_folder_make(&folder, error)) {
        return false;
    }

    const CirPath port_file = cir_path_append(folder.text, "port.json");
    const bool is_started =
        cir_debug_launch(&adapter->arena, arguments, port_file.text, &adapter->child, error) &&
        wait_for_port_file(adapter, port_file.text, error) &&
        connect_to(adapter, port_file.text, error);
    if (!is_started && adapter->child.id != 0) {
        end_child(adapter, 0);
    }

    cir_scratch_folder_remove(&folder);
    return is_started;
}

static bool attach(Adapter *adapter, const CirNode *arguments, CirError *error)
{
    const char *port_file = NULL;
    return cir_dap_read_text(arguments, "portFile", &port_file, error) &&
           (port_file != NULL || cir_dap_fail_missing("portFile", error)) &&
           connect_to(adapter, port_file, error);
}

// For a request that is not answered here.
static bool find_game(Adapter *adapter, const CirDapRequest *request, CirError *error)
{
    const bool launches = strcmp(request->command, "launch") == 0;
    if (adapter->is_connected) {
        return true;
    }
    if (adapter->has_had_game) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE, "the game has ended");
    }
    if (!launches && strcmp(request->command, "attach") != 0) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE, "launch or attach first");
    }
    if (!(launches ? launch : attach)(adapter, request->arguments, error)) {
        disconnect(adapter);
        return false;
    }

    adapter->has_had_game = true;
    return adapter->greeting.size == 0 || forward(adapter, &adapter->greeting, NULL) ||
           cir_fail_memory(error);
}

static bool dispatch(Adapter *adapter, const CirDapRequest *request, CirError *error)
{
    if (strcmp(request->command, "initialize") == 0) {
        cir_buffer_clear(&adapter->greeting);
        cir_buffer_write(&adapter->greeting, adapter->request.bytes, adapter->request.size);
        cir_dap_write_success(&adapter->message, request, cir_dap_capabilities);
    } else if (strcmp(request->command, "disconnect") == 0) {
        if (adapter->is_connected) {
            cir_log_stream_send(&adapter->stream, &adapter->request);
        }
        part_with_game(adapter);
        adapter->is_over = true;
        cir_dap_write_success(&adapter->message, request, "");
    } else {
        return find_game(adapter, request, error) &&
               (forward(adapter, &adapter->request, request) || cir_fail_memory(error));
    }

    send(adapter);
    return true;
}

static bool answer_requests(Adapter *adapter, CirError *error)
{
    CirFraming framing = CIR_FRAMING_PARTIAL;
    while (!adapter->is_over && (framing = cir_framing_take(&adapter->input, &adapter->request,
                                                            error)) == CIR_FRAMING_WHOLE) {
        CirDapRequest request;
        cir_arena_reset(&adapter->arena);
        if (!cir_dap_read_request(&adapter->arena, &adapter->request, &request, error) ||
            !dispatch(adapter, &request, error)) {
            cir_dap_write_failure(&adapter->message, &request, error);
            send(adapter);
        }
    }
    return framing != CIR_FRAMING_BROKEN && (!adapter->input.failed || cir_fail_memory(error));
}

static bool serve(Adapter *adapter, CirError *error)
{
    while (!adapter->is_over) {
        const CirChildWait wait = {
            .child = adapter->child.id != 0 ? &adapter->child : NULL,
            .signal = adapter->is_connected ? &adapter->stream.arrived : NULL,
            .reads_input = true,
        };
        const bool has_input = cir_child_wait(wait);

        pass_on_messages(adapter);
        adapter->is_over = has_input && !cir_read_standard_input(&adapter->input);
        if (!answer_requests(adapter, error)) {
            return false;
        }
    }
    return true;
}

static CirExitStatus run(const CirInvocation *invocation)
{
    CirHeap *heap = invocation->heap;
    const CirBuffer empty = {.heap = heap};
    Adapter adapter = {
        heap, {.heap = heap}, empty, empty, empty, empty, .child_text = {empty, empty}};

    CirError error;
    const bool succeeded = serve(&adapter, &error);
    part_with_game(&adapter);

    for (int i = 0; i < CIR_CHILD_STREAM_COUNT; i++) {
        cir_buffer_free(&adapter.child_text[i]);
    }
    CIR_ARRAY_FREE(heap, adapter.pending);
    cir_buffer_free(&adapter.message);
    cir_buffer_free(&adapter.greeting);
    cir_buffer_free(&adapter.request);
    cir_buffer_free(&adapter.input);
    cir_arena_free(&adapter.arena);
    return succeeded ? CIR_EXIT_DONE : cir_command_fail(&error);
}

const CirCommand cir_debug_command = {
    .name = "debug",
    .summary = "Be an editor's debugger for C+ and Lua.",
    .description = "Speaks the Debug Adapter Protocol on standard input and output, so it is for\n"
                   "an editor to run. It launches a project or a script, or attaches to a game.",
    .run = run,
};
