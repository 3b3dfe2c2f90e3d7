// compile/render/known_settings.h: the settings that any render_config declares.
//
// A shading environment belongs to no one config, since a game may switch between several.
#pragma once

#include "base/array.h"
#include "compile/job.h"
#include "render/setting.h"

// A name comes once for each file that declares it. Free the list with the job's heap.
typedef CIR_ARRAY(CirNamedSetting) CirKnownSettings;

// Adds those of each config in a folder and below it; "" is the whole project. What is wrong with a
// config is left for its own job to report. False after reporting that memory ran out.
bool cir_known_settings_add(CirCompileJob *job, const char *folder, CirKnownSettings *known);
