#include "world/visit.h"

#include "world/state.h"

void cir_visit_begin(CirContext *context)
{
    context->visit_depth++;
}

void cir_visit_end(CirContext *context)
{
    context->visit_depth--;
    if (context->visit_depth == 0) {
        context->world->partitions.current = context->world->partitions.chosen;
    }
}

void cir_visit_use_partition(CirContext *context, uint32_t index)
{
    CirPartitions *partitions = &context->world->partitions;
    partitions->current = index;
    if (context->visit_depth == 0 || context->phase != CIR_PHASE_OUTSIDE) {
        partitions->chosen = index;
    }
}
