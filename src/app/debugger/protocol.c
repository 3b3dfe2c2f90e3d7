#include "app/debugger/protocol.h"

#include <string.h>

#include "app/socket/methods.h"
#include "base/json_writer.h"

#define RESPONSE_START "{\"type\": \"response\""

const char cir_dap_capabilities[] =
    "\"supportsConfigurationDoneRequest\": true, "
    "\"supportsConditionalBreakpoints\": true, "
    "\"supportsHitConditionalBreakpoints\": true, "
    "\"supportsLogPoints\": true, "
    "\"supportsEvaluateForHovers\": true, "
    "\"supportsSetVariable\": true, "
    "\"supportsDelayedStackTraceLoading\": true, "
    "\"supportsExceptionInfoRequest\": true, "
    "\"exceptionBreakpointFilters\": "
    "[{\"filter\": \"" CIR_DAP_FAULT_FILTER "\", \"label\": \"Script errors\", \"default\": true}]";

// `*node` is NULL if there is none.
static bool find(const CirNode *object, const char *key, CirNodeKind kind, const CirNode **node,
                 CirError *error)
{
    *node = cir_node_find(object, key);
    if (*node != NULL && (*node)->kind == CIR_NODE_NULL) {
        *node = NULL;
    }
    return *node == NULL || (*node)->kind == kind ||
           cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "\"%s\" must be %s, not %s", key,
                    cir_node_describe(&(CirNode){kind}), cir_node_describe(*node));
}

bool cir_dap_read_text(const CirNode *object, const char *key, const char **value, CirError *error)
{
    const CirNode *node = NULL;
    if (!find(object, key, CIR_NODE_STRING, &node, error)) {
        return false;
    }

    *value = node == NULL ? *value : node->text;
    return true;
}

bool cir_dap_read_flag(const CirNode *object, const char *key, bool *value, CirError *error)
{
    const CirNode *node = NULL;
    if (!find(object, key, CIR_NODE_BOOL, &node, error)) {
        return false;
    }

    *value = node == NULL ? *value : node->boolean;
    return true;
}

bool cir_dap_read_count(const CirNode *object, const char *key, uint32_t *value, CirError *error)
{
    const CirNode *node = NULL;
    if (!find(object, key, CIR_NODE_NUMBER, &node, error)) {
        return false;
    }

    const double number = node == NULL ? 0 : node->number;
    if (!(number >= 0 && number <= INT32_MAX) || (uint32_t)number != number) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%s\" must be a whole number from 0 to %d, not %g", key, INT32_MAX,
                        number);
    }
    *value = node == NULL ? *value : (uint32_t)number;
    return true;
}

bool cir_dap_read_list(const CirNode *object, const char *key, const CirNode **first_item,
                       CirError *error)
{
    const CirNode *node = NULL;
    if (!find(object, key, CIR_NODE_ARRAY, &node, error)) {
        return false;
    }

    *first_item = node == NULL ? *first_item : node->first_child;
    return true;
}

bool cir_dap_fail_missing(const char *key, CirError *error)
{
    return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "the request needs \"%s\"", key);
}

bool cir_dap_read_request(CirArena *arena, const CirBuffer *message, CirDapRequest *request,
                          CirError *error)
{
    *request = (CirDapRequest){.command = ""};
    const CirNode *root = cir_method_parse(arena, cir_buffer_text(message), message->size, error);

    uint32_t number = 0;
    const char *type = "";
    const bool is_read = root != NULL && cir_dap_read_count(root, "seq", &number, error) &&
                         cir_dap_read_text(root, "command", &request->command, error) &&
                         cir_dap_read_text(root, "type", &type, error) &&
                         find(root, "arguments", CIR_NODE_OBJECT, &request->arguments, error);
    request->number = (int32_t)number;

    if (is_read && (strcmp(type, "request") != 0 || request->command[0] == '\0')) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a message must be an object with \"type\": \"request\" and a \"command\"");
    }
    return is_read;
}

void cir_dap_write_member(CirBuffer *body, const char *key, const char *text)
{
    cir_buffer_format(body, "\"%s\": ", key);
    cir_json_write_string(body, text, strlen(text));
}

// A script's strings may hold any bytes.
static void finish(CirBuffer *message)
{
    cir_buffer_write_text(message, "}}");
    if (!message->failed) {
        cir_text_replace_broken((char *)message->bytes, message->size);
    }
}

static void begin_response(CirBuffer *message, const CirDapRequest *request, bool is_success)
{
    cir_buffer_clear(message);
    cir_buffer_format(message, RESPONSE_START ", \"request_seq\": %d, \"success\": %s, ",
                      request->number, is_success ? "true" : "false");
    cir_dap_write_member(message, "command", request->command);
}

bool cir_dap_is_response(const char *message)
{
    return strncmp(message, RESPONSE_START, strlen(RESPONSE_START)) == 0;
}

void cir_dap_write_success(CirBuffer *message, const CirDapRequest *request, const char *body)
{
    begin_response(message, request, true);
    cir_buffer_write_text(message, ", \"body\": {");
    cir_buffer_write_text(message, body);
    finish(message);
}

void cir_dap_write_failure(CirBuffer *message, const CirDapRequest *request, const CirError *error)
{
    begin_response(message, request, false);
    cir_buffer_write_text(message, ", ");
    cir_dap_write_member(message, "message", error->message);
    cir_buffer_write_text(message, ", \"body\": {");
    finish(message);
}

static void begin_event(CirBuffer *message, const char *event)
{
    cir_buffer_clear(message);
    cir_buffer_format(message, "{\"type\": \"event\", \"event\": \"%s\", \"body\": {", event);
}

void cir_dap_write_event(CirBuffer *message, const char *event, const char *body)
{
    begin_event(message, event);
    cir_buffer_write_text(message, body);
    finish(message);
}

void cir_dap_write_output(CirBuffer *message, const char *category, const char *text, size_t size)
{
    begin_event(message, "output");
    cir_buffer_format(message, "\"category\": \"%s\", \"output\": ", category);
    cir_json_write_string(message, text, size);
    finish(message);
}
