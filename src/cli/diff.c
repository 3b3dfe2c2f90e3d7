// `cirrate diff`: compares two save files.
#include "app/modules.h"
#include "app/state/save.h"
#include "cli/command.h"
#include "world/save/difference.h"

// Text in a save is other people's, so it may neither start a line nor steer a terminal.
static void write_plainly(CirBuffer *output, const char *text)
{
    for (const char *byte = text; *byte != '\0'; byte++) {
        const bool is_control = (uint8_t)*byte < ' ';
        cir_buffer_write(output, is_control ? " " : byte, 1);
    }
}

static CirExitStatus print_differences(CirHeap *heap, const CirDifferences *differences)
{
    if (differences->count == 0) {
        return CIR_EXIT_DONE;
    }

    CirBuffer output = {.heap = heap};
    for (uint32_t i = 0; i < differences->count; i++) {
        const CirDifference *difference = &differences->items[i];
        cir_buffer_write_text(&output, i == 0 ? "" : "\n");
        write_plainly(&output, difference->path);
        cir_buffer_write_text(&output, ": ");
        write_plainly(&output, difference->before != NULL ? difference->before : "(absent)");
        cir_buffer_write_text(&output, " -> ");
        write_plainly(&output, difference->after != NULL ? difference->after : "(absent)");
    }

    cir_command_print(&output);
    cir_buffer_free(&output);
    return CIR_EXIT_FAILED;
}

static CirExitStatus run(const CirInvocation *invocation)
{
    const CirTextList files = invocation->arguments.operands;
    if (files.count != 2) {
        return cir_command_misuse(invocation->command, "`diff` needs two save files");
    }

    CirHeap *heap = invocation->heap;
    CirStateLister before = {.entries = {.heap = heap}};
    CirStateLister after = {.entries = {.heap = heap}};
    CirDifferences differences = {0};
    CirError error;

    const bool is_compared =
        cir_save_list_file(files.items[0], &cir_builtin_registry, &before, &error) &&
        cir_save_list_file(files.items[1], &cir_builtin_registry, &after, &error) &&
        cir_differences_find(&before, &after, &differences, &error);
    const CirExitStatus status =
        is_compared ? print_differences(heap, &differences) : cir_command_fail(&error);

    CIR_ARRAY_FREE(heap, differences);
    cir_buffer_free(&after.entries);
    cir_buffer_free(&before.entries);
    return status;
}

const CirCommand cir_diff_command = {
    .name = "diff",
    .operand = "A B",
    .needs_operand = true,
    .extra_operands = 1,
    .summary = "Compare two save files, field by field.",
    .description =
        "Prints `path: in A -> in B` for each value that differs, and exits 1 if any does.",
    .run = run,
};
