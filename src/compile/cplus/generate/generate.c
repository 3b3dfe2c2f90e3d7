#include "compile/cplus/generate.h"

#include "compile/cplus/generate/generator.h"

#include <string.h>

static void list_files(CirCplusGenerator *generator, CirCplusProgram *program)
{
    const CirCplusTree *tree = generator->tree;
    CirText *files = CIR_ARENA_NEW(generator->arena, CirText, tree->file_count);
    if (!cir_cplus_had_memory(generator, files != NULL)) {
        return;
    }

    for (uint32_t i = 0; i < tree->file_count; i++) {
        const uint32_t length = (uint32_t)strlen(tree->files[i]);
        cir_cplus_keep_list(generator, &files[i].span, tree->files[i], length, 1);
    }
    CIR_SET_ITEMS(program->files, files, tree->file_count);
}

static void add_global(CirCplusGenerator *generator, CirCplusVariable *variable,
                       CirCplusProgram *program, CirCplusGlobal *global)
{
    const uint64_t end = program->global_slots + cir_cplus_type_slots(variable->type);
    if (end > CIR_CPLUS_MAX_GLOBAL_SLOTS) {
        cir_cplus_exceed_limit(generator, variable->place,
                               "with \"%s\", the globals take more than %d MiB; make the arrays "
                               "smaller",
                               variable->name, CIR_CPLUS_MAX_GLOBAL_SLOTS >> 18);
        return;
    }

    variable->slot = program->global_slots;
    program->global_slots = (uint32_t)end;
    *global = (CirCplusGlobal){
        .name = cir_name(variable->name),
        .type = variable->type,
        .slot = variable->slot,
        .is_property = variable->is_property,
        .is_constant = variable->is_constant,
        .place = variable->place,
    };
    cir_cplus_list_initial(generator, variable, &global->initial.span);
}

static void lay_out_globals(CirCplusGenerator *generator, CirCplusProgram *program)
{
    uint32_t count = 0;
    for (const CirCplusVariable *at = generator->tree->globals; at != NULL; at = at->next) {
        count++;
    }

    CirCplusGlobal *globals = CIR_ARENA_NEW(generator->arena, CirCplusGlobal, count);
    if (!cir_cplus_had_memory(generator, globals != NULL)) {
        return;
    }

    CIR_SET_ITEMS(program->globals, globals, count);
    for (CirCplusVariable *at = generator->tree->globals; at != NULL; at = at->next) {
        add_global(generator, at, program, globals++);
    }
}

static void generate_functions(CirCplusGenerator *generator, CirCplusProgram *program)
{
    const CirCplusTree *tree = generator->tree;
    CirCplusFunction *functions =
        CIR_ARENA_NEW(generator->arena, CirCplusFunction, tree->function_count);
    generator->rules = cir_cplus_index_rules(generator->arena);
    if (!cir_cplus_had_memory(generator, functions != NULL && generator->rules != NULL)) {
        return;
    }

    const CirCplusDefinition *definition = tree->functions;
    for (; definition != NULL && !generator->has_failed; definition = definition->next) {
        cir_cplus_generate_function(generator, definition, &functions[definition->index]);
    }
    CIR_SET_ITEMS(program->functions, functions, tree->function_count);
}

static void destroy(CirCplusGenerator *generator)
{
    CirHeap *heap = generator->heap;
    CIR_ARRAY_FREE(heap, generator->instructions);
    CIR_ARRAY_FREE(heap, generator->places);
    CIR_ARRAY_FREE(heap, generator->texts);
    CIR_ARRAY_FREE(heap, generator->imports);
    CIR_ARRAY_FREE(heap, generator->code);
    CIR_ARRAY_FREE(heap, generator->labels);
    CIR_ARRAY_FREE(heap, generator->locals);
    CIR_ARRAY_FREE(heap, generator->sites);
    CIR_ARRAY_FREE(heap, generator->open_locals);
    CIR_ARRAY_FREE(heap, generator->held);
    CIR_ARRAY_FREE(heap, generator->pending);
    cir_map_free(&generator->text_indices);
    cir_map_free(&generator->import_indices);
    cir_map_free(&generator->name_uses);
    cir_arena_free(&generator->scratch);
}

bool cir_cplus_generate(const CirCplusTree *tree, bool is_plain, CirArena *arena,
                        CirCplusProgram *program, CirError *error)
{
    CirHeap *heap = arena->heap;
    CirCplusGenerator generator = {
        .arena = arena,
        .heap = heap,
        .scratch = {.heap = heap},
        .is_plain = is_plain,
        .tree = tree,
        .error = error,
        .text_indices = {.heap = heap},
        .import_indices = {.heap = heap},
        .name_uses = {.heap = heap},
    };

    *program = (CirCplusProgram){0};
    list_files(&generator, program);
    lay_out_globals(&generator, program);
    generate_functions(&generator, program);

    CIR_CPLUS_KEEP(&generator, program->texts, generator.texts);
    CIR_CPLUS_KEEP(&generator, program->imports, generator.imports);
    CIR_CPLUS_KEEP(&generator, program->instructions, generator.instructions);
    CIR_CPLUS_KEEP(&generator, program->places, generator.places);
    destroy(&generator);

    if (!generator.has_failed) {
        program->stamp = cir_cplus_program_stamp(program);
    }
    return !generator.has_failed;
}
