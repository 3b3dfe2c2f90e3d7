// `cirrate console`: the console of a running game, in a terminal.
#include <stdio.h>
#include <string.h>

#include "cli/command.h"
#include "cli/console/editor.h"
#include "platform/files.h"

typedef struct Settings {
    const char *port_file;
} Settings;

static const CirOption options[] = {
    {"port-file", CIR_OPTION_TEXT, offsetof(Settings, port_file), "F", "The same as PORT_FILE."},
    {0},
};

static bool is_quit(const char *line)
{
    char word[16];
    return sscanf(line, "%15s", word) == 1 &&
           (strcmp(word, "quit") == 0 || strcmp(word, "engine.quit") == 0);
}

// Takes what a call gave, and says whether it succeeded.
static bool show_outcome(const char *answer, const CirError *error)
{
    if (answer == NULL) {
        cir_error_print(error);
    } else if (answer[0] != '\0') {
        cir_editor_print_line(answer);
    }
    return answer != NULL;
}

static bool run_line(CirClient *client, const char *line)
{
    CirError error;
    return show_outcome(cir_client_call(client, "console.run", line, &error), &error);
}

// False at the end of the input.
static bool read_piped_line(CirBuffer *line)
{
    cir_buffer_clear(line);
    int byte = getchar();
    const bool has_line = byte != EOF;
    for (; byte != EOF && byte != '\n'; byte = getchar()) {
        cir_buffer_write(line, &(uint8_t){(uint8_t)byte}, 1);
    }
    return has_line && !line->failed;
}

// Every line runs, and any that fails makes the status 1.
static CirExitStatus run_piped(CirClient *client, CirHeap *heap)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    CirBuffer buffer = {.heap = heap};
    bool has_failed = false;

    for (bool is_over = false; !is_over && read_piped_line(&buffer);) {
        const char *line = cir_buffer_text(&buffer);
        line += strncmp(line, byte_order_mark, 3) == 0 ? 3 : 0;

        const bool has_run = run_line(client, line);
        has_failed = has_failed || !has_run;
        is_over = client->is_lost || (has_run && is_quit(line));
    }

    has_failed = has_failed || buffer.failed;
    cir_buffer_free(&buffer);
    return has_failed ? CIR_EXIT_FAILED : CIR_EXIT_DONE;
}

static void converse(CirEditor *editor, CirLogStream *stream)
{
    puts("Connected. `help` lists the commands, `quit` ends the game, and Ctrl+D leaves it "
         "running.");

    const char *line = NULL;
    while (!stream->client->is_lost && (line = cir_editor_read(editor)) != NULL) {
        CirError error;
        const char *answer =
            cir_log_stream_call(stream, "console.answer", line, cir_editor_print_line, &error);
        if (show_outcome(answer, &error) && is_quit(line)) {
            return;
        }
    }

    if (stream->is_over && !stream->client->is_lost) {
        puts("The game has ended.");
    }
}

static CirExitStatus run_typed(CirClient *client, CirHeap *heap)
{
    CirError error;
    CirLogStream stream;
    if (!cir_log_stream_open(&stream, client, "/rpc", &error)) {
        return cir_command_fail(&error);
    }

    CirEditor *editor = cir_editor_create(heap, &stream, &error);
    if (editor == NULL) {
        cir_log_stream_close(&stream);
        return cir_command_fail(&error);
    }

    converse(editor, &stream);
    cir_editor_destroy(editor);
    cir_log_stream_close(&stream);
    return client->is_lost ? CIR_EXIT_FAILED : CIR_EXIT_DONE;
}

static CirExitStatus run(const CirInvocation *invocation)
{
    const Settings *settings = invocation->settings;
    const char *path = invocation->operand != NULL ? invocation->operand : settings->port_file;
    if (path == NULL) {
        return cir_command_misuse(invocation->command,
                                  "name the file that the game's --port-file wrote");
    }

    CirClient client;
    CirError error;
    CirExitStatus status = CIR_EXIT_FAILED;

    // The empty line finds out whether the game is there.
    if (!cir_client_open(&client, invocation->heap, path, &error)) {
        status = cir_command_fail(&error);
    } else if (run_line(&client, "")) {
        status = cir_stdio_is_terminal() ? run_typed(&client, invocation->heap)
                                         : run_piped(&client, invocation->heap);
    }

    cir_client_close(&client);
    return status;
}

const CirCommand cir_console_command = {
    .name = "console",
    .operand = "PORT_FILE",
    .summary = "Type commands into a running game.",
    .description = "PORT_FILE is what the game wrote for `cirrate run --port-file PORT_FILE`.\n"
                   "Lines may be piped in. The status is then 1 if any of them failed.",
    .options = CIR_ALL(CirOption, options),
    .settings_size = sizeof(Settings),
    .run = run,
};
