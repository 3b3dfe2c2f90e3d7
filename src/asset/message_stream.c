#include "asset/message_stream.h"

#include <string.h>

#include "base/text.h"

const CirMessage *cir_message_await(CirPipe *pipe, CirBuffer *storage)
{
    CirMessageFrame frame;
    if (!cir_pipe_read(pipe, &frame, sizeof frame)) {
        return NULL;
    }

    cir_buffer_clear(storage);
    void *bytes = cir_buffer_extend(storage, frame.size);
    if (bytes == NULL || !cir_pipe_read(pipe, bytes, frame.size)) {
        return NULL;
    }
    return cir_message_open(bytes, frame.size);
}

bool cir_message_take(CirBuffer *stream, CirBuffer *storage)
{
    const CirMessageFrame *frame = (const CirMessageFrame *)stream->bytes;
    if (stream->size < sizeof *frame || stream->size - sizeof *frame < frame->size) {
        return false;
    }

    cir_buffer_clear(storage);
    cir_buffer_write(storage, frame + 1, frame->size);

    const size_t taken = sizeof *frame + frame->size;
    stream->size -= taken;
    memmove(stream->bytes, stream->bytes + taken, stream->size + 1);
    return true;
}

const CirMessage *cir_message_copy_in(const void *bytes, size_t size, CirBuffer *storage)
{
    CirMessageFrame frame;
    if (size <= sizeof frame) {
        return NULL;
    }

    memcpy(&frame, bytes, sizeof frame);
    cir_buffer_clear(storage);
    cir_buffer_write(storage, (const uint8_t *)bytes + sizeof frame, size - sizeof frame);
    const bool is_whole = !storage->failed && frame.size == storage->size;
    return is_whole ? cir_message_open(storage->bytes, storage->size) : NULL;
}

static CirText borrow(const CirText *text)
{
    return cir_text_borrow(cir_text(text));
}

bool cir_message_unpack(CirArena *arena, const CirMessage *packed, CirMessage *copy)
{
    CirNote *notes = CIR_ARENA_NEW(arena, CirNote, packed->notes.count);
    if (notes == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < packed->notes.count; i++) {
        const CirNote *note = &CIR_ITEMS(packed->notes)[i];
        notes[i] = *note;
        notes[i].path = borrow(&note->path);
        notes[i].message = borrow(&note->message);
    }

    *copy = *packed;
    copy->unit = borrow(&packed->unit);
    copy->text = borrow(&packed->text);
    copy->edited = borrow(&packed->edited);
    copy->setup = (CirSetup){0};
    CIR_SET_ITEMS(copy->notes, notes, packed->notes.count);
    CIR_SET_ITEMS(copy->block, CIR_ITEMS(packed->block), packed->block.count);
    return true;
}
