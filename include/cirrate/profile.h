// cirrate/profile.h: what a player keeps apart from any one game in progress: settings, unlocks and
// scores.
//
// It is not state: a load or a rewind leaves it alone, and a tick may write it but not read it.
#pragma once

#include "cirrate/api.h"

// clang-format off
#define CIR_PROFILE_API(API)                                                                       \
    API(profile, get, LOCAL, TREE, "Gives a value from the player's profile, if it has one.",      \
        (TEXT, key, "Such as `volume`."))                                                          \
    API(profile, set, EFFECT, VOID, "Keeps a value in the player's profile.",                      \
        (TEXT, key, "Such as `volume`."),                                                          \
        (TREE, value, "Any plain value. Leave it out to remove the key.", .optional = true))       \
    API(profile, raise, EFFECT, VOID, "Keeps a number unless a higher one is kept: a best score.", \
        (TEXT, key, "Such as `best_score`."),                                                      \
        (TREE, value, "A number."))
// clang-format on

CIR_PROFILE_API(CIR_API_DECLARE)
