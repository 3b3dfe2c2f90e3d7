#include "world/changes.h"

#include <assert.h>

bool cir_change_queue_reserve(CirChangeQueue *queue, uint32_t count)
{
    return CIR_ARRAY_RESERVE(queue->heap, queue->changes, (size_t)queue->changes.count + count);
}

void cir_change_queue_add(CirChangeQueue *queue, CirEntity entity, CirComponentChangeKind kind)
{
    assert(queue->changes.count < queue->changes.capacity);
    queue->changes.items[queue->changes.count++] = (CirQueuedChange){entity, kind};
}

static bool ends_with_entity(const CirChangeQueue *queue, CirEntity entity)
{
    const uint32_t count = queue->changes.count;
    return count > 0 && cir_entity_equals(queue->changes.items[count - 1].entity, entity);
}

static bool ends_with(const CirChangeQueue *queue, CirEntity entity, CirComponentChangeKind kind)
{
    return ends_with_entity(queue, entity) &&
           queue->changes.items[queue->changes.count - 1].kind == kind;
}

void cir_change_queue_add_move(CirChangeQueue *queue, CirEntity entity)
{
    if (!ends_with(queue, entity, CIR_COMPONENT_ADDED) &&
        !ends_with(queue, entity, CIR_COMPONENT_MOVED)) {
        cir_change_queue_add(queue, entity, CIR_COMPONENT_MOVED);
    }
}

bool cir_change_queue_add_property(CirChangeQueue *queue, CirEntity entity,
                                   const CirProperty *property)
{
    const size_t count = (size_t)queue->properties.count + 1;
    if (!CIR_ARRAY_RESERVE(queue->heap, queue->properties, count)) {
        return false;
    }

    if (!ends_with_entity(queue, entity) || ends_with(queue, entity, CIR_COMPONENT_MOVED)) {
        cir_change_queue_add(queue, entity, CIR_COMPONENT_EDITED);
    }
    queue->changes.items[queue->changes.count - 1].property_count++;
    queue->properties.items[queue->properties.count++] = *property;
    return true;
}

bool cir_change_queue_take(CirChangeQueue *queue, CirComponentChange *change)
{
    if (queue->changes.count == 0) {
        return false;
    }

    const CirQueuedChange oldest = queue->changes.items[queue->first_change];
    if (!CIR_ARRAY_RESIZE(queue->heap, queue->taken, oldest.property_count)) {
        return false;
    }
    for (uint32_t i = 0; i < oldest.property_count; i++) {
        queue->taken.items[i] = queue->properties.items[queue->first_property++];
    }

    if (++queue->first_change == queue->changes.count) {
        cir_change_queue_clear(queue);
    }
    *change = (CirComponentChange){(CirComponentChangeKind)oldest.kind, oldest.entity,
                                   queue->taken.items, oldest.property_count};
    return true;
}

void cir_change_queue_visit_properties(const CirChangeQueue *queue, CirEntity entity,
                                       const CirPropertyVisitor *visitor)
{
    uint32_t next = queue->first_property;
    for (uint32_t i = queue->first_change; next < queue->properties.count; i++) {
        const CirQueuedChange *change = &queue->changes.items[i];
        const uint32_t end = next + change->property_count;
        for (; cir_entity_equals(change->entity, entity) && next < end; next++) {
            visitor->visit(visitor->data, &queue->properties.items[next]);
        }
        next = end;
    }
}

void cir_change_queue_clear(CirChangeQueue *queue)
{
    queue->changes.count = 0;
    queue->properties.count = 0;
    queue->first_change = 0;
    queue->first_property = 0;
}

void cir_change_queue_free(CirChangeQueue *queue)
{
    CIR_ARRAY_FREE(queue->heap, queue->changes);
    CIR_ARRAY_FREE(queue->heap, queue->properties);
    CIR_ARRAY_FREE(queue->heap, queue->taken);
}
