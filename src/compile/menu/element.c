#include "compile/menu/element.h"

#include "base/schema_type.h"
#include "base/suggest.h"
#include "ui/locale/template.h"

#include <string.h>

// A schema, and the struct that its attributes go into.
typedef struct Target {
    const CirType *schema;
    void *values;
    bool can_bind;
} Target;

enum {
    OWN,
    COMMON,
    ACTIONS,
    STYLE,
    MENU_ACTIONS,
    MOST_TARGETS,
};

typedef struct Reading {
    CirReader *reader;
    const CirWidgetKind *kind;
    CirMenuNode *node;
    CirNode attributes; // With the text between the tags as `text`.
    Target targets[MOST_TARGETS];
    uint32_t target_count;
    CirMenuBinding *bindings;
    CirMenuArgument *arguments;
    bool has_own_binding;
} Reading;

// NULL if no schema has it.
static const CirField *find_field(const Reading *reading, const char *name, const Target **target)
{
    for (uint32_t i = 0; i < reading->target_count; i++) {
        const CirField *field = cir_type_find_field(reading->targets[i].schema, name);
        if (field != NULL && !field->derived) {
            *target = &reading->targets[i];
            return field;
        }
    }
    return NULL;
}

// In a phrase, `{gold}` is an argument's place, so only a path with a dot is a binding there.
// The dot of a format, as in `{time:.1f}`, does not count.
static bool is_binding(const CirNode *value, bool is_phrase)
{
    const char *text = value->text;
    const bool is_braced = value->length > 2 && text[0] == '{' &&
                           strcspn(text + 1, "{}") == value->length - 2 &&
                           text[value->length - 1] == '}';
    return is_braced && (!is_phrase || text[strcspn(text, ".:")] == '.');
}

static bool is_written_phrase(const Reading *reading, const CirNode *attribute)
{
    const Target *target = NULL;
    const CirField *field = find_field(reading, attribute->key->text, &target);
    return field != NULL && field->type == &cir_type_phrase && !is_binding(attribute, true);
}

static bool is_argument(const Reading *reading, const char *name)
{
    if (strcmp(name, CIR_PHRASE_COUNT) == 0 &&
        cir_node_find(&reading->attributes, "plural") != NULL) {
        return true;
    }

    for (const CirNode *each = reading->attributes.first_child; each != NULL; each = each->next) {
        if (is_written_phrase(reading, each) &&
            cir_template_has_name(each->text, name, strlen(name))) {
            return true;
        }
    }
    return false;
}

static bool add_binding(Reading *reading, const CirNode *attribute)
{
    const char *start = attribute->text + 1 + strspn(attribute->text + 1, " ");
    uint32_t length = (uint32_t)strcspn(start, "}");
    while (length > 0 && start[length - 1] == ' ') {
        length--;
    }

    const char *colon = memchr(start, ':', length);
    if (colon != NULL) {
        return cir_reader_fail(reading->reader, CIR_ERROR_VALUE, attribute,
                               "only an argument takes a format; write text=\"{name%.40s\" "
                               "name=\"{%.*s}\"",
                               colon, (int)CIR_MIN(colon - start, 100), start);
    }

    const char *source = cir_arena_copy(reading->reader->arena, start, length);
    if (source == NULL) {
        return cir_report_memory(reading->reader->diagnostics);
    }

    reading->bindings[reading->node->bindings.count++] = (CirMenuBinding){
        .attribute = cir_name(attribute->key->text),
        .source = {{.pointer = source, .count = length}},
        .place = attribute->place,
    };
    return true;
}

static bool add_argument(Reading *reading, const CirNode *attribute)
{
    if (reading->node->arguments.count == CIR_MENU_MAX_ARGUMENTS) {
        return cir_reader_fail(reading->reader, CIR_ERROR_LIMIT, attribute->key,
                               "an element may have only %d arguments", CIR_MENU_MAX_ARGUMENTS);
    }

    CirMenuArgument *argument = &reading->arguments[reading->node->arguments.count++];
    argument->name = cir_name(attribute->key->text);
    if (is_binding(attribute, false)) {
        return add_binding(reading, attribute);
    }
    if (strncmp(attribute->text, "state.", strlen("state.")) == 0) {
        return cir_reader_fail(reading->reader, CIR_ERROR_VALUE, attribute,
                               "a binding needs braces; write %s=\"{%.100s}\"",
                               attribute->key->text, attribute->text);
    }
    argument->value = (CirText){{.pointer = attribute->text, .count = attribute->length}};
    return true;
}

static void ignore_error(void *context, const CirError *error)
{
    (void)context;
    (void)error;
}

static bool takes_text(const CirType *type)
{
    const CirKind kind = type->kind;
    return kind == CIR_KIND_TEXT || kind == CIR_KIND_NAME || kind == CIR_KIND_RESOURCE ||
           kind == CIR_KIND_ENUM || type->words || type == &cir_type_word;
}

// XML has only text. Where a field wants something else, this gives what the text would be in
// SJSON: a number, a bool, or a list of them. All else stays text, for the schema to take or
// refuse.
static CirNode typed_value(CirArena *arena, const CirType *type, const CirNode *attribute)
{
    const char *list = takes_text(type) ? NULL : cir_arena_format(arena, "[%s]", attribute->text);
    if (list == NULL) {
        return *attribute;
    }

    CirDiagnostics silent = {.receive = ignore_error};
    const CirNode *parsed =
        cir_sjson_parse_value(arena, (CirSource){"", list, strlen(list)}, &silent);
    CirNode *items = parsed == NULL ? NULL : CIR_ARENA_NEW(arena, CirNode, parsed->child_count);
    if (items == NULL || parsed->child_count == 0) {
        return *attribute;
    }

    CirNode *item = items;
    for (const CirNode *each = parsed->first_child; each != NULL; each = each->next, item++) {
        if (each->kind != CIR_NODE_NUMBER && each->kind != CIR_NODE_BOOL) {
            return *attribute;
        }
        *item = *each;
        item->place = attribute->place;
        item->key = attribute->key;
        item->next = each->next == NULL ? NULL : item + 1;
    }

    if (parsed->child_count == 1 && type->kind != CIR_KIND_LIST) {
        return items[0];
    }
    return (CirNode){.kind = CIR_NODE_ARRAY,
                     .place = attribute->place,
                     .key = attribute->key,
                     .first_child = items,
                     .child_count = parsed->child_count};
}

static bool fail_unknown(const Reading *reading, const CirNode *attribute)
{
    const CirNode *text = cir_node_find(&reading->attributes, "text");
    const CirPath formatted = cir_path_format("{%s:", attribute->key->text);
    if (text != NULL && strstr(text->text, formatted.text) != NULL) {
        return cir_reader_fail(reading->reader, CIR_ERROR_VALUE, text,
                               "a format must be as in %s.1f}, %sd} or %s02d}", formatted.text,
                               formatted.text, formatted.text);
    }

    CirSuggestion suggestion = {.typed = attribute->key->text, .whole_list = CIR_MENU_REFERENCE};
    for (uint32_t i = 0; i < reading->target_count; i++) {
        const CirType *schema = reading->targets[i].schema;
        for (uint32_t j = 0; j < schema->field_count; j++) {
            if (!schema->fields[j].derived) {
                cir_suggestion_offer(&suggestion, schema->fields[j].name);
            }
        }
    }
    return cir_reader_fail(reading->reader, CIR_ERROR_UNKNOWN, attribute->key,
                           "<%s> has no attribute \"%s\"%s", reading->kind->attributes->name,
                           attribute->key->text, cir_suggestion_hint(&suggestion));
}

static bool read_attribute(Reading *reading, const CirNode *attribute)
{
    const char *name = attribute->key->text;
    const Target *target = NULL;
    const CirField *field = find_field(reading, name, &target);
    if (field == NULL) {
        return is_argument(reading, name) ? add_argument(reading, attribute)
                                          : fail_unknown(reading, attribute);
    }

    if (is_binding(attribute, field->type == &cir_type_phrase)) {
        if (!target->can_bind || !cir_attribute_can_change(field)) {
            return cir_reader_fail(reading->reader, CIR_ERROR_VALUE, attribute,
                                   "\"%s\" cannot follow a binding; write it without braces", name);
        }
        reading->has_own_binding |= target == &reading->targets[OWN];
        return add_binding(reading, attribute);
    }

    if (target->schema == &cir_style_type) {
        cir_style_patch_mark(&reading->node->style, field);
    }
    const CirNode value = typed_value(reading->reader->arena, field->type, attribute);
    return cir_schema_read_field(reading->reader, field, &value, target->values);
}

// Finds `{state.gold}` in the middle of a phrase, where it would be shown as it is.
static bool check_no_paths(const Reading *reading, const CirNode *phrase)
{
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    for (const char *brace = strchr(phrase->text, '{'); brace != NULL;
         brace = strchr(brace + 1, '{')) {
        if (brace[1] == '{') {
            brace++;
            continue;
        }

        const size_t length = strspn(brace + 1, letters);
        const bool is_ended = brace[1 + length] == '}' || brace[1 + length] == ':';
        if (is_ended && memchr(brace, '.', length + 1) != NULL) {
            return cir_reader_fail(reading->reader, CIR_ERROR_VALUE, phrase,
                                   "a binding cannot be a part of a text; write {name} there, and "
                                   "add the attribute name=\"{%.*s}\"",
                                   (int)CIR_MIN(length, 100), brace + 1);
        }
    }
    return true;
}

static bool check_argument(const Reading *reading, const CirNode *phrase, const char *name)
{
    if (strcmp(name, "value") == 0) {
        return true;
    }

    const Target *target = NULL;
    if (find_field(reading, name, &target) != NULL) {
        return cir_reader_fail(reading->reader, CIR_ERROR_VALUE, phrase,
                               "{%s} cannot be an argument, since <%s> has an attribute of that "
                               "name; choose another",
                               name, reading->kind->attributes->name);
    }
    if (cir_node_find(&reading->attributes, name) == NULL) {
        return cir_reader_fail(reading->reader, CIR_ERROR_UNKNOWN, phrase,
                               "nothing gives {%s} a value; add an attribute such as "
                               "%s=\"{state.%s}\", or write {{ and }} for braces",
                               name, name, name);
    }
    return true;
}

static bool check_phrase(const Reading *reading, const CirNode *phrase)
{
    const char *cursor = phrase->text;
    for (CirTemplatePiece piece; cir_template_next(&cursor, &piece);) {
        if (!piece.is_name) {
            continue;
        }

        const char *name = cir_arena_copy(reading->reader->arena, piece.text, piece.length);
        if (name == NULL) {
            return cir_report_memory(reading->reader->diagnostics);
        }
        if (!check_argument(reading, phrase, name)) {
            return false;
        }
    }
    return check_no_paths(reading, phrase);
}

// Checks what no one attribute shows.
static bool check_whole(const Reading *reading)
{
    CirReader *reader = reading->reader;
    const CirNode *attributes = &reading->attributes;
    const CirNode *plural = cir_node_find(attributes, "plural");
    if (plural != NULL && (cir_node_find(attributes, "text") == NULL ||
                           cir_node_find(attributes, CIR_PHRASE_COUNT) == NULL)) {
        return cir_reader_fail(reader, CIR_ERROR_VALUE, plural->key,
                               "\"plural\" needs a \"text\", and a \"count\" to choose by");
    }

    CirAny value;
    CirError error = {0};
    if (!cir_widget_parse_value(reading->kind, cir_text(&reading->node->common.value), &value,
                                &error)) {
        return cir_reader_fail(reader, error.code, cir_node_find(attributes, "value"), "%s",
                               error.message);
    }

    const CirType *own = reading->kind->attributes;
    for (uint32_t i = 0; i < own->field_count; i++) {
        if (own->fields[i].required && cir_node_find(attributes, own->fields[i].name) == NULL) {
            return cir_reader_fail(reader, CIR_ERROR_VALUE, attributes,
                                   "<%s> needs the attribute \"%s\"", own->name,
                                   own->fields[i].name);
        }
    }
    if (own->check != NULL && !reading->has_own_binding &&
        !own->check(reading->targets[OWN].values, &error)) {
        return cir_reader_fail(reader, error.code, attributes, "%s", error.message);
    }
    return true;
}

// Has the text between the tags stand for the attribute `text`, in `node`.
static bool add_content(Reading *reading, const CirXmlElement *element, CirNode *node)
{
    static const CirNode key = {.kind = CIR_NODE_STRING, .text = "text", .length = 4};
    const CirNode *content = &element->content;
    if (content->length == 0) {
        return true;
    }
    if (element->first_child != NULL) {
        return cir_reader_fail(reading->reader, CIR_ERROR_SYNTAX, content,
                               "the text \"%.40s\" lies loose among elements; put it in a <label>",
                               content->text);
    }
    if (cir_node_find(&reading->attributes, "text") != NULL) {
        return cir_reader_fail(reading->reader, CIR_ERROR_SYNTAX, content,
                               "<%s> has a \"text\" already; keep that or this", element->name);
    }

    *node = *content;
    node->key = &key;
    node->next = reading->attributes.first_child;
    reading->attributes.first_child = node;
    reading->attributes.child_count++;
    return true;
}

// Gives the node its kind, its defaults and room for its lists.
static bool start_node(Reading *reading, CirMenuActions *menu_actions)
{
    CirArena *arena = reading->reader->arena;
    CirMenuNode *node = reading->node;
    const CirType *own = reading->kind->attributes;
    void *own_values = cir_arena_push(arena, own->size);
    reading->bindings = CIR_ARENA_NEW(arena, CirMenuBinding, reading->attributes.child_count);
    reading->arguments = CIR_ARENA_NEW(arena, CirMenuArgument, reading->attributes.child_count);
    if (own_values == NULL || reading->bindings == NULL || reading->arguments == NULL) {
        return cir_report_memory(reading->reader->diagnostics);
    }

    node->place = reading->attributes.place;
    node->attributes = (CirVariant){cir_name(own->name), {.pointer = own_values, .count = 1}};
    CIR_SET_ITEMS(node->bindings, reading->bindings, 0);
    CIR_SET_ITEMS(node->arguments, reading->arguments, 0);

    reading->targets[OWN] = (Target){own, own_values, .can_bind = menu_actions == NULL};
    reading->targets[COMMON] = (Target){&cir_widget_common_type, &node->common, .can_bind = true};
    reading->targets[ACTIONS] = (Target){&cir_widget_actions_type, &node->actions};
    reading->targets[STYLE] = (Target){&cir_style_type, &node->style.values, .can_bind = true};
    reading->targets[MENU_ACTIONS] = (Target){&cir_menu_actions_type, menu_actions};
    reading->target_count = menu_actions == NULL ? MENU_ACTIONS : MOST_TARGETS;
    for (uint32_t i = 0; i < reading->target_count; i++) {
        cir_type_initialize(reading->targets[i].schema, reading->targets[i].values);
    }
    return true;
}

bool cir_element_read(CirReader *reader, const CirXmlElement *element, const CirWidgetKind *kind,
                      CirMenuNode *node, CirMenuActions *menu_actions)
{
    Reading reading = {
        .reader = reader, .kind = kind, .node = node, .attributes = element->attributes};
    CirNode content;
    bool is_valid = add_content(&reading, element, &content);
    if (!start_node(&reading, menu_actions)) {
        return false;
    }

    const CirNode *first = reading.attributes.first_child;
    for (const CirNode *each = first; each != NULL; each = each->next) {
        is_valid &= read_attribute(&reading, each);
    }

    // A mistyped argument has been reported as an attribute; it is not reported again as missing.
    for (const CirNode *each = first; is_valid && each != NULL; each = each->next) {
        is_valid = !is_written_phrase(&reading, each) || check_phrase(&reading, each);
    }
    return is_valid && check_whole(&reading);
}
