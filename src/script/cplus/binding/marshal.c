// Carries out a call whose arguments or result need converting: see binding.h.
#include "script/cplus/binding/binding.h"

#include "base/context.h"
#include "base/loose_types.h"
#include "base/schema_type.h"
#include "script/cplus/binding/methods.h"
#include "script/cplus/binding/sjson_argument.h"

#include <string.h>

// The engine may know better than C+ does that an int is a bool, or a vector a rotation.
static CirAny loosen(CirAny any)
{
    if (any.type == &cir_type_int) {
        any.type = &cir_type_loose_int;
    } else if (any.type == &cir_type_vec3) {
        any.type = &cir_type_loose_vector;
    }
    return any;
}

static bool fit_scalar(CirCplusCall *call, const char *name, const CirType *schema, CirAny given,
                       CirScalar *value)
{
    if (given.type == schema || schema->kind == CIR_KIND_STRUCT) {
        *value = given.as;
        return true;
    }

    const CirAny plain = loosen(cir_cplus_unwrap(given));
    return cir_any_store(&plain, &(CirField){.name = name, .type = schema}, value, call->error);
}

// One item stands for a list of it.
static bool fit_list(CirCplusCall *call, const CirCplusParameter *parameter, CirAny given,
                     bool is_item, CirScalar *value)
{
    if (!is_item) {
        *value = given.as;
        return true;
    }

    CirAny item = {parameter->schema->element};
    void *items = cir_cplus_copier_push(&call->scratch, item.type->size);
    value->list = (CirSpan){.pointer = items, .count = 1};
    if (items != NULL && item.type->kind == CIR_KIND_ANY) {
        *(CirAny *)items = given;
        return true;
    }
    return items != NULL && fit_scalar(call, parameter->name, item.type, given, &item.as) &&
           cir_cplus_copy_into(&call->scratch, item, items);
}

static void leave_out(const CirCplusParameter *parameter, CirValue *value)
{
    memset(value, 0, sizeof *value);
    if (parameter->schema->kind == CIR_KIND_TEXT) {
        value->scalar.text = "";
    }
}

static bool fit_none(CirCplusCall *call, const CirCplusParameter *parameter, CirValue *value)
{
    static const CirNode null_node = {.kind = CIR_NODE_NULL, .text = ""};
    const CirKind kind = parameter->schema->kind;
    if (kind == CIR_KIND_TREE && !parameter->may_be_none) {
        value->scalar.tree = &null_node;
        return true;
    }

    // The engine has its own words for a missing entity.
    return parameter->may_be_none || kind == CIR_KIND_ANY || kind == CIR_KIND_ENTITY ||
           cir_fail(call->error, CIR_ERROR_HANDLE, CIR_NOWHERE, "\"%s\" is none", parameter->name);
}

static bool fit(CirCplusCall *call, const CirCplusParameter *parameter, CirCplusType type,
                CirAny given, CirValue *value)
{
    leave_out(parameter, value);
    if (given.type == NULL) {
        return fit_none(call, parameter, value);
    }
    if (type.kind == CIR_CPLUS_STRING && cir_cplus_takes_sjson(parameter)) {
        call->work += strlen(given.as.text) * sizeof(CirNode) / 4;
        return cir_cplus_read_sjson(parameter, given.as.text, call->scratch.arena, &value->scalar,
                                    call->error);
    }

    switch (parameter->schema->kind) {
    case CIR_KIND_ANY:
        value->any = call->entry->function != NULL ? loosen(cir_cplus_unwrap(given)) : given;
        return true;
    case CIR_KIND_TREE:
        value->scalar.tree = given.type->kind == CIR_KIND_TREE
                                 ? given.as.tree
                                 : cir_cplus_make_tree(&call->scratch, &given);
        return value->scalar.tree != NULL;
    case CIR_KIND_LIST:
        return fit_list(call, parameter, given, !cir_cplus_type_equals(type, parameter->type),
                        &value->scalar);
    default:
        return fit_scalar(call, parameter->name, parameter->schema, given, &value->scalar);
    }
}

static bool read_argument(CirCplusCall *call, const CirCplusParameter *parameter,
                          const CirCplusLinkedType *type, const CirCplusSlot *slots,
                          CirValue *value)
{
    if (type->is_plain) {
        cir_cplus_move_plain(value, slots, type->slot_count);
        return true;
    }

    CirAny given;
    CirCplusValue *held = NULL;
    if (!cir_cplus_load(call->binding, type, slots, &given, &held, call->error)) {
        return false;
    }

    // A function may run scripts, which could change or replace the value while it is borrowed.
    if (held != NULL) {
        cir_cplus_value_touch(held);
        if (call->entry->function != NULL && !cir_cplus_copy(&call->scratch, &given)) {
            return false;
        }
    }
    return fit(call, parameter, type->type, given, value);
}

static bool read_receiver(CirCplusCall *call, const CirCplusLinkedType *type,
                          const CirCplusSlot *slots)
{
    const CirCplusClass *owner = call->entry->owner;
    CirAny contents;
    if (!cir_cplus_load(call->binding, type, slots, &contents, &call->receiver, call->error)) {
        return false;
    }
    if (call->receiver != NULL) {
        cir_cplus_value_touch(call->receiver);
        return true;
    }
    return owner->schema->kind == CIR_KIND_ANY || owner->schema->kind == CIR_KIND_TREE ||
           cir_fail(call->error, CIR_ERROR_HANDLE, CIR_NOWHERE,
                    "the %s is none; test it with `if` first", owner->name);
}

static bool read_arguments(CirCplusCall *call, const CirCplusLink *link, const CirCplusSlot *slots,
                           CirValue *values)
{
    const CirCplusEntry *entry = link->entry;
    uint32_t next = 0;
    if (entry->method != NULL && entry->is_method) {
        if (!read_receiver(call, &link->arguments[next++], slots)) {
            return false;
        }
        slots += CIR_CPLUS_HANDLE_SLOTS;
    }

    for (; next < link->argument_count; next++) {
        const CirCplusLinkedType *type = &link->arguments[next];
        if (!read_argument(call, &entry->parameters[next], type, slots, values++)) {
            return false;
        }
        slots += type->slot_count;
    }
    for (; next < entry->parameter_count; next++) {
        leave_out(&entry->parameters[next], values++);
    }
    return true;
}

static bool call_function(CirCplusCall *call)
{
    const CirFunction *function = call->entry->function;
    CirValue result = {.any = {0}};
    function->call(call->binding->context, call->arguments, &result);

    const bool is_any = function->result->kind == CIR_KIND_ANY;
    call->result = is_any ? result.any : (CirAny){function->result, result.scalar};
    if (call->result.type != NULL && call->result.type->kind == CIR_KIND_LIST) {
        call->result = cir_cplus_part_at(call->result.type, &call->result.as.list);
    }
    return call->error->code == CIR_OK;
}

size_t cir_cplus_marshal(CirCplusBinding *binding, const CirCplusLink *link, CirCplusSlot *slots)
{
    // Calls that are nested deeper than there are arenas share the last.
    CirArena *scratch = &binding->scratch[CIR_MIN(binding->depth, CIR_CPLUS_SCRATCH_ARENAS - 1)];
    if (binding->depth < CIR_CPLUS_SCRATCH_ARENAS) {
        cir_arena_reset(scratch);
    }

    CirError *error = &binding->context->call_error;
    CirValue arguments[CIR_MAX_PARAMETERS];
    CirCplusCall call = {
        .binding = binding,
        .entry = link->entry,
        .scratch = {.arena = scratch, .error = error},
        .error = error,
        .arguments = arguments,
    };

    binding->depth++;
    const CirCplusMethod *method = link->entry->method;
    const bool is_done = read_arguments(&call, link, slots, arguments) &&
                         (method != NULL ? method->run(&call) : call_function(&call));
    binding->depth--;

    if (is_done && call.gives_receiver) {
        call.work += cir_cplus_value_compact(&binding->passing, call.receiver);
    } else if (is_done) {
        cir_cplus_store(&call, &link->result, slots);
    }
    return call.work + call.scratch.bytes;
}
