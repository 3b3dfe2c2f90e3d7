// Compiles a `.menu` file: see compilers.h.
#include "base/map.h"
#include "base/name.h"
#include "base/suggest.h"
#include "compile/menu/compilers.h"
#include "compile/menu/element.h"
#include "compile/menu/links.h"
#include "ui/menu/widgets/kinds.h"

#include <string.h>

typedef struct Compiling {
    CirReader reader;
    CirMenuDocument document;
    CirMenuNode *nodes;
    CirMap ids; // To the node that has each.
} Compiling;

#define fail_at(compiling, code, element, ...)                                                     \
    cir_reader_fail(&(compiling)->reader, code, element, __VA_ARGS__)

static uint32_t count_elements(const CirXmlElement *element)
{
    uint32_t count = 1;
    for (const CirXmlElement *child = element->first_child; child != NULL; child = child->next) {
        count += count_elements(child);
    }
    return count;
}

static bool fail_unknown(Compiling *compiling, const CirXmlElement *element)
{
    CirSuggestion suggestion = {.typed = element->name, .whole_list = CIR_MENU_REFERENCE};
    for (uint32_t i = 0; cir_widget_kind_at(i) != NULL; i++) {
        cir_suggestion_offer(&suggestion, cir_widget_kind_at(i)->attributes->name);
    }
    return fail_at(compiling, CIR_ERROR_UNKNOWN, element, "unknown widget <%s>%s", element->name,
                   cir_suggestion_hint(&suggestion));
}

// `outer` is the parent's kind, or NULL if that is unknown.
static bool check_nesting(Compiling *compiling, const CirXmlElement *element,
                          const CirWidgetKind *kind, const CirWidgetKind *outer)
{
    if (kind == &cir_menu_kind && element->parent != NULL) {
        return fail_at(compiling, CIR_ERROR_VALUE, element,
                       "only the outermost element may be a <menu>; use a <panel>");
    }
    if (outer == NULL || element->parent == NULL) {
        return true;
    }

    const char *parent = element->parent->name;
    if (outer->children == CIR_CHILDREN_NONE) {
        return fail_at(
            compiling, CIR_ERROR_VALUE, element,
            "<%s> cannot hold other widgets; put the two in a <row>, <column> or <stack>", parent);
    }
    if (outer->only_child != NULL && strcmp(outer->only_child, element->name) != 0) {
        return fail_at(compiling, CIR_ERROR_VALUE, element, "<%s> holds only <%s>, not <%s>",
                       parent, outer->only_child, element->name);
    }
    if (outer == &cir_list_kind && element != element->parent->first_child) {
        return fail_at(compiling, CIR_ERROR_VALUE, element,
                       "<%s> holds one <%s>, which is the pattern for all of its rows; give "
                       "\"rows\", or call menu.set_items",
                       parent, element->name);
    }
    if (kind->only_parent != NULL && strcmp(kind->only_parent, parent) != 0) {
        return fail_at(compiling, CIR_ERROR_VALUE, element, "<%s> must be directly inside <%s>",
                       element->name, kind->only_parent);
    }
    return true;
}

static bool claim_id(Compiling *compiling, const CirXmlElement *element, CirMenuNode *node)
{
    const CirName id = node->common.id;
    const CirMenuNode *earlier = id == 0 ? NULL : cir_map_pointer(&compiling->ids, id);
    if (earlier != NULL) {
        return fail_at(compiling, CIR_ERROR_VALUE, cir_node_find(&element->attributes, "id"),
                       "line %u has the id \"%s\" already; rename one, or use a class",
                       earlier->place.line, cir_name_text(id));
    }
    return id == 0 || cir_map_put(&compiling->ids, id, (CirMapValue){.pointer = node}) ||
           cir_report_memory(compiling->reader.diagnostics);
}

static bool add_element(Compiling *compiling, const CirXmlElement *element,
                        const CirWidgetKind *outer)
{
    const uint32_t index = compiling->document.nodes.count++;
    CirMenuNode *node = &compiling->nodes[index];
    CirMenuActions *menu_actions = index == 0 ? &compiling->document.actions : NULL;
    const CirWidgetKind *kind = cir_widget_kind_find(cir_name_hash(element->name));

    bool is_valid = kind == NULL ? fail_unknown(compiling, element)
                                 : check_nesting(compiling, element, kind, outer) &&
                                       cir_element_read(&compiling->reader, element, kind, node,
                                                        menu_actions) &&
                                       claim_id(compiling, element, node);
    for (const CirXmlElement *child = element->first_child; child != NULL; child = child->next) {
        is_valid &= add_element(compiling, child, kind);
    }

    node->descendant_count = compiling->document.nodes.count - index - 1;
    return is_valid;
}

static bool is_kind(const CirMenuNode *node, const CirWidgetKind *kind)
{
    return node->attributes.tag == cir_name_hash(kind->attributes->name);
}

static bool check_opens(Compiling *compiling, CirWord id)
{
    const CirMenuNode *named = cir_map_pointer(&compiling->ids, id.name);
    if (named != NULL && is_kind(named, &cir_dialog_kind)) {
        return true;
    }

    const CirNode place = {.place = id.place};
    CirSuggestion suggestion = {.typed = cir_name_text(id.name)};
    if (cir_path_has_extension(suggestion.typed, ".menu")) {
        return fail_at(compiling, CIR_ERROR_VALUE, &place,
                       "`opens` is for a <dialog>; to open a file, write on_click=\"open:%s\"",
                       suggestion.typed);
    }

    for (uint32_t i = 0; i < compiling->document.nodes.count; i++) {
        const CirMenuNode *node = &compiling->nodes[i];
        if (is_kind(node, &cir_dialog_kind) && node->common.id != 0) {
            cir_suggestion_offer(&suggestion, cir_name_text(node->common.id));
        }
    }
    return fail_at(compiling, CIR_ERROR_UNKNOWN, &place, "no <dialog> has the id \"%s\"%s",
                   suggestion.typed, cir_suggestion_hint(&suggestion));
}

// Stops at the first fault, since the hint for each looks through the whole menu.
static bool check_dialog_buttons(Compiling *compiling)
{
    uint32_t dialogs_end = 0; // After the last node of any dialog so far.
    for (uint32_t i = 0; i < compiling->document.nodes.count; i++) {
        const CirMenuNode *node = &compiling->nodes[i];
        if (is_kind(node, &cir_dialog_kind)) {
            dialogs_end = CIR_MAX(dialogs_end, i + 1 + node->descendant_count);
        }
        if (!is_kind(node, &cir_button_kind)) {
            continue;
        }

        const CirButtonAttributes *button = node->attributes.value.pointer;
        if (button->closes && i >= dialogs_end) {
            return fail_at(compiling, CIR_ERROR_VALUE, node,
                           "`closes` is for a button in a <dialog>; to close the whole menu, "
                           "write on_click=\"close\"");
        }
        if (button->opens.name != 0 && !check_opens(compiling, button->opens)) {
            return false;
        }
    }
    return true;
}

static bool add_base_style(CirCompileJob *job, const CirXmlElement *root, const CirMenuNode *node)
{
    CirMenuSettings *settings = (CirMenuSettings *)node->attributes.value.pointer;
    return cir_node_find(&root->attributes, "base_style") != NULL ||
           cir_job_resolve(job, &cir_style_resource, CIR_DEFAULT_STYLE,
                           (CirPosition){job->path, root->place}, &settings->base_style);
}

static bool compile_menu(CirCompileJob *job)
{
    CirSource source;
    if (!cir_job_read_text(job, job->path, CIR_NOWHERE, &source)) {
        return false;
    }

    const CirXmlLimits limits = {CIR_MENU_MAX_DEPTH, CIR_MENU_MAX_WIDGETS};
    const CirXmlElement *root = cir_xml_parse(job->arena, source, limits, job->diagnostics);
    if (root == NULL) {
        return false;
    }

    Compiling compiling = {.reader = cir_job_reader(job, job->path), .ids.heap = job->heap};
    if (strcmp(root->name, "menu") != 0) {
        return fail_at(&compiling, CIR_ERROR_VALUE, root,
                       "the outermost element must be <menu>, not <%s>", root->name);
    }

    compiling.nodes = CIR_ARENA_NEW(job->arena, CirMenuNode, count_elements(root));
    if (compiling.nodes == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    CIR_SET_ITEMS(compiling.document.nodes, compiling.nodes, 0);
    const bool is_valid = add_element(&compiling, root, NULL) && check_dialog_buttons(&compiling) &&
                          add_base_style(job, root, compiling.nodes);
    cir_map_free(&compiling.ids);
    return is_valid && cir_job_emit(job, &compiling.document);
}

static void inspect_menu(const void *data, CirBuffer *json)
{
    const CirMenuDocument *document = data;
    uint32_t binding_count = 0;
    for (uint32_t i = 0; i < document->nodes.count; i++) {
        const CirMenuNode *node = &CIR_ITEMS(document->nodes)[i];
        binding_count += node->bindings.count + (node->actions.bind.name != 0);
    }
    cir_buffer_format(json, "\"widgets\": %u, \"bindings\": %u", document->nodes.count,
                      binding_count);
}

const CirCompiler cir_menu_compiler = {
    .type = &cir_menu_resource,
    .compile = compile_menu,
    .inspect = inspect_menu,
    .finish = cir_menus_check_links,
};
