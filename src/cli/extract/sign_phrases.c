#include "cli/extract/sign_phrases.h"

#include "base/name.h"
#include "cirrate/sign.h"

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

void cir_level_list_phrases(const CirLevelData *level, const char *path, CirPhraseList *list)
{
    const CirName tag = cir_name_hash("sign");
    for (uint32_t i = 0; i < level->entities.count; i++) {
        const CirLevelEntity *entity = &CIR_ITEMS(level->entities)[i];
        const CirLevelComponent *found = cir_level_entity_component(entity, tag);
        const CirSign *sign = found == NULL ? NULL : cir_span_items(&found->data.value);
        if (sign != NULL && sign->text != 0 && !sign->plain) {
            const char *text = cir_name_text(sign->text);
            cir_phrase_list_add(list, &(CirPhraseUse){text, "", "", "", {.path = path}});
        }
    }
}
