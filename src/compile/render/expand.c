// Turns branches, repeats, lists of formats and `uses` into flat lists of plain items.
#include "compile/render/counters.h"

#include "base/suggest.h"

#include <math.h>
#include <string.h>

enum {
    MOST_REPEATS = 256,
    MOST_STEPS = 16384, // Repeats multiply when they nest.
};

typedef struct Expansion {
    CirConfigTree *tree;
    const CirNode *input_sets;
    uint32_t step_count;
    const char *kind; // "modifiers", "layers" or "resources": the key of a repeat's list.
} Expansion;

// What the branches and repeats around an item give it.
typedef struct Scope {
    CirNode *output;
    const CirNode *conditions; // A list; may be NULL.
    const CirCounter *counter;
} Scope;

static void expand_list(Expansion *expansion, const CirNode *list, Scope scope);

static Scope narrowed(CirConfigTree *tree, Scope scope, const CirNode *condition, bool holds)
{
    CirNode *added = cir_tree_copy(tree, condition);
    if (!holds && added != NULL) {
        const char *text = cir_arena_format(tree->job->arena, "!%s", condition->text);
        added = cir_tree_string(tree, text, condition);
    }

    CirNode *conditions = cir_tree_as_list(tree, scope.conditions);
    cir_tree_insert(conditions, added, NULL);
    scope.conditions = conditions;
    return scope;
}

// Gives the scope in which all of the item's `if` holds. `otherwise` goes in once for each way in
// which it can fail, so that every item's conditions are a plain list that must all hold.
static Scope expand_conditions(Expansion *expansion, const CirNode *item, const CirNode *otherwise,
                               Scope scope)
{
    CirConfigTree *tree = expansion->tree;
    CirNode *conditions = cir_tree_as_list(tree, cir_node_find(item, "if"));
    cir_counters_fill(tree, conditions, scope.counter);

    for (const CirNode *each = cir_tree_first(conditions); each != NULL; each = each->next) {
        if (!cir_tree_expect(tree, each, CIR_NODE_STRING)) {
            continue;
        }
        if (otherwise != NULL) {
            expand_list(expansion, otherwise, narrowed(tree, scope, each, false));
        }
        scope = narrowed(tree, scope, each, true);
    }
    return scope;
}

static void expand_branch(Expansion *expansion, const CirNode *branch, Scope scope)
{
    static const char *const keys[] = {"type", "name", "if", "then", "else", NULL};
    if (!cir_tree_check_keys(expansion->tree, branch, "branch", keys)) {
        return;
    }
    if (cir_node_find(branch, "if") == NULL) {
        cir_tree_fail(expansion->tree, CIR_ERROR_VALUE, branch, "branch needs the key \"if\"");
        return;
    }

    scope = expand_conditions(expansion, branch, cir_node_find(branch, "else"), scope);
    const CirNode *then = cir_node_find(branch, "then");
    expand_list(expansion, then, scope);

    // An empty one stays, so that a mistake in its condition is still found.
    if (cir_tree_first(then) == NULL && strcmp(expansion->kind, "modifiers") == 0) {
        CirNode *empty = cir_tree_copy(expansion->tree, branch);
        cir_tree_take(empty, "name");
        cir_tree_take(empty, "else");
        cir_tree_set(expansion->tree, empty, "if",
                     cir_tree_as_list(expansion->tree, scope.conditions));
        cir_tree_insert(scope.output, empty, NULL);
    }
}

static void expand_repeat(Expansion *expansion, const CirNode *repeat, Scope scope)
{
    CirConfigTree *tree = expansion->tree;
    const char *const keys[] = {"type", "name", "if", "count", "counter", expansion->kind, NULL};
    const CirNode *name = cir_node_find(repeat, "counter");
    CirNode *count = cir_tree_copy(tree, cir_node_find(repeat, "count"));
    cir_counters_fill(tree, count, scope.counter);
    if (!cir_tree_check_keys(tree, repeat, "repeat", keys) ||
        (name != NULL && !cir_tree_expect(tree, name, CIR_NODE_STRING))) {
        return;
    }
    if (count == NULL || count->kind != CIR_NODE_NUMBER || count->number != floor(count->number) ||
        count->number < 0 || count->number > MOST_REPEATS) {
        cir_tree_fail(tree, CIR_ERROR_VALUE, count == NULL ? repeat : count,
                      "a repeat needs a \"count\" that is a whole number from 0 to %d",
                      MOST_REPEATS);
        return;
    }

    CirCounter counter = {name == NULL ? "i" : name->text, 0, (uint32_t)count->number,
                          scope.counter};
    scope = expand_conditions(expansion, repeat, NULL, scope);
    scope.counter = &counter;

    // A fault in the list would be reported once for each turn.
    const uint32_t earlier_errors = tree->diagnostics.error_count;
    while (counter.value < counter.count && tree->diagnostics.error_count == earlier_errors) {
        expand_list(expansion, cir_node_find(repeat, expansion->kind), scope);
        counter.value++;
    }
}

// Not every pass has all that a set offers, so its inputs are optional.
static CirNode *as_optional_input(CirConfigTree *tree, const CirNode *source)
{
    CirNode *input = cir_tree_copy(tree, source);
    if (source->kind != CIR_NODE_OBJECT) {
        CirNode *resource = input;
        input = cir_tree_new(tree, CIR_NODE_OBJECT, source);
        cir_tree_set(tree, input, "resource", resource);
    }

    CirNode *yes = cir_tree_new(tree, CIR_NODE_BOOL, source);
    if (yes != NULL && cir_node_find(input, "optional") == NULL) {
        yes->boolean = true;
        cir_tree_set(tree, input, "optional", yes);
    }
    return input;
}

static void use_set(Expansion *expansion, CirNode *inputs, const CirNode *name)
{
    CirConfigTree *tree = expansion->tree;
    const CirNode *set = cir_node_find(expansion->input_sets, name->text);
    if (set == NULL && !tree->is_part) {
        CirSuggestion suggestion = {.typed = name->text};
        for (set = cir_tree_first(expansion->input_sets); set != NULL; set = set->next) {
            cir_suggestion_offer(&suggestion, set->key->text);
        }
        cir_tree_fail(tree, CIR_ERROR_UNKNOWN, name, "unknown input set \"%s\"%s", name->text,
                      cir_suggestion_hint(&suggestion));
    }
    if (set == NULL || !cir_tree_expect(tree, set, CIR_NODE_OBJECT)) {
        return;
    }

    for (const CirNode *input = set->first_child; input != NULL; input = input->next) {
        if (cir_node_find(inputs, input->key->text) == NULL) {
            cir_tree_set(tree, inputs, input->key->text, as_optional_input(tree, input));
        }
    }
}

static void expand_uses(Expansion *expansion, CirNode *item)
{
    CirConfigTree *tree = expansion->tree;
    const CirNode *uses = cir_tree_take(item, "uses");
    if (uses != NULL && cir_node_find(item, "inputs") == NULL) {
        cir_tree_set(tree, item, "inputs", cir_tree_new(tree, CIR_NODE_OBJECT, uses));
    }

    CirNode *inputs = cir_tree_find(item, "inputs");
    if (uses == NULL || !cir_tree_expect(tree, inputs, CIR_NODE_OBJECT)) {
        return;
    }
    for (uses = cir_tree_first(cir_tree_as_list(tree, uses)); uses != NULL; uses = uses->next) {
        if (cir_tree_expect(tree, uses, CIR_NODE_STRING)) {
            use_set(expansion, inputs, uses);
        }
    }
}

// A modifier's keys belong to its type, so its conditions go on a branch around it.
static void emit(Expansion *expansion, CirNode *item, Scope scope)
{
    CirConfigTree *tree = expansion->tree;
    if (scope.conditions != NULL && strcmp(expansion->kind, "modifiers") == 0) {
        CirNode *branch = cir_tree_new(tree, CIR_NODE_OBJECT, item);
        cir_tree_set(tree, branch, "type", cir_tree_string(tree, "branch", item));
        cir_tree_set(tree, branch, "then", cir_tree_as_list(tree, item));
        item = branch;
    }
    cir_tree_set(tree, item, "if", cir_tree_copy(tree, scope.conditions));
    cir_tree_insert(scope.output, item, NULL);
}

// The last is taken even if the device lacks it, so that the error names this resource.
static void expand_formats(Expansion *expansion, const CirNode *resource, Scope scope)
{
    CirConfigTree *tree = expansion->tree;
    const CirNode *formats = cir_node_find(resource, "format");
    for (const CirNode *format = formats->first_child; format != NULL; format = format->next) {
        if (!cir_tree_expect(tree, format, CIR_NODE_STRING)) {
            return;
        }

        const char *text = cir_arena_format(tree->job->arena, "device.format.%s", format->text);
        const CirNode *condition = cir_tree_string(tree, text, format);
        CirNode *variant = cir_tree_copy(tree, resource);
        cir_tree_set(tree, variant, "format", cir_tree_copy(tree, format));
        emit(expansion, variant, format->next ? narrowed(tree, scope, condition, true) : scope);
        scope = narrowed(tree, scope, condition, false);
    }
}

// Its owner already has the conditions, so only the counters reach inside.
static void expand_own_modifiers(Expansion *expansion, CirNode *item, const CirNode *modifiers,
                                 Scope scope)
{
    CirNode *flat = cir_tree_new(expansion->tree, CIR_NODE_ARRAY, modifiers);
    expand_list(expansion, modifiers, (Scope){.output = flat, .counter = scope.counter});
    cir_tree_set(expansion->tree, item, "modifiers", flat);
}

static void expand_plain(Expansion *expansion, const CirNode *source, Scope scope)
{
    scope = expand_conditions(expansion, source, NULL, scope);
    CirNode *item = cir_tree_copy(expansion->tree, source);
    cir_tree_take(item, "if");
    const CirNode *modifiers = cir_tree_take(item, "modifiers");
    cir_counters_fill(expansion->tree, item, scope.counter);
    if (modifiers != NULL) {
        expand_own_modifiers(expansion, item, modifiers, scope);
    }

    const bool is_resource = strcmp(expansion->kind, "resources") == 0;
    if (!is_resource) {
        expand_uses(expansion, item);
    }

    const CirNode *format = cir_node_find(item, "format");
    if (is_resource && format != NULL && format->kind == CIR_NODE_ARRAY && format->child_count) {
        expand_formats(expansion, item, scope);
    } else {
        emit(expansion, item, scope);
    }
}

static bool take_step(Expansion *expansion, const CirNode *node)
{
    if (++expansion->step_count == MOST_STEPS) {
        cir_tree_fail(expansion->tree, CIR_ERROR_LIMIT, node,
                      "repeats and branches make more than %d items; lower a \"count\"",
                      MOST_STEPS);
    }
    return expansion->step_count < MOST_STEPS;
}

static void expand_list(Expansion *expansion, const CirNode *list, Scope scope)
{
    if (!cir_tree_expect(expansion->tree, list, CIR_NODE_ARRAY)) {
        return;
    }

    for (const CirNode *item = list->first_child; item != NULL; item = item->next) {
        if (!take_step(expansion, item) ||
            !cir_tree_expect(expansion->tree, item, CIR_NODE_OBJECT)) {
            return;
        }
        if (cir_tree_says(item, "type", "branch")) {
            expand_branch(expansion, item, scope);
        } else if (cir_tree_says(item, "type", "repeat")) {
            expand_repeat(expansion, item, scope);
        } else {
            expand_plain(expansion, item, scope);
        }
    }
}

static void expand_in_place(Expansion *expansion, CirNode *list, const char *kind)
{
    if (list == NULL) {
        return;
    }

    const CirNode source = *list;
    list->first_child = NULL;
    list->child_count = 0;
    expansion->kind = kind;
    expand_list(expansion, &source, (Scope){list});
}

static void expand_viewports(Expansion *expansion)
{
    CirConfigTree *tree = expansion->tree;
    const CirNode *of_all = cir_tree_take(tree->root, "viewport_resources");
    CirNode *viewport = cir_tree_first(cir_node_find(tree->root, "viewports"));
    for (; viewport != NULL; viewport = cir_tree_next(viewport)) {
        const CirNode *own = cir_node_find(viewport, "resources");
        if (viewport->kind == CIR_NODE_OBJECT &&
            (own == NULL || cir_tree_expect(tree, own, CIR_NODE_ARRAY))) {
            CirNode *resources = cir_tree_as_list(tree, of_all);
            cir_config_merge_resources(tree, resources, own);
            expand_in_place(expansion, resources, "resources");
            cir_tree_set(tree, viewport, "resources", resources);
        }
    }
}

void cir_config_expand(CirConfigTree *tree)
{
    Expansion expansion = {tree, cir_tree_take(tree->root, "input_sets")};
    expand_in_place(&expansion, cir_tree_find(tree->root, "global_resources"), "resources");
    expand_viewports(&expansion);

    CirNode *layers = cir_tree_first(cir_node_find(tree->root, "layer_configs"));
    for (; layers != NULL; layers = cir_tree_next(layers)) {
        expand_in_place(&expansion, layers, "layers");
    }

    CirNode *generator = cir_tree_first(cir_node_find(tree->root, "resource_generators"));
    for (; generator != NULL; generator = cir_tree_next(generator)) {
        expand_in_place(&expansion, cir_tree_find(generator, "modifiers"), "modifiers");
    }
}
