// `cirrate json`
#include "base/json_writer.h"
#include "cli/command.h"
#include "platform/files.h"

static CirExitStatus convert(CirHeap *heap, CirSource source)
{
    CirArena arena = {.heap = heap};
    CirBuffer json = {.heap = heap};
    CirExitStatus status = CIR_EXIT_FAILED;

    const CirNode *root = cir_sjson_parse(&arena, source, &(CirDiagnostics){0});
    if (root != NULL) {
        cir_json_write_node(&json, root);
        status = cir_command_print(&json);
    }

    cir_buffer_free(&json);
    cir_arena_free(&arena);
    return status;
}

static CirExitStatus run(const CirInvocation *invocation)
{
    const char *path = invocation->operand;
    CirBuffer text = {.heap = invocation->heap};
    CirError error;

    const CirExitStatus status =
        cir_file_read(path, &text, &error)
            ? convert(invocation->heap, (CirSource){path, cir_buffer_text(&text), text.size})
            : cir_command_fail(&error);
    cir_buffer_free(&text);
    return status;
}

const CirCommand cir_json_command = {
    .name = "json",
    .operand = "FILE",
    .needs_operand = true,
    .summary = "Print any SJSON file as JSON.",
    .run = run,
};
