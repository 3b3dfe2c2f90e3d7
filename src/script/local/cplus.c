// A local script in C+: a runtime of its own, with one instance that has no entity.
#include "script/local/language.h"

#include "base/name.h"
#include "base/suggest.h"
#include "script/cplus/binding/values.h"
#include "script/cplus/game/game.h"
#include "script/cplus/threads/state.h"
#include "script/local/convert.h"

enum {
    MOST_ARGUMENTS = 4
};

static CirCplusInstance *instance_of(const CirLocalScript *script)
{
    return cir_cplus_instance_of(script->data, CIR_NO_ENTITY);
}

static const CirCplusProgram *program_of(const CirLocalScript *script)
{
    return cir_cplus_instance_program(instance_of(script));
}

static bool fail_at(const CirLocalScript *script, CirCplusPlace place, CirError *error)
{
    const CirCplusProgram *program = program_of(script);
    const char *file = cir_text(&CIR_ITEMS(program->files)[place.file]);
    const CirPath path = cir_assets_locate(script->context->assets, file);
    const CirError cause = *error;
    return cir_fail(error, cause.code, ((CirPosition){path.text, {place.line, place.column}}), "%s",
                    cause.message);
}

// An event would reach only this runtime, and so seem to do nothing.
static bool check_imports(const CirLocalScript *script, CirError *error)
{
    const CirCplusProgram *program = program_of(script);
    for (uint32_t i = 0; i < program->imports.count; i++) {
        const CirCplusImport *import = &CIR_ITEMS(program->imports)[i];
        if (import->kind == CIR_CPLUS_IMPORT_EVENT ||
            import->kind == CIR_CPLUS_IMPORT_EVENT_TARGET) {
            cir_error_set(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                          "%s would change the game, which a menu may not do; call menu.choose, "
                          "and handle that choice in the game",
                          cir_name_text(import->name));
            return fail_at(script, import->place, error);
        }
    }
    return true;
}

static bool start(CirLocalScript *script, CirError *error)
{
    const CirCplusRuntimeDesc desc = {.limits = cir_cplus_game_limits(script->context)};
    script->data = cir_cplus_runtime_create(script->context, &desc, error);
    return script->data != NULL &&
           cir_cplus_instance_add(script->data, CIR_NO_ENTITY, script->file) != NULL &&
           program_of(script) != NULL && check_imports(script, error);
}

static void stop(CirLocalScript *script)
{
    cir_cplus_runtime_destroy(script->data);
}

static bool is_plain(CirCplusType type)
{
    return type.kind != CIR_CPLUS_HANDLE && type.rows == 0 && !type.is_reference;
}

static bool store(CirAny value, CirCplusType type, CirCplusSlot *slots, CirError *error)
{
    const CirKind kinds[] = {
        [CIR_CPLUS_INT] = CIR_KIND_INT,
        [CIR_CPLUS_FLOAT] = CIR_KIND_FLOAT,
        [CIR_CPLUS_STRING] = CIR_KIND_TEXT,
        [CIR_CPLUS_HANDLE] = CIR_KIND_VOID,
    };
    CirNumberText room;
    value = cir_any_convert(value, kinds[type.kind], &room);
    return cir_cplus_plain_from_any(&value, type, slots, error);
}

// Functions

static const CirCplusFunction *find_function(const CirLocalScript *script, const char *name)
{
    return cir_cplus_version_function(instance_of(script)->home.version, cir_name_hash(name));
}

static bool fail_unknown_function(const CirLocalScript *script, const char *name, CirError *error)
{
    const CirCplusProgram *program = program_of(script);
    CirSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < program->functions.count; i++) {
        cir_suggestion_offer(&suggestion, cir_name_text(CIR_ITEMS(program->functions)[i].name));
    }
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "\"%s\" has no function \"%s\"%s",
                    cir_name_text(script->file), name, cir_suggestion_hint(&suggestion));
}

static bool check_function(CirLocalScript *script, const char *name, uint32_t argument_count,
                           CirError *error)
{
    const CirCplusFunction *function = find_function(script, name);
    if (function == NULL) {
        return fail_unknown_function(script, name, error);
    }

    const char *file = cir_name_text(script->file);
    if (function->parameter_count > CIR_MIN(argument_count, MOST_ARGUMENTS)) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "\"%s\" in \"%s\" would be given %u argument%s, but takes %u", name, file,
                        argument_count, argument_count == 1 ? "" : "s", function->parameter_count);
    }
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const CirCplusLocal *parameter = &CIR_ITEMS(function->locals)[i];
        if (!is_plain(parameter->type)) {
            return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                            "the parameter \"%s\" of \"%s\" in \"%s\" must be an int, a float or a "
                            "string, not %s",
                            cir_name_text(parameter->name), name, file,
                            cir_cplus_type_text(parameter->type).text);
        }
    }
    return true;
}

static bool pass_arguments(const CirLocalScript *script, const CirCplusFunction *function,
                           const CirAny *arguments, CirCplusSlot *slots, CirError *error)
{
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const CirCplusLocal *parameter = &CIR_ITEMS(function->locals)[i];
        CirError cause;
        if (!store(arguments[i], parameter->type, slots, &cause)) {
            cir_error_set(error, cause.code, CIR_NOWHERE, "the argument \"%s\" of %s: %s",
                          cir_name_text(parameter->name), cir_name_text(function->name),
                          cause.message);
            return fail_at(script, function->place, error);
        }
        slots += cir_cplus_type_slots(parameter->type);
    }
    return true;
}

static bool call(CirLocalScript *script, const char *name, const CirAny *arguments, uint32_t count,
                 CirError *error)
{
    if (!check_function(script, name, count, NULL)) {
        return true;
    }

    CirCplusRuntime *runtime = script->data;
    CirCplusSlot slots[MOST_ARGUMENTS * CIR_CPLUS_STRING_SLOTS] = {0};
    const CirCplusCall desc = {&instance_of(script)->home, find_function(script, name), slots};
    const bool has_begun = pass_arguments(script, desc.function, arguments, slots, error) &&
                           cir_cplus_call(runtime, &desc, error);
    script->has_run_away = has_begun && runtime->machine.budget < 0;
    return has_begun;
}

static void pass_tick(CirLocalScript *script)
{
    cir_cplus_resume_threads(script->data);
}

// Values

typedef struct Place {
    CirCplusType type;
    CirCplusSlot *slots; // NULL past the end of an array.
    bool is_constant;
} Place;

static bool find_global(const CirLocalScript *script, const char *name, Place *place,
                        CirError *error)
{
    const CirCplusProgram *program = program_of(script);
    const CirCplusGlobal *globals = CIR_ITEMS(program->globals);
    const CirName wanted = cir_name_hash(name);
    for (uint32_t i = 0; i < program->globals.count; i++) {
        if (globals[i].name == wanted) {
            CirCplusSlot *slots = cir_cplus_instance_globals(instance_of(script));
            *place = (Place){globals[i].type, &slots[globals[i].slot], globals[i].is_constant};
            return true;
        }
    }

    CirSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < program->globals.count; i++) {
        cir_suggestion_offer(&suggestion, cir_name_text(globals[i].name));
    }
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "\"%s\" has no global \"%s\"%s",
                    cir_name_text(script->file), name, cir_suggestion_hint(&suggestion));
}

static bool find_place(const CirLocalScript *script, const CirValuePath *path, Place *place,
                       CirError *error)
{
    if (!find_global(script, path->steps[0].key, place, error)) {
        return false;
    }

    for (uint32_t i = 1; i < path->count; i++) {
        const CirValueStep *step = &path->steps[i];
        CirCplusType *type = &place->type;
        if (step->kind == CIR_STEP_KEY || type->rows == 0) {
            return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                            "it looks inside a value of type %s", cir_cplus_type_text(*type).text);
        }

        const bool is_inside = place->slots != NULL && step->index < type->rows;
        type->rows = type->columns;
        type->columns = 0;
        place->slots = is_inside ? place->slots + step->index * cir_cplus_type_slots(*type) : NULL;
    }
    return true;
}

static bool read_path(CirLocalScript *script, const CirValueQuery *query, CirAny *value,
                      CirError *error)
{
    Place place;
    if (!find_place(script, query->path, &place, error)) {
        return false;
    }

    if (place.slots != NULL && place.type.rows > 0) {
        *value = (CirAny){&cir_type_int, {.integer = (int32_t)place.type.rows}};
        return true;
    }
    return place.slots == NULL || cir_cplus_to_any(cir_cplus_runtime_binding(script->data),
                                                   place.type, place.slots, value, error);
}

static bool write_path(CirLocalScript *script, const CirValuePath *path, CirAny value,
                       CirError *error)
{
    Place place;
    if (!find_place(script, path, &place, error)) {
        return false;
    }

    if (place.slots == NULL || place.is_constant || !is_plain(place.type)) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "only an int, a float or a string that is not constant can keep the value");
    }
    return store(value, place.type, place.slots, error);
}

const CirLocalLanguage cir_local_cplus = {
    .extension = ".cplus",
    .type = &cir_cplus_resource,
    .start = start,
    .stop = stop,
    .check_function = check_function,
    .call = call,
    .pass_tick = pass_tick,
    .read = read_path,
    .write = write_path,
};
