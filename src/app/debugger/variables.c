// Scopes, variables and expressions: all that the client reaches through the number of a branch.
#include <string.h>

#include "app/debugger/session.h"
#include "base/json_writer.h"

enum {
    // In one response. A client that knows of paging never asks for so many.
    MOST_VALUES_SHOWN = 10000
};

uint32_t cir_session_refer(CirSession *session, CirDebugBranch branch)
{
    if (branch.type == NULL) {
        return 0;
    }

    CirDebugBranch *added = CIR_ARRAY_PUSH(session->context->heap, session->branches);
    if (added == NULL) {
        session->probe->lacks_memory = true;
        return 0;
    }
    *added = branch;
    return session->spent_references + session->branches.count;
}

static bool read_branch(const CirSession *session, const CirNode *arguments, const char *key,
                        CirDebugBranch *branch, CirError *error)
{
    uint32_t reference = 0;
    if (!cir_dap_read_count(arguments, key, &reference, error)) {
        return false;
    }

    const uint32_t index = reference - session->spent_references - 1;
    if (index >= session->branches.count) {
        return cir_fail(error, CIR_ERROR_HANDLE, CIR_NOWHERE,
                        "\"%s\" must be a number that has been given since the game stopped", key);
    }
    *branch = session->branches.items[index];
    return true;
}

// With no frame at all, its type is NULL.
static CirDebugBranch innermost_frame(CirSession *session)
{
    CirDebugStack stack = {.limit = 1};
    cir_session_list_frames(session, CIR_RUNNING_THREAD, &stack, NULL);
    const CirDebugBranch frame =
        stack.frames.count == 0 ? (CirDebugBranch){0} : stack.frames.items[0].scopes;
    CIR_ARRAY_FREE(session->context->heap, stack.frames);
    return frame;
}

static void write_children(CirSession *session, const CirDebugValue *value)
{
    cir_buffer_format(&session->body, "\"variablesReference\": %u",
                      cir_session_refer(session, value->children));
    if (value->item_count > 0) {
        cir_buffer_format(&session->body, ", \"indexedVariables\": %u", value->item_count);
    }
}

// A string is shown as a script would spell it, so that it can be edited and set.
static void write_value(CirSession *session, const char *key, CirDebugValue value)
{
    CirBuffer quoted = {.heap = session->context->heap};
    cir_debug_complete_entity(session->probe, &value);
    if (value.is_string) {
        cir_json_write_string(&quoted, value.text, strlen(value.text));
    }

    cir_dap_write_member(&session->body, key,
                         value.is_string ? cir_buffer_text(&quoted) : value.text);
    cir_buffer_write_text(&session->body, ", ");
    cir_dap_write_member(&session->body, "type", value.type);
    cir_buffer_write_text(&session->body, ", ");
    write_children(session, &value);

    session->probe->lacks_memory |= quoted.failed;
    cir_buffer_free(&quoted);
}

static void write_scope(CirSession *session, const CirDebugValue *scope)
{
    cir_buffer_write_text(&session->body, "\"expensive\": false, ");
    write_children(session, scope);
}

static void write_variable(CirSession *session, const CirDebugValue *variable)
{
    // Only a frame's children have no text, and they are its scopes.
    CirDebugValue shown = *variable;
    shown.text = shown.text == NULL ? "" : shown.text;
    shown.type = shown.type == NULL ? "" : shown.type;
    write_value(session, "value", shown);
}

static bool write_list(CirSession *session, const char *key, CirDebugBranch branch,
                       CirDebugPage page, void (*write)(CirSession *, const CirDebugValue *),
                       CirError *error)
{
    const bool is_listed = branch.type->list(session->probe, branch.data, &page, error);

    cir_buffer_format(&session->body, "\"%s\": [", key);
    for (uint32_t i = 0; i < page.values.count; i++) {
        cir_buffer_write_text(&session->body, i == 0 ? "{" : ", {");
        cir_dap_write_member(&session->body, "name", page.values.items[i].name);
        cir_buffer_write_text(&session->body, ", ");
        write(session, &page.values.items[i]);
        cir_buffer_write_text(&session->body, "}");
    }
    if (page.values.count == MOST_VALUES_SHOWN && page.passed - page.start > MOST_VALUES_SHOWN) {
        cir_buffer_format(
            &session->body,
            ", {\"name\": \"...\", \"value\": \"%u more\", \"variablesReference\": 0}",
            page.passed - page.start - MOST_VALUES_SHOWN);
    }
    cir_buffer_write_text(&session->body, "]");

    CIR_ARRAY_FREE(session->context->heap, page.values);
    return is_listed;
}

bool cir_answer_scopes(CirSession *session, const CirNode *arguments, CirError *error)
{
    CirDebugBranch frame;
    const CirDebugPage all = {.count = MOST_VALUES_SHOWN};
    return read_branch(session, arguments, "frameId", &frame, error) &&
           write_list(session, "scopes", frame, all, write_scope, error);
}

bool cir_answer_variables(CirSession *session, const CirNode *arguments, CirError *error)
{
    CirDebugBranch branch;
    CirDebugPage page = {0};
    const char *filter = "";
    if (!read_branch(session, arguments, "variablesReference", &branch, error) ||
        !cir_dap_read_text(arguments, "filter", &filter, error) ||
        !cir_dap_read_count(arguments, "start", &page.start, error) ||
        !cir_dap_read_count(arguments, "count", &page.count, error)) {
        return false;
    }

    page.skips_items = strcmp(filter, "named") == 0;
    page.skips_fields = strcmp(filter, "indexed") == 0;
    page.count = page.count == 0 ? MOST_VALUES_SHOWN : CIR_MIN(page.count, MOST_VALUES_SHOWN);
    return write_list(session, "variables", branch, page, write_variable, error);
}

static bool read_needed_text(const CirNode *arguments, const char *key, const char **text,
                             CirError *error)
{
    *text = NULL;
    return cir_dap_read_text(arguments, key, text, error) &&
           (*text != NULL || cir_dap_fail_missing(key, error));
}

bool cir_answer_set_variable(CirSession *session, const CirNode *arguments, CirError *error)
{
    CirDebugBranch branch;
    const char *name;
    const char *expression;
    if (!read_branch(session, arguments, "variablesReference", &branch, error) ||
        !read_needed_text(arguments, "name", &name, error) ||
        !read_needed_text(arguments, "value", &expression, error)) {
        return false;
    }
    if (branch.type->set == NULL) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                        "\"%.100s\" cannot be set by itself; set what holds it", name);
    }

    CirDebugValue result;
    if (!branch.type->set(session->probe, branch.data, name, expression, &result, error)) {
        return false;
    }
    write_value(session, "value", result);
    return true;
}

static bool evaluate_in(CirSession *session, CirDebugBranch frame, CirDebugQuestion question,
                        CirDebugValue *value, CirError *error)
{
    if (frame.type == NULL || frame.type->evaluate == NULL) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "choose a frame to evaluate it in");
    }
    return frame.type->evaluate(session->probe, frame.data, question, value, error);
}

bool cir_session_evaluate(CirSession *session, const char *expression, CirDebugValue *value,
                          CirError *error)
{
    const CirDebugQuestion question = {expression};
    if (!evaluate_in(session, innermost_frame(session), question, value, error)) {
        return false;
    }

    cir_debug_complete_entity(session->probe, value);
    return true;
}

bool cir_answer_evaluate(CirSession *session, const CirNode *arguments, CirError *error)
{
    CirDebugBranch frame = {0};
    CirDebugQuestion question;
    const char *purpose = "";
    const bool has_frame = cir_node_find(arguments, "frameId") != NULL;
    if (!read_needed_text(arguments, "expression", &question.text, error) ||
        !cir_dap_read_text(arguments, "context", &purpose, error) ||
        (has_frame && !read_branch(session, arguments, "frameId", &frame, error))) {
        return false;
    }

    CirDebugValue result;
    question.may_write = strcmp(purpose, "repl") == 0;
    frame = has_frame ? frame : innermost_frame(session);
    if (!evaluate_in(session, frame, question, &result, error)) {
        return false;
    }
    write_value(session, "result", result);
    return true;
}
