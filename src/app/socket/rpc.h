// app/socket/rpc.h: JSON-RPC 2.0, with the API table for its methods. It knows no transport.
#pragma once

#include "base/buffer.h"
#include "cirrate/module.h"

enum {
    CIR_RPC_MAX_BATCH = 4096,
    CIR_RPC_MAX_REPLY = 64 << 20, // In bytes. Past it, a batch runs only notifications.
};

// A call may also fail with this, the kind "conflict": what it was to replace has changed since the
// caller saw it. Only the socket's clients meet it, so it lies beyond the codes that plug-ins know.
#define CIR_RPC_ERROR_CONFLICT ((CirErrorCode)100)

// Runs a request or a batch, and writes the reply, which is empty if all were notifications. Gives
// the last `id` in it that is a number, or 0.
double cir_rpc_answer(CirContext *context, const CirBuffer *message, CirBuffer *reply);

// Each writes a whole notification. `data` may be NULL.
void cir_rpc_write_notification(CirBuffer *json, const char *method, const CirNode *params);
void cir_rpc_write_log_line(CirBuffer *json, const char *level, const char *line);
void cir_rpc_write_event(CirBuffer *json, const char *name, const CirNode *data);
void cir_rpc_write_diagnostic(CirBuffer *json, const CirError *error);
