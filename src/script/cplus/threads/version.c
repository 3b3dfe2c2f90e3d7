#include "script/cplus/threads/version.h"

#include "base/schema_pack.h"
#include "script/cplus/binding/calls.h"
#include "script/cplus/threads/values.h"

#include <string.h>

void cir_cplus_initialise(CirCplusSlot *slots, CirCplusType type, const CirSpan *initial)
{
    const size_t count = cir_cplus_type_slots(type);
    const size_t given = CIR_MIN(initial->count, count);
    if (given > 0) {
        memcpy(slots, cir_span_items(initial), given * sizeof *slots);
    }
    memset(&slots[given], 0, (count - given) * sizeof *slots);
}

static void add_copy(CirCplusLayout *layout, CirCplusCopy *copies, CirCplusCopy copy)
{
    CirCplusCopy *last = layout->copy_count == 0 ? NULL : &copies[layout->copy_count - 1];
    if (last != NULL && last->slot + last->count == copy.slot &&
        last->offset + last->count == copy.offset) {
        last->count += copy.count;
    } else {
        copies[layout->copy_count++] = copy;
    }
}

static bool lay_out_locals(CirCplusVersion *version, const CirCplusBinding *binding,
                           const CirCplusVariables *held, const CirCplusSite *site,
                           CirCplusLayout *layout)
{
    CirCplusCopy *copies = CIR_ARENA_NEW(&version->arena, CirCplusCopy, held->count);
    const CirCplusLocal **locals =
        CIR_ARENA_NEW(&version->arena, const CirCplusLocal *, held->count);
    if (copies == NULL || locals == NULL) {
        return false;
    }

    const CirCplusFunction *function =
        &CIR_ITEMS(version->code.program->functions)[layout->function];
    for (uint32_t i = 0; i < held->count; i++) {
        locals[i] = &CIR_ITEMS(function->locals)[CIR_ITEMS(site->locals)[i]];
        const CirCplusType type = locals[i]->type;
        if (type.is_reference) {
            layout->has_references = true;
            continue;
        }

        const uint32_t count = (uint32_t)cir_cplus_type_slots(type);
        add_copy(layout, copies, (CirCplusCopy){locals[i]->slot, held->items[i].offset, count});
        layout->has_passing_handles |= cir_cplus_is_passing(binding, type);
    }

    layout->word_count = held->word_count;
    layout->copies = copies;
    layout->locals = locals;
    return true;
}

static bool lay_out_sites(CirCplusVersion *version, const CirCplusBinding *binding)
{
    const CirCplusProgram *program = version->code.program;
    CirCplusLayout *layouts =
        CIR_ARENA_NEW(&version->arena, CirCplusLayout, version->shape.site_count);
    uint32_t *first_sites = CIR_ARENA_NEW(&version->arena, uint32_t, program->functions.count);
    if (layouts == NULL || first_sites == NULL) {
        return false;
    }

    uint32_t next = 0;
    for (uint32_t i = 0; i < program->functions.count; i++) {
        const CirCplusFunction *function = &CIR_ITEMS(program->functions)[i];
        first_sites[i] = next;
        for (uint32_t k = 0; k < function->sites.count; k++, next++) {
            const CirCplusSite *site = &CIR_ITEMS(function->sites)[k];
            const uint32_t instruction = function->code.first + site->instruction;
            layouts[next] = (CirCplusLayout){
                .function = i,
                .instruction = instruction,
                .window = CIR_ITEMS(program->instructions)[instruction].c.bits,
                .frame_slots = function->frame_slots,
            };
            if (!lay_out_locals(version, binding, &version->shape.sites[next].locals, site,
                                &layouts[next])) {
                return false;
            }
        }
    }

    version->layouts = layouts;
    version->first_sites = first_sites;
    return true;
}

static bool keep_default(CirCplusVersion *version, uint32_t index, CirStateReader *kept)
{
    const CirCplusGlobal *global = &CIR_ITEMS(version->code.program->globals)[index];
    const size_t size = cir_cplus_type_slots(global->type) * sizeof(CirCplusSlot);
    CirCplusSlot *slots = cir_arena_push(&version->arena, size);
    uint8_t *bytes = cir_arena_push(&version->arena, size);
    if (slots == NULL || bytes == NULL) {
        return false;
    }

    cir_cplus_initialise(slots, global->type, &global->initial.span);
    const uint8_t *end = cir_cplus_save_value(bytes, &version->shape.globals.items[index], slots);
    *kept = (CirStateReader){bytes, (size_t)(end - bytes)};
    return true;
}

static bool keep_defaults(CirCplusVersion *version)
{
    const CirCplusProgram *program = version->code.program;
    CirStateReader *defaults =
        CIR_ARENA_NEW(&version->arena, CirStateReader, program->globals.count);
    for (uint32_t i = 0; defaults != NULL && i < program->globals.count; i++) {
        const CirCplusGlobal *global = &CIR_ITEMS(program->globals)[i];
        if (global->is_property && !keep_default(version, i, &defaults[i])) {
            return false;
        }
    }

    version->defaults = defaults;
    return defaults != NULL;
}

static bool index_functions(CirCplusVersion *version)
{
    const CirCplusProgram *program = version->code.program;
    for (uint32_t i = 0; i < program->functions.count; i++) {
        const CirName name = CIR_ITEMS(program->functions)[i].name;
        if (name != 0 &&
            !cir_map_put(&version->function_by_name, name, (CirMapValue){.number = i})) {
            return false;
        }
    }
    return true;
}

static bool build(CirCplusVersion *version, CirCplusBinding *binding,
                  const CirCplusProgram *program, CirError *error)
{
    if (!cir_schema_pack(&(CirPacker){0}, cir_cplus_resource.data, program, &version->program_bytes,
                         error)) {
        return false;
    }

    CirCplusCode *code = &version->code;
    code->program = (const CirCplusProgram *)version->program_bytes.bytes;
    code->links = cir_cplus_link(binding, code->program, &version->arena, error);
    if (code->links == NULL) {
        return false;
    }

    cir_cplus_write_shape(code->program, &version->shape_bytes);
    if (version->shape_bytes.failed) {
        return cir_fail_memory(error);
    }

    const CirStateReader bytes = {version->shape_bytes.bytes, version->shape_bytes.size};
    if (!cir_cplus_read_shape(bytes, &version->arena, &version->shape, error)) {
        return false;
    }
    return (lay_out_sites(version, binding) && keep_defaults(version) &&
            index_functions(version)) ||
           cir_fail_memory(error);
}

CirCplusVersion *cir_cplus_version_create(CirHeap *heap, CirCplusBinding *binding, CirName script,
                                          const CirCplusProgram *program, CirError *error)
{
    static const CirCplusProgram blank;

    CirCplusVersion *version = cir_heap_allocate(heap, sizeof *version);
    if (version == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    *version = (CirCplusVersion){
        .script = script,
        .is_blank = program == NULL,
        .function_by_name = {.heap = heap},
        .program_bytes = {.heap = heap},
        .shape_bytes = {.heap = heap},
        .arena = {.heap = heap},
    };
    if (!build(version, binding, program == NULL ? &blank : program, error)) {
        cir_cplus_version_destroy(version);
        return NULL;
    }
    return version;
}

void cir_cplus_version_destroy(CirCplusVersion *version)
{
    if (version == NULL) {
        return;
    }

    CirHeap *heap = version->arena.heap;
    cir_map_free(&version->function_by_name);
    cir_buffer_free(&version->program_bytes);
    cir_buffer_free(&version->shape_bytes);
    cir_arena_free(&version->arena);
    cir_heap_free(heap, version);
}

const CirCplusFunction *cir_cplus_version_function(const CirCplusVersion *version, CirName name)
{
    const CirMapValue *index = name == 0 ? NULL : cir_map_find(&version->function_by_name, name);
    return index == NULL ? NULL : &CIR_ITEMS(version->code.program->functions)[index->number];
}
