#include "base/name.h"
#include "compile/cplus/generate/generator.h"

static void start_statement_at(CirCplusGenerator *generator, CirCplusPlace place)
{
    generator->setting.place = place;
    generator->starts_statement = true;
}

void cir_cplus_enter_statement(CirCplusGenerator *generator, const CirCplusStatement *statement,
                               const CirCplusStatement *previous)
{
    start_statement_at(generator, statement->place);
    if (!generator->definition->is_thread) {
        return;
    }

    const uint64_t before = previous != NULL ? previous->spelling : 0;
    const uint64_t after = statement->next != NULL ? statement->next->spelling : 0;
    const uint64_t rest = cir_hash_more(generator->setting.enclosure, &after, sizeof after);
    generator->setting.surroundings = rest << 32 | (uint32_t)(before ^ before >> 32);
}

// Leaves the list's locals open.
static void emit_list(CirCplusGenerator *generator, const CirCplusStatement *list)
{
    const CirCplusSetting outer = generator->setting;
    const CirCplusStatement *previous = NULL;

    for (const CirCplusStatement *statement = list; statement != NULL;
         statement = statement->next) {
        cir_cplus_enter_statement(generator, statement, previous);
        cir_cplus_emit_statement(generator, statement);
        previous = statement;
    }
    generator->setting = outer;
    generator->starts_statement = false;
}

static void emit_block(CirCplusGenerator *generator, const CirCplusStatement *list)
{
    const CirCplusFrameMark mark = cir_cplus_mark_frame(generator);
    emit_list(generator, list);
    cir_cplus_close_locals(generator, mark);
}

// A block that belongs to the statement with this spelling.
static void emit_within(CirCplusGenerator *generator, const CirCplusStatement *list,
                        uint64_t spelling)
{
    const uint64_t outer = generator->setting.enclosure;
    generator->setting.enclosure = cir_hash_more(outer, &spelling, sizeof spelling);
    emit_block(generator, list);
    generator->setting.enclosure = outer;
}

static void emit_if(CirCplusGenerator *generator, const CirCplusStatement *statement)
{
    const CirCplusLabel end = cir_cplus_new_label(generator);

    // There may be any number of `else if`, so they are walked without recursion.
    while (true) {
        const CirCplusLabel otherwise = cir_cplus_new_label(generator);
        cir_cplus_emit_branch(generator, statement->expression, false, otherwise);
        emit_within(generator, statement->body, statement->spelling);
        if (statement->otherwise != NULL) {
            cir_cplus_emit_jump(generator, end);
        }
        cir_cplus_place_label(generator, otherwise);

        const CirCplusStatement *next = cir_cplus_else_if(statement);
        if (next == NULL) {
            break;
        }
        statement = next;
        start_statement_at(generator, statement->place);
    }

    emit_within(generator, statement->otherwise, ~statement->spelling);
    cir_cplus_place_label(generator, end);
}

// The body and the step. Then the caller jumps back.
static void emit_round(CirCplusGenerator *generator, const CirCplusStatement *loop,
                       CirCplusLabel end)
{
    const CirCplusSetting outer = generator->setting;
    const CirCplusLabel next = cir_cplus_new_label(generator);

    generator->setting.break_label = end;
    generator->setting.continue_label = next;
    emit_within(generator, loop->body, loop->spelling);
    generator->setting = outer;

    cir_cplus_place_label(generator, next);
    start_statement_at(generator, loop->place);
    if (loop->step != NULL) {
        cir_cplus_emit_effects(generator, loop->step);
    }
}

// The test is at the bottom, so that a round takes one jump.
static void emit_for(CirCplusGenerator *generator, const CirCplusStatement *loop)
{
    const CirCplusFrameMark mark = cir_cplus_mark_frame(generator);
    const CirCplusExpression *condition = loop->expression;
    const CirCplusLabel body = cir_cplus_new_label(generator);
    const CirCplusLabel test = cir_cplus_new_label(generator);
    const CirCplusLabel end = cir_cplus_new_label(generator);

    if (loop->start != NULL) {
        emit_list(generator, loop->start);
    }

    // With a copy of the test at the top, nothing jumps in after the step, so the two can fuse. One
    // with effects is not copied, since it may hold a site.
    if (condition != NULL && (generator->is_plain || condition->has_effects)) {
        generator->starts_statement &= loop->step != NULL;
        cir_cplus_emit_jump(generator, test);
    } else if (condition != NULL) {
        cir_cplus_emit_branch(generator, condition, false, end);
    }

    cir_cplus_place_label(generator, body);
    emit_round(generator, loop, end);

    cir_cplus_place_label(generator, test);
    if (condition != NULL) {
        cir_cplus_emit_branch(generator, condition, true, body);
    } else {
        cir_cplus_emit_jump(generator, body);
    }

    cir_cplus_place_label(generator, end);
    cir_cplus_close_locals(generator, mark);
}

static void emit_do(CirCplusGenerator *generator, const CirCplusStatement *loop)
{
    const CirCplusLabel body = cir_cplus_new_label(generator);
    const CirCplusLabel end = cir_cplus_new_label(generator);

    cir_cplus_place_label(generator, body);
    emit_round(generator, loop, end);

    start_statement_at(generator, loop->expression->place);
    cir_cplus_emit_branch(generator, loop->expression, true, body);
    cir_cplus_place_label(generator, end);
}

// With no expression, it gives zero.
static void emit_return(CirCplusGenerator *generator, const CirCplusExpression *expression)
{
    static const CirCplusOperation returns[] = CIR_CPLUS_BY_KIND(RETURN);

    const uint32_t top = generator->top;
    const CirCplusKind kind = generator->definition->result.kind;
    const CirCplusValue value = expression != NULL ? cir_cplus_emit_value(generator, expression)
                                                   : cir_cplus_zero_value(kind);
    if (kind == CIR_CPLUS_VOID) {
        CIR_CPLUS_EMIT(generator, CIR_OP_RETURN, {0});
    } else {
        CIR_CPLUS_EMIT(generator, returns[kind], value);
    }
    generator->top = top;
}

void cir_cplus_emit_statement(CirCplusGenerator *generator, const CirCplusStatement *statement)
{
    switch (statement->kind) {
    case CIR_CPLUS_BLOCK:
        emit_block(generator, statement->body);
        break;
    case CIR_CPLUS_DECLARATION:
        cir_cplus_emit_declaration(generator, statement->variable);
        break;
    case CIR_CPLUS_EXPRESSION:
        cir_cplus_emit_effects(generator, statement->expression);
        break;
    case CIR_CPLUS_IF:
        emit_if(generator, statement);
        break;
    case CIR_CPLUS_FOR:
        emit_for(generator, statement);
        break;
    case CIR_CPLUS_DO:
        emit_do(generator, statement);
        break;
    case CIR_CPLUS_SWITCH:
        cir_cplus_emit_switch(generator, statement);
        break;
    case CIR_CPLUS_CASE: // Its switch places it.
        break;
    case CIR_CPLUS_BREAK:
        cir_cplus_emit_jump(generator, generator->setting.break_label);
        break;
    case CIR_CPLUS_CONTINUE:
        cir_cplus_emit_jump(generator, generator->setting.continue_label);
        break;
    case CIR_CPLUS_RETURN:
        emit_return(generator, statement->expression);
        break;
    }
}

void cir_cplus_emit_body(CirCplusGenerator *generator)
{
    emit_list(generator, generator->definition->body);
    start_statement_at(generator, generator->definition->end);
    emit_return(generator, NULL);
}
