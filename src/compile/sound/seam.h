// compile/sound/seam.h: mends the place where a loop's end meets its start.
//
// To an MP3 or Opus encoder, a file's two ends are steps from silence, and it makes them ring. So
// even a loop of exactly the right length clicks. Those frames are worked out afresh, from what
// comes before and after them.
#pragma once

#include "audio/samples/decoder.h"

// Points the recording's `loop_head` and `loop_tail` into this, or leaves them empty.
typedef struct CirSeam {
    int16_t samples[2 * CIR_SEAM_FRAMES * 2];
} CirSeam;

// `decoder` has the recording's file open.
void cir_seam_mend(CirSeam *seam, CirDecoder *decoder, CirRecording *recording);
