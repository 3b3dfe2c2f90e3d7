// platform/output_file.h: a file that is written piece by piece, with no buffer in this process.
//
// So whatever a write has accepted outlives a crash or a kill.
#pragma once

#include "cirrate/error.h"

// Zero is closed.
typedef struct CirOutputFile {
    const char *path; // Borrowed.
    int descriptor;
} CirOutputFile;

// Makes the file, or empties it.
bool cir_output_file_open(CirOutputFile *file, const char *path, CirError *error);

bool cir_output_file_write(CirOutputFile *file, const void *bytes, size_t size, CirError *error);

// Replaces bytes that have been written, as a header's sizes. False for a pipe, say.
bool cir_output_file_patch(CirOutputFile *file, uint64_t offset, const void *bytes, size_t size);

// Accepts one that is closed.
bool cir_output_file_close(CirOutputFile *file, CirError *error);
