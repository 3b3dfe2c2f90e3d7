#include "asset/message.h"

#include <string.h>

#include "asset/block.h"
#include "base/name.h"
#include "base/schema_pack.h"
#include "base/text.h"

static const CirField note_fields[] = {
    {CIR_FIELD(CirNote, path, &cir_type_text)},       {CIR_FIELD(CirNote, message, &cir_type_text)},
    {CIR_FIELD(CirNote, place, &cir_type_place)},     {CIR_FIELD(CirNote, code, &cir_type_uint)},
    {CIR_FIELD(CirNote, is_warning, &cir_type_bool)},
};
const CirType cir_type_note = {CIR_STRUCT("note", CirNote, note_fields)};

static const CirField suspect_fields[] = {
    {CIR_FIELD(CirSuspect, unit, &cir_type_text)},
    {CIR_FIELD(CirSuspect, cause, &cir_type_text)},
};
static const CirType suspect_type = {CIR_STRUCT("suspect", CirSuspect, suspect_fields)};

static const CirField setup_fields[] = {
    {CIR_FIELD(CirSetup, roots, &cir_type_roots)},
    {CIR_FIELD(CirSetup, plugins, CIR_LIST_OF(&cir_type_text))},
    {CIR_FIELD(CirSetup, suspects, CIR_LIST_OF(&suspect_type))},
    {CIR_FIELD(CirSetup, worker_count, &cir_type_uint)},
    {CIR_FIELD(CirSetup, watches, &cir_type_bool)},
};
static const CirType setup_type = {CIR_STRUCT("setup", CirSetup, setup_fields)};

static const CirField shard_fields[] = {
    {CIR_FIELD(CirShard, index, &cir_type_uint)},
    {CIR_FIELD(CirShard, count, &cir_type_uint)},
};
static const CirType shard_type = {CIR_STRUCT("shard", CirShard, shard_fields)};

static const CirField message_fields[] = {
    {CIR_FIELD(CirMessage, kind, &cir_type_uint)},
    {CIR_FIELD(CirMessage, serial, &cir_type_uint)},
    {CIR_FIELD(CirMessage, unit, &cir_type_text)},
    {CIR_FIELD(CirMessage, type, &cir_type_hash)},
    {CIR_FIELD(CirMessage, key, &cir_type_hash)},
    {CIR_FIELD(CirMessage, text, &cir_type_text)},
    {CIR_FIELD(CirMessage, edited, &cir_type_text)},
    {CIR_FIELD(CirMessage, notes, CIR_LIST_OF(&cir_type_note))},
    {CIR_FIELD(CirMessage, done_count, &cir_type_uint)},
    {CIR_FIELD(CirMessage, unit_count, &cir_type_uint)},
    {CIR_FIELD(CirMessage, is_forced, &cir_type_bool)},
    {CIR_FIELD(CirMessage, is_missing, &cir_type_bool)},
    {CIR_FIELD(CirMessage, is_provisional, &cir_type_bool)},
    {CIR_FIELD(CirMessage, fraction, &cir_type_float)},
    {CIR_FIELD(CirMessage, block, &cir_type_bytes)},
    {CIR_FIELD(CirMessage, setup, &setup_type)},
    {CIR_FIELD(CirMessage, shard, &shard_type)},
};
static const CirType message_type = {CIR_STRUCT("message", CirMessage, message_fields)};

const CirNote cir_note_out_of_memory = {
    .message = {{.pointer = "out of memory", .count = sizeof "out of memory" - 1}},
    .code = CIR_ERROR_MEMORY,
};

bool cir_note_keep(CirArena *arena, const CirError *error, CirNote *note)
{
    const char *path = cir_arena_copy_string(arena, error->path);
    const char *message = cir_arena_copy_string(arena, error->message);
    if (path == NULL || message == NULL) {
        return false;
    }

    *note = (CirNote){cir_text_borrow(path), cir_text_borrow(message), error->place, error->code,
                      error->is_warning};
    return true;
}

CirError cir_note_to_error(const CirNote *note)
{
    const CirPosition position = {cir_text(&note->path), note->place};

    CirError error;
    cir_error_set(&error, (CirErrorCode)note->code, position, "%s", cir_text(&note->message));
    error.is_warning = note->is_warning;
    return error;
}

bool cir_message_write(const CirMessage *message, CirBuffer *stream)
{
    // Packed apart, since packing aligns and the stream may start in the middle of a message.
    CirBuffer packed = {.heap = stream->heap};
    if (cir_schema_pack(&(CirPacker){0}, &message_type, message, &packed, NULL)) {
        cir_buffer_write(stream, &(CirMessageFrame){.size = packed.size}, sizeof(CirMessageFrame));
        cir_buffer_write(stream, packed.bytes, packed.size);
    } else {
        stream->failed = true;
    }

    cir_buffer_free(&packed);
    return !stream->failed;
}

const CirMessage *cir_message_open(const void *bytes, size_t size)
{
    return cir_schema_verify(NULL, &message_type, bytes, size, NULL) ? bytes : NULL;
}
