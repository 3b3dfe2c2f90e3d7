// app/inspect/inspect.h: the service behind cirrate/inspect.h. Each function writes what it finds
// as JSON, between cir_finding_begin and cir_finding_end.
#pragma once

#include "base/buffer.h"
#include "cirrate/module.h"

// Gives the buffer to write to. NULL after failing the call, if no engine runs this context.
CirBuffer *cir_finding_begin(CirContext *context);

// Gives what was written, as a tree. NULL after failing the call.
const CirNode *cir_finding_end(CirContext *context);

// `before` is punctuation, or a key. A NULL text is `null`.
void cir_finding_text(CirBuffer *json, const char *before, const char *text);
void cir_finding_flag(CirBuffer *json, const char *before, bool flag);

// Writes a comma, unless a list or an object has just been opened.
void cir_finding_next(CirBuffer *json);

extern const CirApi cir_inspect_entities_api;
extern const CirApi cir_inspect_engine_api;
extern const CirApi cir_inspect_frame_api;
extern const CirApi cir_inspect_scopes_api;
extern const CirApi cir_inspect_timeline_api;
extern const CirService cir_frame_marks_service;
extern const CirModule cir_inspect_module;
