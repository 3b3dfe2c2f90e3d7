#include "app/socket/rpc.h"

#include <string.h>

#include "app/socket/discover.h"
#include "app/socket/methods.h"
#include "base/context.h"
#include "base/json_writer.h"
#include "base/source.h"

typedef enum Code {
    CODE_NONE = 0,
    CODE_PARSE_ERROR = -32700,
    CODE_INVALID_REQUEST = -32600,
    CODE_METHOD_NOT_FOUND = -32601,
    CODE_INVALID_PARAMS = -32602,
    CODE_INTERNAL_ERROR = -32603,
    CODE_CALL_FAILED = -32000,
} Code;

static void write_text(CirBuffer *json, const char *before, const char *text)
{
    cir_buffer_write_text(json, before);
    cir_json_write_string(json, text, strlen(text));
}

// A script's strings are bytes, but JSON and a WebSocket's text must be UTF-8.
static void finish(CirBuffer *json)
{
    cir_text_replace_broken((char *)json->bytes, json->size);
}

static const char *kind_name(CirErrorCode code)
{
    static const char *const kinds[] = {
        [CIR_OK] = "none",
        [CIR_ERROR_MEMORY] = "memory",
        [CIR_ERROR_SYSTEM] = "system",
        [CIR_ERROR_NOT_FOUND] = "not_found",
        [CIR_ERROR_SYNTAX] = "syntax",
        [CIR_ERROR_TYPE] = "type",
        [CIR_ERROR_VALUE] = "value",
        [CIR_ERROR_UNKNOWN] = "unknown",
        [CIR_ERROR_FORMAT] = "format",
        [CIR_ERROR_UNSUPPORTED] = "unsupported",
        [CIR_ERROR_LIMIT] = "limit",
        [CIR_ERROR_HANDLE] = "handle",
        [CIR_ERROR_ACCESS] = "access",
        [CIR_ERROR_SCRIPT] = "script",
    };

    if (code == CIR_RPC_ERROR_CONFLICT) {
        return "conflict";
    }
    return code < CIR_COUNT(kinds) ? kinds[code] : "other";
}

// The members that say what kind of error it is, and where.
static void write_cause(CirBuffer *json, const CirError *error)
{
    write_text(json, "\"kind\": ", kind_name(error->code));
    if (error->path[0] != '\0') {
        write_text(json, ", \"path\": ", error->path);
    }
    if (error->place.line != 0) {
        cir_buffer_format(json, ", \"line\": %u, \"column\": %u", error->place.line,
                          error->place.column);
    }
}

static void begin_response(CirBuffer *json, const CirNode *id)
{
    cir_buffer_write_text(json, "{\"jsonrpc\": \"2.0\", \"id\": ");
    cir_json_write_node(json, id != NULL ? id : &(CirNode){0});
}

static void write_failure(CirBuffer *json, const CirNode *id, Code code, const CirError *error)
{
    begin_response(json, id);
    cir_buffer_format(json, ", \"error\": {\"code\": %d",
                      error->code == CIR_ERROR_MEMORY ? CODE_INTERNAL_ERROR : code);
    write_text(json, ", \"message\": ", error->message);
    cir_buffer_write_text(json, ", \"data\": {");
    write_cause(json, error);
    cir_buffer_write_text(json, "}}}");
}

static bool is_text(const CirNode *node)
{
    return node != NULL && node->kind == CIR_NODE_STRING && strlen(node->text) == node->length;
}

static bool is_id(const CirNode *id)
{
    return id->kind == CIR_NODE_NULL || id->kind == CIR_NODE_NUMBER || id->kind == CIR_NODE_STRING;
}

// NULL if nothing is wrong with it.
static const char *find_fault(const CirNode *request)
{
    const CirNode *version = cir_node_find(request, "jsonrpc");
    const CirNode *id = cir_node_find(request, "id");
    const CirNode *params = cir_node_find(request, "params");

    if (request->kind != CIR_NODE_OBJECT) {
        return "a request must be an object";
    }
    if (!is_text(version) || strcmp(version->text, "2.0") != 0) {
        return "a request needs \"jsonrpc\": \"2.0\"";
    }
    if (!is_text(cir_node_find(request, "method"))) {
        return "a request needs a \"method\", as text";
    }
    if (id != NULL && !is_id(id)) {
        return "\"id\" must be a number or text";
    }
    if (params != NULL && params->kind != CIR_NODE_ARRAY && params->kind != CIR_NODE_OBJECT &&
        params->kind != CIR_NODE_NULL) {
        return "\"params\" must be a list or an object";
    }
    return NULL;
}

// Writes the result only if the call succeeds.
static Code run(CirContext *context, const CirNode *request, CirBuffer *json, CirError *error)
{
    const char *method = cir_node_find(request, "method")->text;
    if (strcmp(method, "rpc.discover") == 0) {
        cir_discover_write(json, context->registry);
        return CODE_NONE;
    }

    const CirFunction *function = cir_method_find(context->registry, method, error);
    if (function == NULL) {
        return CODE_METHOD_NOT_FOUND;
    }

    CirArena arena = {.heap = context->heap};
    const CirNode *given = cir_node_find(request, "params");
    CirValue arguments[CIR_MAX_PARAMETERS];
    CirValue result;
    Code code = CODE_NONE;
    if (!cir_method_read_arguments(&arena, function, given, arguments, error)) {
        code = CODE_INVALID_PARAMS;
    } else if (!cir_method_call(context, function, arguments, &result, error)) {
        code = CODE_CALL_FAILED;
    } else {
        cir_method_write_value(json, function->result, &result);
    }
    cir_arena_free(&arena);
    return code;
}

static void cut_back(CirBuffer *json, size_t size)
{
    if (!json->failed && json->size > size) {
        json->size = size;
        json->bytes[size] = 0;
    }
}

// False, having written nothing, for a notification.
static bool answer_one(CirContext *context, const CirNode *request, CirBuffer *json)
{
    const CirNode *id = cir_node_find(request, "id");
    const char *fault = id != NULL && json->size > CIR_RPC_MAX_REPLY
                            ? "not run, since the batch's reply is over 64 MiB; send less at once"
                            : find_fault(request);
    CirError error;
    if (fault != NULL) {
        cir_error_set(&error, CIR_ERROR_VALUE, CIR_NOWHERE, "%s", fault);
        write_failure(json, id != NULL && is_id(id) ? id : NULL, CODE_INVALID_REQUEST, &error);
        return true;
    }

    const size_t start = json->size;
    begin_response(json, id);
    cir_buffer_write_text(json, ", \"result\": ");
    const Code code = run(context, request, json, &error);
    cir_buffer_write_text(json, "}");

    if (code != CODE_NONE || id == NULL) {
        cut_back(json, start);
    }
    if (code != CODE_NONE && id != NULL) {
        write_failure(json, id, code, &error);
    }
    return id != NULL;
}

static void answer_batch(CirContext *context, const CirNode *batch, CirBuffer *json)
{
    if (batch->child_count == 0 || batch->child_count > CIR_RPC_MAX_BATCH) {
        CirError error;
        cir_error_set(&error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                      "a batch must hold from 1 to %d requests, not %u", CIR_RPC_MAX_BATCH,
                      batch->child_count);
        write_failure(json, NULL, CODE_INVALID_REQUEST, &error);
        return;
    }

    for (const CirNode *request = batch->first_child; request != NULL; request = request->next) {
        const size_t start = json->size;
        cir_buffer_write_text(json, start == 0 ? "[" : ",\n");
        if (!answer_one(context, request, json)) {
            cut_back(json, start);
        }
    }
    cir_buffer_write_text(json, json->size == 0 ? "" : "]");
}

static double last_id(const CirNode *root)
{
    const bool is_batch = root != NULL && root->kind == CIR_NODE_ARRAY;
    double last = 0;
    for (const CirNode *each = is_batch ? root->first_child : root; each; each = each->next) {
        const CirNode *id = cir_node_find(each, "id");
        last = id != NULL && id->kind == CIR_NODE_NUMBER ? id->number : last;
    }
    return last;
}

double cir_rpc_answer(CirContext *context, const CirBuffer *message, CirBuffer *reply)
{
    CirArena arena = {.heap = context->heap};
    CirError error;

    const CirNode *root = cir_method_parse(&arena, cir_buffer_text(message), message->size, &error);
    if (root == NULL) {
        write_failure(reply, NULL, CODE_PARSE_ERROR, &error);
    } else if (root->kind == CIR_NODE_ARRAY) {
        answer_batch(context, root, reply);
    } else {
        answer_one(context, root, reply);
    }

    const double id = last_id(root);
    cir_arena_free(&arena);
    finish(reply);
    return id;
}

static void begin_notification(CirBuffer *json, const char *method)
{
    cir_buffer_format(json, "{\"jsonrpc\": \"2.0\", \"method\": \"%s\", \"params\": {", method);
}

void cir_rpc_write_notification(CirBuffer *json, const char *method, const CirNode *params)
{
    cir_buffer_format(json, "{\"jsonrpc\": \"2.0\", \"method\": \"%s\", \"params\": ", method);
    cir_json_write_node(json, params);
    cir_buffer_write_text(json, "}");
    finish(json);
}

void cir_rpc_write_log_line(CirBuffer *json, const char *level, const char *line)
{
    begin_notification(json, "log");
    write_text(json, "\"level\": ", level);
    write_text(json, ", \"text\": ", line);
    cir_buffer_write_text(json, "}}");
}

void cir_rpc_write_event(CirBuffer *json, const char *name, const CirNode *data)
{
    begin_notification(json, "event");
    write_text(json, "\"name\": ", name);
    cir_buffer_write_text(json, ", \"data\": ");
    cir_method_write_value(json, &cir_type_tree, &(CirScalar){.tree = data});
    cir_buffer_write_text(json, "}}");
    finish(json);
}

void cir_rpc_write_diagnostic(CirBuffer *json, const CirError *error)
{
    begin_notification(json, "event");
    write_text(json, "\"name\": ", error->is_warning ? "warning" : "error");
    write_text(json, ", \"data\": {\"message\": ", error->message);
    cir_buffer_write_text(json, ", ");
    write_cause(json, error);
    cir_buffer_write_text(json, "}}}");
    finish(json);
}
