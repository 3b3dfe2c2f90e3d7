#include "app/state/history_bytes.h"

#include "world/state_stream.h"

// The snapshot follows, and then the inputs.
typedef struct SavedChapter {
    uint64_t tick;
    uint64_t snapshot_size;
    uint64_t inputs_size;
} SavedChapter;

// The count of chapters, if the newest snapshot is not portable.
static uint32_t first_to_write(const CirHistory *history, uint64_t tick)
{
    uint32_t first = history->chapters.count;
    for (uint32_t i = cir_history_past_count(history); i > 0; i--) {
        const CirChapter *chapter = &history->chapters.items[i - 1];
        if (chapter->snapshot.bytes.size == 0) {
            continue;
        }
        if (!chapter->is_portable) {
            break;
        }

        first = i - 1;
        if (chapter->tick <= tick) {
            break;
        }
    }
    return first;
}

static void append(CirBuffer *buffer, const uint8_t *bytes, size_t size)
{
    if (size > 0) {
        cir_buffer_write(buffer, bytes, size);
    }
}

void cir_history_write(const CirHistory *history, uint64_t tick, CirBuffer *bytes)
{
    const uint32_t first = first_to_write(history, tick);
    for (uint32_t i = first; i < cir_history_past_count(history); i++) {
        const CirChapter *chapter = &history->chapters.items[i];
        const bool needs_snapshot = i == first || chapter->follows_write;
        const SavedChapter saved = {
            .tick = chapter->tick,
            .snapshot_size = needs_snapshot ? chapter->snapshot.bytes.size : 0,
            .inputs_size = cir_history_past_inputs(history, i),
        };
        cir_buffer_write(bytes, &saved, sizeof saved);
        append(bytes, chapter->snapshot.bytes.bytes, saved.snapshot_size);
        append(bytes, chapter->inputs.bytes, saved.inputs_size);
    }
}

static bool is_in_order(const CirHistory *history, const SavedChapter *saved)
{
    const uint32_t count = history->chapters.count;
    return saved->tick <= cir_world_tick(history->context->world) &&
           (count == 0 ? saved->snapshot_size > 0
                       : saved->tick >= history->chapters.items[count - 1].tick);
}

static bool read_chapter(CirHistory *history, CirStateReader *bytes)
{
    SavedChapter saved;
    CirStateReader snapshot;
    CirStateReader inputs;
    if (!cir_state_read(bytes, &saved, sizeof saved, NULL) || !is_in_order(history, &saved) ||
        !cir_state_read_part(bytes, saved.snapshot_size, &snapshot, NULL) ||
        !cir_state_read_part(bytes, saved.inputs_size, &inputs, NULL)) {
        return false;
    }

    CirHeap *heap = history->context->heap;
    CirChapter *chapter = CIR_ARRAY_PUSH(heap, history->chapters);
    if (chapter == NULL) {
        return false;
    }

    *chapter = (CirChapter){
        .tick = saved.tick,
        .snapshot = {.bytes = {.heap = heap}},
        .inputs = {.heap = heap},
        .follows_write = snapshot.size > 0,
        .is_portable = true,
    };
    append(&chapter->snapshot.bytes, snapshot.bytes, snapshot.size);
    append(&chapter->inputs, inputs.bytes, inputs.size);
    return !chapter->snapshot.bytes.failed && !chapter->inputs.failed;
}

bool cir_history_read(CirHistory *history, CirStateReader bytes)
{
    while (bytes.size > 0) {
        if (!read_chapter(history, &bytes)) {
            cir_history_clear(history);
            return false;
        }
    }

    // Something other than a tick may have changed the game just before it was saved.
    history->has_write = true;
    return history->chapters.count > 0;
}
