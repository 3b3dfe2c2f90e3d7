// compile/anim/keys.h: finds the times at which curves need keys, for straight lines between those.
//
// Times live in the draft's arena. What makes them gives false when memory runs out.
#pragma once

#include "compile/anim/draft.h"

// The share of a curve's error that the straight lines may use up.
#define CIR_LINE_SHARE 0.35f

// At least one, rising from 0.
typedef struct CirKeyTimes {
    const float *items;
    uint32_t count;
} CirKeyTimes;

// Indices into a draft's curves.
typedef struct CirCurveList {
    uint32_t *items;
    uint32_t count;
} CirCurveList;

// Adds those of `count` curves that move to a list, which has room.
void cir_keys_list_moving(const CirClipDraft *draft, uint32_t first, uint32_t count,
                          CirCurveList *list);

// The clip's ends, each time at which a curve has a key, and the instant before each jump.
bool cir_keys_given(const CirClipDraft *draft, CirCurveList curves, CirKeyTimes *times);

// Whether a straight line from each of these times to the next does for the curves.
bool cir_keys_suffice(const CirClipDraft *draft, CirCurveList curves, CirKeyTimes times);

// Adds to the given times where the curves bend, and leaves out those that a line passes closely.
bool cir_keys_fit(const CirClipDraft *draft, CirCurveList curves, CirKeyTimes *times);

// Adds a number of times.
bool cir_keys_join(CirArena *arena, CirKeyTimes more, CirKeyTimes *times);
