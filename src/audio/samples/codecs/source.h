// audio/samples/codecs/source.h: the bytes of a sound file in memory, read as a file would be.
#pragma once

#include "platform/files.h"

typedef struct CirByteSource {
    const uint8_t *bytes;
    size_t size;

    // The mapped file that they lie in, or NULL. Its pages are dropped as they are read, so the
    // memory in use does not grow with the file.
    const CirMapping *mapping;

    int64_t position;    // It may be past the end.
    size_t touched_size; // What has been read since the pages were last dropped.
} CirByteSource;

// These act as `read` and `lseek` do.
int64_t cir_byte_source_read(CirByteSource *source, void *bytes, int64_t wanted);
int64_t cir_byte_source_seek(CirByteSource *source, int64_t offset, int whence);

// Call it when no more is to be read for now.
void cir_byte_source_drop_pages(CirByteSource *source);
