#include "cirrate/tags.h"

#include "base/name.h"
#include "cirrate/api_table.h"
#include "world/api/tables.h"
#include "world/save/tags.h"
#include "world/state.h"

// 0 after failing the call.
static CirName check_tag(CirContext *context, const char *tag)
{
    if (tag[0] == '\0') {
        cir_call_fail(context, CIR_ERROR_VALUE, "a tag cannot be empty");
    }
    return cir_name_hash(tag);
}

static CirName check_both(CirContext *context, CirEntity entity, const char *tag)
{
    return cir_world_check_entity(context, entity) ? check_tag(context, tag) : 0;
}

static void entity_add_tag(CirContext *context, CirEntity entity, const char *tag)
{
    const CirName name = check_both(context, entity, tag);
    if (name == 0) {
        return;
    }

    // Only for `cirrate diff` to show, so a table of names that is full is no error.
    CirName remembered = 0;
    if (cir_labels_next(&context->world->tags, name, NULL) == NULL) {
        cir_name_intern_made(tag, &remembered, NULL);
    }
    if (!cir_labels_add(&context->world->tags, entity.index, name)) {
        cir_call_fail_memory(context);
    }
}

static void entity_remove_tag(CirContext *context, CirEntity entity, const char *tag)
{
    const CirName name = check_both(context, entity, tag);
    if (name != 0) {
        cir_labels_remove(&context->world->tags, entity.index, name);
    }
}

static bool entity_has_tag(CirContext *context, CirEntity entity, const char *tag)
{
    const CirName name = check_both(context, entity, tag);
    return name != 0 && cir_labels_has(&context->world->tags, entity.index, name);
}

static CirSpan entity_all_tagged(CirContext *context, const char *tag)
{
    CirWorld *world = context->world;
    const CirName name = check_tag(context, tag);
    world->listed.count = 0;

    const CirLabel *label = NULL;
    while (name != 0 && (label = cir_labels_next(&world->tags, name, label)) != NULL) {
        if (cir_partitions_is_in_current(&world->partitions, label->entity) &&
            !cir_world_list_entity(context, label->entity)) {
            return (CirSpan){0};
        }
    }
    return (CirSpan){.pointer = world->listed.items, .count = world->listed.count};
}

CIR_API_DEFINE(cir_tag_api, CIR_TAG_API);

static bool create(CirContext *context, void *data, CirError *error)
{
    (void)data;
    return cir_labels_init(&context->world->tags, context->heap) || cir_fail_memory(error);
}

static void destroy(CirContext *context, void *data)
{
    (void)data;
    cir_labels_free(&context->world->tags);
}

static bool save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)data;
    (void)error;
    cir_tags_save(&context->world->tags, writer);
    return true;
}

static bool restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    (void)data;
    return cir_tags_restore(&context->world->tags, &context->world->entities, reader, error);
}

const CirSystem cir_tags_system = {
    .name = "tags",
    .create = create,
    .destroy = destroy,
    .save = save,
    .restore = restore,
    .list = cir_tags_list,
};
