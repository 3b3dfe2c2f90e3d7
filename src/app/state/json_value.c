#include "app/state/json_value.h"

#include "base/json_writer.h"

static void keep_error(void *context, const CirError *error)
{
    if (!error->is_warning) {
        *(CirError *)context = *error;
    }
}

const CirNode *cir_json_value_parse(CirArena *arena, const char *path, const CirBuffer *text,
                                    CirError *error)
{
    if (text->failed) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    CirDiagnostics diagnostics = {.receive = keep_error, .context = error};
    const CirSource source = {path, cir_buffer_text(text), text->size};
    return cir_sjson_parse_value(arena, source, &diagnostics);
}

bool cir_json_value_write(CirBuffer *text, const CirNode *tree, CirError *error)
{
    cir_buffer_clear(text);
    cir_json_write_node(text, tree);

    CirArena arena = {.heap = text->heap};
    const bool reads_back = cir_json_value_parse(&arena, NULL, text, error) != NULL;
    cir_arena_free(&arena);
    return reads_back;
}
