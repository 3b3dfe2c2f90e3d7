// cirrate/package.h: loads the files that a `.package` lists, while the game goes on.
//
//     if (cir_package_ready(context, "caves.package", 0)) {
//         enter_the_caves(context);
//     } else {
//         cir_package_load(context, "caves.package");
//     }
//
// How long loading takes differs between machines, so a tick learns of its end only as input.
#pragma once

#include "cirrate/input.h"

// The name of the choice that says so.
#define CIR_PACKAGE_CHOICE "package_ready"

// clang-format off
#define CIR_PACKAGE_API(API)                                                                       \
    API(package, load, CUE, VOID,                                                                  \
        "Starts loading a package behind the progress screen, and keeps it until "                 \
        "`package.unload`. `package.ready` answers, even if it had loaded already.",               \
        (TEXT, path, "A `.package` file."))                                                        \
    API(package, ready, READS, BOOL,                                                               \
        "Whether this tick's input says that a package has loaded on a player's machine.",         \
        (TEXT, path, "As it was loaded."), CIR_PLAYER_PARAMETER)                                   \
    API(package, unload, CUE, VOID,                                                                \
        "Stops loading a package, and frees what of it nothing else uses.",                        \
        (TEXT, path, "As it was loaded."))                                                         \
    API(package, progress, LOCAL, FLOAT,                                                           \
        "Gives how far the packages that are loading have come, from 0 to 1. With none, 1.")
// clang-format on

CIR_PACKAGE_API(CIR_API_DECLARE)
