#include "base/name.h"
#include "base/sort.h"
#include "compile/cplus/generate/generator.h"

enum {
    MAX_TESTS_IN_A_ROW = 4 // More cases than this are halved first.
};

typedef struct Case {
    int32_t value;
    CirCplusLabel label;
} Case;

typedef struct Switch {
    CirCplusValue subject;
    Case *cases; // Those with a value, in the order of their values.
    uint32_t case_count;
    CirCplusLabel first_label; // Each CASE in turn has the next.
    CirCplusLabel otherwise;
    const CirCplusStatement *last_case;
} Switch;

static int compare_cases(const void *left, const void *right)
{
    const int32_t a = ((const Case *)left)->value;
    const int32_t b = ((const Case *)right)->value;
    return (a > b) - (a < b);
}

static bool list_cases(CirCplusGenerator *generator, const CirCplusStatement *body, Switch *choice)
{
    uint32_t count = 0;
    for (const CirCplusStatement *inner = body; inner != NULL; inner = inner->next) {
        count += inner->kind == CIR_CPLUS_CASE;
    }

    choice->cases = CIR_ARENA_NEW(&generator->scratch, Case, count);
    if (!cir_cplus_had_memory(generator, choice->cases != NULL)) {
        return false;
    }

    choice->first_label = generator->labels.count;
    for (const CirCplusStatement *inner = body; inner != NULL; inner = inner->next) {
        if (inner->kind != CIR_CPLUS_CASE) {
            continue;
        }

        const CirCplusLabel label = cir_cplus_new_label(generator);
        if (inner->expression == NULL) {
            choice->otherwise = label;
        } else {
            const int32_t value = inner->expression->value[0].integer;
            choice->cases[choice->case_count++] = (Case){value, label};
        }
        choice->last_case = inner;
    }

    cir_sort(choice->cases, choice->case_count, sizeof *choice->cases, compare_cases);
    return true;
}

static void emit_search(CirCplusGenerator *generator, const Switch *choice, uint32_t begin,
                        uint32_t end)
{
    if (generator->is_plain || end - begin <= MAX_TESTS_IN_A_ROW) {
        for (const Case *at = &choice->cases[begin]; at < &choice->cases[end]; at++) {
            CIR_CPLUS_EMIT(generator, CIR_OP_IF_EQUAL_INT_VALUE, cir_cplus_operand(at->label),
                           choice->subject, cir_cplus_operand((uint32_t)at->value));
        }
        cir_cplus_emit_jump(generator, choice->otherwise);
        return;
    }

    const uint32_t middle = begin + (end - begin) / 2;
    const CirCplusLabel lower = cir_cplus_new_label(generator);

    CIR_CPLUS_EMIT(generator, CIR_OP_IF_LESS_INT_VALUE, cir_cplus_operand(lower), choice->subject,
                   cir_cplus_operand((uint32_t)choice->cases[middle].value));
    emit_search(generator, choice, middle, end);

    cir_cplus_place_label(generator, lower);
    emit_search(generator, choice, begin, middle);
}

// A local that a `case` jumps over is made, as zero, before any jump.
static void emit_early_locals(CirCplusGenerator *generator, const CirCplusStatement *body,
                              const CirCplusStatement *last_case)
{
    const CirCplusStatement *inner = last_case != NULL ? body : NULL;
    for (; inner != last_case; inner = inner->next) {
        if (inner->kind == CIR_CPLUS_DECLARATION) {
            cir_cplus_emit_early_local(generator, inner->variable);
        }
    }
}

static void emit_cases(CirCplusGenerator *generator, const CirCplusStatement *owner,
                       const Switch *choice)
{
    const uint64_t enclosure =
        cir_hash_more(generator->setting.enclosure, &owner->spelling, sizeof owner->spelling);
    const CirCplusStatement *previous = NULL;
    CirCplusLabel label = choice->first_label;
    bool is_before_a_case = choice->last_case != NULL;

    for (const CirCplusStatement *inner = owner->body; inner != NULL; inner = inner->next) {
        cir_cplus_enter_statement(generator, inner, previous);
        previous = inner;

        if (inner->kind == CIR_CPLUS_CASE) {
            cir_cplus_place_label(generator, label++);
            generator->setting.enclosure =
                cir_hash_more(enclosure, &inner->spelling, sizeof inner->spelling);
            is_before_a_case = inner != choice->last_case;
        } else if (inner->kind == CIR_CPLUS_DECLARATION && is_before_a_case) {
            cir_cplus_emit_late_initializer(generator, inner->variable);
        } else {
            cir_cplus_emit_statement(generator, inner);
        }
    }
    generator->starts_statement = false;
}

void cir_cplus_emit_switch(CirCplusGenerator *generator, const CirCplusStatement *statement)
{
    const CirCplusSetting outer = generator->setting;
    const CirCplusFrameMark mark = cir_cplus_mark_frame(generator);
    const CirCplusLabel end = cir_cplus_new_label(generator);

    Switch choice = {.otherwise = end};
    if (!list_cases(generator, statement->body, &choice)) {
        return;
    }

    choice.subject = cir_cplus_shared(cir_cplus_emit_value(generator, statement->expression));
    emit_early_locals(generator, statement->body, choice.last_case);
    emit_search(generator, &choice, 0, choice.case_count);

    generator->setting.break_label = end;
    emit_cases(generator, statement, &choice);
    generator->setting = outer;

    cir_cplus_place_label(generator, end);
    cir_cplus_close_locals(generator, mark);
}
