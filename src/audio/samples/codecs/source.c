#include "audio/samples/codecs/source.h"

#include <stdio.h>
#include <string.h>

#include "platform/pages.h"

enum {
    MOST_TOUCHED = 128 * 1024
};

int64_t cir_byte_source_read(CirByteSource *source, void *bytes, int64_t wanted)
{
    const int64_t size = CIR_MIN(wanted, (int64_t)source->size - source->position);
    if (size <= 0) {
        return 0;
    }

    memcpy(bytes, source->bytes + source->position, (size_t)size);
    source->position += size;

    // One seek in an MP3 may walk through the whole file.
    source->touched_size += (size_t)size;
    if (source->touched_size > MOST_TOUCHED) {
        cir_byte_source_drop_pages(source);
    }
    return size;
}

int64_t cir_byte_source_seek(CirByteSource *source, int64_t offset, int whence)
{
    int64_t origin = 0;
    if (whence == SEEK_CUR) {
        origin = source->position;
    } else if (whence == SEEK_END) {
        origin = (int64_t)source->size;
    }

    // The offset may be any number that a file holds.
    int64_t target;
    if (__builtin_add_overflow(origin, offset, &target) || target < 0) {
        return -1;
    }
    source->position = target;
    return target;
}

void cir_byte_source_drop_pages(CirByteSource *source)
{
    if (source->mapping != NULL && source->touched_size > 0) {
        cir_mapping_drop_pages(source->mapping);
    }
    source->touched_size = 0;
}
