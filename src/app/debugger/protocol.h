// app/debugger/protocol.h: the messages of the Debug Adapter Protocol, for the game and for
// `cirrate debug`. What is written here lacks a `seq`, which that command adds as it passes it on.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "cirrate/node.h"

#define CIR_DAP_FAULT_FILTER "errors"

typedef struct CirDapRequest {
    int32_t number;
    const char *command;
    const CirNode *arguments; // May be NULL.
} CirDapRequest;

// The request lives in the arena. On failure it still has enough for a response.
bool cir_dap_read_request(CirArena *arena, const CirBuffer *message, CirDapRequest *request,
                          CirError *error);

// Each leaves `value` alone if the key is absent or null, and fails if it holds anything else than
// text; true or false; a whole number from 0 to INT32_MAX; a list.
bool cir_dap_read_text(const CirNode *object, const char *key, const char **value, CirError *error);
bool cir_dap_read_flag(const CirNode *object, const char *key, bool *value, CirError *error);
bool cir_dap_read_count(const CirNode *object, const char *key, uint32_t *value, CirError *error);
bool cir_dap_read_list(const CirNode *object, const char *key, const CirNode **first_item,
                       CirError *error);

// For when one of those has left a value that the request needs.
bool cir_dap_fail_missing(const char *key, CirError *error);

// Each replaces `message`. A body is the members of an object, without its braces.
void cir_dap_write_success(CirBuffer *message, const CirDapRequest *request, const char *body);
void cir_dap_write_failure(CirBuffer *message, const CirDapRequest *request, const CirError *error);
void cir_dap_write_event(CirBuffer *message, const char *event, const char *body);
void cir_dap_write_output(CirBuffer *message, const char *category, const char *text, size_t size);

// Of a message that one of those has written.
bool cir_dap_is_response(const char *message);

// Adds `"key": "text"`.
void cir_dap_write_member(CirBuffer *body, const char *key, const char *text);

// The body of the response to `initialize`.
extern const char cir_dap_capabilities[];
