#include "compile/map/entities/class_check.h"

#include "base/schema_type.h"
#include "base/suggest.h"
#include "base/text.h"
#include "compile/map/entities/values.h"

#include <ctype.h>
#include <string.h>

static const char *const rule_lists[] = {"keys", "flags"};

static CirPath advise_on_member(const CirType *component, const char *path)
{
    const CirPath name = cir_path_format("%.*s", (int)strcspn(path, "."), path);
    if (cir_type_find_field(component, name.text) != NULL) {
        return (CirPath){0};
    }

    CirSuggestion suggestion = {.typed = name.text};
    for (uint32_t i = 0; i < component->field_count; i++) {
        cir_suggestion_offer(&suggestion, component->fields[i].name);
    }
    return cir_path_format("a %s has no \"%s\"%s", component->name, name.text,
                           cir_suggestion_hint(&suggestion));
}

CirPath cir_map_field_advice(const CirRegistry *registry, const char *path)
{
    const size_t length = strcspn(path, ".");
    if (path[length] != '.') {
        return (CirPath){0};
    }

    const CirPath name = cir_path_format("%.*s", (int)length, path);
    CirSuggestion suggestion = {.typed = name.text};
    const CirComponentType *each = NULL;
    for (uint32_t i = 0; (each = cir_registry_component(registry, i)) != NULL; i++) {
        if (strcmp(each->type->name, name.text) == 0) {
            return each->has_properties ? (CirPath){0}
                                        : advise_on_member(each->type, path + length + 1);
        }
        cir_suggestion_offer(&suggestion, each->type->name);
    }

    const bool is_near = suggestion.nearest != NULL && suggestion.distance <= 1;
    return is_near ? cir_path_format("did you mean \"%s%s\"?", suggestion.nearest, path + length)
                   : (CirPath){0};
}

// What a value of the type must be; or NULL if the text is that.
static const char *find_lack(CirMapKeyType type, const char *text)
{
    float values[4];
    const uint32_t count = cir_map_parse_numbers(text, values, CIR_COUNT(values));
    const bool is_truth = strcmp(text, "true") == 0 || strcmp(text, "false") == 0;
    switch (type) {
    case CIR_MAP_KEY_NUMBER:
    case CIR_MAP_KEY_LENGTH:
        return count == 1 ? NULL : "a number";
    case CIR_MAP_KEY_BOOL:
        return count == 1 || is_truth ? NULL : "true or false";
    case CIR_MAP_KEY_NUMBERS:
        return count > 0 ? NULL : "up to four numbers";
    case CIR_MAP_KEY_OFFSET:
    case CIR_MAP_KEY_DIRECTION:
    case CIR_MAP_KEY_COLOR:
        return count == 3 ? NULL : "three numbers";
    default:
        return NULL;
    }
}

bool cir_map_check_default(const void *meaning, CirError *error)
{
    const CirMapKeyMeaning *key = meaning;
    const char *text = cir_text(&key->initial);
    const char *lack = text[0] == '\0' ? NULL : find_lack(key->type, text);
    return lack == NULL ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "the default is \"%s\", but must be %s; change it, or the key's \"type\"", text,
                    lack);
}

static const CirNode *first_rule(const CirNode *map_class, const char *list)
{
    const CirNode *rules = cir_node_find(map_class, list);
    return rules != NULL && rules->kind == CIR_NODE_OBJECT ? rules->first_child : NULL;
}

bool cir_map_check_fields(CirCompileJob *job, CirReader *reader, const CirNode *map_class)
{
    for (uint32_t i = 0; i < CIR_COUNT(rule_lists); i++) {
        for (const CirNode *rule = first_rule(map_class, rule_lists[i]); rule; rule = rule->next) {
            const CirNode *field = cir_node_find(rule, "field");
            const CirPath advice =
                cir_map_field_advice(job->registry, field == NULL ? "" : field->text);
            if (field != NULL && advice.text[0] != '\0') {
                return cir_reader_fail(reader, CIR_ERROR_UNKNOWN, field,
                                       "the field \"%s\" is unknown; %s", field->text, advice.text);
            }
        }
    }
    return true;
}

static bool is_letter(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

static bool has_word(CirSource source, const char *word)
{
    const char *text = (const char *)source.bytes;
    const size_t length = strlen(word);
    for (size_t at = 0; at + length <= source.size; at++) {
        if (memcmp(text + at, word, length) == 0 && (at == 0 || !is_letter(text[at - 1])) &&
            (at + length == source.size || !is_letter(text[at + length]))) {
            return true;
        }
    }
    return false;
}

void cir_map_check_properties(CirCompileJob *job, const char *unit_path)
{
    const CirNode *unit = cir_job_read_sjson(job, unit_path, CIR_NOWHERE);
    const bool is_lua = cir_node_find(unit, "script") != NULL;
    const CirNode *script = cir_node_find(unit, is_lua ? "script" : "cplus");
    const CirNode *file = cir_node_find(script, is_lua ? "class" : "script");
    file = file != NULL ? file : script;

    // A script that requires or includes another may inherit any property.
    CirSource source;
    CirError ignored;
    if (file == NULL || file->kind != CIR_NODE_STRING ||
        !cir_job_try_read(job, file->text, &source, &ignored) ||
        has_word(source, is_lua ? "require" : "include")) {
        return;
    }

    const CirNode *map_class = cir_node_find(unit, CIR_MAP_CLASS_KEY);
    for (uint32_t i = 0; i < CIR_COUNT(rule_lists); i++) {
        for (const CirNode *rule = first_rule(map_class, rule_lists[i]); rule; rule = rule->next) {
            if (cir_node_find(rule, "field") == NULL && !has_word(source, rule->key->text)) {
                cir_warn(job->diagnostics, CIR_ERROR_UNKNOWN, (CirPosition){unit_path, rule->place},
                         "%s has no property \"%s\"; mend the name, or give it a \"field\"",
                         file->text, rule->key->text);
            }
        }
    }
}
