#include "base/json_writer.h"
#include "base/name.h"
#include "cirrate/api_table.h"
#include "script/cplus/game/state.h"
#include "world/property.h"

#include <inttypes.h>
#include <string.h>

// A handle is a whole number in a tree. One that fits an int is known for a handle by its use.
static CirAny number_to_any(double number)
{
    CirEntity entity;
    if (number > INT32_MAX && cir_handle_from_number(number, &entity)) {
        return (CirAny){&cir_type_entity, {.entity = entity}};
    }
    return cir_property_to_any(&(CirProperty){.number = number, .kind = CIR_PROPERTY_NUMBER});
}

static bool list_to_any(const CirNode *list, CirAny *value)
{
    *value = (CirAny){&cir_type_vec3};
    bool is_vector = list->child_count == CIR_COUNT(value->as.vec3.raw);

    const CirNode *item = list->first_child;
    for (uint32_t i = 0; is_vector && item != NULL; i++, item = item->next) {
        is_vector = item->kind == CIR_NODE_NUMBER;
        value->as.vec3.raw[i] = (float)item->number;
    }
    return is_vector;
}

static bool node_to_any(const CirNode *node, CirAny *value)
{
    switch (node->kind) {
    case CIR_NODE_NULL:
        *value = (CirAny){0};
        return true;
    case CIR_NODE_BOOL:
        *value = (CirAny){&cir_type_bool, {.boolean = node->boolean}};
        return true;
    case CIR_NODE_NUMBER:
        *value = number_to_any(node->number);
        return true;
    case CIR_NODE_STRING:
        *value = (CirAny){&cir_type_text, {.text = node->text}};
        return true;
    default:
        return node->kind == CIR_NODE_ARRAY && list_to_any(node, value);
    }
}

static void cplus_send_event(CirContext *context, const char *name, const CirNode *arguments,
                             CirEntity target)
{
    // An empty table of Lua's comes as an object.
    const bool has_none = arguments == NULL || arguments->kind == CIR_NODE_NULL ||
                          (arguments->kind == CIR_NODE_OBJECT && arguments->child_count == 0);
    if (!has_none &&
        (arguments->kind != CIR_NODE_ARRAY || arguments->child_count > CIR_CPLUS_MAX_PARAMETERS)) {
        cir_call_fail(context, CIR_ERROR_TYPE, "\"arguments\" must be a list of at most %d values",
                      CIR_CPLUS_MAX_PARAMETERS);
        return;
    }

    // The handlers may run Lua, which reuses the memory of the tree.
    char texts[CIR_CPLUS_MAX_PARAMETERS][CIR_CPLUS_MAX_STRING_BYTES + 1];
    CirAny values[CIR_CPLUS_MAX_PARAMETERS];
    uint32_t count = 0;
    for (const CirNode *item = has_none ? NULL : arguments->first_child; item; item = item->next) {
        const bool is_text = item->kind == CIR_NODE_STRING;
        if (!node_to_any(item, &values[count]) || (is_text && item->length >= sizeof texts[0])) {
            cir_call_fail(context, CIR_ERROR_TYPE,
                          "argument %u of %s must be true, false, a number, a vector, an entity or "
                          "up to %d bytes of text",
                          count + 1, name, CIR_CPLUS_MAX_STRING_BYTES);
            return;
        }
        if (is_text) {
            values[count].as.text = memcpy(texts[count], item->text, item->length + 1);
        }
        count++;
    }
    cir_event_send(context, target, name, values, count);
}

static void write_text(CirBuffer *json, const char *key, const char *text)
{
    cir_buffer_format(json, ",\"%s\":", key);
    cir_json_write_string(json, text, strlen(text));
}

static void write_thread(void *data, const CirCplusThreadView *thread)
{
    CirBuffer *json = data;
    const CirCplusProgram *program = thread->program;
    const CirCplusFrame *frame = &thread->frames[thread->frame_count - 1];
    const CirCplusPlace *place = &CIR_ITEMS(program->places)[frame->instruction];

    cir_buffer_format(json, "{\"number\":%" PRIu64 ",\"entity\":%.0f", thread->number,
                      cir_handle_to_number(thread->self));
    write_text(json, "function",
               cir_name_text(CIR_ITEMS(program->functions)[frame->function].name));
    write_text(json, "file", cir_text(&CIR_ITEMS(program->files)[place->file]));
    cir_buffer_format(json, ",\"line\":%u,\"seconds_left\":", place->line);
    cir_json_write_float(json, thread->seconds_left);
    cir_buffer_format(json, ",\"is_on_old_code\":%s}\n", thread->is_on_old_code ? "true" : "false");
}

static const CirNode *cplus_threads(CirContext *context)
{
    CirCplusGame *game = cir_cplus_game_of(context);
    CirBuffer json = {.heap = context->heap};
    cir_buffer_write_text(&json, "[");
    if (game->runtime != NULL) {
        cir_cplus_visit_threads(game->runtime, write_thread, &json);
    }
    cir_buffer_write_text(&json, "]");

    cir_arena_reset(&game->answers);
    const CirSource source = {NULL, cir_buffer_text(&json), json.size};
    const CirNode *list =
        json.failed ? NULL : cir_sjson_parse_value(&game->answers, source, context->diagnostics);
    if (list == NULL) {
        cir_call_fail_memory(context);
    }

    cir_buffer_free(&json);
    return list;
}

CIR_API_DEFINE(cir_cplus_api, CIR_CPLUS_API);
