// cirrate/version.h: the version of these headers. The build takes its own from here.
//
//     #if CIR_VERSION_AT_LEAST(0, 2, 0)
//
// Structs change between any two versions, so build games and plug-ins again after an upgrade.
#pragma once

#define CIR_VERSION_MAJOR 0
#define CIR_VERSION_MINOR 1
#define CIR_VERSION_PATCH 0

// As text: "0.1.0".
#define CIR_VERSION CIR_VERSION_TEXT(CIR_VERSION_MAJOR, CIR_VERSION_MINOR, CIR_VERSION_PATCH)

#define CIR_VERSION_AT_LEAST(major, minor, patch)                                                  \
    (CIR_VERSION_NUMBER(CIR_VERSION_MAJOR, CIR_VERSION_MINOR, CIR_VERSION_PATCH) >=                \
     CIR_VERSION_NUMBER(major, minor, patch))

// The machinery behind the macros above.
#define CIR_VERSION_NUMBER(major, minor, patch) ((major)*1000000 + (minor)*1000 + (patch))
#define CIR_VERSION_TEXT(major, minor, patch) CIR_VERSION_TEXT_NOW(major, minor, patch)
#define CIR_VERSION_TEXT_NOW(major, minor, patch) #major "." #minor "." #patch
