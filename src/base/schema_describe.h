// base/schema_describe.h: writes a schema as JSON, as its values are typed: for a tool's forms.
//
// docs/tools/engine.md gives the shape.
#pragma once

#include "base/buffer.h"
#include "cirrate/module.h"

void cir_schema_write_description(CirBuffer *json, const CirRegistry *registry,
                                  const CirType *type);

// Writes `"key": "text"` after `before`.
void cir_json_write_text_member(CirBuffer *json, const char *before, const char *key,
                                const char *text);

// Writes a list of texts, which are ended by NULL. Accepts NULL.
void cir_json_write_texts(CirBuffer *json, const char *const *texts);
