// compile/model/track.h: reads and cuts tracks, exactly as the glTF specification defines them.
#pragma once

#include "asset/model.h"
#include "base/arena.h"

// Writes `track->width` floats. The first and last keys hold outside their times. A rotation may
// need normalising.
void cir_track_sample(const CirTrack *track, float time, float *value);

// Keeps the curve between two times, and moves it to start at 0. False when memory runs out.
bool cir_track_cut(CirArena *arena, CirTrack *track, float start, float end);
