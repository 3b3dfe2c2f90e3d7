// Declarations: their types, the sizes of arrays, and initialisers.
#include "compile/cplus/check/checker.h"

enum {
    // A short row is filled out with a node for each zero, if another row follows it.
    MOST_PADDING = 1 << 18,
    SLOTS_IN_A_MEBIBYTE = (1 << 20) / sizeof(CirCplusSlot),
};

static bool check_size(CirCplusChecker *checker, CirCplusExpression *size, uint32_t *count)
{
    if (!cir_cplus_check_int_constant(checker, size, "an array's size")) {
        return false;
    }

    *count = size->value[0].bits;
    return size->value[0].integer > 0 ||
           cir_cplus_reject(checker->report, CIR_ERROR_VALUE, size->place,
                            "an array's size must be above 0, but this is %d",
                            size->value[0].integer);
}

// The rows that a list fills. A row has its own braces, or is as many values as there are columns.
static uint32_t count_rows(const CirCplusExpression *list, uint32_t columns)
{
    uint32_t rows = 0;
    uint32_t column = 0;
    for (const CirCplusExpression *item = list->arguments; item != NULL; item = item->next) {
        rows += column == 0;
        column = item->kind == CIR_CPLUS_LIST ? 0 : (column + 1) % CIR_MAX(columns, 1);
    }
    return rows;
}

static bool check_room(CirCplusChecker *checker, const CirCplusVariable *variable)
{
    const uint64_t limit =
        variable->is_global ? CIR_CPLUS_MAX_GLOBAL_SLOTS : CIR_CPLUS_MAX_FRAME_SLOTS;
    const uint64_t used = variable->is_global ? checker->global_slots : 0;
    if (cir_cplus_type_items(variable->type) > limit ||
        used + cir_cplus_type_slots(variable->type) > limit) {
        return cir_cplus_reject(checker->report, CIR_ERROR_LIMIT, variable->place,
                                "\"%s\" is too large: the limit for %s is %u MiB in all",
                                variable->name,
                                variable->is_global ? "a script's globals" : "a function's locals",
                                (uint32_t)(limit / SLOTS_IN_A_MEBIBYTE));
    }

    checker->global_slots += variable->is_global ? cir_cplus_type_slots(variable->type) : 0;
    return true;
}

static bool check_sizes(CirCplusChecker *checker, CirCplusVariable *variable)
{
    const CirCplusExpression *list = variable->initializer;
    const bool has_items = list != NULL && list->kind == CIR_CPLUS_LIST && list->arguments != NULL;
    if ((variable->sizes[0] == NULL && !has_items) ||
        (variable->dimensions == 2 && variable->sizes[1] == NULL)) {
        return cir_cplus_reject(
            checker->report, CIR_ERROR_VALUE, variable->place,
            "\"%s\" needs a size; only the first may be left to a list of values", variable->name);
    }

    CirCplusType *type = &variable->type;
    if (variable->dimensions == 2 && !check_size(checker, variable->sizes[1], &type->columns)) {
        return false;
    }
    if (variable->sizes[0] == NULL) {
        type->rows = count_rows(list, type->columns);
        return true;
    }
    return check_size(checker, variable->sizes[0], &type->rows);
}

static bool check_type(CirCplusChecker *checker, CirCplusVariable *variable)
{
    CirCplusReport *report = checker->report;
    const char *name = variable->name;
    if (!cir_cplus_check_type(checker, variable->type, variable->type_place) ||
        (variable->dimensions > 0 && !check_sizes(checker, variable))) {
        return false;
    }

    if (variable->type.kind == CIR_CPLUS_VOID) {
        return cir_cplus_reject(report, CIR_ERROR_TYPE, variable->place, "\"%s\" cannot be void",
                                name);
    }
    if (variable->is_global && cir_cplus_holds_passing(checker, variable->type)) {
        return cir_cplus_reject(
            report, CIR_ERROR_TYPE, variable->place,
            "a global cannot hold %s, which lasts only until its thread pauses; "
            "keep the values that you need from it",
            cir_cplus_describe(variable->type).text);
    }
    if (variable->is_property && variable->is_constant) {
        return cir_cplus_reject(report, CIR_ERROR_TYPE, variable->place,
                                "a property cannot be const, since the engine may write it");
    }
    return check_room(checker, variable);
}

static bool check_initial_value(CirCplusChecker *checker, const CirCplusVariable *variable,
                                CirCplusExpression *value)
{
    const CirCplusType type = {variable->type.class_name, variable->type.kind};
    if (!cir_cplus_check_value(checker, value) ||
        !cir_cplus_convert(checker, value, type, "\"%s\"", variable->name)) {
        return false;
    }
    return !variable->is_global || value->kind == CIR_CPLUS_LITERAL ||
           cir_cplus_reject(checker->report, CIR_ERROR_VALUE, value->place,
                            "a global's initialiser must be a constant; give \"%s\" this value in "
                            "a function",
                            variable->name);
}

// Lays the rows of a list end to end.
typedef struct Filling {
    CirCplusChecker *checker;
    const CirCplusVariable *variable;
    CirCplusExpression *list;
    CirCplusExpression **next;
    uint64_t count;
} Filling;

static void append(Filling *filling, CirCplusExpression *value)
{
    value->next = NULL;
    *filling->next = value;
    filling->next = &value->next;
    filling->count++;
    filling->list->has_effects |= value->has_effects;
}

static bool pad(Filling *filling, uint64_t count, CirCplusPlace place)
{
    CirCplusChecker *checker = filling->checker;
    const CirCplusType type = filling->variable->type;
    while (filling->count < count) {
        if (++checker->padding > MOST_PADDING) {
            return cir_cplus_reject(checker->report, CIR_ERROR_LIMIT, place,
                                    "short rows leave out more than %d values before this one; "
                                    "fill the array in a function",
                                    MOST_PADDING);
        }

        CirCplusExpression *zero = CIR_ARENA_NEW(checker->arena, CirCplusExpression, 1);
        if (cir_cplus_allocated(checker->report, zero) == NULL) {
            return false;
        }
        *zero = (CirCplusExpression){CIR_CPLUS_LITERAL, .place = place,
                                     .type = {type.class_name, type.kind}, .text = ""};
        append(filling, zero);
    }
    return true;
}

// `first` is where the values go, and `end` is where they must stop. Gives false to go no further.
static bool fill(Filling *filling, CirCplusExpression *value, uint64_t first, uint64_t end)
{
    const CirCplusVariable *variable = filling->variable;
    if (first >= end) {
        return cir_cplus_reject(filling->checker->report, CIR_ERROR_VALUE, value->place,
                                "too many values for \"%s\", which is %s", variable->name,
                                cir_cplus_describe(variable->type).text);
    }
    if (!check_initial_value(filling->checker, variable, value) ||
        !pad(filling, first, value->place)) {
        return false;
    }
    append(filling, value);
    return true;
}

static bool fill_row(Filling *filling, const CirCplusExpression *row, uint64_t first)
{
    const CirCplusType type = filling->variable->type;
    const uint64_t end = CIR_MIN(first + type.columns, cir_cplus_type_items(type));

    CirCplusExpression *following = NULL;
    for (CirCplusExpression *value = row->arguments; value != NULL; value = following) {
        following = value->next;
        if (!fill(filling, value, first++, end)) {
            return false;
        }
    }
    return true;
}

static bool check_list(CirCplusChecker *checker, const CirCplusVariable *variable)
{
    CirCplusExpression *list = variable->initializer;
    if (list->kind != CIR_CPLUS_LIST) {
        return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, list->place,
                                "\"%s\" is an array, so its values go in { }", variable->name);
    }

    const uint32_t columns = variable->type.columns;
    Filling filling = {checker, variable, list, &list->arguments};
    CirCplusExpression *following = list->arguments;
    list->type = variable->type;
    list->arguments = NULL;

    bool is_sound = true;
    for (uint64_t index = 0; following != NULL && is_sound;) {
        CirCplusExpression *item = following;
        following = item->next;

        const bool is_row = item->kind == CIR_CPLUS_LIST && columns > 0 && index % columns == 0;
        is_sound = is_row ? fill_row(&filling, item, index)
                          : fill(&filling, item, index, cir_cplus_type_items(variable->type));
        index += is_row ? columns : 1;
    }
    return is_sound;
}

static bool check_initializer(CirCplusChecker *checker, const CirCplusVariable *variable)
{
    if (variable->initializer == NULL) {
        return !variable->is_constant ||
               cir_cplus_reject(checker->report, CIR_ERROR_VALUE, variable->place,
                                "\"%s\" is const, so it needs a value here", variable->name);
    }
    return variable->dimensions > 0 ? check_list(checker, variable)
                                    : check_initial_value(checker, variable, variable->initializer);
}

void cir_cplus_check_variable(CirCplusChecker *checker, CirCplusVariable *variable)
{
    const bool has_type = check_type(checker, variable);
    variable->is_broken = !has_type;

    CirCplusSymbol *symbol = cir_cplus_declare(checker, variable);
    if (symbol == NULL) {
        return;
    }

    // The uses of a variable can be checked without its value, but not those of a constant.
    if (has_type && !check_initializer(checker, variable)) {
        variable->is_broken |= variable->is_constant;
    }
    symbol->is_ready = true;
    cir_cplus_note_set(checker, symbol);
}
