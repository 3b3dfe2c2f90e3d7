#include "world/save/section.h"

#include "world/state_stream.h"

#include <string.h>

size_t cir_section_begin(CirStateWriter *writer, CirSectionKind kind, const char *name)
{
    cir_state_write(writer, &(uint32_t){kind}, sizeof(uint32_t));
    cir_state_write_text(writer, name);
    cir_state_write(writer, &(uint64_t){0}, sizeof(uint64_t));
    return writer->buffer->size;
}

void cir_section_end(CirStateWriter *writer, size_t start)
{
    if (!writer->buffer->failed) {
        const uint64_t size = writer->buffer->size - start;
        memcpy(writer->buffer->bytes + start - sizeof size, &size, sizeof size);
    }
}

bool cir_section_read(CirStateReader *reader, CirSection *section, CirError *error)
{
    uint64_t size = 0;
    return cir_state_read(reader, &section->kind, sizeof section->kind, error) &&
           cir_state_read_text(reader, &section->name, error) &&
           cir_state_read(reader, &size, sizeof size, error) &&
           cir_state_read_part(reader, size, &section->bytes, error);
}
