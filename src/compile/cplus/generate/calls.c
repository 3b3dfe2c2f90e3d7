#include "compile/cplus/generate/generator.h"

enum {
    MAX_BUILT_IN_ARGUMENTS = 3
};

static const CirCplusOperation built_ins[] = {
    [CIR_CPLUS_BUILT_IN_VECTOR] = CIR_OP_MAKE_VECTOR,
    [CIR_CPLUS_BUILT_IN_SQRT] = CIR_OP_SQRT_FLOAT,
    [CIR_CPLUS_BUILT_IN_FLOOR] = CIR_OP_FLOOR_FLOAT,
    [CIR_CPLUS_BUILT_IN_SIN] = CIR_OP_SIN_FLOAT,
    [CIR_CPLUS_BUILT_IN_COS] = CIR_OP_COS_FLOAT,
    [CIR_CPLUS_BUILT_IN_ATAN2] = CIR_OP_ATAN2_FLOAT,
    [CIR_CPLUS_BUILT_IN_DOT] = CIR_OP_DOT_VECTOR,
    [CIR_CPLUS_BUILT_IN_CROSS] = CIR_OP_CROSS_VECTOR,
    [CIR_CPLUS_BUILT_IN_NORMALIZE] = CIR_OP_NORMALIZE_VECTOR,
    [CIR_CPLUS_BUILT_IN_TAN] = CIR_OP_TAN_FLOAT,
    [CIR_CPLUS_BUILT_IN_ASIN] = CIR_OP_ASIN_FLOAT,
    [CIR_CPLUS_BUILT_IN_ACOS] = CIR_OP_ACOS_FLOAT,
    [CIR_CPLUS_BUILT_IN_ATAN] = CIR_OP_ATAN_FLOAT,
    [CIR_CPLUS_BUILT_IN_EXP] = CIR_OP_EXP_FLOAT,
    [CIR_CPLUS_BUILT_IN_LOG] = CIR_OP_LOG_FLOAT,
    [CIR_CPLUS_BUILT_IN_CEIL] = CIR_OP_CEIL_FLOAT,
    [CIR_CPLUS_BUILT_IN_ROUND] = CIR_OP_ROUND_FLOAT,
    [CIR_CPLUS_BUILT_IN_POW] = CIR_OP_POW_FLOAT,
    [CIR_CPLUS_BUILT_IN_FMOD] = CIR_OP_FMOD_FLOAT,
    [CIR_CPLUS_BUILT_IN_DISTANCE] = CIR_OP_DISTANCE_VECTOR,
    [CIR_CPLUS_BUILT_IN_SUBSTRING] = CIR_OP_SLICE_STRING,
    [CIR_CPLUS_BUILT_IN_TICK_SECONDS] = CIR_OP_TICK_SECONDS,
};

static CirCplusOperation built_in_operation(CirCplusBuiltIn built_in, CirCplusKind given)
{
    switch (built_in) {
    case CIR_CPLUS_BUILT_IN_ABS:
        return given == CIR_CPLUS_INT ? CIR_OP_ABS_INT : CIR_OP_ABS_FLOAT;
    case CIR_CPLUS_BUILT_IN_MIN:
        return given == CIR_CPLUS_INT ? CIR_OP_MIN_INT : CIR_OP_MIN_FLOAT;
    case CIR_CPLUS_BUILT_IN_MAX:
        return given == CIR_CPLUS_INT ? CIR_OP_MAX_INT : CIR_OP_MAX_FLOAT;
    case CIR_CPLUS_BUILT_IN_CLAMP:
        return given == CIR_CPLUS_INT ? CIR_OP_CLAMP_INT : CIR_OP_CLAMP_FLOAT;
    case CIR_CPLUS_BUILT_IN_LERP:
        return given == CIR_CPLUS_VECTOR ? CIR_OP_LERP_VECTOR : CIR_OP_LERP_FLOAT;
    case CIR_CPLUS_BUILT_IN_LENGTH:
        return given == CIR_CPLUS_STRING ? CIR_OP_LENGTH_STRING : CIR_OP_LENGTH_VECTOR;
    default:
        return built_ins[built_in];
    }
}

// One that is a single instruction, which reads its arguments from wherever they are.
static CirCplusValue emit_built_in(CirCplusGenerator *generator, const CirCplusExpression *call)
{
    const uint32_t slot = generator->top;
    const uint32_t held_count = generator->held.count;
    CirCplusValue inputs[MAX_BUILT_IN_ARGUMENTS] = {0};

    CirCplusValue *input = inputs;
    for (const CirCplusExpression *given = call->arguments; given != NULL; given = given->next) {
        *input = cir_cplus_emit_value(generator, given);
        for (const CirCplusExpression *later = given->next; later != NULL; later = later->next) {
            *input = cir_cplus_protect(generator, *input, later);
        }
        cir_cplus_hold(generator, *input++, given->type);
    }
    generator->held.count = held_count;

    const CirCplusOperation operation = built_in_operation(call->built_in, inputs[0].kind);
    return cir_cplus_emit_result(generator, operation, call->type.kind, slot, inputs);
}

static CirCplusValue emit_pause(CirCplusGenerator *generator, const CirCplusExpression *call)
{
    const uint32_t slot = generator->top;
    const bool is_wait = call->built_in == CIR_CPLUS_BUILT_IN_WAIT;

    CirCplusValue seconds = {0};
    if (is_wait) {
        seconds = cir_cplus_emit_value(generator, call->arguments);
    }
    if (seconds.literal != NULL) {
        seconds = cir_cplus_emit_copy(generator, slot, seconds);
    }

    const uint32_t site = cir_cplus_add_site(generator, is_wait ? "wait" : "yield", call->spelling);
    CIR_CPLUS_EMIT(generator, is_wait ? CIR_OP_WAIT : CIR_OP_YIELD, seconds, {0}, {0},
                   cir_cplus_operand(site));
    cir_cplus_blame_last(generator, call->place);
    return cir_cplus_temporary_at(generator, CIR_CPLUS_VOID, slot);
}

static void emit_argument(CirCplusGenerator *generator, const CirCplusExpression *given,
                          bool is_reference)
{
    const uint32_t slot = generator->top;
    const CirCplusValue value = is_reference ? cir_cplus_emit_address(generator, given)
                                             : cir_cplus_emit_value(generator, given);

    CirCplusType type = given->type;
    type.is_reference = is_reference;
    cir_cplus_hold(generator, cir_cplus_emit_copy(generator, slot, value), type);
}

// Puts them one after another, from `top`.
static void emit_arguments(CirCplusGenerator *generator, const CirCplusExpression *call)
{
    const uint32_t held_count = generator->held.count;
    const bool is_own = call->kind == CIR_CPLUS_CALL || call->kind == CIR_CPLUS_START;
    const CirCplusVariable *parameter = is_own ? call->function->parameters : NULL;

    if (call->kind == CIR_CPLUS_EVENT_CALL && call->left != NULL) {
        emit_argument(generator, call->left, false);
    }
    for (const CirCplusExpression *given = call->arguments; given != NULL; given = given->next) {
        emit_argument(generator, given, parameter != NULL && parameter->type.is_reference);
        parameter = parameter != NULL ? parameter->next : NULL;
    }
    generator->held.count = held_count;
}

static CirCplusValue emit_windowed_call(CirCplusGenerator *generator,
                                        const CirCplusExpression *call)
{
    const uint32_t window = generator->top;
    emit_arguments(generator, call);

    CirCplusOperation operation = CIR_OP_CALL_OUT;
    uint32_t callee = 0;
    uint32_t site = 0;
    if (call->kind == CIR_CPLUS_START) {
        operation = CIR_OP_START;
        callee = call->function->index;
    } else if (call->kind != CIR_CPLUS_CALL) {
        callee = cir_cplus_add_import(generator, call);
    } else if (call->function->is_thread) {
        operation = CIR_OP_CALL_THREAD;
        callee = call->function->index;
        site = cir_cplus_add_site(generator, call->function->name, call->spelling);
    } else {
        operation = CIR_OP_CALL;
        callee = call->function->index;
    }

    const CirCplusValue result = CIR_CPLUS_EMIT_RESULT(
        generator, operation, call->type.kind, window, cir_cplus_operand(callee),
        cir_cplus_operand(window), cir_cplus_operand(site));
    cir_cplus_blame_last(generator, call->place);
    return result;
}

CirCplusValue cir_cplus_emit_call(CirCplusGenerator *generator, const CirCplusExpression *call)
{
    if (call->kind != CIR_CPLUS_BUILT_IN || call->built_in == CIR_CPLUS_BUILT_IN_PRINT) {
        return emit_windowed_call(generator, call);
    }
    if (call->built_in == CIR_CPLUS_BUILT_IN_YIELD || call->built_in == CIR_CPLUS_BUILT_IN_WAIT) {
        return emit_pause(generator, call);
    }
    return emit_built_in(generator, call);
}
