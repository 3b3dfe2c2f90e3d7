#include "cli/extract/sign_phrases.h"

static void add_sign(const CirNode *sign, const char *path, CirPhraseList *list)
{
    const CirNode *text = sign->kind == CIR_NODE_OBJECT ? cir_node_find(sign, "text") : sign;
    const CirNode *plain = cir_node_find(sign, "plain");
    if (text != NULL && text->kind == CIR_NODE_STRING && (plain == NULL || !plain->boolean)) {
        cir_phrase_list_add(list, &(CirPhraseUse){text->text, "", "", "", {path, text->place}});
    }
}

// NOLINTNEXTLINE(misc-no-recursion): the parser limits how deep a file nests.
void cir_signs_list_phrases(const CirNode *root, const char *path, CirPhraseList *list)
{
    const CirNode *sign = cir_node_find(root, "sign");
    if (sign != NULL) {
        add_sign(sign, path, list);
    }

    // Only these hold entities. Elsewhere, `sign` may be a script's own property.
    static const char *const keys[] = {"entities", "children"};
    for (uint32_t i = 0; i < CIR_COUNT(keys); i++) {
        const CirNode *entities = cir_node_find(root, keys[i]);
        const CirNode *first = entities == NULL ? NULL : entities->first_child;
        for (const CirNode *entity = first; entity != NULL; entity = entity->next) {
            cir_signs_list_phrases(entity, path, list);
        }
    }
}
