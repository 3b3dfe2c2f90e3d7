// A passing handle goes stale when its thread pauses. This finds the plain cases of using one after
// that, by comparing when its variable was last set with when the function last may have paused.
#include "compile/cplus/check/checker.h"

bool cir_cplus_holds_passing(const CirCplusChecker *checker, CirCplusType type)
{
    if (type.kind != CIR_CPLUS_HANDLE) {
        return false;
    }

    const CirCplusClass *found = cir_cplus_class_of(checker->catalogue, type);
    return found != NULL && found->is_passing;
}

void cir_cplus_note_pause(CirCplusChecker *checker)
{
    checker->paused_at = ++checker->clock;
}

void cir_cplus_note_set(CirCplusChecker *checker, CirCplusSymbol *symbol)
{
    symbol->set_at = ++checker->clock;
}

static void warn(CirCplusChecker *checker, CirCplusUse use)
{
    const CirCplusVariable *variable = use.symbol->variable;
    cir_cplus_warn(checker->report, CIR_ERROR_HANDLE, use.place,
                   "\"%s\" may be stale here, since %s lasts only until its thread pauses; copy "
                   "what you need from it before the wait",
                   variable->name, cir_cplus_describe(variable->type).text);
    cir_cplus_note_set(checker, use.symbol); // Once is enough.
}

void cir_cplus_note_use(CirCplusChecker *checker, const CirCplusExpression *value)
{
    const bool is_named = value->kind == CIR_CPLUS_VARIABLE || value->kind == CIR_CPLUS_ITEM;
    if (!is_named || checker->function == NULL || !checker->function->is_thread ||
        !cir_cplus_holds_passing(checker, value->type)) {
        return;
    }

    const CirCplusUse use = {cir_cplus_find_symbol(checker, value->text), value->place};
    if (use.symbol->set_at < checker->paused_at) {
        warn(checker, use);
        return;
    }

    CirCplusUse *kept = CIR_ARRAY_PUSH(checker->report->heap, checker->uses);
    if (cir_cplus_allocated(checker->report, kept) != NULL) {
        *kept = use;
    }
}

void cir_cplus_note_repeat(CirCplusChecker *checker, uint64_t started_at, uint32_t first_use)
{
    for (uint32_t i = first_use; i < checker->uses.count && checker->paused_at > started_at; i++) {
        if (checker->uses.items[i].symbol->set_at <= started_at) {
            warn(checker, checker->uses.items[i]);
        }
    }
}
