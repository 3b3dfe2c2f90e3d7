// audio/device/wav_file.h: writes a mix as 16-bit stereo WAV, which is whole after every write.
#pragma once

#include "base/path.h"
#include "platform/output_file.h"

// Zero is closed. It must stay at its address while it is open.
typedef struct CirWavFile {
    CirPath path;
    CirOutputFile output;
    uint32_t rate;
    uint64_t frame_count;
} CirWavFile;

bool cir_wav_file_open(CirWavFile *file, const char *path, uint32_t rate, CirError *error);

// Takes left and right in turn, from -1 to 1. A failure closes the file, and a closed one takes
// anything, so that a full disk gives one error.
bool cir_wav_file_write(CirWavFile *file, const float *samples, uint32_t frame_count,
                        CirError *error);

void cir_wav_file_close(CirWavFile *file);
