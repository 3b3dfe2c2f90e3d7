// compile/driver/stray_settings.h: finds import settings that no file takes, and whose they are.
#pragma once

#include "compile/driver/unit.h"

typedef struct CirStraySettings {
    CirPath source;    // The file that they are named after.
    const char *meant; // The entry of the listing that they were probably meant for, or NULL.
    CirError warning;
} CirStraySettings;

// True if `name`, a file of `folder`, looks like import settings that nothing will read.
bool cir_settings_are_stray(const CirWorkshop *workshop, const char *folder, CirListing listing,
                            const char *name, CirStraySettings *stray);

// True if the file name `name` could be a slip for that of the settings of `source`.
bool cir_settings_resemble(const char *name, const char *source);
