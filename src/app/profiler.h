// app/profiler.h: the profiler's API, and the service that adds the device's passes to its trace.
#pragma once

#include "cirrate/module.h"

extern const CirModule cir_profiler_module;
