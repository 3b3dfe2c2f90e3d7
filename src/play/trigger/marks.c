// The state of the triggers: marks and pairs, and how they are saved.
#include "cirrate/transform.h"
#include "play/trigger/triggers.h"
#include "world/state.h"
#include "world/state_array.h"
#include "world/state_stream.h"

#include <stdio.h>

static CirTriggerMark *find_mark(const CirTriggers *triggers, CirEntity entity)
{
    if (entity.index >= triggers->mark_of_entity.count) {
        return NULL;
    }

    const uint32_t place = triggers->mark_of_entity.items[entity.index];
    const bool holds = place < triggers->marks.count &&
                       cir_entity_equals(triggers->marks.items[place].entity, entity);
    return holds ? &triggers->marks.items[place] : NULL;
}

static bool index_marks(CirTriggers *triggers, uint32_t first)
{
    if (first == triggers->marks.count) {
        return true;
    }

    const CirContext *context = triggers->context;
    const uint32_t slot_count = context->world->entities.slots.count;
    if (triggers->mark_of_entity.count < slot_count &&
        !CIR_ARRAY_RESIZE(context->heap, triggers->mark_of_entity, slot_count)) {
        return false;
    }

    for (uint32_t i = first; i < triggers->marks.count; i++) {
        triggers->mark_of_entity.items[triggers->marks.items[i].entity.index] = i;
    }
    return true;
}

static uint32_t world_of(const CirTriggers *triggers, CirEntity entity)
{
    return cir_partitions_traits(&triggers->context->world->partitions, entity.index).partition;
}

static CirTriggerMark present_mark(const CirTriggers *triggers, CirEntity entity)
{
    CirTransforms *transforms = &triggers->context->world->transforms;
    return (CirTriggerMark){entity, world_of(triggers, entity),
                            .matrix = cir_transforms_matrix(transforms, entity.index)};
}

static bool can_sweep(const CirTriggers *triggers, const CirTriggerMark *mark)
{
    return mark != NULL && !mark->has_jumped && mark->world == world_of(triggers, mark->entity);
}

void cir_triggers_mark_start(CirTriggers *triggers, CirEntity entity)
{
    CirTriggerMark *mark = find_mark(triggers, entity);
    if (mark != NULL) {
        if (!can_sweep(triggers, mark)) {
            *mark = present_mark(triggers, entity);
        }
        return;
    }

    mark = CIR_ARRAY_PUSH(triggers->context->heap, triggers->marks);
    if (mark != NULL) {
        *mark = present_mark(triggers, entity);
    }
    if (mark == NULL || !index_marks(triggers, triggers->marks.count - 1)) {
        cir_call_fail_memory(triggers->context);
    }
}

CirWay cir_triggers_follow(CirTriggers *triggers, CirEntity entity)
{
    const CirTriggerMark now = present_mark(triggers, entity);
    CirTriggerMark *next = CIR_ARRAY_PUSH(triggers->context->heap, triggers->next_marks);
    if (next != NULL) {
        *next = now;
    } else {
        cir_call_fail_memory(triggers->context);
    }

    const CirTriggerMark *last = find_mark(triggers, entity);
    return (CirWay){can_sweep(triggers, last) ? last->matrix : now.matrix, now.matrix, now.world};
}

void cir_triggers_swap_marks(CirTriggers *triggers)
{
    const CirTriggerMarks spare = triggers->marks;
    triggers->marks = triggers->next_marks;
    triggers->next_marks = spare;
    triggers->next_marks.count = 0;

    if (!index_marks(triggers, 0)) {
        cir_call_fail_memory(triggers->context);
    }
}

void cir_triggers_on_jump(void *listener, uint32_t index)
{
    const CirTriggers *triggers = listener;
    if (triggers->marks.count == 0) {
        return;
    }

    const CirEntity entity = cir_entities_handle(&triggers->context->world->entities, index);
    CirTriggerMark *mark = find_mark(triggers, entity);
    if (mark != NULL) {
        mark->has_jumped = true;
    }
}

static int compare_entities(CirEntity left, CirEntity right)
{
    const uint64_t left_key = (uint64_t)left.index << 32 | left.generation;
    const uint64_t right_key = (uint64_t)right.index << 32 | right.generation;
    return (left_key > right_key) - (left_key < right_key);
}

int cir_trigger_pair_compare(const void *left, const void *right)
{
    const CirTriggerPair *first = left;
    const CirTriggerPair *second = right;
    const int order = compare_entities(first->trigger, second->trigger);
    return order != 0 ? order : compare_entities(first->actor, second->actor);
}

uint32_t cir_triggers_find_pair(const CirTriggers *triggers, CirTriggerPair pair)
{
    uint32_t low = 0;
    uint32_t high = triggers->pairs.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (cir_trigger_pair_compare(&triggers->pairs.items[middle], &pair) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool cir_triggers_has_pair_at(const CirTriggers *triggers, uint32_t place, CirTriggerPair pair)
{
    return place < triggers->pairs.count &&
           cir_trigger_pair_compare(&triggers->pairs.items[place], &pair) == 0;
}

typedef struct Counts {
    uint32_t marks;
    uint32_t pairs;
} Counts;

bool cir_triggers_save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)context;
    (void)error;
    const CirTriggers *triggers = data;
    const Counts counts = {triggers->marks.count, triggers->pairs.count};
    cir_state_write(writer, &counts, sizeof counts);
    cir_state_write(writer, triggers->marks.items, counts.marks * sizeof(CirTriggerMark));
    cir_state_write(writer, triggers->pairs.items, counts.pairs * sizeof(CirTriggerPair));
    return true;
}

static bool is_sound(const CirTriggers *triggers)
{
    const uint32_t slot_count = triggers->context->world->entities.slots.count;
    for (uint32_t i = 0; i < triggers->marks.count; i++) {
        if (triggers->marks.items[i].entity.index >= slot_count) {
            return false;
        }
    }

    const CirTriggerPair *pairs = triggers->pairs.items;
    for (uint32_t i = 1; i < triggers->pairs.count; i++) {
        if (cir_trigger_pair_compare(&pairs[i - 1], &pairs[i]) >= 0) {
            return false;
        }
    }
    return true;
}

bool cir_triggers_restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    CirTriggers *triggers = data;
    Counts counts;
    const bool is_restored =
        cir_state_read(reader, &counts, sizeof counts, error) &&
        CIR_STATE_READ_ARRAY(reader, context->heap, triggers->marks, counts.marks, error) &&
        CIR_STATE_READ_ARRAY(reader, context->heap, triggers->pairs, counts.pairs, error) &&
        (is_sound(triggers) || cir_state_fail_mismatch(error)) &&
        (index_marks(triggers, 0) || cir_fail_memory(error));

    if (!is_restored) {
        triggers->marks.count = 0;
        triggers->pairs.count = 0;
    }
    return is_restored;
}

static void list_mark(CirStateLister *lister, uint32_t place, const CirTriggerMark *mark)
{
    char path[64];
    for (uint32_t row = 0; row < CIR_COUNT(mark->matrix.rows); row++) {
        const CirVec4 numbers = mark->matrix.rows[row];
        snprintf(path, sizeof path, "internal.trigger_marks[%u].matrix[%u]", place, row);
        cir_state_list(lister, path, "[%.9g %.9g %.9g %.9g]", numbers.x, numbers.y, numbers.z,
                       numbers.w);
    }

    snprintf(path, sizeof path, "internal.trigger_marks[%u]", place);
    cir_state_list(lister, path, "entity %u in world %u%s", mark->entity.index, mark->world,
                   mark->has_jumped ? ", teleported" : "");
}

bool cir_triggers_list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    Counts counts;
    if (!cir_state_read(reader, &counts, sizeof counts, error)) {
        return false;
    }

    for (uint32_t i = 0; i < counts.marks; i++) {
        CirTriggerMark mark;
        if (!cir_state_read(reader, &mark, sizeof mark, error)) {
            return false;
        }
        list_mark(lister, i, &mark);
    }

    for (uint32_t i = 0; i < counts.pairs; i++) {
        CirTriggerPair pair;
        if (!cir_state_read(reader, &pair, sizeof pair, error)) {
            return false;
        }

        char path[64];
        snprintf(path, sizeof path, "triggers[%u].contains[%u]", pair.trigger.index,
                 pair.actor.index);
        cir_state_list(lister, path, "true");
    }
    return true;
}
