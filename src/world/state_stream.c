#include "world/state_stream.h"

#include "base/name.h"

#include <string.h>

void cir_state_write(CirStateWriter *writer, const void *bytes, size_t size)
{
    if (size == 0) {
        return;
    }

    if (writer->buffer != NULL) {
        cir_buffer_write(writer->buffer, bytes, size);
    } else {
        writer->hash = cir_hash_more(writer->hash, bytes, size);
    }
}

bool cir_state_read_part(CirStateReader *reader, size_t size, CirStateReader *part, CirError *error)
{
    if (size > reader->size) {
        return cir_state_fail_mismatch(error);
    }

    *part = (CirStateReader){reader->bytes, size};
    if (size > 0) {
        reader->bytes += size;
        reader->size -= size;
    }
    return true;
}

bool cir_state_read(CirStateReader *reader, void *bytes, size_t size, CirError *error)
{
    CirStateReader part;
    if (!cir_state_read_part(reader, size, &part, error)) {
        return false;
    }

    if (size > 0) {
        memcpy(bytes, part.bytes, size);
    }
    return true;
}

bool cir_state_fail_mismatch(CirError *error)
{
    return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                    "the snapshot is empty, or is of a world with other components or systems");
}
