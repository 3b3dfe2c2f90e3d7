// audio/api.h: the tables of the functions in cirrate/sound.h.
#pragma once

#include "cirrate/api.h"

extern const CirApi cir_sound_api;
extern const CirApi cir_sound_status_api;
