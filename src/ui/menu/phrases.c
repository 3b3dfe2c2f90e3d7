#include "ui/menu/phrases.h"

#include "ui/menu/widget.h"

static void list_node(const CirMenuNode *node, CirMenuPhraseVisitor *visit, void *context)
{
    CirMenuPhrase phrase = {
        .text = cir_text(&node->common.text),
        .plural = cir_text(&node->common.plural),
        .context = cir_text(&node->common.context),
        .note = cir_text(&node->common.note),
        .place = node->place,
    };
    if (phrase.text[0] != '\0') {
        visit(context, &phrase);
    }

    const CirType *type = cir_widget_kind_find(node->attributes.tag)->attributes;
    const char *attributes = cir_span_items(&node->attributes.value);
    phrase.plural = "";
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].type != &cir_type_phrase) {
            continue;
        }

        phrase.text = cir_text((const CirText *)(attributes + type->fields[i].offset));
        if (phrase.text[0] != '\0') {
            visit(context, &phrase);
        }
    }
}

void cir_menu_list_phrases(const CirMenuDocument *document, CirMenuPhraseVisitor *visit,
                           void *context)
{
    const CirMenuNode *nodes = CIR_ITEMS(document->nodes);
    for (uint32_t i = 0; i < document->nodes.count; i++) {
        if (nodes[i].common.translate) {
            list_node(&nodes[i], visit, context);
        }
    }
}
