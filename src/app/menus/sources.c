// What a binding can name, and how each is read and written.
#include "app/menus/service.h"

#include "app/net/seats.h"
#include "base/name.h"
#include "base/suggest.h"
#include "cirrate/component.h"
#include "cirrate/variables.h"
#include "play/player/audience.h"
#include "script/local/convert.h"

#include <string.h>

#define NEGATION "not "

typedef enum Root {
    ROOT_STATE,
    ROOT_VARIABLE,
    ROOT_SCRIPT,
    ROOT_ENTITY,
    ROOT_SELF,
    ROOT_PLAYER,
    ROOT_ITEM,
    ROOT_ROW,
    ROOT_COUNT,
} Root;

static const char *const root_names[ROOT_COUNT] = {"state", "var",    "script", "entity",
                                                   "self",  "player", "item",   "row"};

typedef struct Source {
    Root root;
    bool is_negated;
    bool has_varying_steps;
    const char *rest; // After the root and its dot.

    // Whose row each step stands for: 0 for the widget's, 1 for that of its list, and so on.
    uint8_t lists_out[CIR_VALUE_PATH_MAX_STEPS];
    CirValuePath path; // For the state and the script.
} Source;

// NULL unless the text starts with the word.
static const char *skip_word(const char *text, const char *word)
{
    return strncmp(text, word, strlen(word)) == 0 ? text + strlen(word) : NULL;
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
        for (uint32_t i = 0; i < source->path.count; i++) {
            source->lists_out[i]++;
        }
        if (!cir_value_path_extend(&source->path, "[row]", widget->row, error)) {
            return false;
        }
    }
    return !has_path(source) || cir_value_path_extend(&source->path, steps, widget->row, error);
}

static Source *parse_and_keep(CirShownMenu *menu, const CirWidget *widget,
                              const CirBinding *binding, CirError *error)
{
    const char *negated = skip_word(binding->source, NEGATION);
    Source source = {.is_negated = negated != NULL};
    if (!parse(widget, negated != NULL ? negated : binding->source, &source, error)) {
        return NULL;
    }
    for (uint32_t i = 0; i < source.path.count; i++) {
        const CirValueStepKind kind = source.path.steps[i].kind;
        source.has_varying_steps |= kind == CIR_STEP_ROW || kind == CIR_STEP_PLAYER;
    }

    Source *kept = CIR_ARENA_NEW(&menu->source_arena, Source, 1);
    if (kept == NULL ||
        !cir_map_put(&menu->sources, (uintptr_t)binding->origin, (CirMapValue){.pointer = kept})) {
        (void)cir_fail_memory(error);
        return NULL;
    }
    *kept = source;
    return kept;
}

static int32_t row_of(const CirWidget *widget, uint32_t lists_out)
{
    const char *counted = NULL;
    for (uint32_t i = 0; i < lists_out && widget != NULL; i++) {
        widget = find_list(widget, &counted);
    }
    return widget == NULL ? -1 : widget->row;
}

// Whose the menu is: who has the entity that shows it, or else whoever is at this machine's seat 0.
static uint32_t player_of(const CirShownMenu *menu)
{
    CirContext *context = menu->service->context;
    const bool has_entity =
        !cir_entity_is_null(menu->entity) && cir_entity_exists(context, menu->entity);
    const CirPlayer *owner = has_entity ? cir_player_above(context, menu->entity) : NULL;
    if (owner != NULL) {
        return owner->index;
    }

    uint32_t player = 0;
    return cir_player_at_seat(context, 0, &player) ? player : 0;
}

// What the binding names for this widget, until it is asked of another. NULL after an error.
static const Source *find_source(CirShownMenu *menu, const CirWidget *widget,
                                 const CirBinding *binding, CirError *error)
{
    Source *source = cir_map_pointer(&menu->sources, (uintptr_t)binding->origin);
    if (source == NULL) {
        source = parse_and_keep(menu, widget, binding, error);
    }

    for (uint32_t i = 0; source != NULL && source->has_varying_steps && i < source->path.count;
         i++) {
        CirValueStep *step = &source->path.steps[i];
        if (step->kind == CIR_STEP_ROW) {
            step->index = (uint32_t)row_of(widget, source->lists_out[i]);
        } else if (step->kind == CIR_STEP_PLAYER) {
            step->index = player_of(menu);
        }
    }
    return source;
}

void cir_sources_forget(CirShownMenu *menu)
{
    cir_map_clear(&menu->sources);
    cir_arena_reset(&menu->source_arena);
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

static bool read_player(const CirShownMenu *menu, const char *rest, CirAny *value, CirError *error)
{
    const uint32_t player = player_of(menu);
    const bool is_number = strcmp(rest, "number") == 0;
    if (is_number || strcmp(rest, "index") == 0) {
        *value = (CirAny){&cir_type_int, {.integer = (int32_t)player + is_number}};
        return true;
    }

    CirContext *context = menu->service->context;
    return read_field(context, cir_player_entity(context, player), rest, value, error);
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
    case ROOT_PLAYER:
        return read_player(menu, source->rest, value, error);
    default:
        return read_row(widget, source->rest, value, error);
    }
}

bool cir_source_read(CirShownMenu *menu, const CirWidget *widget, const CirBinding *binding,
                     CirAny *value, CirError *error)
{
    *value = (CirAny){0};
    const Source *source = find_source(menu, widget, binding, error);
    if (source == NULL) {
        return false;
    }

    const bool succeeded = read_parsed(menu, widget, source, value, error);
    if (source->is_negated) {
        *value = (CirAny){&cir_type_bool, {.boolean = !cir_any_is_true(*value)}};
    }
    return succeeded;
}

bool cir_source_is_state(CirShownMenu *menu, const CirWidget *widget, const CirBinding *binding)
{
    const Source *source = find_source(menu, widget, binding, NULL);
    if (source == NULL || source->root == ROOT_SCRIPT) {
        return false;
    }
    if (source->root != ROOT_VARIABLE) {
        return true;
    }

    const CirVariable *variable =
        cir_variables_find(menu->service->context->variables, source->rest);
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

bool cir_source_write(CirShownMenu *menu, const CirWidget *widget, const CirBinding *binding,
                      CirError *error)
{
    const Source *source = find_source(menu, widget, binding, error);
    if (source == NULL) {
        return false;
    }
    if (source->is_negated) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "what starts with `not` cannot be written; bind the value itself");
    }
    if (source->root == ROOT_VARIABLE) {
        return write_variable(menu->service->context, source->rest, widget->value, error);
    }

    if (source->root != ROOT_SCRIPT) {
        return true;
    }
    return menu->script == NULL
               ? check_names_script(menu, error)
               : cir_local_script_write(menu->script, &source->path, widget->value, error);
}
