#include "script/cplus/debug/scope.h"

#include <string.h>

CirCplusDatum cir_cplus_scope_at(const CirCplusScope *scope, CirCplusType type, uint32_t address)
{
    const bool is_global = (address & CIR_CPLUS_GLOBAL_ADDRESS) != 0;
    const uint32_t slot = address & ~CIR_CPLUS_GLOBAL_ADDRESS;
    const uint32_t limit =
        is_global ? scope->program->global_slots : scope->base + scope->function->frame_slots;

    CirCplusDatum datum = {type, .address = address, .is_variable = true};
    if (slot + cir_cplus_type_slots(type) <= limit) {
        datum.slots = (is_global ? scope->globals : scope->stack) + slot;
    }
    return datum;
}

CirCplusDatum cir_cplus_scope_global(const CirCplusScope *scope, const CirCplusGlobal *global)
{
    CirCplusDatum datum =
        cir_cplus_scope_at(scope, global->type, global->slot | CIR_CPLUS_GLOBAL_ADDRESS);
    datum.is_constant = global->is_constant;
    return datum;
}

CirCplusDatum cir_cplus_scope_local(const CirCplusScope *scope, const CirCplusLocal *local)
{
    CirCplusType type = local->type;
    type.is_reference = false;

    const uint32_t slot = scope->base + local->slot;
    return cir_cplus_scope_at(scope, type,
                              local->type.is_reference ? scope->stack[slot].bits : slot);
}

size_t cir_cplus_local_name_length(const CirCplusLocal *local)
{
    return strcspn(cir_name_text(local->name), "#");
}

const CirCplusLocal *cir_cplus_scope_find_local(const CirCplusScope *scope, const char *name,
                                                size_t length)
{
    const CirCplusLocal *found = NULL;
    for (uint32_t i = 0; i < scope->function->locals.count && length > 0; i++) {
        const CirCplusLocal *local = &CIR_ITEMS(scope->function->locals)[i];
        const bool is_in_scope =
            local->begin <= scope->instruction && scope->instruction < local->end;
        if (is_in_scope && cir_cplus_local_name_length(local) == length &&
            memcmp(cir_name_text(local->name), name, length) == 0 &&
            (found == NULL || local->begin >= found->begin)) {
            found = local;
        }
    }
    return found;
}

static CirCplusDatum part_of(CirCplusDatum whole, CirCplusType type, uint32_t index)
{
    const uint32_t offset = index * (uint32_t)cir_cplus_type_slots(type);
    whole.type = type;
    whole.slots += offset;
    whole.address += offset;
    return whole;
}

CirCplusDatum cir_cplus_datum_item(CirCplusDatum array, uint32_t index)
{
    CirCplusType type = array.type;
    type.rows = type.columns;
    type.columns = 0;
    return part_of(array, type, index);
}

CirCplusDatum cir_cplus_datum_component(CirCplusDatum vector, uint32_t index)
{
    return part_of(vector, (CirCplusType){.kind = CIR_CPLUS_FLOAT}, index);
}

bool cir_cplus_datum_is_true(CirCplusDatum datum)
{
    switch (datum.type.rows == 0 ? datum.type.kind : CIR_CPLUS_VOID) {
    case CIR_CPLUS_INT:
        return datum.slots->integer != 0;
    case CIR_CPLUS_FLOAT:
        return datum.slots->number != 0;
    case CIR_CPLUS_HANDLE:
        return datum.slots[1].bits != 0;
    default:
        return true;
    }
}

bool cir_cplus_datum_assign(CirCplusDatum target, CirCplusDatum value, CirError *error)
{
    if (!target.is_variable || target.is_constant || target.type.rows != 0) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE, "%s cannot be set",
                        target.type.rows != 0 ? "a whole array" : "a constant");
    }

    const bool is_single = value.type.rows == 0;
    const bool is_none = value.type.kind == CIR_CPLUS_HANDLE && value.type.class_name == 0;
    if (is_single && target.type.kind == CIR_CPLUS_FLOAT && value.type.kind == CIR_CPLUS_INT) {
        target.slots->number = (float)value.slots->integer;
        return true;
    }
    if (!cir_cplus_type_equals(target.type, value.type) &&
        !(is_none && target.type.kind == CIR_CPLUS_HANDLE)) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "the value must be of type %s, not %s",
                        cir_cplus_type_text(target.type).text,
                        is_none ? "none" : cir_cplus_type_text(value.type).text);
    }

    memmove(target.slots, value.slots, cir_cplus_type_slots(target.type) * sizeof *target.slots);
    return true;
}
