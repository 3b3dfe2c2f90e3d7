#include "world/state_stream.h"

#include "base/context.h"
#include "base/name.h"
#include "world/entities.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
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

void cir_state_write_text(CirStateWriter *writer, const char *text)
{
    const uint32_t size = (uint32_t)strlen(text) + 1;
    cir_state_write(writer, &size, sizeof size);
    cir_state_write(writer, text, size);
}

bool cir_state_read_text(CirStateReader *reader, const char **text, CirError *error)
{
    uint32_t size = 0;
    CirStateReader part;
    if (!cir_state_read(reader, &size, sizeof size, error) ||
        !cir_state_read_part(reader, size, &part, error)) {
        return false;
    }
    if (size == 0 || part.bytes[size - 1] != 0) {
        return cir_state_fail_mismatch(error);
    }

    *text = (const char *)part.bytes;
    return true;
}

void cir_state_list(CirStateLister *lister, const char *path, const char *format, ...)
{
    cir_buffer_write(&lister->entries, path, strlen(path) + 1);

    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    const size_t size = (size_t)CIR_MAX(length, 0) + 1;
    char *value = cir_buffer_extend(&lister->entries, size);
    if (value != NULL) {
        va_start(arguments, format);
        vsnprintf(value, size, format, arguments);
        va_end(arguments);
    }
}

CirPath cir_state_entity_path(const CirStateLister *lister, uint32_t index, const char *rest)
{
    const bool exists = cir_entities_is_alive(lister->entities, index);
    const char *name = exists ? cir_entities_name(lister->entities, index) : "";
    return cir_path_format("%s[%" PRIu32 "].%s", name[0] == '\0' ? "entity" : name, index, rest);
}

bool cir_state_fail_mismatch(CirError *error)
{
    return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                    "the state is damaged, or is of a world with other components or systems");
}

void cir_state_note_write(CirContext *context)
{
    context->has_outside_write = true;
}
