#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static uint8_t *extend_uncleared(CirBuffer *buffer, size_t size)
{
    if (buffer->failed || size > PTRDIFF_MAX / 2) {
        buffer->failed = true;
        return NULL;
    }

    const size_t needed = buffer->size + size + 1;
    if (needed > buffer->capacity) {
        const size_t capacity = CIR_MAX(needed, CIR_MAX(buffer->capacity * 2, 256));
        uint8_t *bytes = cir_heap_resize(buffer->heap, buffer->bytes, capacity);
        if (bytes == NULL) {
            buffer->failed = true;
            return NULL;
        }
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }

    uint8_t *added = buffer->bytes + buffer->size;
    buffer->size += size;
    buffer->bytes[buffer->size] = 0;
    return added;
}

void *cir_buffer_extend(CirBuffer *buffer, size_t size)
{
    uint8_t *added = extend_uncleared(buffer, size);
    return added == NULL ? NULL : memset(added, 0, size);
}

void cir_buffer_write(CirBuffer *buffer, const void *bytes, size_t size)
{
    uint8_t *added = extend_uncleared(buffer, size);
    if (added != NULL && size > 0) {
        memcpy(added, bytes, size);
    }
}

void cir_buffer_write_text(CirBuffer *buffer, const char *text)
{
    cir_buffer_write(buffer, text, strlen(text));
}

void cir_buffer_format(CirBuffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *added = (char *)extend_uncleared(buffer, length);
    if (added == NULL) {
        return;
    }

    va_start(arguments, format);
    vsnprintf(added, length + 1, format, arguments);
    va_end(arguments);
}

void cir_buffer_align(CirBuffer *buffer, size_t alignment)
{
    cir_buffer_extend(buffer, (alignment - buffer->size % alignment) % alignment);
}

const char *cir_buffer_text(const CirBuffer *buffer)
{
    return buffer->size == 0 ? "" : (const char *)buffer->bytes;
}

void cir_buffer_clear(CirBuffer *buffer)
{
    buffer->size = 0;
    buffer->failed = false;
}

void cir_buffer_free(CirBuffer *buffer)
{
    cir_heap_free(buffer->heap, buffer->bytes);
    *buffer = (CirBuffer){.heap = buffer->heap};
}
