// cirrate/sound.h: what the player hears. docs/sound.md is the manual.
#pragma once

#include "cirrate/entity.h"

// Each has a volume of its own, such as the variable `sound.music_volume`.
typedef enum CirBus {
    CIR_BUS_EFFECTS,
    CIR_BUS_MUSIC,
    CIR_BUS_SPEECH,
    CIR_BUS_AMBIENCE,
    CIR_BUS_MENU,
    CIR_BUS_COUNT,
} CirBus;
