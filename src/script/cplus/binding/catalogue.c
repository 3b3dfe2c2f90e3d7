#include "script/cplus/binding/catalogue.h"

#include "base/array.h"
#include "script/cplus/binding/classes.h"
#include "script/cplus/binding/methods.h"

#include <stdlib.h>
#include <string.h>

// Fills one class at a time.
typedef struct Builder {
    CirArena *arena;
    const CirCplusCatalogue *catalogue;
    CirCplusClass *owner;
    CIR_ARRAY(const CirCplusEntry *) entries;
} Builder;

// An entry in the schema's terms, whichever of the two it stands for.
typedef struct Signature {
    CirCplusEntry entry;
    const CirType *result;
    CirParameter parameters[CIR_MAX_PARAMETERS];
} Signature;

static CirCplusParameter make_parameter(const Builder *builder, const CirParameter *declared)
{
    const CirType *schema = declared->type;
    CirCplusParameter parameter = {
        .name = declared->name,
        .doc = declared->doc,
        .type = cir_cplus_type_for(builder->catalogue, schema),
        .schema = schema,
        .may_be_none = declared->optional,
    };

    if (schema->kind == CIR_KIND_ROTATION) {
        parameter.other_type = cir_cplus_class_for(builder->catalogue, schema)->type;
    } else if (schema->kind == CIR_KIND_LIST) {
        parameter.other_type = cir_cplus_type_for(builder->catalogue, schema->element);
    }
    return parameter;
}

static const CirCplusParameter *make_parameters(const Builder *builder, const Signature *signature)
{
    const uint32_t count = signature->entry.parameter_count;
    CirCplusParameter *parameters = CIR_ARENA_NEW(builder->arena, CirCplusParameter, count);
    if (parameters == NULL) {
        return NULL;
    }

    bool is_optional = true;
    for (uint32_t i = count; i-- > 0;) {
        is_optional = is_optional && signature->parameters[i].optional;
        parameters[i] = make_parameter(builder, &signature->parameters[i]);
        parameters[i].is_optional = is_optional;
    }

    // Nothing else stands in for the handle that a method works on.
    if (signature->entry.method != NULL && signature->entry.is_method) {
        parameters[0] = (CirCplusParameter){
            .name = "handle", .type = builder->owner->type, .schema = &cir_type_void};
    }
    return parameters;
}

// The first to have a name keeps it, and the API's own functions come first.
static bool add_entry(Builder *builder, CirCplusEntry entry)
{
    if (entry.member == NULL || entry.parameters == NULL) {
        return false;
    }
    for (uint32_t i = 0; entry.function == NULL && i < builder->entries.count; i++) {
        if (strcmp(builder->entries.items[i]->member, entry.member) == 0) {
            return true;
        }
    }

    entry.owner = builder->owner;
    entry.name = cir_arena_format(builder->arena, "%s.%s", builder->owner->name, entry.member);
    const CirCplusEntry *copy = cir_arena_copy(builder->arena, &entry, sizeof entry);
    const CirCplusEntry **added = CIR_ARRAY_PUSH(builder->arena->heap, builder->entries);
    if (entry.name == NULL || copy == NULL || added == NULL) {
        return false;
    }
    *added = copy;
    return true;
}

// Angles lose a little, so whatever gives a rotation has a twin that gives it as a handle.
static bool add_signature(Builder *builder, const Signature *signature)
{
    CirCplusEntry entry = signature->entry;
    entry.parameters = make_parameters(builder, signature);
    entry.result = cir_cplus_type_for(builder->catalogue, signature->result);
    if (signature->result->kind != CIR_KIND_ROTATION) {
        return add_entry(builder, entry);
    }

    CirCplusEntry exact = entry;
    exact.result = cir_cplus_class_for(builder->catalogue, signature->result)->type;
    if (entry.method != NULL && (entry.method->is_conversion || entry.method->is_static)) {
        return add_entry(builder, exact);
    }
    if (!add_entry(builder, entry)) {
        return false;
    }

    exact.member = cir_arena_format(builder->arena, "exact_%s", entry.member);
    exact.doc = "The same, as a handle that loses nothing.";
    return add_entry(builder, exact);
}

static bool add_function(Builder *builder, const CirFunction *function)
{
    Signature signature = {
        .entry = {.member = function->name,
                  .doc = function->doc,
                  .parameter_count = function->parameter_count,
                  .function = function},
        .result = function->result,
    };
    memcpy(signature.parameters, function->parameters, sizeof signature.parameters);

    if (builder->owner->is_type && function->parameter_count > 0) {
        const CirType *first = function->parameters[0].type;
        signature.entry.is_method = cir_cplus_type_equals(
            cir_cplus_type_for(builder->catalogue, first), builder->owner->type);
    }
    return add_signature(builder, &signature);
}

static const CirType *fill_in(const Builder *builder, const CirType *schema, const CirType *part)
{
    if (schema == &cir_cplus_own_type) {
        return builder->owner->schema;
    }
    return schema == &cir_cplus_part_type ? part : schema;
}

static bool add_method(Builder *builder, const CirCplusMethod *method, const char *suffix,
                       const CirType *part, const CirField *field)
{
    Signature signature = {
        .entry = {.member = cir_arena_format(builder->arena, "%s%s", method->name, suffix),
                  .doc = method->doc == NULL && field != NULL ? field->doc : method->doc,
                  .is_method = !method->is_static,
                  .method = method,
                  .field = field},
        .result = fill_in(builder, method->result, part),
    };

    uint32_t count = 0;
    if (!method->is_static) {
        signature.parameters[count++] = (CirParameter){builder->owner->schema, "handle"};
    }
    for (uint32_t i = 0; i < CIR_COUNT(method->parameters) && method->parameters[i].type != NULL;
         i++) {
        CirParameter *parameter = &signature.parameters[count++];
        *parameter = method->parameters[i];
        parameter->type = fill_in(builder, parameter->type, part);
        parameter->name = field != NULL ? field->name : parameter->name;
    }
    signature.entry.parameter_count = count;
    return add_signature(builder, &signature);
}

static bool add_for_each_field(Builder *builder, const CirCplusMethod *method)
{
    const CirType *schema = builder->owner->schema;
    bool is_added = true;
    for (uint32_t i = 0; is_added && i < schema->field_count; i++) {
        const CirField *field = &schema->fields[i];
        is_added = !cir_cplus_carries(field->type) ||
                   add_method(builder, method, field->name, field->type, field);
    }
    return is_added;
}

static bool add_for_each_handle(Builder *builder, const CirCplusMethod *method)
{
    bool is_added = true;
    for (uint32_t i = 0; is_added && i < builder->catalogue->class_count; i++) {
        const CirCplusClass *other = &builder->catalogue->classes[i];
        if (other->is_type && other != builder->owner && other->schema->kind != CIR_KIND_STRUCT &&
            other->schema->kind != CIR_KIND_LIST && other->schema->kind != CIR_KIND_ANY) {
            is_added = add_method(builder, method, other->name, other->schema, NULL);
        }
    }
    return is_added;
}

static bool add_methods(Builder *builder, const CirCplusMethod *method)
{
    bool is_added = true;
    for (; is_added && method->name != NULL; method++) {
        if (method->builds && !builder->owner->is_given) {
            continue;
        }

        if (method->repeat == CIR_CPLUS_FOR_EACH_FIELD) {
            is_added = add_for_each_field(builder, method);
        } else if (method->repeat == CIR_CPLUS_FOR_EACH_HANDLE) {
            is_added = add_for_each_handle(builder, method);
        } else {
            is_added = add_method(builder, method, "", builder->owner->schema->element, NULL);
        }
    }
    return is_added;
}

static bool is_in_class(const CirFunction *function, const CirCplusClass *owner)
{
    return function->group[0] == owner->name[0] &&
           strcmp(cir_cplus_word(function->group).text, owner->name) == 0;
}

static bool fill_class(Builder *builder, const CirRegistry *registry)
{
    CirCplusClass *owner = builder->owner;
    builder->entries.count = 0;

    bool is_filled = true;
    const CirApi *api = NULL;
    for (uint32_t i = 0; (api = cir_registry_api(registry, i)) != NULL; i++) {
        for (uint32_t j = 0; is_filled && j < api->function_count; j++) {
            const CirFunction *function = &api->functions[j];
            is_filled = !is_in_class(function, owner) || add_function(builder, function);
        }
    }

    if (owner->is_passing) {
        const CirCplusMethod *const *lists = cir_cplus_methods_of(owner->schema);
        for (; is_filled && *lists != NULL; lists++) {
            is_filled = add_methods(builder, *lists);
        }
    }

    const uint32_t count = builder->entries.count;
    const CirCplusEntry **entries = CIR_ARENA_NEW(builder->arena, const CirCplusEntry *, count);
    for (uint32_t i = 0; entries != NULL && i < count; i++) {
        entries[i] = builder->entries.items[i];
    }
    owner->entries = entries;
    owner->entry_count = count;
    return is_filled && entries != NULL;
}

const CirCplusCatalogue *cir_cplus_catalogue_create(const CirRegistry *registry, CirArena *arena)
{
    CirCplusCatalogue *catalogue = CIR_ARENA_NEW(arena, CirCplusCatalogue, 1);
    CirCplusClass *classes =
        catalogue == NULL ? NULL
                          : cir_cplus_discover_classes(registry, arena, &catalogue->class_count);
    if (classes == NULL) {
        return NULL;
    }
    catalogue->classes = classes;

    Builder builder = {.arena = arena, .catalogue = catalogue};
    bool is_filled = true;
    for (uint32_t i = 0; is_filled && i < catalogue->class_count; i++) {
        builder.owner = &classes[i];
        is_filled = fill_class(&builder, registry);
    }
    CIR_ARRAY_FREE(arena->heap, builder.entries);
    return is_filled ? catalogue : NULL;
}

static int compare_to_name(const void *name, const void *known)
{
    return strcmp(name, ((const CirCplusClass *)known)->name);
}

const CirCplusClass *cir_cplus_find_class(const CirCplusCatalogue *catalogue, const char *name)
{
    return bsearch(name, catalogue->classes, catalogue->class_count, sizeof(CirCplusClass),
                   compare_to_name);
}

const CirCplusEntry *cir_cplus_find_entry(const CirCplusClass *owner, const char *member)
{
    for (uint32_t i = 0; i < owner->entry_count; i++) {
        if (strcmp(owner->entries[i]->member, member) == 0) {
            return owner->entries[i];
        }
    }
    return NULL;
}

const CirCplusClass *cir_cplus_class_of(const CirCplusCatalogue *catalogue, CirCplusType type)
{
    for (uint32_t i = 0; type.kind == CIR_CPLUS_HANDLE && i < catalogue->class_count; i++) {
        const CirCplusClass *known = &catalogue->classes[i];
        if (known->is_type && known->type.class_name == type.class_name) {
            return known;
        }
    }
    return NULL;
}
