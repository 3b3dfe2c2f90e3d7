#include "compile/cplus/generate/generator.h"

#include <stdio.h>

enum {
    // Each site lists every local that is open, so the lists can grow with the square of the text.
    MAX_SITE_LOCALS = 4 << 20
};

static bool is_pinned(const CirCplusVariable *variable)
{
    return !variable->type.is_reference && (variable->type.rows > 0 || variable->is_referenced);
}

static uint64_t count_pinned(const CirCplusStatement *list);

// Blocks that are never open together share their slots.
static uint64_t count_pinned_within(const CirCplusStatement *statement)
{
    uint64_t most = 0;
    while (cir_cplus_else_if(statement) != NULL) {
        const uint64_t arm = count_pinned(statement->body);
        most = CIR_MAX(most, arm);
        statement = statement->otherwise;
    }

    const uint64_t body = count_pinned(statement->start) + count_pinned(statement->body);
    const uint64_t otherwise = count_pinned(statement->otherwise);
    return CIR_MAX(most, CIR_MAX(body, otherwise));
}

static uint64_t count_pinned(const CirCplusStatement *list)
{
    uint64_t own = 0;
    uint64_t inner = 0;
    for (const CirCplusStatement *statement = list; statement != NULL;
         statement = statement->next) {
        if (statement->kind != CIR_CPLUS_DECLARATION) {
            const uint64_t within = count_pinned_within(statement);
            inner = CIR_MAX(inner, within);
        } else if (is_pinned(statement->variable)) {
            own += cir_cplus_type_slots(statement->variable->type);
        }
    }
    return own + inner;
}

static void give_slot(CirCplusGenerator *generator, CirCplusVariable *variable)
{
    const uint64_t count = cir_cplus_type_slots(variable->type);
    if (is_pinned(variable)) {
        variable->slot = generator->pinned_top;
        generator->pinned_top += (uint32_t)count;
    } else {
        variable->slot = cir_cplus_take_slots(generator, count);
    }
}

// `i`, or `i#2` for one that hides another.
static CirName claim_name(CirCplusGenerator *generator, const char *text, CirName name)
{
    CirMapValue *uses = cir_map_find(&generator->name_uses, name);
    if (uses == NULL) {
        const CirMapValue once = {.number = 1};
        cir_cplus_had_memory(generator, cir_map_put(&generator->name_uses, name, once));
        return name;
    }
    if (++uses->number == 1) {
        return name;
    }

    const char *numbered =
        cir_arena_format(&generator->scratch, "%s#%u", text, (uint32_t)uses->number);
    return cir_cplus_had_memory(generator, numbered != NULL) ? cir_name(numbered) : name;
}

static void open_local(CirCplusGenerator *generator, const CirCplusVariable *variable,
                       bool is_parameter)
{
    const CirCplusOpenLocal open = {cir_name(variable->name), generator->locals.count};
    CirCplusLocal local = {
        .name = claim_name(generator, variable->name, open.name),
        .type = variable->type,
        .slot = variable->slot,
        .begin = generator->code.count,
    };
    if (generator->definition->is_thread && !is_parameter && !generator->has_failed) {
        cir_cplus_list_initial(generator, variable, &local.initial.span);
    }

    if (!generator->has_failed && CIR_CPLUS_APPEND(generator, generator->locals, local)) {
        (void)CIR_CPLUS_APPEND(generator, generator->open_locals, open);
    }
}

static void add_range(CirCplusRange *ranges, uint32_t *count, uint32_t first, uint32_t end)
{
    if (*count > 0 && ranges[*count - 1].first + ranges[*count - 1].count == first) {
        ranges[*count - 1].count += end - first;
    } else if (end > first) {
        ranges[(*count)++] = (CirCplusRange){first, end - first};
    }
}

void cir_cplus_lay_out_frame(CirCplusGenerator *generator, CirCplusFunction *function)
{
    CirCplusRange pinned[CIR_CPLUS_MAX_PARAMETERS + 1];
    uint32_t pinned_count = 0;

    CirCplusVariable *parameter = generator->definition->parameters;
    for (; parameter != NULL; parameter = parameter->next) {
        parameter->slot = cir_cplus_take_slots(generator, cir_cplus_type_slots(parameter->type));
        if (is_pinned(parameter)) {
            add_range(pinned, &pinned_count, parameter->slot, generator->top);
        }
        open_local(generator, parameter, true);
        function->parameter_count++;
    }

    const uint64_t pinned_slots = count_pinned(generator->definition->body);
    generator->pinned_top = cir_cplus_take_slots(generator, pinned_slots);
    add_range(pinned, &pinned_count, generator->pinned_top, generator->top);
    cir_cplus_keep_list(generator, &function->pinned.span, pinned, pinned_count, sizeof *pinned);
}

CirCplusFrameMark cir_cplus_mark_frame(const CirCplusGenerator *generator)
{
    return (CirCplusFrameMark){generator->top, generator->pinned_top, generator->open_locals.count};
}

void cir_cplus_close_locals(CirCplusGenerator *generator, CirCplusFrameMark mark)
{
    while (generator->open_locals.count > mark.open_count) {
        const CirCplusOpenLocal open = generator->open_locals.items[--generator->open_locals.count];
        generator->locals.items[open.index].end = generator->code.count;
        cir_map_find(&generator->name_uses, open.name)->number--;
    }
    generator->top = mark.top;
    generator->pinned_top = mark.pinned_top;
}

static void emit_clear(CirCplusGenerator *generator, const CirCplusVariable *variable)
{
    if (variable->type.rows == 0) {
        cir_cplus_emit_move(generator, variable->slot, cir_cplus_zero_value(variable->type.kind));
        return;
    }

    const uint32_t count = (uint32_t)cir_cplus_type_slots(variable->type);
    CIR_CPLUS_EMIT(generator, CIR_OP_CLEAR, cir_cplus_operand(variable->slot),
                   cir_cplus_operand(count));
    cir_cplus_blame_last(generator, variable->place);
}

static bool is_zero_int(const CirCplusExpression *item)
{
    return item->kind == CIR_CPLUS_LITERAL && item->type.kind == CIR_CPLUS_INT &&
           item->value[0].bits == 0;
}

static void emit_into(CirCplusGenerator *generator, uint32_t slot, const CirCplusExpression *source)
{
    const uint32_t top = generator->top;
    cir_cplus_emit_move(generator, slot, cir_cplus_emit_value(generator, source));
    generator->top = top;
}

// An array has been cleared before this.
static void emit_initializer(CirCplusGenerator *generator, const CirCplusVariable *variable)
{
    const CirCplusExpression *initializer = variable->initializer;
    if (initializer == NULL) {
        return;
    }
    if (initializer->kind != CIR_CPLUS_LIST) {
        emit_into(generator, variable->slot, initializer);
        return;
    }

    uint32_t slot = variable->slot;
    for (const CirCplusExpression *item = initializer->arguments; item != NULL; item = item->next) {
        if (!is_zero_int(item)) {
            emit_into(generator, slot, item);
        }
        slot += cir_cplus_kind_slots(variable->type.kind);
    }
}

// An array's initialiser may be short.
static bool needs_clearing(const CirCplusVariable *variable)
{
    return variable->initializer == NULL || variable->type.rows > 0;
}

void cir_cplus_emit_early_local(CirCplusGenerator *generator, CirCplusVariable *variable)
{
    give_slot(generator, variable);
    emit_clear(generator, variable);
    open_local(generator, variable, false);
}

void cir_cplus_emit_late_initializer(CirCplusGenerator *generator, CirCplusVariable *variable)
{
    if (needs_clearing(variable)) {
        emit_clear(generator, variable);
    }
    emit_initializer(generator, variable);
}

void cir_cplus_emit_declaration(CirCplusGenerator *generator, CirCplusVariable *variable)
{
    if (needs_clearing(variable)) {
        cir_cplus_emit_early_local(generator, variable);
        emit_initializer(generator, variable);
        return;
    }

    // Taken after the value is, the slot is usually the one that the value is in.
    const uint32_t top = generator->top;
    const CirCplusValue value = cir_cplus_emit_value(generator, variable->initializer);
    generator->top = top;

    give_slot(generator, variable);
    cir_cplus_emit_move(generator, variable->slot, value);
    open_local(generator, variable, false);
}

static uint32_t add_held_local(CirCplusGenerator *generator, uint32_t index)
{
    char name[16];
    snprintf(name, sizeof name, "#%u", index + 1);

    const CirCplusLocal local = {
        .name = cir_name(name),
        .type = generator->held.items[index].type,
        .slot = generator->held.items[index].slot,
        .begin = generator->code.count,
        .end = generator->code.count + 1,
    };
    (void)CIR_CPLUS_APPEND(generator, generator->locals, local);
    return generator->locals.count - 1;
}

uint32_t cir_cplus_add_site(CirCplusGenerator *generator, const char *callee, uint64_t spelling)
{
    const uint32_t named_count = generator->open_locals.count;
    const uint32_t count = named_count + generator->held.count;

    generator->site_local_count += count;
    if (generator->site_local_count > MAX_SITE_LOCALS) {
        cir_cplus_exceed_limit(generator, generator->setting.place,
                               "\"%s\" has too many locals for so many waits; put them in blocks, "
                               "or split it up",
                               generator->definition->name);
        return 0;
    }

    uint32_t *locals = CIR_ARENA_NEW(generator->arena, uint32_t, count);
    if (!cir_cplus_had_memory(generator, locals != NULL)) {
        return 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        locals[i] = i < named_count ? generator->open_locals.items[i].index
                                    : add_held_local(generator, i - named_count);
    }

    CirCplusSite site = {cir_name(callee), spelling, generator->setting.surroundings};
    CIR_SET_ITEMS(site.locals, locals, count);
    (void)CIR_CPLUS_APPEND(generator, generator->sites, site);
    return generator->sites.count - 1;
}
