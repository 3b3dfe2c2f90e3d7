// app/editor/describe.h: all that a tool needs to make forms: what `schema.describe` gives.
#pragma once

#include "asset/assets.h"
#include "base/buffer.h"

// Appends one JSON object. False if the compiler gave no answer.
bool cir_describe_schemas(CirAssets *assets, const CirRegistry *registry, CirBuffer *json);
