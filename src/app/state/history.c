#include "app/state/history.h"

#include <string.h>

#include "world/save/portable.h"
#include "world/state_stream.h"

enum {
    CHAPTER_TICKS = 64,
    SHORT_TICKS = 4,          // About as long to simulate as a snapshot is to take.
    FIRST_INPUT_BYTES = 2048, // Enough for a chapter in which a mouse never rests.
};

static bool has_snapshot(const CirChapter *chapter)
{
    return chapter->snapshot.bytes.size > 0;
}

size_t cir_history_bytes(const CirHistory *history)
{
    size_t bytes = history->spare_inputs.capacity + history->spare_snapshot.bytes.capacity +
                   history->chapters.capacity * sizeof(CirChapter);
    for (uint32_t i = 0; i < history->chapters.count; i++) {
        const CirChapter *chapter = &history->chapters.items[i];
        bytes += chapter->inputs.capacity + chapter->snapshot.bytes.capacity;
    }
    return bytes;
}

static void drop_snapshot(CirHistory *history, CirChapter *chapter)
{
    if (has_snapshot(chapter)) {
        cir_snapshot_free(&history->spare_snapshot);
        history->spare_snapshot = chapter->snapshot;
        chapter->snapshot = (CirSnapshot){0};
    }
}

static void drop_chapters(CirHistory *history, uint32_t first, uint32_t count)
{
    CirChapter *chapters = history->chapters.items;
    for (uint32_t i = first; i < first + count; i++) {
        drop_snapshot(history, &chapters[i]);
        cir_buffer_free(&history->spare_inputs);
        history->spare_inputs = chapters[i].inputs;
    }

    history->chapters.count -= count;
    if (first < history->chapters.count) {
        const size_t kept = history->chapters.count - first;
        memmove(&chapters[first], &chapters[first + count], kept * sizeof *chapters);
    }
}

void cir_history_clear(CirHistory *history)
{
    drop_chapters(history, 0, history->chapters.count);
    CIR_ARRAY_FREE(history->context->heap, history->chapters);
    cir_snapshot_free(&history->spare_snapshot);
    cir_buffer_free(&history->spare_inputs);
    *history = (CirHistory){.context = history->context};
}

// The count of chapters, if none after `index` has a snapshot.
static uint32_t next_with_snapshot(const CirHistory *history, uint32_t index)
{
    do {
        index++;
    } while (index < history->chapters.count && !has_snapshot(&history->chapters.items[index]));
    return index;
}

// Where the chapter at `index` starts, or would start.
static uint64_t start_of(const CirHistory *history, uint32_t index, uint64_t now)
{
    return index < history->chapters.count ? history->chapters.items[index].tick : now;
}

// The snapshot that would be missed least: it leaves a short gap, or is long ago. NULL: none may
// go.
static CirChapter *least_needed(const CirHistory *history, uint64_t now, uint64_t promised_tick)
{
    CirChapter *chapters = history->chapters.items;
    CirChapter *best = NULL;
    double best_cost = 0;

    uint32_t before = 0;
    for (uint32_t i = next_with_snapshot(history, 0); i < history->chapters.count;) {
        const uint32_t after = next_with_snapshot(history, i);
        const uint64_t end = start_of(history, after, now);
        if (end > promised_tick) {
            break;
        }

        const double cost =
            (double)(end - chapters[before].tick) / (double)(now - chapters[before].tick);
        if (!chapters[i].follows_write && (best == NULL || cost < best_cost)) {
            best = &chapters[i];
            best_cost = cost;
        }
        before = i;
        i = after;
    }
    return best;
}

// Makes room for a snapshot of about the size of the last, which the spare one will hold.
static void make_room(CirHistory *history, uint64_t now, CirHistoryLimits limits)
{
    for (;;) {
        const uint32_t second = next_with_snapshot(history, 0);
        if (second >= history->chapters.count ||
            now - history->chapters.items[second].tick < limits.ticks ||
            history->chapters.items[second].tick > limits.promised_tick) {
            break;
        }
        drop_chapters(history, 0, second);
    }

    while (history->chapters.count > 0) {
        const size_t wanted = history->snapshot_bytes;
        const size_t lacking = wanted - CIR_MIN(wanted, history->spare_snapshot.bytes.capacity);
        if (cir_history_bytes(history) + lacking + FIRST_INPUT_BYTES <= limits.bytes) {
            break;
        }

        CirChapter *chapter = least_needed(history, now, limits.promised_tick);
        const uint32_t second = next_with_snapshot(history, 0);
        if (chapter != NULL) {
            drop_snapshot(history, chapter);
        } else if (start_of(history, second, now) <= limits.promised_tick) {
            drop_chapters(history, 0, second);
        } else {
            break;
        }
    }
}

// A buffer grows by doubling, and what it does not use would count against the budget.
static void trim(CirBuffer *buffer)
{
    const size_t capacity = buffer->size + buffer->size / 16 + 1;
    if (buffer->capacity > capacity + buffer->size / 8) {
        uint8_t *bytes = cir_heap_resize(buffer->heap, buffer->bytes, capacity);
        buffer->capacity = bytes != NULL ? capacity : buffer->capacity;
        buffer->bytes = bytes != NULL ? bytes : buffer->bytes;
    }
}

static bool take_snapshot(CirContext *context, CirChapter *chapter, CirError *error)
{
    if (!chapter->is_portable) {
        return cir_world_snapshot(context->world, &chapter->snapshot, error);
    }

    CirBuffer *bytes = &chapter->snapshot.bytes;
    bytes->heap = context->heap;
    cir_buffer_clear(bytes);
    return cir_world_write_portable(context->world, &(CirStateWriter){.buffer = bytes}, error) &&
           (!bytes->failed || cir_fail_memory(error));
}

static bool restore_snapshot(CirWorld *world, const CirChapter *chapter, CirError *error)
{
    if (!chapter->is_portable) {
        return cir_world_restore(world, &chapter->snapshot, error);
    }

    // The bytes may have come from a file, and a read that fails leaves the world unfit for use.
    CirSnapshot before = {0};
    CirError fault;
    const bool can_undo = cir_world_snapshot(world, &before, &fault);
    CirStateReader bytes = cir_state_reader_of(&chapter->snapshot.bytes);
    const bool is_read = cir_world_read_portable(world, &bytes, error);
    if (!is_read && can_undo) {
        cir_world_restore(world, &before, error);
    }

    cir_snapshot_free(&before);
    return is_read;
}

static bool begin_chapter(CirHistory *history, uint64_t now, CirHistoryLimits limits,
                          CirError *error)
{
    CirContext *context = history->context;
    make_room(history, now, limits);
    CirChapter *chapter = CIR_ARRAY_PUSH(context->heap, history->chapters);
    if (chapter == NULL) {
        return cir_fail_memory(error);
    }

    *chapter = (CirChapter){
        .tick = now,
        .snapshot = history->spare_snapshot,
        .inputs = history->spare_inputs,
        .follows_write = history->has_write,
        .is_portable = limits.is_portable,
    };
    history->spare_snapshot = (CirSnapshot){0};
    history->spare_inputs = (CirBuffer){0};
    history->latest = (CirTickInput){0};
    history->has_write = false;

    chapter->inputs.heap = context->heap;
    cir_buffer_clear(&chapter->inputs);
    cir_buffer_extend(&chapter->inputs, FIRST_INPUT_BYTES - 1);
    cir_buffer_clear(&chapter->inputs);

    if (!take_snapshot(context, chapter, error)) {
        cir_snapshot_free(&chapter->snapshot);
        drop_chapters(history, history->chapters.count - 1, 1);
        return false;
    }
    trim(&chapter->snapshot.bytes);
    history->snapshot_bytes = chapter->snapshot.bytes.capacity;
    return true;
}

static CirChapter *newest_chapter(const CirHistory *history)
{
    return &history->chapters.items[history->chapters.count - 1];
}

uint32_t cir_history_past_count(const CirHistory *history)
{
    return history->visit.is_on ? history->visit.chapter + 1 : history->chapters.count;
}

size_t cir_history_past_inputs(const CirHistory *history, uint32_t chapter)
{
    const bool is_visited = history->visit.is_on && history->visit.chapter == chapter;
    return is_visited ? history->visit.inputs_size : history->chapters.items[chapter].inputs.size;
}

static void forget_future(CirHistory *history)
{
    if (history->visit.is_on) {
        const uint32_t kept = cir_history_past_count(history);
        drop_chapters(history, kept, history->chapters.count - kept);
        newest_chapter(history)->inputs.size = history->visit.inputs_size;
        history->visit = (CirHistoryVisit){0};
    }
}

// Leaves the newest chapter ready for the input of the next tick.
static bool prepare_chapter(CirHistory *history, CirHistoryLimits limits, CirError *error)
{
    forget_future(history);
    const uint64_t now = cir_world_tick(history->context->world);
    const uint32_t count = history->chapters.count;
    const uint64_t age = count == 0 ? UINT64_MAX : now - newest_chapter(history)->tick;

    // After a rewind to its very start, a write leaves nothing of the newest chapter true.
    if (age == 0 && history->has_write) {
        drop_chapters(history, count - 1, 1);
    }

    const bool is_due = history->has_write || age >= CHAPTER_TICKS;
    if (is_due && !begin_chapter(history, now, limits, error)) {
        // This tick is left out, so the chapters before do not lead to the next one.
        history->has_write = true;
        return false;
    }
    return true;
}

bool cir_history_keep_present(CirHistory *history, CirHistoryLimits limits, CirError *error)
{
    history->has_write = true;
    return prepare_chapter(history, limits, error);
}

bool cir_history_add(CirHistory *history, const CirTickInput *input, CirHistoryLimits limits,
                     CirError *error)
{
    if (!prepare_chapter(history, limits, error)) {
        return false;
    }

    CirBuffer *inputs = &newest_chapter(history)->inputs;
    cir_input_log_write(inputs, &history->latest, input);
    if (inputs->failed) {
        cir_history_clear(history);
        return cir_fail_memory(error);
    }
    return true;
}

uint64_t cir_history_first_tick(const CirHistory *history)
{
    return history->chapters.count > 0 ? history->chapters.items[0].tick
                                       : cir_world_tick(history->context->world);
}

uint64_t cir_history_last_tick(const CirHistory *history)
{
    return history->visit.is_on ? history->visit.last_tick
                                : cir_world_tick(history->context->world);
}

// Simulates the chapter that is being visited up to `tick` or its own end.
static bool play_chapter(CirHistory *history, uint64_t tick, CirError *error)
{
    CirWorld *world = history->context->world;
    CirHistoryVisit *visit = &history->visit;
    const CirBuffer *log = &history->chapters.items[visit->chapter].inputs;
    if (visit->inputs_size == 0) {
        history->latest = (CirTickInput){0};
    }

    while (visit->inputs_size < log->size && cir_world_tick(world) < tick) {
        CirStateReader inputs = {log->bytes + visit->inputs_size, log->size - visit->inputs_size};
        if (!cir_input_log_read(&inputs, &history->latest, error)) {
            return false;
        }
        visit->inputs_size = log->size - inputs.size;
        cir_world_step(world, history->latest.players, CIR_MAX_PLAYERS);
    }
    return true;
}

// Restores the last snapshot up to chapter `last`, unless the world is already on the way from it.
static bool set_out(CirHistory *history, uint32_t last, uint64_t tick, CirError *error)
{
    uint32_t first = last;
    while (!has_snapshot(&history->chapters.items[first])) {
        first--;
    }

    CirWorld *world = history->context->world;
    const CirHistoryVisit *visit = &history->visit;
    if (visit->is_on && visit->chapter >= first && cir_world_tick(world) <= tick) {
        return true;
    }

    history->visit = (CirHistoryVisit){true, cir_history_last_tick(history), first};
    return restore_snapshot(world, &history->chapters.items[first], error);
}

bool cir_history_seek(CirHistory *history, uint64_t tick, CirError *error)
{
    uint32_t last = history->chapters.count - 1;
    while (history->chapters.items[last].tick > tick) {
        last--;
    }

    CirContext *context = history->context;
    const CirPhase outer_phase = context->phase;
    bool has_arrived = set_out(history, last, tick, error);
    context->phase = CIR_PHASE_TICK_AGAIN;
    has_arrived = has_arrived && play_chapter(history, tick, error);
    while (has_arrived && history->visit.chapter < last) {
        history->visit.chapter++;
        history->visit.inputs_size = 0;
        has_arrived = play_chapter(history, tick, error);
    }
    context->phase = outer_phase;

    history->has_write = false;
    if (!has_arrived) {
        cir_history_clear(history);
    }
    return has_arrived;
}

// The log of the visited chapter from the visit on, as one that starts from zero.
static bool copy_unplayed_inputs(const CirHistory *history, CirBuffer *copy)
{
    const CirBuffer *log = &history->chapters.items[history->visit.chapter].inputs;
    const size_t played = history->visit.inputs_size;
    CirStateReader rest = {log->bytes + played, log->size - played};
    CirTickInput next = history->latest;
    if (rest.size == 0 || !cir_input_log_read(&rest, &next, NULL)) {
        return false;
    }

    cir_input_log_write(copy, &(CirTickInput){0}, &next);
    cir_buffer_write(copy, rest.bytes, rest.size);
    return !copy->failed;
}

// Starts a chapter where the world is visiting. It only saves time, so it is left out on any fault.
static void split_visited_chapter(CirHistory *history)
{
    CirContext *context = history->context;
    CirChapter later = {
        .tick = cir_world_tick(context->world),
        .inputs = {.heap = context->heap},
        .is_portable = true,
    };
    CirError error;
    if (!copy_unplayed_inputs(history, &later.inputs) || !take_snapshot(context, &later, &error) ||
        CIR_ARRAY_PUSH(context->heap, history->chapters) == NULL) {
        cir_snapshot_free(&later.snapshot);
        cir_buffer_free(&later.inputs);
        return;
    }

    CirHistoryVisit *visit = &history->visit;
    CirChapter *earlier = &history->chapters.items[visit->chapter];
    earlier->inputs.size = visit->inputs_size;
    memmove(earlier + 2, earlier + 1,
            (history->chapters.count - visit->chapter - 2) * sizeof(CirChapter));
    earlier[1] = later;
    visit->chapter++;
    visit->inputs_size = 0;
}

// A game that runs time backwards rewinds a little in each tick. Each would simulate nearly the
// same ticks as the last, so this halves the way again and again, with a snapshot at each cut.
static bool leave_snapshots_before(CirHistory *history, uint64_t tick, CirError *error)
{
    const CirChapter *chapter = newest_chapter(history);
    const uint64_t age = cir_world_tick(history->context->world) - chapter->tick;
    if (!chapter->is_portable || !chapter->follows_write || age > SHORT_TICKS) {
        return true;
    }

    while (chapter->tick > tick || !has_snapshot(chapter)) {
        chapter--;
    }
    for (uint64_t left = (tick - chapter->tick) / 2; left >= SHORT_TICKS; left /= 2) {
        if (!cir_history_seek(history, tick - left, error)) {
            return false;
        }
        split_visited_chapter(history);
    }
    return true;
}

bool cir_history_go_back(CirHistory *history, uint64_t tick, CirError *error)
{
    const bool has_arrived =
        leave_snapshots_before(history, tick, error) && cir_history_seek(history, tick, error);
    forget_future(history);
    return has_arrived;
}
