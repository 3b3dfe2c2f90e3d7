// app/state/file.h: the wrapping of a save file or a recording.
//
//     start    what the file is, and the format's version
//     body     of a save: the contents' size, a checksum, and the contents as one zstd frame
//              of a recording: see recording.h
#pragma once

#include "base/buffer.h"
#include "cirrate/system.h"

typedef enum CirStateFileKind {
    CIR_STATE_FILE_SAVE,
    CIR_STATE_FILE_RECORDING,
} CirStateFileKind;

// Appends a file's start.
void cir_state_file_begin(CirStateFileKind kind, CirBuffer *file);

// Gives what follows the start. Refuses a file of another kind or format.
bool cir_state_file_find_body(CirStateFileKind kind, const CirBuffer *file, CirStateReader *body,
                              CirError *error);

// The file is on the disk before it takes the old one's place, so a failure leaves that whole.
bool cir_state_file_write(const char *path, CirStateFileKind kind, const CirBuffer *contents,
                          CirError *error);

// Fills an empty buffer. Refuses a file that is cut, damaged, newer or of another kind.
bool cir_state_file_read(const char *path, CirStateFileKind kind, CirBuffer *contents,
                         CirError *error);

// Puts an error that has no file of its own down to this one. Always false.
bool cir_state_file_blame(const char *path, CirError *error);
