// Looks up all that a program calls, once, so that no call searches for anything: see calls.h.
#include "script/cplus/binding/binding.h"

#include <stdio.h>
#include <string.h>

static const CirCplusEntry *find_by_full_name(const CirCplusCatalogue *catalogue, const char *name)
{
    const char *dot = strchr(name, '.');
    if (dot == NULL) {
        return NULL;
    }

    char group[128];
    snprintf(group, sizeof group, "%.*s", (int)(dot - name), name);
    const CirCplusClass *owner = cir_cplus_find_class(catalogue, group);
    return owner == NULL ? NULL : cir_cplus_find_entry(owner, dot + 1);
}

static bool fits(const CirCplusEntry *entry, const CirCplusImport *import)
{
    const uint32_t count = import->arguments.count;
    const bool has_enough =
        count == entry->parameter_count ||
        (count < entry->parameter_count && entry->parameters[count].is_optional);
    if (!has_enough || !cir_cplus_type_equals(import->result, entry->result)) {
        return false;
    }

    for (uint32_t i = 0; i < count; i++) {
        if (!cir_cplus_parameter_takes(&entry->parameters[i], CIR_ITEMS(import->arguments)[i])) {
            return false;
        }
    }
    return true;
}

static bool is_plain(const CirCplusLinkedType *linked, const CirType *schema)
{
    switch (schema->kind) {
    case CIR_KIND_VOID:
        return linked->type.kind == CIR_CPLUS_VOID;
    case CIR_KIND_INT:
        return linked->type.kind == CIR_CPLUS_INT;
    case CIR_KIND_FLOAT:
        return linked->type.kind == CIR_CPLUS_FLOAT;
    case CIR_KIND_FLOATS:
        return linked->type.kind == CIR_CPLUS_VECTOR && schema->size == sizeof(CirVec3);
    case CIR_KIND_ENTITY:
        return linked->handles != NULL && linked->handles->schema == schema;
    default:
        return false;
    }
}

static void mark_plain(CirCplusLink *link, CirCplusLinkedType *arguments)
{
    const CirCplusEntry *entry = link->entry;
    link->is_plain = entry->function != NULL && link->argument_count == entry->parameter_count &&
                     is_plain(&link->result, entry->function->result);
    for (uint32_t i = 0; i < link->argument_count; i++) {
        arguments[i].is_plain = is_plain(&arguments[i], entry->parameters[i].schema);
        link->is_plain = link->is_plain && arguments[i].is_plain;
    }
}

static CirPosition position_of(const CirCplusProgram *program, CirCplusPlace place)
{
    const bool has_file = place.file < program->files.count;
    return (CirPosition){has_file ? cir_text(&CIR_ITEMS(program->files)[place.file]) : NULL,
                         {place.line, place.column}};
}

static bool link_import(const CirCplusBinding *binding, const CirCplusImport *import,
                        CirPosition position, CirArena *arena, CirCplusLink *link, CirError *error)
{
    const uint32_t count = import->arguments.count;
    CirCplusLinkedType *arguments = CIR_ARENA_NEW(arena, CirCplusLinkedType, count);
    if (arguments == NULL) {
        return cir_fail_memory(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        arguments[i] = cir_cplus_link_type(binding, CIR_ITEMS(import->arguments)[i]);
    }

    *link = (CirCplusLink){
        .arguments = arguments,
        .argument_count = count,
        .result = cir_cplus_link_type(binding, import->result),
    };
    if (import->kind != CIR_CPLUS_IMPORT_ENGINE) {
        return true;
    }

    const char *name = cir_name_text(import->name);
    link->entry = find_by_full_name(binding->catalogue, name);
    if (link->entry == NULL) {
        return cir_fail(error, CIR_ERROR_UNKNOWN, position,
                        "this engine has no function %s; is a plug-in missing?", name);
    }
    if (!fits(link->entry, import)) {
        return cir_fail(error, CIR_ERROR_TYPE, position,
                        "%s has other types in this engine than the script was compiled for; "
                        "compile it again",
                        name);
    }
    mark_plain(link, arguments);
    return true;
}

const CirCplusLinks *cir_cplus_link(CirCplusBinding *binding, const CirCplusProgram *program,
                                    CirArena *arena, CirError *error)
{
    const uint32_t count = program->imports.count;
    CirCplusLinks *all = cir_arena_push(arena, sizeof *all + count * sizeof all->links[0]);
    if (all == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    all->count = count;
    for (uint32_t i = 0; i < count; i++) {
        const CirCplusImport *import = &CIR_ITEMS(program->imports)[i];
        const CirPosition position = position_of(program, import->place);
        if (!link_import(binding, import, position, arena, &all->links[i], error)) {
            return NULL;
        }
        all->links[i].position = position;
    }
    return all;
}
