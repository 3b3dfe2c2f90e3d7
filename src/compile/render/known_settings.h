// compile/render/known_settings.h: the settings that any render_config declares.
//
// A shading environment belongs to no one config, since a game may switch between several.
#pragma once

#include "base/array.h"
#include "compile/job.h"
#include "render/setting.h"

typedef struct CirUnreadSetting {
    CirName name; // 0: any, since the whole file could not be read.
    CirError error;
} CirUnreadSetting;

// Zero is empty.
typedef struct CirKnownSettings {
    CIR_ARRAY(CirNamedSetting) settings; // A name comes once for each file that declares it.
    CIR_ARRAY(CirUnreadSetting) unread;
} CirKnownSettings;

// Adds those of each config in a folder and below it; "" is the whole project. What is wrong with a
// config is only noted. False after reporting that memory ran out.
bool cir_known_settings_add(CirCompileJob *job, const char *folder, CirKnownSettings *known);

// The fault in some config that may be why a setting is not known; or NULL.
const CirError *cir_known_settings_fault(const CirKnownSettings *known, CirName name);

void cir_known_settings_free(CirCompileJob *job, CirKnownSettings *known);
