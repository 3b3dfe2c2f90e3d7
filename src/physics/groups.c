#include "physics/groups.h"

#include "asset/resource_name.h"
#include "asset/roots.h"
#include "base/buffer.h"
#include "base/context.h"
#include "base/name.h"
#include "base/schema_read.h"
#include "base/schema_type.h"
#include "base/suggest.h"
#include "cirrate/resource.h"
#include "physics/sync.h"
#include "platform/files.h"

#include <stdio.h>
#include <string.h>

static const char *const built_in[] = {"collision", "dynamics", "player", "ballistics",
                                       "melee",     "decals",   "effects"};

// Stands for no group at all, since an empty field has its default.
static const char no_group[] = "none";

typedef struct Names {
    const char *items[CIR_MAX_GROUPS];
    uint32_t count;
} Names;

static void add_name(Names *names, const char *name)
{
    if (names->count < CIR_MAX_GROUPS) {
        names->items[names->count++] = name;
    }
}

static Names built_in_names(void)
{
    Names names = {0};
    for (uint32_t i = 0; i < CIR_COUNT(built_in); i++) {
        add_name(&names, built_in[i]);
    }
    return names;
}

// Gives the name's bit number, or the count.
static uint32_t find_name(const Names *names, const char *word)
{
    uint32_t index = 0;
    while (index < names->count && strcmp(names->items[index], word) != 0) {
        index++;
    }
    return index;
}

static bool fail_unknown(const Names *names, const char *word, CirError *error)
{
    CirSuggestion suggestion = {.typed = word};
    for (uint32_t i = 0; i < names->count; i++) {
        cir_suggestion_offer(&suggestion, names->items[i]);
    }
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                    "the group \"%s\" is neither built in nor among the `" CIR_GROUPS_KEY
                    "` of " CIR_PROJECT_FILE "%s",
                    word, cir_suggestion_hint(&suggestion));
}

// Gives the bits of the words that are known, even if it fails.
static bool parse(const Names *names, const char *text, uint32_t *bits, CirError *error)
{
    bool valid = true;
    *bits = 0;
    for (text += strspn(text, " "); text[0] != '\0'; text += strspn(text, " ")) {
        const size_t length = strcspn(text, " ");
        char word[128];
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        text += length;

        const uint32_t index = find_name(names, word);
        if (index < names->count) {
            *bits |= 1U << index;
        } else if (valid && strcmp(word, no_group) != 0) {
            valid = fail_unknown(names, word, error);
        }
    }
    return valid;
}

// A loose file may have none, and that is no error.
static bool has_project(const CirContext *context)
{
    if (context->assets == NULL) {
        return false;
    }
    return cir_assets_find(context->assets, cir_name_hash(CIR_PROJECT_FILE)) != NULL ||
           cir_file_info(cir_assets_locate(context->assets, CIR_PROJECT_FILE).text).kind ==
               CIR_FILE_REGULAR;
}

// The project's schema belongs to a later layer, so its field is found by name.
static void add_project_names(CirContext *context, Names *names)
{
    const CirResourceType *type = cir_resource_type_of_path(context->registry, CIR_PROJECT_FILE);
    const char *project = type == NULL || !has_project(context)
                              ? NULL
                              : cir_resource_read(context, type, cir_name(CIR_PROJECT_FILE));
    if (project == NULL) {
        return;
    }

    const CirField *field = cir_type_find_field(type->data, CIR_GROUPS_KEY);
    const CirSpan *list = (const CirSpan *)(project + field->offset);
    const CirName *items = cir_span_items(list);
    for (uint32_t i = 0; i < list->count; i++) {
        add_name(names, cir_name_text(items[i]));
    }
}

// A game that uses only the built-in groups needs no project.
static bool resolve(CirContext *context, const char *text, uint32_t *bits, CirError *error)
{
    Names names = built_in_names();
    if (parse(&names, text, bits, NULL)) {
        return true;
    }

    add_project_names(context, &names);
    return parse(&names, text, bits, error);
}

uint32_t cir_physics_group_bits(CirContext *context, CirName groups, uint32_t fallback)
{
    if (groups == 0) {
        return fallback;
    }

    CirPhysics *physics = cir_system_data(context, &cir_physics_system);
    cir_physics_follow_content(physics);
    const CirMapValue *known = cir_map_find(&physics->group_bits, groups);
    if (known != NULL) {
        return (uint32_t)known->number;
    }

    CirError error;
    uint32_t bits = 0;
    if (!resolve(context, cir_name_text(groups), &bits, &error)) {
        cir_physics_note_fault(physics, &error);
    }

    // Without memory, it is only worked out again.
    (void)cir_map_put(&physics->group_bits, groups, (CirMapValue){.number = bits});
    return bits;
}

bool cir_physics_read_groups(CirContext *context, const char *groups, uint32_t fallback,
                             uint32_t *bits)
{
    CirError error;
    *bits = fallback;
    if (groups[0] != '\0' && !resolve(context, groups, bits, &error)) {
        cir_call_fail(context, error.code, "%s", error.message);
        return false;
    }
    return true;
}

// Only the compiler can read the project. What a script spawns is checked in rules.c.
static bool check_words(CirReader *reader, const CirNode *node)
{
    if (node->kind != CIR_NODE_STRING) {
        return cir_reader_fail(reader, CIR_ERROR_TYPE, node,
                               "expected the name of a group in quotes, but found %s",
                               cir_node_describe(node));
    }

    Names names = built_in_names();
    uint32_t bits = 0;
    if (reader->read_file == NULL || parse(&names, node->text, &bits, NULL)) {
        return true;
    }

    const CirNode *project = reader->read_file(reader, CIR_PROJECT_FILE, node);
    const CirNode *list = cir_node_find(project, CIR_GROUPS_KEY);
    for (const CirNode *name = list ? list->first_child : NULL; name != NULL; name = name->next) {
        add_name(&names, name->kind == CIR_NODE_STRING ? name->text : "");
    }

    CirError error;
    return parse(&names, node->text, &bits, &error) ||
           cir_reader_fail(reader, error.code, node, "%s", error.message);
}

static bool read_groups(CirReader *reader, const CirNode *node, void *value)
{
    if (node->kind != CIR_NODE_ARRAY) {
        return check_words(reader, node) && cir_schema_read(reader, &cir_type_name, node, value);
    }

    const char *words = node->first_child == NULL ? no_group : "";
    for (const CirNode *word = node->first_child; word != NULL; word = word->next) {
        if (!check_words(reader, word)) {
            return false;
        }

        words = cir_arena_format(reader->arena, "%s%s%s", words, words[0] ? " " : "", word->text);
        if (words == NULL) {
            return cir_report_memory(reader->diagnostics);
        }
    }

    const CirNode joined = {CIR_NODE_STRING, node->place, .text = words,
                            .length = (uint32_t)strlen(words)};
    return cir_schema_read(reader, &cir_type_name, &joined, value);
}

const CirType cir_type_groups = {
    .kind = CIR_KIND_NAME, .name = "groups", .size = sizeof(CirName), .read = read_groups};

static bool check_new_name(CirReader *reader, const Names *names, const CirNode *node)
{
    if (node->length == 0 || node->length > 64 || strchr(node->text, ' ') != NULL) {
        return cir_reader_fail(reader, CIR_ERROR_VALUE, node,
                               "a group's name must be one short word, not \"%s\"", node->text);
    }
    if (find_name(names, node->text) < names->count || strcmp(node->text, no_group) == 0) {
        return cir_reader_fail(reader, CIR_ERROR_VALUE, node,
                               "the group \"%s\" exists already; take it out", node->text);
    }
    return names->count < CIR_MAX_GROUPS ||
           cir_reader_fail(reader, CIR_ERROR_LIMIT, node,
                           "with \"%s\" there are more than %d groups; merge some", node->text,
                           CIR_MAX_GROUPS);
}

static bool read_group_list(CirReader *reader, const CirNode *node, void *value)
{
    if (!cir_schema_read(reader, CIR_LIST_OF(&cir_type_name), node, value)) {
        return false;
    }

    Names names = built_in_names();
    for (const CirNode *name = node->first_child; name != NULL; name = name->next) {
        if (!check_new_name(reader, &names, name)) {
            return false;
        }
        add_name(&names, name->text);
    }
    return true;
}

const CirType cir_type_group_list = {.kind = CIR_KIND_LIST,
                                     .name = "list",
                                     .size = sizeof(CirSpan),
                                     .element = &cir_type_name,
                                     .read = read_group_list};
