// app/socket/discover.h: describes the API table as an OpenRPC document.
#pragma once

#include "base/buffer.h"
#include "cirrate/module.h"

void cir_discover_write(CirBuffer *json, const CirRegistry *registry);
