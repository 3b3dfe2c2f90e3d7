// A program's stamp leaves out places and the names of files, so that editing a comment keeps it.
#include "base/name.h"
#include "compile/cplus/generate/generator.h"

// Only for what has no padding and no list in it.
#define ADD(hash, value) cir_hash_more(hash, &(value), sizeof(value))
#define ADD_LIST(hash, list)                                                                       \
    cir_hash_more((hash) + (list).count, CIR_ITEMS(list), (list).count * sizeof *(list).item_type)

static uint64_t add_global(uint64_t hash, const CirCplusGlobal *global)
{
    const uint64_t numbers[] = {global->name, global->is_property, global->is_constant};
    hash = ADD(hash, numbers);
    hash = ADD(hash, global->type);
    return ADD_LIST(hash, global->initial);
}

static uint64_t add_local(uint64_t hash, const CirCplusLocal *local)
{
    const uint64_t numbers[] = {local->name, local->slot};
    hash = ADD(hash, numbers);
    return ADD(hash, local->type);
}

static uint64_t add_site(uint64_t hash, const CirCplusSite *site)
{
    const uint64_t numbers[] = {site->callee, site->spelling, site->surroundings};
    hash = ADD(hash, numbers);
    return ADD_LIST(hash, site->locals);
}

static uint64_t add_function(uint64_t hash, const CirCplusFunction *function)
{
    const uint64_t numbers[] = {
        function->name,        function->is_thread,  function->is_event, function->parameter_count,
        function->frame_slots, function->code.count,
    };
    hash = ADD(hash, numbers);
    hash = ADD(hash, function->result);

    for (uint32_t i = 0; i < function->locals.count; i++) {
        hash = add_local(hash, &CIR_ITEMS(function->locals)[i]);
    }
    for (uint32_t i = 0; i < function->sites.count; i++) {
        hash = add_site(hash, &CIR_ITEMS(function->sites)[i]);
    }
    return ADD_LIST(hash, function->pinned);
}

static uint64_t add_import(uint64_t hash, const CirCplusImport *import)
{
    const uint64_t numbers[] = {import->name, import->kind};
    hash = ADD(hash, numbers);
    hash = ADD(hash, import->result);
    return ADD_LIST(hash, import->arguments);
}

uint64_t cir_cplus_program_stamp(const CirCplusProgram *program)
{
    uint64_t hash = ADD_LIST(0U, program->instructions);
    for (uint32_t i = 0; i < program->texts.count; i++) {
        const CirText *text = &CIR_ITEMS(program->texts)[i];
        hash = cir_hash_more(hash, cir_text(text), text->span.count + 1);
    }
    for (uint32_t i = 0; i < program->globals.count; i++) {
        hash = add_global(hash, &CIR_ITEMS(program->globals)[i]);
    }
    for (uint32_t i = 0; i < program->functions.count; i++) {
        hash = add_function(hash, &CIR_ITEMS(program->functions)[i]);
    }
    for (uint32_t i = 0; i < program->imports.count; i++) {
        hash = add_import(hash, &CIR_ITEMS(program->imports)[i]);
    }
    return hash;
}
