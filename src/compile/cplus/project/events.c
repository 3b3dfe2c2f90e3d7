// An event needs no declaration, so only the whole project shows whether its uses agree.
#include "base/array.h"
#include "base/error_lines.h"
#include "base/map.h"
#include "base/suggest.h"
#include "compile/cplus/near_miss.h"
#include "compile/cplus/project/project.h"
#include "compile/cplus/signature.h"
#include "script/cplus/game/engine_events.h"

#include <stdlib.h>
#include <string.h>

typedef struct Handler {
    const CirCplusProgram *program;
    const CirCplusFunction *function;
    bool is_disputed; // Another differs from it, so nobody can tell which a call should fit.
} Handler;

typedef struct Check {
    CirBuild *build;
    CirHeap *heap;
    CIR_ARRAY(const CirCplusProgram *) programs;
    CirMap handlers; // The first of each event.
} Check;

static CirPosition position_of(const CirCplusProgram *program, CirCplusPlace place)
{
    return (CirPosition){cir_text(&CIR_ITEMS(program->files)[place.file]),
                         {place.line, place.column}};
}

static void report(Check *check, CirError *error)
{
    CirSource source;
    if (cir_build_read(check->build, error->path, &source, &(CirError){0}) &&
        cir_source_open_text(&source, NULL)) {
        cir_error_quote_source(error, &source);
    }
    cir_diagnostics_add(cir_build_diagnostics(check->build), error);
}

static void report_mismatch(Check *check, CirPosition position, const char *use,
                            CirCplusSignature found, const Handler *handler)
{
    const CirPosition defined = position_of(handler->program, handler->function->place);
    CirError error;
    cir_error_set(&error, CIR_ERROR_TYPE, position, "this %s %s, but %s:%u defines it as %s", use,
                  found.text, defined.path, defined.place.line,
                  cir_cplus_spell_function(handler->function).text);
    report(check, &error);
}

static CirCplusType parameter_of(const CirCplusFunction *function, uint32_t index)
{
    return CIR_ITEMS(function->locals)[index].type;
}

static bool agree(const CirCplusFunction *left, const CirCplusFunction *right)
{
    bool is_same = left->parameter_count == right->parameter_count;
    for (uint32_t i = 0; is_same && i < left->parameter_count; i++) {
        is_same = cir_cplus_type_equals(parameter_of(left, i), parameter_of(right, i));
    }
    return is_same;
}

static bool add_handler(Check *check, const CirCplusProgram *program,
                        const CirCplusFunction *function)
{
    Handler *first = cir_map_pointer(&check->handlers, function->name);
    if (first == NULL) {
        first = cir_arena_copy(cir_build_arena(check->build), &(Handler){program, function},
                               sizeof *first);
        return first != NULL &&
               cir_map_put(&check->handlers, function->name, (CirMapValue){.pointer = first});
    }

    if (!agree(first->function, function)) {
        first->is_disputed = true;
        report_mismatch(check, position_of(program, function->place), "event is",
                        cir_cplus_spell_function(function), first);
    }
    return true;
}

// The engine's own were checked against its list when each script was compiled.
static bool add_handlers(Check *check, const CirCplusProgram *program)
{
    for (uint32_t i = 0; i < program->functions.count; i++) {
        const CirCplusFunction *function = &CIR_ITEMS(program->functions)[i];
        if (function->is_event && !cir_cplus_is_engine_event(cir_name_text(function->name)) &&
            !add_handler(check, program, function)) {
            return false;
        }
    }
    return true;
}

static bool fits(const CirCplusImport *call, const CirCplusFunction *handler)
{
    const uint32_t first = call->kind == CIR_CPLUS_IMPORT_EVENT_TARGET;
    bool is_fit = call->arguments.count == first + handler->parameter_count;
    for (uint32_t i = 0; is_fit && i < handler->parameter_count; i++) {
        const CirCplusType given = CIR_ITEMS(call->arguments)[first + i];
        const CirCplusType wanted = parameter_of(handler, i);
        is_fit = cir_cplus_type_equals(given, wanted) ||
                 (given.kind == CIR_CPLUS_INT && wanted.kind == CIR_CPLUS_FLOAT);
    }
    return is_fit;
}

// If so, its own compile has dealt with the call.
static bool has_near_handler(const CirCplusProgram *program, const char *name)
{
    for (uint32_t i = 0; i < program->functions.count; i++) {
        const CirCplusFunction *function = &CIR_ITEMS(program->functions)[i];
        if (function->is_event && cir_cplus_is_near_miss(name, cir_name_text(function->name))) {
            return true;
        }
    }
    return false;
}

// Lua may hear an event that no C+ defines, so only a name that is one slip away earns a warning.
static void warn_if_misspelt(Check *check, const CirCplusProgram *program, const char *name,
                             CirPosition position)
{
    CirSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < check->handlers.capacity; i++) {
        const CirName key = check->handlers.slots[i].key;
        if (key != 0 && cir_cplus_is_near_miss(name, cir_name_text(key))) {
            cir_suggestion_offer(&suggestion, cir_name_text(key));
        }
    }

    if (suggestion.nearest != NULL && !has_near_handler(program, name)) {
        CirError warning;
        cir_error_set(&warning, CIR_ERROR_UNKNOWN, position, "no C+ script defines \"%s\"%s", name,
                      cir_suggestion_hint(&suggestion));
        warning.is_warning = true;
        report(check, &warning);
    }
}

static void check_calls(Check *check, const CirCplusProgram *program)
{
    for (uint32_t i = 0; i < program->imports.count; i++) {
        const CirCplusImport *call = &CIR_ITEMS(program->imports)[i];
        if (call->kind != CIR_CPLUS_IMPORT_EVENT && call->kind != CIR_CPLUS_IMPORT_EVENT_TARGET) {
            continue;
        }

        const Handler *handler = cir_map_pointer(&check->handlers, call->name);
        const CirPosition position = position_of(program, call->place);
        if (handler == NULL) {
            warn_if_misspelt(check, program, cir_name_text(call->name), position);
        } else if (!handler->is_disputed && !fits(call, handler->function)) {
            report_mismatch(check, position, "calls", cir_cplus_spell_import(call), handler);
        }
    }
}

static int compare_paths(const void *left, const void *right)
{
    const CirCplusProgram *const *programs[] = {left, right};
    return strcmp(cir_text(CIR_ITEMS((*programs[0])->files)),
                  cir_text(CIR_ITEMS((*programs[1])->files)));
}

static bool gather(Check *check)
{
    for (CirBuilt built = {0}; cir_build_next(check->build, &cir_cplus_resource, &built);) {
        const CirCplusProgram **listed = CIR_ARRAY_PUSH(check->heap, check->programs);
        if (listed == NULL) {
            return false;
        }
        *listed = built.data;
    }

    if (check->programs.count > 1) {
        qsort(check->programs.items, check->programs.count, sizeof *check->programs.items,
              compare_paths);
    }
    for (uint32_t i = 0; i < check->programs.count; i++) {
        if (!add_handlers(check, check->programs.items[i])) {
            return false;
        }
    }
    return true;
}

void cir_cplus_check_project_events(CirBuild *build)
{
    CirHeap *heap = cir_build_arena(build)->heap;
    Check check = {build, heap, .handlers = {.heap = heap}};
    if (gather(&check)) {
        for (uint32_t i = 0; i < check.programs.count; i++) {
            check_calls(&check, check.programs.items[i]);
        }
    } else {
        cir_report_memory(cir_build_diagnostics(build));
    }

    CIR_ARRAY_FREE(heap, check.programs);
    cir_map_free(&check.handlers);
}
