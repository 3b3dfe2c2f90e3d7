#include "world/save/tags.h"

#include "base/name.h"
#include "world/save/difference.h"
#include "world/state_stream.h"

#include <inttypes.h>

// Comes before the texts, where labels alone have their count. An empty text ends them.
#define TEXTS_MARK UINT32_MAX

static const CirLabel *next_label(const CirLabels *tags, const CirLabel *label)
{
    const uint32_t next = (label == NULL ? tags->items.items : label)->next[CIR_LABELS_ALL];
    return next == 0 ? NULL : &tags->items.items[next];
}

static bool is_first_of_name(const CirLabels *tags, const CirLabel *label)
{
    return cir_labels_next(tags, label->name, NULL) == label;
}

void cir_tags_save(const CirLabels *tags, CirStateWriter *writer)
{
    if (writer->is_portable) {
        cir_state_write(writer, &(uint32_t){TEXTS_MARK}, sizeof(uint32_t));
        for (const CirLabel *label = NULL; (label = next_label(tags, label)) != NULL;) {
            const char *text = is_first_of_name(tags, label) ? cir_name_find(label->name) : NULL;
            if (text != NULL) {
                cir_state_write_text(writer, text);
            }
        }
        cir_state_write_text(writer, "");
    }
    cir_labels_save(tags, writer);
}

static bool learn_texts(CirStateReader *reader, CirError *error)
{
    CirStateReader rest = *reader;
    uint32_t mark = 0;
    if (!cir_state_read(&rest, &mark, sizeof mark, NULL) || mark != TEXTS_MARK) {
        return true;
    }

    *reader = rest;
    const char *text = NULL;
    while (cir_state_read_text(reader, &text, error)) {
        if (text[0] == '\0') {
            return true;
        }

        // A tag works by its hash, so a table of names that is full costs only the text.
        CirName name = 0;
        cir_name_intern_made(text, &name, NULL);
    }
    return false;
}

bool cir_tags_restore(CirLabels *tags, const CirEntities *entities, CirStateReader *reader,
                      CirError *error)
{
    return learn_texts(reader, error) && cir_labels_restore(tags, entities, reader, error);
}

bool cir_tags_list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    CirLabels tags;
    const bool is_read = (cir_labels_init(&tags, lister->entries.heap) || cir_fail_memory(error)) &&
                         cir_tags_restore(&tags, lister->entities, reader, error);

    uint64_t order = 0;
    for (const CirLabel *label = NULL; is_read && (label = next_label(&tags, label)) != NULL;) {
        const char *text = cir_name_find(label->name);
        const CirPath field = text != NULL ? cir_path_format("tags.%s", text)
                                           : cir_path_format("tags[%016" PRIx64 "]", label->name);
        cir_state_list(lister, cir_state_entity_path(lister, label->entity, field.text).text,
                       "true");

        const uint64_t pair[] = {label->name, label->entity};
        order = cir_hash_more(order, pair, sizeof pair);
    }

    cir_state_list(lister, CIR_INTERNAL "order_of_tags", "%016" PRIx64, order);
    cir_labels_free(&tags);
    return is_read;
}
