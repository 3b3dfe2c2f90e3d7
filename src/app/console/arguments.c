#include "app/console/arguments.h"

#include <string.h>

#include "app/socket/methods.h"
#include "cirrate/entity.h"

size_t cir_word_length(const char *text)
{
    uint32_t depth = 0;
    bool is_quoted = false;

    size_t i = 0;
    for (; text[i] != '\0' && (is_quoted || depth > 0 || !strchr(CIR_BLANKS, text[i])); i++) {
        if (is_quoted && text[i] == '\\' && text[i + 1] != '\0') {
            i++;
        } else if (text[i] == '"') {
            is_quoted = !is_quoted;
        } else if (!is_quoted && strchr("[{", text[i])) {
            depth++;
        } else if (!is_quoted && depth > 0 && strchr("]}", text[i])) {
            depth--;
        }
    }
    return i;
}

static bool takes_text(const CirType *type)
{
    return type->kind == CIR_KIND_TEXT || type->kind == CIR_KIND_NAME ||
           type->kind == CIR_KIND_RESOURCE || type->kind == CIR_KIND_ENUM;
}

static bool read_word(CirArena *arena, const CirType *type, const char *word, CirNode *node,
                      CirError *error)
{
    *node = (CirNode){CIR_NODE_STRING, .text = word, .length = (uint32_t)strlen(word)};
    const bool is_one_quote = word[0] == '"' && word[cir_word_length(word)] == '\0';
    if (takes_text(type) && !is_one_quote) {
        return true;
    }

    const bool is_bare = strchr("\"[{", word[0]) == NULL;
    const bool is_bare_list = is_bare && strchr(word, ',') != NULL;
    const char *value = is_bare_list ? cir_arena_format(arena, "[%s]", word) : word;
    if (value == NULL) {
        return cir_fail_memory(error);
    }

    const CirNode *parsed = cir_method_parse(arena, value, strlen(value), error);
    if (parsed != NULL) {
        *node = *parsed;
    }

    // A bare word that is no value is text, which the parameter's own check may yet refuse.
    return parsed != NULL || is_bare ||
           cir_fail(error, error->code, CIR_NOWHERE, "cannot read `%.100s`: %s", word,
                    error->message);
}

static bool find_entity(CirContext *context, CirNode *node, CirError *error)
{
    const CirEntity entity = cir_entity_find(context, node->text);
    if (cir_call_take_error(context, error)) {
        return false;
    }
    if (entity.generation == 0) {
        return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "no entity is named \"%.200s\"",
                        node->text);
    }

    *node = (CirNode){CIR_NODE_NUMBER, .number = cir_handle_to_number(entity), .text = ""};
    return true;
}

static bool read_argument(CirContext *context, CirArena *arena, const CirType *type,
                          const char *word, CirNode *node, CirError *error)
{
    if (word == NULL) {
        return cir_fail_memory(error);
    }
    if (!read_word(arena, type, word, node, error)) {
        return false;
    }

    const bool names_entity = type == &cir_type_entity && node->kind == CIR_NODE_STRING;
    return !names_entity || find_entity(context, node, error);
}

bool cir_arguments_read(CirContext *context, CirArena *arena, const CirFunction *function,
                        const char *text, CirValue arguments[CIR_MAX_PARAMETERS], CirError *error)
{
    CirNode *nodes = CIR_ARENA_NEW(arena, CirNode, CIR_MAX_PARAMETERS);
    if (nodes == NULL) {
        return cir_fail_memory(error);
    }

    uint32_t count = 0;
    for (text += strspn(text, CIR_BLANKS); text[0] != '\0'; text += strspn(text, CIR_BLANKS)) {
        if (count == function->parameter_count) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "%s takes %u argument%s, so `%.100s` is too much",
                            cir_method_name(function).text, count, count == 1 ? "" : "s", text);
        }

        const CirType *type = function->parameters[count].type;
        const bool takes_rest = count + 1 == function->parameter_count && takes_text(type);
        const size_t length = takes_rest ? strlen(text) : cir_word_length(text);
        const char *word = cir_arena_copy(arena, text, length);
        if (!read_argument(context, arena, type, word, &nodes[count], error)) {
            return false;
        }

        if (count > 0) {
            nodes[count - 1].next = &nodes[count];
        }
        count++;
        text += length;
    }

    const CirNode list = {CIR_NODE_ARRAY, .child_count = count,
                          .first_child = count == 0 ? NULL : nodes};
    return cir_method_read_arguments(arena, function, &list, arguments, error);
}
