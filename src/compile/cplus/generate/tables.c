#include "base/name.h"
#include "compile/cplus/generate/generator.h"

#include <string.h>

void cir_cplus_keep_list(CirCplusGenerator *generator, CirSpan *list, const void *items,
                         uint32_t count, size_t item_size)
{
    *list = (CirSpan){0};
    if (count == 0) {
        return;
    }

    const void *copy = cir_arena_copy(generator->arena, items, count * item_size);
    if (cir_cplus_had_memory(generator, copy != NULL)) {
        *list = (CirSpan){.pointer = copy, .count = count};
    }
}

// The index that a hash was first seen with, which is `next` if that is now.
static uint32_t find_index(CirCplusGenerator *generator, CirMap *indices, uint64_t hash,
                           uint32_t next)
{
    const uint64_t key = hash == 0 ? 1 : hash;
    const CirMapValue *found = cir_map_find(indices, key);
    if (found != NULL) {
        return (uint32_t)found->number;
    }

    cir_cplus_had_memory(generator, cir_map_put(indices, key, (CirMapValue){.number = next}));
    return next;
}

uint32_t cir_cplus_add_text(CirCplusGenerator *generator, const char *text)
{
    const uint32_t length = (uint32_t)strlen(text);
    const uint32_t next = generator->texts.count;
    const uint32_t index =
        find_index(generator, &generator->text_indices, cir_hash(text, length), next);

    if (index == next) {
        CirText copy;
        cir_cplus_keep_list(generator, &copy.span, text, length, 1);
        (void)CIR_CPLUS_APPEND(generator, generator->texts, copy);
    }
    return index;
}

static const char *import_name(const CirCplusExpression *call)
{
    switch (call->kind) {
    case CIR_CPLUS_ENGINE_CALL:
        return call->entry->name;
    case CIR_CPLUS_EVENT_CALL:
        return call->text;
    default:
        return "print";
    }
}

static CirCplusImportKind import_kind(const CirCplusExpression *call)
{
    switch (call->kind) {
    case CIR_CPLUS_ENGINE_CALL:
        return CIR_CPLUS_IMPORT_ENGINE;
    case CIR_CPLUS_EVENT_CALL:
        return call->left != NULL ? CIR_CPLUS_IMPORT_EVENT_TARGET : CIR_CPLUS_IMPORT_EVENT;
    default:
        return CIR_CPLUS_IMPORT_PRINT;
    }
}

// In scratch memory. NULL when that runs out.
static CirCplusType *list_argument_types(CirCplusGenerator *generator,
                                         const CirCplusExpression *call, uint32_t *count)
{
    const bool has_target = import_kind(call) == CIR_CPLUS_IMPORT_EVENT_TARGET;
    uint32_t total = has_target;
    for (const CirCplusExpression *given = call->arguments; given != NULL; given = given->next) {
        total++;
    }

    CirCplusType *types = CIR_ARENA_NEW(&generator->scratch, CirCplusType, total);
    if (!cir_cplus_had_memory(generator, types != NULL)) {
        return NULL;
    }

    *count = 0;
    if (has_target) {
        types[(*count)++] = call->left->type;
    }
    for (const CirCplusExpression *given = call->arguments; given != NULL; given = given->next) {
        types[(*count)++] = given->type;
    }
    return types;
}

uint32_t cir_cplus_add_import(CirCplusGenerator *generator, const CirCplusExpression *call)
{
    uint32_t count = 0;
    const CirCplusType *types = list_argument_types(generator, call, &count);
    if (types == NULL) {
        return 0;
    }

    const char *name = import_name(call);
    const CirCplusImportKind kind = import_kind(call);
    const uint64_t hash = cir_hash_more(cir_name_hash(name) + kind, types, count * sizeof *types);
    const uint32_t next = generator->imports.count;

    // An engine call's place is where its effect is reported to have failed, so each has its own.
    const uint32_t index = kind == CIR_CPLUS_IMPORT_ENGINE
                               ? next
                               : find_index(generator, &generator->import_indices, hash, next);

    if (index == next) {
        CirCplusImport import = {cir_name(name), kind, call->place, call->type};
        cir_cplus_keep_list(generator, &import.arguments.span, types, count, sizeof *types);
        (void)CIR_CPLUS_APPEND(generator, generator->imports, import);
    }
    return index;
}

static void write_literal(const CirCplusExpression *literal, CirCplusKind kind, uint32_t *slots)
{
    if (kind == CIR_CPLUS_STRING) {
        memcpy(slots, literal->text, strlen(literal->text) + 1);
    } else if (kind != CIR_CPLUS_HANDLE) {
        memcpy(slots, literal->value, cir_cplus_kind_slots(kind) * sizeof *slots);
    }
}

void cir_cplus_list_initial(CirCplusGenerator *generator, const CirCplusVariable *variable,
                            CirSpan *initial)
{
    const CirCplusExpression *initializer = variable->initializer;
    const bool is_list = initializer != NULL && initializer->kind == CIR_CPLUS_LIST;
    const CirCplusExpression *first = is_list ? initializer->arguments : initializer;

    uint32_t item_count = 0;
    for (const CirCplusExpression *item = first; item != NULL; item = is_list ? item->next : NULL) {
        if (item->kind != CIR_CPLUS_LITERAL) {
            return;
        }
        item_count++;
    }

    const uint32_t item_slots = cir_cplus_kind_slots(variable->type.kind);
    uint32_t count = CIR_MAX(item_count * item_slots, 1);
    uint32_t *slots = CIR_ARENA_NEW(generator->arena, uint32_t, count);
    if (!cir_cplus_had_memory(generator, slots != NULL)) {
        return;
    }

    const CirCplusExpression *item = first;
    for (size_t i = 0; i < item_count; i++, item = item->next) {
        write_literal(item, variable->type.kind, &slots[i * item_slots]);
    }
    while (count > 1 && slots[count - 1] == 0) {
        count--;
    }
    *initial = (CirSpan){.pointer = slots, .count = count};
}
