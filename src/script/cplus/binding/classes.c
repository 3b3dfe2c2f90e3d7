#include "script/cplus/binding/classes.h"

#include "base/array.h"
#include "base/name.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Discovery {
    CirArena *arena;
    CIR_ARRAY(CirCplusClass) classes;
    bool has_failed;
} Discovery;

static bool is_reserved(const char *word)
{
    static const char *const reserved[] = {
        "break",  "case",   "class",  "const", "continue", "default",  "do",
        "else",   "event",  "false",  "float", "for",      "if",       "include",
        "int",    "none",   "return", "self",  "start",    "property", "static",
        "string", "switch", "thread", "true",  "vector",   "void",     "while",
    };
    for (uint32_t i = 0; i < CIR_COUNT(reserved); i++) {
        if (word[0] == reserved[i][0] && strcmp(word, reserved[i]) == 0) {
            return true;
        }
    }
    return false;
}

CirCplusWord cir_cplus_word(const char *name)
{
    CirCplusWord word = {{0}};
    size_t length = 0;
    for (; name[length] != '\0' && length < sizeof word.text - 2; length++) {
        word.text[length] = isalnum((unsigned char)name[length]) ? name[length] : '_';
    }
    if (is_reserved(word.text)) {
        word.text[length] = '_';
    }
    return word;
}

bool cir_cplus_carries(const CirType *schema)
{
    switch (schema->kind) {
    case CIR_KIND_PLACE:
    case CIR_KIND_BYTES:
    case CIR_KIND_VARIANT:
        return false;
    case CIR_KIND_FLOATS:
        return schema->size <= sizeof(CirVec4);
    case CIR_KIND_LIST:
        return cir_cplus_carries(schema->element);
    default:
        return true;
    }
}

static bool needs_class(const CirType *schema)
{
    switch (schema->kind) {
    case CIR_KIND_FLOATS:
        return schema->size == sizeof(CirVec4);
    case CIR_KIND_ROTATION:
    case CIR_KIND_ENTITY:
    case CIR_KIND_LIST:
    case CIR_KIND_STRUCT:
    case CIR_KIND_TREE:
    case CIR_KIND_ANY:
        return cir_cplus_carries(schema);
    default:
        return false;
    }
}

// Lists of one element are one class however often they are declared, as are a vec4 and a colour.
static bool share_class(const CirType *left, const CirType *right)
{
    if (left == right || left->kind != right->kind) {
        return left == right;
    }

    switch (left->kind) {
    case CIR_KIND_LIST:
        return share_class(left->element, right->element);
    case CIR_KIND_STRUCT:
    case CIR_KIND_ENTITY:
    case CIR_KIND_ENUM:
        return false;
    default:
        return left->size == right->size;
    }
}

static CirCplusWord name_of_type(const CirType *schema)
{
    if (schema->kind != CIR_KIND_LIST || strcmp(schema->name, "list") != 0) {
        return cir_cplus_word(schema->name);
    }

    const CirType *element = schema->element;
    char name[sizeof(CirCplusWord) + sizeof "_list"];
    snprintf(name, sizeof name, "%s_list",
             element->kind == CIR_KIND_LIST ? name_of_type(element).text : element->name);
    return cir_cplus_word(name);
}

static CirCplusClass *find_or_add(Discovery *discovery, const char *name)
{
    for (uint32_t i = 0; i < discovery->classes.count; i++) {
        if (strcmp(discovery->classes.items[i].name, name) == 0) {
            return &discovery->classes.items[i];
        }
    }

    const char *copy = cir_arena_copy_string(discovery->arena, name);
    CirCplusClass *added =
        copy == NULL ? NULL : CIR_ARRAY_PUSH(discovery->arena->heap, discovery->classes);
    if (added == NULL) {
        discovery->has_failed = true;
        return NULL;
    }
    added->name = copy;
    return added;
}

// A plug-in may give its type a name that another has. It then gets a number too.
static CirCplusClass *add_class_of_type(Discovery *discovery, const CirType *schema)
{
    const CirCplusWord name = name_of_type(schema);
    CirCplusClass *added = find_or_add(discovery, name.text);
    for (uint32_t number = 2; added != NULL && added->is_type; number++) {
        char numbered[sizeof name + 16];
        snprintf(numbered, sizeof numbered, "%s_%u", name.text, number);
        added = find_or_add(discovery, numbered);
    }

    if (added != NULL) {
        added->doc = schema->doc;
        added->is_type = true;
        added->is_passing = schema->kind != CIR_KIND_ENTITY;
        added->type = (CirCplusType){cir_name(added->name), CIR_CPLUS_HANDLE};
        added->schema = schema;
    }
    return added;
}

static void discover_type(Discovery *discovery, const CirType *schema, bool is_given)
{
    if (!needs_class(schema)) {
        return;
    }

    CirCplusClass *found = NULL;
    for (uint32_t i = 0; found == NULL && i < discovery->classes.count; i++) {
        CirCplusClass *known = &discovery->classes.items[i];
        found = known->is_type && share_class(known->schema, schema) ? known : NULL;
    }
    if (found != NULL && (found->is_given || !is_given)) {
        return;
    }

    found = found != NULL ? found : add_class_of_type(discovery, schema);
    if (found == NULL) {
        return;
    }
    found->is_given = is_given;

    if (schema->kind == CIR_KIND_LIST) {
        discover_type(discovery, schema->element, is_given);
    }
    for (uint32_t i = 0; i < schema->field_count; i++) {
        discover_type(discovery, schema->fields[i].type, is_given);
    }
}

static void discover_function(Discovery *discovery, const CirFunction *function)
{
    find_or_add(discovery, cir_cplus_word(function->group).text);
    discover_type(discovery, function->result, false);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        discover_type(discovery, function->parameters[i].type, true);
    }
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const CirCplusClass *)left)->name, ((const CirCplusClass *)right)->name);
}

CirCplusClass *cir_cplus_discover_classes(const CirRegistry *registry, CirArena *arena,
                                          uint32_t *count)
{
    // An `any` may hold these, whatever the functions are.
    static const CirType *const always[] = {&cir_type_entity, &cir_type_rotation, &cir_type_vec4,
                                            &cir_type_tree, &cir_type_any};
    Discovery discovery = {.arena = arena};
    for (uint32_t i = 0; i < CIR_COUNT(always); i++) {
        discover_type(&discovery, always[i], true);
    }

    const CirApi *api = NULL;
    for (uint32_t i = 0; (api = cir_registry_api(registry, i)) != NULL; i++) {
        for (uint32_t j = 0; j < api->function_count; j++) {
            discover_function(&discovery, &api->functions[j]);
        }
    }

    CirCplusClass *classes = NULL;
    if (!discovery.has_failed) {
        *count = discovery.classes.count;
        qsort(discovery.classes.items, *count, sizeof *classes, compare_names);
        classes = cir_arena_copy(arena, discovery.classes.items, *count * sizeof *classes);
    }
    CIR_ARRAY_FREE(arena->heap, discovery.classes);
    return classes;
}

const CirCplusClass *cir_cplus_class_for(const CirCplusCatalogue *catalogue, const CirType *schema)
{
    for (uint32_t i = 0; needs_class(schema) && i < catalogue->class_count; i++) {
        const CirCplusClass *known = &catalogue->classes[i];
        if (known->is_type && share_class(known->schema, schema)) {
            return known;
        }
    }
    return NULL;
}

CirCplusType cir_cplus_type_for(const CirCplusCatalogue *catalogue, const CirType *schema)
{
    const CirCplusClass *handles = cir_cplus_class_for(catalogue, schema);
    if (handles != NULL && schema->kind != CIR_KIND_ROTATION) {
        return handles->type;
    }

    switch (schema->kind) {
    case CIR_KIND_BOOL:
    case CIR_KIND_INT:
    case CIR_KIND_UINT:
        return (CirCplusType){.kind = CIR_CPLUS_INT};
    case CIR_KIND_FLOAT:
        return (CirCplusType){.kind = CIR_CPLUS_FLOAT};
    case CIR_KIND_FLOATS:
    case CIR_KIND_ROTATION:
        return (CirCplusType){.kind = CIR_CPLUS_VECTOR};
    case CIR_KIND_ENUM:
    case CIR_KIND_NAME:
    case CIR_KIND_RESOURCE:
    case CIR_KIND_TEXT:
        return (CirCplusType){.kind = CIR_CPLUS_STRING};
    default:
        return (CirCplusType){.kind = CIR_CPLUS_VOID};
    }
}
