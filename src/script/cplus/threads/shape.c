// The bytes are the globals, the counts of functions and of sites, and then each function: its
// name, the locals that any of its sites holds, and its sites, which give those by index.
#include "script/cplus/threads/shape.h"

#include "base/array.h"
#include "base/name.h"
#include "script/cplus/threads/values.h"
#include "world/state_stream.h"

typedef struct SavedType {
    uint32_t kind;
    uint32_t rows;
    uint32_t columns;
    uint32_t is_reference;
    uint32_t role;
} SavedType;

typedef struct SavedSite {
    uint64_t spelling;
    uint64_t surroundings;
    uint32_t is_call;
    uint32_t local_count;
} SavedSite;

static void write_count(CirStateWriter *writer, uint32_t count)
{
    cir_state_write(writer, &count, sizeof count);
}

static void write_variable(CirStateWriter *writer, CirName name, CirCplusType type,
                           CirCplusRole role)
{
    const SavedType saved = {type.kind, type.rows, type.columns, type.is_reference != 0, role};
    cir_state_write_text(writer, cir_name_text(name));
    cir_state_write_text(writer, cir_name_text(type.class_name));
    cir_state_write(writer, &saved, sizeof saved);
}

static void write_globals(CirStateWriter *writer, const CirCplusProgram *program)
{
    write_count(writer, program->globals.count);
    for (uint32_t i = 0; i < program->globals.count; i++) {
        const CirCplusGlobal *global = &CIR_ITEMS(program->globals)[i];
        const CirCplusRole role =
            global->is_property ? CIR_CPLUS_ROLE_PROPERTY : CIR_CPLUS_ROLE_VARIABLE;
        write_variable(writer, global->name, global->type,
                       global->is_constant ? CIR_CPLUS_ROLE_CONSTANT : role);
    }
}

// The locals of one function, in the order that its sites first hold them.
typedef struct Numbering {
    CIR_ARRAY(uint32_t) order;   // Indices of the function's.
    CIR_ARRAY(uint32_t) numbers; // By those indices, counted from 1.
} Numbering;

static bool number_locals(CirHeap *heap, const CirCplusFunction *function, Numbering *numbering)
{
    numbering->order.count = 0;
    numbering->numbers.count = 0;
    if (!CIR_ARRAY_RESERVE(heap, numbering->order, function->locals.count) ||
        !CIR_ARRAY_RESIZE(heap, numbering->numbers, function->locals.count)) {
        return false;
    }

    for (uint32_t i = 0; i < function->sites.count; i++) {
        const CirCplusSite *site = &CIR_ITEMS(function->sites)[i];
        for (uint32_t k = 0; k < site->locals.count; k++) {
            const uint32_t local = CIR_ITEMS(site->locals)[k];
            if (numbering->numbers.items[local] == 0) {
                numbering->order.items[numbering->order.count++] = local;
                numbering->numbers.items[local] = numbering->order.count;
            }
        }
    }
    return true;
}

static void write_site(CirStateWriter *writer, const CirCplusProgram *program,
                       const CirCplusFunction *function, const CirCplusSite *site,
                       const Numbering *numbering)
{
    const CirCplusInstruction *instruction =
        &CIR_ITEMS(program->instructions)[function->code.first + site->instruction];
    const bool is_call = instruction->operation == CIR_OP_CALL_THREAD;
    const CirName callee =
        is_call ? CIR_ITEMS(program->functions)[instruction->b.bits].name : site->callee;

    const SavedSite saved = {site->spelling, site->surroundings, is_call, site->locals.count};
    cir_state_write_text(writer, cir_name_text(callee));
    cir_state_write(writer, &saved, sizeof saved);
    for (uint32_t i = 0; i < site->locals.count; i++) {
        write_count(writer, numbering->numbers.items[CIR_ITEMS(site->locals)[i]] - 1);
    }
}

static void write_function(CirStateWriter *writer, const CirCplusProgram *program,
                           const CirCplusFunction *function, const Numbering *numbering)
{
    cir_state_write_text(writer, cir_name_text(function->name));
    write_count(writer, numbering->order.count);
    for (uint32_t i = 0; i < numbering->order.count; i++) {
        const CirCplusLocal *local = &CIR_ITEMS(function->locals)[numbering->order.items[i]];
        write_variable(writer, local->name, local->type, CIR_CPLUS_ROLE_VARIABLE);
    }

    write_count(writer, function->sites.count);
    for (uint32_t i = 0; i < function->sites.count; i++) {
        write_site(writer, program, function, &CIR_ITEMS(function->sites)[i], numbering);
    }
}

void cir_cplus_write_shape(const CirCplusProgram *program, CirBuffer *bytes)
{
    CirStateWriter writer = {.buffer = bytes};
    write_globals(&writer, program);

    const CirCplusFunction *functions = CIR_ITEMS(program->functions);
    uint32_t function_count = 0;
    uint32_t site_count = 0;
    for (uint32_t i = 0; i < program->functions.count; i++) {
        function_count += functions[i].sites.count > 0;
        site_count += functions[i].sites.count;
    }
    write_count(&writer, function_count);
    write_count(&writer, site_count);

    Numbering numbering = {0};
    for (uint32_t i = 0; i < program->functions.count && !bytes->failed; i++) {
        if (functions[i].sites.count == 0) {
            continue;
        }
        if (number_locals(bytes->heap, &functions[i], &numbering)) {
            write_function(&writer, program, &functions[i], &numbering);
        } else {
            bytes->failed = true;
        }
    }
    CIR_ARRAY_FREE(bytes->heap, numbering.order);
    CIR_ARRAY_FREE(bytes->heap, numbering.numbers);
}

typedef struct Reading {
    CirStateReader reader;
    CirArena *arena;
    CirError *error;
    CirCplusShapeSite *sites;
    uint32_t sites_read;
    uint32_t site_count;
} Reading;

static bool is_sound_type(const SavedType *saved, CirCplusType type)
{
    return saved->kind > CIR_CPLUS_VOID && saved->kind <= CIR_CPLUS_HANDLE &&
           saved->is_reference <= 1 && saved->role <= CIR_CPLUS_ROLE_CONSTANT &&
           (saved->rows > 0 || saved->columns == 0) &&
           cir_cplus_type_items(type) <= CIR_CPLUS_MAX_GLOBAL_SLOTS;
}

static bool read_variable(Reading *reading, bool is_global, CirCplusVariable *variable)
{
    SavedType saved;
    if (!cir_state_read_text(&reading->reader, &variable->text, reading->error) ||
        !cir_state_read_text(&reading->reader, &variable->class_text, reading->error) ||
        !cir_state_read(&reading->reader, &saved, sizeof saved, reading->error)) {
        return false;
    }

    variable->name = cir_name_hash(variable->text);
    variable->role = (CirCplusRole)saved.role;
    variable->type = (CirCplusType){cir_name_hash(variable->class_text), saved.kind, saved.rows,
                                    saved.columns, saved.is_reference};
    const bool suits = is_global ? !saved.is_reference : saved.role == CIR_CPLUS_ROLE_VARIABLE;
    return (suits && is_sound_type(&saved, variable->type)) ||
           cir_state_fail_mismatch(reading->error);
}

static CirCplusVariable *read_variables(Reading *reading, bool are_global, uint32_t *count)
{
    if (!cir_cplus_read_count(&reading->reader, sizeof(SavedType), count, reading->error)) {
        return NULL;
    }

    CirCplusVariable *items = CIR_ARENA_NEW(reading->arena, CirCplusVariable, *count);
    if (items == NULL) {
        (void)cir_fail_memory(reading->error);
    }
    for (uint32_t i = 0; items != NULL && i < *count; i++) {
        if (!read_variable(reading, are_global, &items[i])) {
            return NULL;
        }
    }
    return items;
}

static bool lay_out(CirCplusVariable *items, uint32_t count, CirCplusVariables *variables,
                    CirError *error)
{
    uint64_t word_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        items[i].offset = (uint32_t)word_count;
        if (items[i].role != CIR_CPLUS_ROLE_CONSTANT) {
            items[i].word_count = (uint32_t)cir_cplus_type_words(items[i].type);
        }
        word_count += items[i].word_count;
        if (word_count > CIR_CPLUS_MAX_GLOBAL_SLOTS) {
            return cir_state_fail_mismatch(error);
        }
    }

    *variables = (CirCplusVariables){items, count, (uint32_t)word_count};
    return true;
}

static bool read_site(Reading *reading, const CirCplusVariable *known, uint32_t known_count,
                      CirCplusShapeSite *site)
{
    SavedSite saved;
    if (!cir_state_read_text(&reading->reader, &site->callee_text, reading->error) ||
        !cir_state_read(&reading->reader, &saved, sizeof saved, reading->error)) {
        return false;
    }
    if (saved.local_count > reading->reader.size / sizeof(uint32_t)) {
        return cir_state_fail_mismatch(reading->error);
    }

    site->callee = saved.is_call ? cir_name_hash(site->callee_text) : 0;
    site->spelling = saved.spelling;
    site->surroundings = saved.surroundings;

    CirCplusVariable *locals = CIR_ARENA_NEW(reading->arena, CirCplusVariable, saved.local_count);
    if (locals == NULL) {
        return cir_fail_memory(reading->error);
    }
    for (uint32_t i = 0; i < saved.local_count; i++) {
        uint32_t index = 0;
        if (!cir_state_read(&reading->reader, &index, sizeof index, NULL) || index >= known_count) {
            return cir_state_fail_mismatch(reading->error);
        }
        locals[i] = known[index];
    }
    return lay_out(locals, saved.local_count, &site->locals, reading->error);
}

static bool read_function(Reading *reading, CirCplusShapeFunction *function)
{
    if (!cir_state_read_text(&reading->reader, &function->text, reading->error)) {
        return false;
    }

    uint32_t local_count = 0;
    uint32_t site_count = 0;
    const CirCplusVariable *locals = read_variables(reading, false, &local_count);
    if (locals == NULL ||
        !cir_state_read(&reading->reader, &site_count, sizeof site_count, reading->error)) {
        return false;
    }
    if (site_count > reading->site_count - reading->sites_read) {
        return cir_state_fail_mismatch(reading->error);
    }

    function->name = cir_name_hash(function->text);
    function->sites = (CirCplusRange){reading->sites_read, site_count};
    for (uint32_t i = 0; i < site_count; i++) {
        CirCplusShapeSite *site = &reading->sites[reading->sites_read++];
        site->function = function;
        if (!read_site(reading, locals, local_count, site)) {
            return false;
        }
    }
    return true;
}

bool cir_cplus_read_shape(CirStateReader bytes, CirArena *arena, CirCplusShape *shape,
                          CirError *error)
{
    *shape = (CirCplusShape){.bytes = bytes, .hash = cir_hash(bytes.bytes, bytes.size)};
    Reading reading = {.reader = bytes, .arena = arena, .error = error};

    uint32_t global_count = 0;
    CirCplusVariable *globals = read_variables(&reading, true, &global_count);
    if (globals == NULL || !lay_out(globals, global_count, &shape->globals, error) ||
        !cir_cplus_read_count(&reading.reader, sizeof(SavedSite), &shape->function_count, error) ||
        !cir_cplus_read_count(&reading.reader, sizeof(SavedSite), &reading.site_count, error)) {
        return false;
    }

    CirCplusShapeFunction *functions =
        CIR_ARENA_NEW(arena, CirCplusShapeFunction, shape->function_count);
    reading.sites = CIR_ARENA_NEW(arena, CirCplusShapeSite, reading.site_count);
    if (functions == NULL || reading.sites == NULL) {
        return cir_fail_memory(error);
    }
    for (uint32_t i = 0; i < shape->function_count; i++) {
        if (!read_function(&reading, &functions[i])) {
            return false;
        }
    }

    shape->functions = functions;
    shape->sites = reading.sites;
    shape->site_count = reading.sites_read;
    return reading.reader.size == 0 || cir_state_fail_mismatch(error);
}

const CirCplusVariable *cir_cplus_find_variable(const CirCplusVariables *variables, CirName name,
                                                uint32_t hint)
{
    if (hint < variables->count && variables->items[hint].name == name) {
        return &variables->items[hint];
    }
    for (uint32_t i = 0; i < variables->count; i++) {
        if (variables->items[i].name == name) {
            return &variables->items[i];
        }
    }
    return NULL;
}
