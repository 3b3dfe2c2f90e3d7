// Checks a program's tables, and then has each function's code checked.
#include "script/cplus/verify/verifier.h"

enum {
    MAX_IMPORT_ARGUMENTS = 256
};

static bool is_storable(CirCplusType type)
{
    return type.kind > CIR_CPLUS_VOID && type.kind <= CIR_CPLUS_HANDLE &&
           (type.rows > 0 || type.columns == 0) &&
           cir_cplus_type_items(type) <= CIR_CPLUS_MAX_GLOBAL_SLOTS;
}

// Void, or one value.
static bool is_result(CirCplusType type)
{
    return type.kind <= CIR_CPLUS_HANDLE && type.rows == 0 && type.columns == 0 &&
           !type.is_reference;
}

static bool is_place(const CirCplusProgram *program, CirCplusPlace place)
{
    return place.file < program->files.count;
}

static const char *check_globals(const CirCplusProgram *program)
{
    if (program->global_slots > CIR_CPLUS_MAX_GLOBAL_SLOTS) {
        return "its globals are too large";
    }

    // Together they fit too, so that setting each of them is never more work than the whole.
    uint64_t total = 0;
    for (uint32_t i = 0; i < program->globals.count; i++) {
        const CirCplusGlobal *global = &CIR_ITEMS(program->globals)[i];
        if (!is_storable(global->type) || global->type.is_reference ||
            !is_place(program, global->place)) {
            return "a global has a bad type or place";
        }

        const uint64_t slots = cir_cplus_type_slots(global->type);
        total += slots;
        if (!cir_cplus_lies_within(global->slot, slots, program->global_slots) ||
            total > program->global_slots || global->initial.count > slots) {
            return "a global lies outside the globals";
        }
    }
    return NULL;
}

static const char *check_import(const CirCplusProgram *program, const CirCplusImport *import)
{
    if (import->kind > CIR_CPLUS_IMPORT_EVENT_TARGET || !is_place(program, import->place) ||
        !is_result(import->result) || import->arguments.count > MAX_IMPORT_ARGUMENTS) {
        return "an import has a bad kind, place or signature";
    }

    const CirCplusType *arguments = CIR_ITEMS(import->arguments);
    for (uint32_t i = 0; i < import->arguments.count; i++) {
        if (!is_storable(arguments[i]) || !is_result(arguments[i])) {
            return "an import's argument is not one value";
        }
    }

    if (import->kind != CIR_CPLUS_IMPORT_ENGINE && import->result.kind != CIR_CPLUS_VOID) {
        return "an event or a print has a result";
    }
    if (import->kind == CIR_CPLUS_IMPORT_EVENT_TARGET &&
        (import->arguments.count == 0 || arguments[0].kind != CIR_CPLUS_HANDLE)) {
        return "an event lacks its target";
    }
    return NULL;
}

static const char *check_locals(const CirCplusFunction *function)
{
    uint64_t next_parameter = 0;

    for (uint32_t i = 0; i < function->locals.count; i++) {
        const CirCplusLocal *local = &CIR_ITEMS(function->locals)[i];
        if (!is_storable(local->type) || local->begin > local->end ||
            local->end > function->code.count) {
            return "a local has a bad type or scope";
        }

        const uint64_t slots = cir_cplus_type_slots(local->type);
        if (!cir_cplus_lies_within(local->slot, slots, function->frame_slots) ||
            local->initial.count > slots) {
            return "a local lies outside its frame";
        }

        if (i < function->parameter_count) {
            if (local->slot != next_parameter) {
                return "parameters do not lie one after another";
            }
            if (function->is_event && !is_result(local->type)) {
                return "an event's parameter is not one value";
            }
            next_parameter += slots;
        }
    }
    return NULL;
}

static const char *check_sites(const CirCplusFunction *function)
{
    for (uint32_t i = 0; i < function->sites.count; i++) {
        const CirCplusSite *site = &CIR_ITEMS(function->sites)[i];
        if (site->instruction >= function->code.count) {
            return "a site lies outside its function";
        }

        for (uint32_t k = 0; k < site->locals.count; k++) {
            if (CIR_ITEMS(site->locals)[k] >= function->locals.count) {
                return "a site names no local";
            }
        }
    }
    return NULL;
}

static const char *check_pinned(const CirCplusFunction *function)
{
    uint32_t end = 0;

    for (uint32_t i = 0; i < function->pinned.count; i++) {
        const CirCplusRange range = CIR_ITEMS(function->pinned)[i];
        if (range.first < end ||
            !cir_cplus_lies_within(range.first, range.count, function->frame_slots)) {
            return "pinned slots overlap, are out of order or lie outside their frame";
        }
        end = range.first + range.count;
    }
    return NULL;
}

static const char *check_function(const CirCplusProgram *program, const CirCplusFunction *function)
{
    if (!is_result(function->result) || !is_place(program, function->place) ||
        function->frame_slots > CIR_CPLUS_MAX_FRAME_SLOTS ||
        function->parameter_count > CIR_MIN(function->locals.count, CIR_CPLUS_MAX_PARAMETERS)) {
        return "a function has a bad signature, place or frame";
    }

    const char *problem = check_locals(function);
    problem = problem != NULL ? problem : check_sites(function);
    return problem != NULL ? problem : check_pinned(function);
}

static const char *check_code_ranges(const CirCplusProgram *program)
{
    uint64_t end = 0;
    for (uint32_t i = 0; i < program->functions.count; i++) {
        const CirCplusRange code = CIR_ITEMS(program->functions)[i].code;
        if (code.first != end || code.count == 0) {
            return "its functions' code does not lie one after another";
        }
        end += code.count;
    }

    if (end != program->instructions.count || end != program->places.count) {
        return "its functions, instructions and places do not match";
    }
    return NULL;
}

static const char *check_texts_and_places(const CirCplusProgram *program)
{
    if (program->files.count == 0) {
        return "it names no file";
    }
    for (uint32_t i = 0; i < program->texts.count; i++) {
        if (CIR_ITEMS(program->texts)[i].span.count > CIR_CPLUS_MAX_STRING_BYTES) {
            return "a string is too long";
        }
    }
    for (uint32_t i = 0; i < program->places.count; i++) {
        if (!is_place(program, CIR_ITEMS(program->places)[i])) {
            return "a place is in no file";
        }
    }
    return NULL;
}

static const char *check_tables(const CirCplusProgram *program)
{
    const char *problem = check_texts_and_places(program);
    problem = problem != NULL ? problem : check_globals(program);
    problem = problem != NULL ? problem : check_code_ranges(program);

    for (uint32_t i = 0; problem == NULL && i < program->imports.count; i++) {
        problem = check_import(program, &CIR_ITEMS(program->imports)[i]);
    }
    for (uint32_t i = 0; problem == NULL && i < program->functions.count; i++) {
        problem = check_function(program, &CIR_ITEMS(program->functions)[i]);
    }
    return problem;
}

static bool verify_code(const CirCplusProgram *program, const CirCplusFunction *function,
                        CirError *error)
{
    for (uint32_t i = 0; i < function->code.count; i++) {
        const char *problem = cir_cplus_check_instruction(program, function, i);
        if (problem != NULL) {
            return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                            "the compiled script is damaged: at instruction %u of \"%s\", %s", i,
                            cir_name_text(function->name), problem);
        }
    }

    const char *problem = cir_cplus_check_code_shape(program, function);
    if (problem != NULL) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "the compiled script is damaged: in \"%s\", %s",
                        cir_name_text(function->name), problem);
    }
    return true;
}

bool cir_cplus_verify(const CirCplusProgram *program, CirError *error)
{
    const char *problem = check_tables(program);
    if (problem != NULL) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "the compiled script is damaged: %s",
                        problem);
    }

    for (uint32_t i = 0; i < program->functions.count; i++) {
        if (!verify_code(program, &CIR_ITEMS(program->functions)[i], error)) {
            return false;
        }
    }
    return true;
}
