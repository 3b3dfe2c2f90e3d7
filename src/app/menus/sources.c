// What a binding can name, and how each is read and written.
#include "app/menus/service.h"

#include "base/name.h"
#include "base/suggest.h"
#include "cirrate/component.h"
#include "cirrate/variables.h"
#include "script/local/convert.h"

#include <string.h>

#define NEGATION "not "

typedef enum Root {
    ROOT_STATE,
    ROOT_VARIABLE,
    ROOT_SCRIPT,
    ROOT_ENTITY,
    ROOT_SELF,
    ROOT_ITEM,
    ROOT_ROW,
    ROOT_COUNT,
} Root;

static const char *const root_names[ROOT_COUNT] = {"state", "var",  "script", "entity",
                                                   "self",  "item", "row"};

typedef struct Source {
    Root root;
    const char *rest;  // After the root and its dot.
    CirValuePath path; // For the state and the script.
} Source;

// NULL unless the text starts with the word. Every binding asks in every frame, and words this
// short are over before the C library's comparison has got going.
static const char *skip_word(const char *text, const char *word)
{
    while (*word != '\0' && *word == *text) {
        word++;
        text++;
    }
    return *word == '\0' ? text : NULL;
}

static bool find_root(const char *text, Source *source, CirError *error)
{
    for (uint32_t i = 0; i < ROOT_COUNT; i++) {
        const char *rest = skip_word(text, root_names[i]);
        if (rest != NULL && rest[0] == '.') {
            source->root = i;
            source->rest = rest + 1;
            return true;
        }
    }

    const size_t length = strcspn(text, ".");
    const CirPath typed = cir_path_format("%.*s", (int)length, text);
    CirSuggestion suggestion = {.typed = typed.text};
    for (uint32_t i = 0; i < ROOT_COUNT && text[length] == '.'; i++) {
        cir_suggestion_offer(&suggestion, root_names[i]);
    }
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                    "it must start with where the value is, as `state.gold` does%s",
                    cir_suggestion_hint(&suggestion));
}

// The nearest widget around this one whose `rows` is bound, and that binding.
static const CirWidget *find_list(const CirWidget *widget, const char **source)
{
    const CirName rows = cir_name_hash("rows");
    for (const CirWidget *list = widget->parent; list != NULL; list = list->parent) {
        for (uint32_t i = 0; i < list->node->bindings.count; i++) {
            const CirMenuBinding *binding = &CIR_ITEMS(list->node->bindings)[i];
            if (binding->attribute == rows) {
                *source = cir_text(&binding->source);
                return list;
            }
        }
    }
    return NULL;
}

static bool has_path(const Source *source)
{
    return source->root == ROOT_STATE || source->root == ROOT_SCRIPT;
}

// An item is a row of what its list counts, which may itself be an item of a list further out.
// NOLINTNEXTLINE(misc-no-recursion): once for each list around the widget.
static bool parse(const CirWidget *widget, const char *text, Source *source, CirError *error)
{
    if (!find_root(text, source, error)) {
        return false;
    }

    const char *steps = source->rest - 1;
    source->path.count = 0;
    if (source->root == ROOT_ITEM) {
        const char *counted = NULL;
        const CirWidget *list = find_list(widget, &counted);
        if (list == NULL || !parse(list, counted, source, error) || !has_path(source)) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "`item` needs a list around it that counts a table, as <list "
                            "rows=\"{state.items}\"> does");
        }
        if (!cir_value_path_extend(&source->path, "[row]", widget->row, error)) {
            return false;
        }
    }
    return !has_path(source) || cir_value_path_extend(&source->path, steps, widget->row, error);
}

// For a menu that has no script running. If it names one, why that is missing has been reported.
static bool check_names_script(const CirShownMenu *menu, CirError *error)
{
    return menu->tree->document->actions.script.name != 0 ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "<menu> has no `script`");
}

// An entity may come and go, so one that is absent has no value. A wrong field is an error.
static bool read_field(CirContext *context, CirEntity entity, const char *field, CirAny *value,
                       CirError *error)
{
    if (!cir_entity_is_null(entity) && cir_entity_exists(context, entity)) {
        *value = cir_entity_get(context, entity, field);
    }
    return !cir_call_take_error(context, error);
}

static bool read_entity(CirContext *context, const char *rest, CirAny *value, CirError *error)
{
    char name[CIR_VALUE_KEY_BYTES];
    const size_t length = strcspn(rest, ".");
    if (rest[length] == '\0' || length >= sizeof name) {
        return cir_fail(error, CIR_ERROR_SYNTAX, CIR_NOWHERE,
                        "expected a name and a field, as in `entity.lamp.light.intensity`");
    }

    memcpy(name, rest, length);
    name[length] = '\0';
    return read_field(context, cir_entity_find(context, name), rest + length + 1, value, error);
}

static bool read_self(const CirShownMenu *menu, const char *field, CirAny *value, CirError *error)
{
    if (cir_entity_is_null(menu->entity)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "`self` is the entity whose `menu` component shows this, but none does");
    }
    return read_field(menu->service->context, menu->entity, field, value, error);
}

static bool read_row(const CirWidget *widget, const char *rest, CirAny *value, CirError *error)
{
    if (widget->row < 0 || strcmp(rest, "number") != 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "there is only `row.number`, and only for what is in a list");
    }
    *value = (CirAny){&cir_type_int, {.integer = widget->row + 1}};
    return true;
}

static bool read_parsed(CirShownMenu *menu, const CirWidget *widget, const Source *source,
                        CirAny *value, CirError *error)
{
    CirContext *context = menu->service->context;
    const CirValueQuery query = {&source->path, widget->row, menu->is_fresh};

    switch (source->root) {
    case ROOT_STATE:
        return cir_local_read_state(context, &query, value, error);
    case ROOT_SCRIPT:
        return menu->script == NULL ? check_names_script(menu, error)
                                    : cir_local_script_read(menu->script, &query, value, error);
    case ROOT_VARIABLE:
        *value = cir_variable_get(context, source->rest);
        return !cir_call_take_error(context, error);
    case ROOT_ENTITY:
        return read_entity(context, source->rest, value, error);
    case ROOT_SELF:
        return read_self(menu, source->rest, value, error);
    default:
        return read_row(widget, source->rest, value, error);
    }
}

bool cir_source_read(CirShownMenu *menu, const CirWidget *widget, const char *source, CirAny *value,
                     CirError *error)
{
    const bool is_negated = skip_word(source, NEGATION) != NULL;
    Source parsed;
    *value = (CirAny){0};
    const bool succeeded =
        parse(widget, is_negated ? source + strlen(NEGATION) : source, &parsed, error) &&
        read_parsed(menu, widget, &parsed, value, error);

    if (is_negated) {
        *value = (CirAny){&cir_type_bool, {.boolean = !cir_any_is_true(*value)}};
    }
    return succeeded;
}

bool cir_source_is_state(CirShownMenu *menu, const CirWidget *widget, const char *source)
{
    Source parsed;
    if (!parse(widget, source, &parsed, NULL) || parsed.root == ROOT_SCRIPT) {
        return false;
    }
    if (parsed.root != ROOT_VARIABLE) {
        return true;
    }

    const CirVariable *variable =
        cir_variables_find(menu->service->context->variables, parsed.rest);
    return variable != NULL && variable->desc.is_state;
}

static bool write_variable(CirContext *context, const char *name, CirAny value, CirError *error)
{
    const CirVariable *variable = cir_variables_find(context->variables, name);
    CirNumberText room;
    if (variable != NULL) {
        value = cir_any_convert(value, variable->desc.initial.type->kind, &room);
    }

    cir_variable_set(context, name, value);
    return !cir_call_take_error(context, error);
}

bool cir_source_write(CirShownMenu *menu, const CirWidget *widget, const char *source,
                      CirError *error)
{
    Source parsed;
    if (!parse(widget, source, &parsed, error)) {
        return false;
    }
    if (parsed.root == ROOT_VARIABLE) {
        return write_variable(menu->service->context, parsed.rest, widget->value, error);
    }

    if (parsed.root != ROOT_SCRIPT) {
        return true;
    }
    return menu->script == NULL
               ? check_names_script(menu, error)
               : cir_local_script_write(menu->script, &parsed.path, widget->value, error);
}
