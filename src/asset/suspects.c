#include "asset/suspects.h"

#include <stdio.h>

#include "base/text.h"

// The list holds little more than one unit for each of the compiler's threads.
static CirSuspicion *find(CirSuspects *suspects, CirName unit)
{
    for (uint32_t i = 0; i < suspects->units.count; i++) {
        if (suspects->units.items[i].unit == unit) {
            return &suspects->units.items[i];
        }
    }
    return NULL;
}

bool cir_suspects_observe(CirSuspects *suspects, const CirMessage *message)
{
    const CirName unit = cir_name(cir_text(&message->unit));
    CirSuspicion *known = find(suspects, unit);

    if (message->kind == CIR_MESSAGE_STARTED) {
        known = known != NULL ? known : CIR_ARRAY_PUSH(suspects->heap, suspects->units);
        if (known == NULL) {
            return false;
        }
        *known = (CirSuspicion){unit, .is_running = true, .runs_alone = known->runs_alone};
    }

    if (message->kind == CIR_MESSAGE_PAUSED && known != NULL && known->runs_alone) {
        known->is_running = false;
    } else if (message->kind == CIR_MESSAGE_PAUSED && known != NULL) {
        *known = suspects->units.items[--suspects->units.count];
    }

    if (message->kind == CIR_MESSAGE_OVERDUE && known != NULL) {
        *known = (CirSuspicion){unit, .is_running = true};
        snprintf(known->end.cause, sizeof known->end.cause, "%s", cir_text(&message->text));
    }

    if (message->kind == CIR_MESSAGE_RESULT && known != NULL) {
        const bool is_still_culprit = known->end.cause[0] != '\0' && message->text.span.count == 0;
        if (!is_still_culprit) {
            *known = suspects->units.items[--suspects->units.count];
        }
    }
    return true;
}

bool cir_suspects_accuse(CirSuspects *suspects, const CirProcessEnd *end)
{
    bool was_compiling = false;
    for (uint32_t i = 0; i < suspects->units.count; i++) {
        CirSuspicion *unit = &suspects->units.items[i];
        if (unit->is_running && unit->runs_alone) {
            unit->end = *end;
        }

        was_compiling |= unit->is_running;
        unit->runs_alone = true;
        unit->is_running = false;
    }
    return was_compiling;
}

bool cir_suspects_list(const CirSuspects *suspects, CirArena *arena, CirSetup *setup)
{
    CirSuspect *list = CIR_ARENA_NEW(arena, CirSuspect, suspects->units.count);
    if (list == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < suspects->units.count; i++) {
        const CirSuspicion *unit = &suspects->units.items[i];
        list[i].unit = cir_text_borrow(cir_name_text(unit->unit));
        list[i].cause = cir_text_borrow(unit->end.cause);
    }
    CIR_SET_ITEMS(setup->suspects, list, suspects->units.count);
    return true;
}

void cir_suspects_free(CirSuspects *suspects)
{
    CIR_ARRAY_FREE(suspects->heap, suspects->units);
}
