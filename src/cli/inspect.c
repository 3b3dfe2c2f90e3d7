// `cirrate inspect`
#include "app/modules.h"
#include "asset/errands.h"
#include "base/json_writer.h"
#include "cli/command.h"

typedef struct Settings {
    bool json;
    CirTextList mounts;
} Settings;

static const CirOption options[] = {
    {"json", CIR_OPTION_FLAG, offsetof(Settings, json), NULL, "Print one JSON object."},
    {"mount", CIR_OPTION_LIST, offsetof(Settings, mounts), "DIR_OR_ZIP",
     "Also look for files here. May be repeated; a later mount wins."},
    {0},
};

// True for a value that fits on the line of its key: anything but a tree.
static bool is_flat(const CirNode *node)
{
    if (node->kind == CIR_NODE_OBJECT) {
        return node->first_child == NULL;
    }
    for (const CirNode *item = node->first_child; item != NULL; item = item->next) {
        if (item->kind == CIR_NODE_ARRAY || item->kind == CIR_NODE_OBJECT) {
            return false;
        }
    }
    return true;
}

static void write_flat(CirBuffer *text, const CirNode *node)
{
    if (node->kind != CIR_NODE_ARRAY && node->kind != CIR_NODE_OBJECT) {
        cir_json_write_node(text, node);
        return;
    }

    cir_buffer_write_text(text, node->first_child == NULL ? "none" : "");
    for (const CirNode *item = node->first_child; item != NULL; item = item->next) {
        cir_json_write_node(text, item);
        cir_buffer_write_text(text, item->next == NULL ? "" : " ");
    }
}

// One line for each key, or for each item's index, indented by its depth.
static void write_outline(CirBuffer *text, const CirNode *parent, int indent)
{
    uint32_t index = 0;
    for (const CirNode *node = parent->first_child; node != NULL; node = node->next, index++) {
        if (node->key != NULL) {
            cir_buffer_format(text, "%*s%s:", indent, "", node->key->text);
        } else {
            cir_buffer_format(text, "%*s%u:", indent, "", index);
        }

        if (is_flat(node)) {
            cir_buffer_write_text(text, " ");
            write_flat(text, node);
            cir_buffer_write_text(text, "\n");
        } else {
            cir_buffer_write_text(text, "\n");
            write_outline(text, node, indent + 2);
        }
    }
}

static CirExitStatus print_outline(CirHeap *heap, const CirBuffer *json)
{
    CirArena arena = {.heap = heap};
    CirBuffer text = {.heap = heap};
    CirExitStatus status = CIR_EXIT_FAILED;

    const CirSource source = {"cirrate-compile", cir_buffer_text(json), json->size};
    const CirNode *root = cir_sjson_parse(&arena, source, &(CirDiagnostics){0});
    if (root != NULL) {
        write_outline(&text, root, 0);
        status = cir_command_print(&text);
    }

    cir_buffer_free(&text);
    cir_arena_free(&arena);
    return status;
}

static CirExitStatus run(const CirInvocation *invocation)
{
    const Settings *settings = invocation->settings;
    CirDiagnostics diagnostics = {0};
    const CirAssetsDesc desc = {.heap = invocation->heap,
                                .registry = &cir_builtin_registry,
                                .diagnostics = &diagnostics,
                                .loose_file = invocation->operand,
                                .mounts = settings->mounts.items,
                                .mount_count = settings->mounts.count};

    CirBuffer json = {.heap = invocation->heap};
    CirExitStatus status = CIR_EXIT_FAILED;
    if (cir_errand_inspect(&desc, invocation->operand, &json)) {
        status = settings->json ? cir_command_print(&json) : print_outline(invocation->heap, &json);
    }

    cir_buffer_free(&json);
    return status;
}

const CirCommand cir_inspect_command = {
    .name = "inspect",
    .operand = "FILE",
    .needs_operand = true,
    .summary = "Compile one file, and say what it holds.",
    .description = "It needs no project, and writes nothing beside the file.",
    .options = CIR_ALL(CirOption, options),
    .settings_size = sizeof(Settings),
    .run = run,
};
