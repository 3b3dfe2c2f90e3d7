// Reads, writes and addresses variables, their items and their components.
#include "compile/cplus/generate/generator.h"

typedef enum Home {
    HOME_FRAME,
    HOME_GLOBALS,
    HOME_REFERENCE,
    HOME_COUNT,
} Home;

// Where something is kept, with its indices evaluated. Those that are constant are part of `slot`.
typedef struct Location {
    Home home;
    const CirCplusVariable *variable;
    CirCplusKind kind;
    uint32_t slot;
    CirCplusPlace place;

    CirCplusValue index;
    uint32_t count; // 0: there is no `index`.
    CirCplusValue column;
    uint32_t column_count; // 0: there is no `column`.

    // A part of a vector that instructions can only move as a whole.
    bool is_component;
    uint32_t component;
} Location;

typedef CirCplusOperation ByKind[CIR_CPLUS_HANDLE + 1];

static const ByKind loads[HOME_COUNT] = {
    [HOME_GLOBALS] = CIR_CPLUS_BY_KIND(LOAD_GLOBAL),
    [HOME_REFERENCE] = CIR_CPLUS_BY_KIND(LOAD_ADDRESS),
};
static const ByKind stores[HOME_COUNT] = {
    [HOME_GLOBALS] = CIR_CPLUS_BY_KIND(STORE_GLOBAL),
    [HOME_REFERENCE] = CIR_CPLUS_BY_KIND(STORE_ADDRESS),
};
static const ByKind item_loads[HOME_COUNT] = {
    [HOME_FRAME] = CIR_CPLUS_BY_KIND(LOAD_LOCAL_ITEM),
    [HOME_GLOBALS] = CIR_CPLUS_BY_KIND(LOAD_GLOBAL_ITEM),
};
static const ByKind item_stores[HOME_COUNT] = {
    [HOME_FRAME] = CIR_CPLUS_BY_KIND(STORE_LOCAL_ITEM),
    [HOME_GLOBALS] = CIR_CPLUS_BY_KIND(STORE_GLOBAL_ITEM),
};

static bool is_in_slot(const Location *location)
{
    return location->home == HOME_FRAME && location->count == 0;
}

// Takes in the first index if it is a constant that is in range.
static void fold_index(Location *location)
{
    const CirCplusExpression *literal = location->index.literal;
    if (location->count == 0 || literal == NULL || literal->value[0].bits >= location->count) {
        return;
    }

    const uint32_t items = literal->value[0].bits * CIR_MAX(location->column_count, 1);
    location->slot += items * cir_cplus_kind_slots(location->kind);
    location->index = location->column;
    location->count = location->column_count;
    location->column_count = 0;
    fold_index(location);
}

static CirCplusValue emit_index(CirCplusGenerator *generator, const CirCplusExpression *index,
                                const CirCplusExpression *next, const CirCplusExpression *later)
{
    CirCplusValue value = cir_cplus_emit_value(generator, index);
    value = cir_cplus_protect(generator, value, next);
    value = cir_cplus_protect(generator, value, later);
    cir_cplus_hold(generator, value, index->type);
    return value;
}

// Holds the indices, and keeps them safe from `later`, which may be NULL.
static void locate(CirCplusGenerator *generator, const CirCplusExpression *expression,
                   const CirCplusExpression *later, Location *location)
{
    if (expression->kind == CIR_CPLUS_COMPONENT) {
        locate(generator, expression->left, later, location);
        if (location->home == HOME_REFERENCE || location->count > 0) {
            location->is_component = true;
            location->component = expression->component;
        } else {
            location->kind = CIR_CPLUS_FLOAT;
            location->slot += expression->component;
        }
        return;
    }

    const CirCplusVariable *variable = expression->variable;
    const Home local_home = variable->type.is_reference ? HOME_REFERENCE : HOME_FRAME;
    *location = (Location){variable->is_global ? HOME_GLOBALS : local_home, variable,
                           variable->type.kind, variable->slot, expression->place};
    if (expression->kind != CIR_CPLUS_ITEM) {
        return;
    }

    location->index = emit_index(generator, expression->left, expression->right, later);
    location->count = variable->type.rows;
    if (expression->right != NULL) {
        location->column = emit_index(generator, expression->right, NULL, later);
        location->column_count = variable->type.columns;
    }
    fold_index(location);
}

static void emit_index_check(CirCplusGenerator *generator, const Location *location)
{
    CIR_CPLUS_EMIT(generator, CIR_OP_CHECK_INDEX, cir_cplus_shared(location->index),
                   cir_cplus_operand(location->count));
    cir_cplus_blame_last(generator, location->place);
}

// Makes one index of two. That is never held over a wait, since an edit may reshape the array.
static void flatten(CirCplusGenerator *generator, Location *location)
{
    if (location->column_count == 0) {
        return;
    }

    emit_index_check(generator, location);
    location->index = CIR_CPLUS_EMIT_RESULT(generator, CIR_OP_FLAT_INDEX, CIR_CPLUS_INT,
                                            generator->top, location->index, location->column,
                                            cir_cplus_operand(location->column_count));
    cir_cplus_blame_last(generator, location->place);

    location->count *= location->column_count;
    location->column_count = 0;
}

// The same location, for an access that is not the last.
static Location shared(Location location)
{
    location.index = cir_cplus_shared(location.index);
    location.column = cir_cplus_shared(location.column);
    return location;
}

static CirCplusValue emit_whole_load(CirCplusGenerator *generator, Location *location,
                                     uint32_t slot)
{
    const CirCplusKind kind = location->kind;
    const CirCplusValue start = cir_cplus_operand(location->slot);
    if (location->count == 0) {
        return CIR_CPLUS_EMIT_RESULT(generator, loads[location->home][kind], kind, slot, start);
    }

    flatten(generator, location);
    const CirCplusValue value =
        CIR_CPLUS_EMIT_RESULT(generator, item_loads[location->home][kind], kind, slot, start,
                              location->index, cir_cplus_operand(location->count));
    cir_cplus_blame_last(generator, location->place);
    return value;
}

// To a temporary at `slot`, unless it is in a slot already.
static CirCplusValue emit_load(CirCplusGenerator *generator, Location *location, uint32_t slot)
{
    if (is_in_slot(location)) {
        return (CirCplusValue){location->kind, location->slot, .local = location->variable};
    }

    const CirCplusValue whole = emit_whole_load(generator, location, slot);
    if (location->is_component) {
        return (CirCplusValue){CIR_CPLUS_FLOAT, whole.slot + location->component};
    }
    return whole;
}

static void emit_store(CirCplusGenerator *generator, Location *location, CirCplusValue value)
{
    if (is_in_slot(location)) {
        cir_cplus_emit_move(generator, location->slot, value);
        return;
    }

    flatten(generator, location);
    if (location->is_component) {
        Location source = shared(*location);
        const CirCplusValue whole = emit_whole_load(generator, &source, generator->top);
        cir_cplus_emit_move(generator, whole.slot + location->component, value);
        value = cir_cplus_shared(whole);
    }

    const CirCplusValue start = cir_cplus_operand(location->slot);
    if (location->count == 0) {
        CIR_CPLUS_EMIT(generator, stores[location->home][location->kind], value, start);
        return;
    }
    CIR_CPLUS_EMIT(generator, item_stores[location->home][location->kind], value, start,
                   location->index, cir_cplus_operand(location->count));
    cir_cplus_blame_last(generator, location->place);
}

CirCplusValue cir_cplus_emit_read(CirCplusGenerator *generator, const CirCplusExpression *source)
{
    const uint32_t slot = generator->top;
    const uint32_t held_count = generator->held.count;

    Location location;
    locate(generator, source, NULL, &location);
    generator->held.count = held_count;
    return emit_load(generator, &location, slot);
}

static CirCplusValue emit_start_address(CirCplusGenerator *generator, const Location *location)
{
    if (location->home == HOME_REFERENCE) {
        return (CirCplusValue){CIR_CPLUS_INT, location->slot, .local = location->variable};
    }

    const bool is_global = location->home == HOME_GLOBALS;
    return CIR_CPLUS_EMIT_RESULT(generator,
                                 is_global ? CIR_OP_ADDRESS_GLOBAL : CIR_OP_ADDRESS_LOCAL,
                                 CIR_CPLUS_INT, generator->top, cir_cplus_operand(location->slot));
}

CirCplusValue cir_cplus_emit_address(CirCplusGenerator *generator, const CirCplusExpression *source)
{
    if (source->kind == CIR_CPLUS_COMMA) {
        cir_cplus_emit_effects(generator, source->left);
        source = source->right;
    }

    const uint32_t slot = generator->top;
    const uint32_t held_count = generator->held.count;

    Location location;
    locate(generator, source, NULL, &location);
    generator->held.count = held_count;
    flatten(generator, &location);

    CirCplusValue address = emit_start_address(generator, &location);
    if (location.count > 0) {
        const CirCplusValue stride = cir_cplus_operand(cir_cplus_kind_slots(location.kind));
        emit_index_check(generator, &location);
        address = CIR_CPLUS_EMIT_RESULT(generator, CIR_OP_OFFSET_ADDRESS, CIR_CPLUS_INT, slot,
                                        address, location.index, stride);
    }
    if (location.component > 0) {
        address = CIR_CPLUS_EMIT_RESULT(generator, CIR_OP_ADD_INT_VALUE, CIR_CPLUS_INT, slot,
                                        address, cir_cplus_operand(location.component));
    }
    return address;
}

// Gives what a compound assignment or a postfix operator stores. Sets `old`, unless that is NULL.
static CirCplusValue emit_update(CirCplusGenerator *generator, const CirCplusExpression *expression,
                                 Location *location, CirCplusValue *old)
{
    if (expression->right == NULL || !expression->right->has_effects) {
        flatten(generator, location);
    }

    Location source = shared(*location);
    uint32_t slot = generator->top;
    CirCplusValue value = emit_load(generator, &source, slot);
    if (old != NULL) {
        *old = cir_cplus_emit_copy(generator, slot, value);
        value = value.local != NULL ? value : cir_cplus_shared(*old);
        slot = generator->top;
    }
    return cir_cplus_emit_binary(generator, expression, value, slot);
}

CirCplusValue cir_cplus_emit_assignment(CirCplusGenerator *generator,
                                        const CirCplusExpression *expression, bool is_used)
{
    const uint32_t held_count = generator->held.count;
    const bool gives_old = is_used && expression->kind == CIR_CPLUS_POSTFIX;

    Location location;
    locate(generator, expression->left, expression->right, &location);

    CirCplusValue old = {0};
    const CirCplusValue value =
        expression->operation == CIR_CPLUS_NO_OPERATOR
            ? cir_cplus_emit_value(generator, expression->right)
            : emit_update(generator, expression, &location, gives_old ? &old : NULL);
    generator->held.count = held_count;

    const bool gives_value = is_used && !gives_old && !is_in_slot(&location);
    emit_store(generator, &location, gives_value ? cir_cplus_shared(value) : value);

    if (gives_old) {
        return old;
    }
    return is_in_slot(&location) ? emit_load(generator, &location, 0) : value;
}
