#include "ui/menu/document.h"

#include "ui/menu/widget.h"

const CirType cir_type_phrase = {.kind = CIR_KIND_TEXT, .name = "phrase", .size = sizeof(CirText)};

static const CirType text_kind_type = {CIR_ENUM("text_is", "plain", "markup", "phrase")};

static const CirField common_fields[] = {
    {CIR_FIELD(CirWidgetCommon, id, &cir_type_name),
     .doc = "What scripts and `#id` selectors know it by. No two may share one."},
    {CIR_FIELD_NAMED("class", CirWidgetCommon, classes, &cir_type_text),
     .doc = "Names for `.class` selectors, with spaces between."},
    {CIR_FIELD(CirWidgetCommon, text, &cir_type_phrase),
     .doc = "What it says. It may also be written between the tags."},
    {CIR_FIELD(CirWidgetCommon, plural, &cir_type_phrase),
     .doc = "The plural of `text`, chosen by the argument `count`."},
    {CIR_FIELD(CirWidgetCommon, context, &cir_type_text),
     .doc = "Tells its phrases from equal ones that translate differently."},
    {CIR_FIELD(CirWidgetCommon, note, &cir_type_text), .doc = "A remark for translators."},
    {CIR_FIELD(CirWidgetCommon, translate, &cir_type_bool),
     .doc = "False leaves its phrases as they are written."},
    {CIR_FIELD(CirWidgetCommon, text_is, &text_kind_type),
     .doc = "What a text that is bound or set is: shown as it is; markup, as `locale.text` gives; "
            "or a phrase to translate, as `locale.mark` gives."},
    {CIR_FIELD(CirWidgetCommon, value, &cir_type_text),
     .doc = "The value that it starts with. `{value}` shows it in a phrase."},
    {CIR_FIELD(CirWidgetCommon, visible, &cir_type_bool),
     .doc = "False hides it, and gives up its room."},
    {CIR_FIELD(CirWidgetCommon, enabled, &cir_type_bool),
     .doc = "False keeps the player from it, and from all inside it."},
    {CIR_FIELD(CirWidgetCommon, autofocus, &cir_type_bool), .doc = "It has the focus at first."},
};

const CirType cir_widget_common_type = {
    CIR_STRUCT("widget", CirWidgetCommon, common_fields),
    .defaults = &(const CirWidgetCommon){.translate = true, .visible = true, .enabled = true},
};

bool cir_attribute_can_change(const CirField *attribute)
{
    const CirType *type = attribute->type;
    const bool is_id = attribute == &common_fields[0];
    const bool is_compound = type->kind == CIR_KIND_LIST || type->kind == CIR_KIND_VARIANT ||
                             (type->kind == CIR_KIND_STRUCT && type->read == NULL);
    return !is_id && !is_compound && !attribute->derived && type->size <= sizeof(CirScalar);
}

static const CirField binding_fields[] = {
    {CIR_FIELD(CirMenuBinding, attribute, &cir_type_name), .derived = true},
    {CIR_FIELD(CirMenuBinding, source, &cir_type_text), .derived = true},
    {CIR_FIELD(CirMenuBinding, place, &cir_type_place), .derived = true},
};

static const CirType binding_type = {CIR_STRUCT("binding", CirMenuBinding, binding_fields)};

static const CirField argument_fields[] = {
    {CIR_FIELD(CirMenuArgument, name, &cir_type_name), .derived = true},
    {CIR_FIELD(CirMenuArgument, value, &cir_type_text), .derived = true},
};

static const CirType argument_type = {CIR_STRUCT("argument", CirMenuArgument, argument_fields)};

static const CirType *attributes_at(const CirRegistry *registry, uint32_t index)
{
    (void)registry;

    const CirWidgetKind *kind = cir_widget_kind_at(index);
    return kind == NULL ? NULL : kind->attributes;
}

static const CirType attributes_type = {
    .kind = CIR_KIND_VARIANT,
    .name = "widget",
    .size = sizeof(CirVariant),
    .case_at = attributes_at,
};

static const CirField node_fields[] = {
    {CIR_FIELD(CirMenuNode, place, &cir_type_place), .derived = true},
    {CIR_FIELD(CirMenuNode, descendant_count, &cir_type_uint), .derived = true},
    {CIR_FIELD(CirMenuNode, attributes, &attributes_type), .derived = true},
    {CIR_FIELD(CirMenuNode, common, &cir_widget_common_type), .derived = true},
    {CIR_FIELD(CirMenuNode, actions, &cir_widget_actions_type), .derived = true},
    {CIR_FIELD(CirMenuNode, style, &cir_style_patch_type), .derived = true},
    {CIR_FIELD(CirMenuNode, bindings, CIR_LIST_OF(&binding_type)), .derived = true},
    {CIR_FIELD(CirMenuNode, arguments, CIR_LIST_OF(&argument_type)), .derived = true},
};

static const CirType node_type = {CIR_STRUCT("element", CirMenuNode, node_fields)};

static const CirField document_fields[] = {
    {CIR_FIELD(CirMenuDocument, nodes, CIR_LIST_OF(&node_type)), .derived = true},
    {CIR_FIELD(CirMenuDocument, actions, &cir_menu_actions_type), .derived = true},
};

static const CirType document_type = {CIR_STRUCT("menu", CirMenuDocument, document_fields)};

// Whether `count` nodes are whole trees, of known kinds and not too deep.
static bool are_trees(const CirMenuNode *nodes, uint32_t count, uint32_t depth)
{
    for (uint32_t i = 0; i < count; i += 1 + nodes[i].descendant_count) {
        const CirMenuNode *node = &nodes[i];
        const CirWidgetKind *kind = cir_widget_kind_find(node->attributes.tag);
        if (kind == NULL || (kind == &cir_menu_kind) != (depth == 0) ||
            depth == CIR_MENU_MAX_DEPTH || node->descendant_count >= count - i ||
            node->arguments.count > CIR_MENU_MAX_ARGUMENTS ||
            !are_trees(node + 1, node->descendant_count, depth + 1)) {
            return false;
        }
    }
    return true;
}

static bool check_document(const void *data, CirError *error)
{
    const CirMenuDocument *document = data;
    const CirMenuNode *nodes = CIR_ITEMS(document->nodes);
    const uint32_t count = document->nodes.count;
    if (count == 0 || nodes[0].descendant_count != count - 1 || !are_trees(nodes, count, 0)) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "the menu's elements form no tree");
    }
    return true;
}

const CirResourceType cir_menu_resource = {
    .name = "menu",
    .doc = "A menu or a HUD, in XML.",
    .extensions = CIR_EXTENSIONS(".menu"),
    .data = &document_type,
    .is_local = true,
    .check = check_document,
};
