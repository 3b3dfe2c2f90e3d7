// The bytes are a Header, the entities and the marks.
#include "world/levels/outline.h"

#include "base/name.h"
#include "base/schema_type.h"
#include "world/state.h"
#include "world/state_stream.h"

#include <string.h>

typedef struct Header {
    uint32_t entity_count;
    uint32_t mark_count;
} Header;

typedef struct Writer {
    const CirWorld *world;
    CirBuffer *bytes;
    uint32_t mark_count;
    uint64_t sum; // Of the hashes of an entity's marks, whose order does not matter.
} Writer;

uint32_t cir_mark_value(const void *value, size_t size)
{
    return (uint32_t)cir_hash(value, size);
}

uint32_t cir_mark_field_value(const CirType *type, const void *value)
{
    const CirScalar scalar = cir_any_load(type, value).as;
    if (type->kind == CIR_KIND_ENUM && scalar.natural < cir_type_choice_count(type)) {
        const char *choice = type->choices[scalar.natural];
        return cir_mark_value(choice, strlen(choice));
    }
    if (type->kind != CIR_KIND_INT && type->kind != CIR_KIND_UINT) {
        return cir_mark_value(value, type->size);
    }

    const double whole = type->kind == CIR_KIND_INT ? (double)scalar.integer : scalar.natural;
    const float number = (float)whole;
    return (double)number == whole ? cir_mark_value(&number, sizeof number)
                                   : cir_mark_value(&whole, sizeof whole);
}

static void add_mark(Writer *writer, uint32_t owner, CirName name, uint32_t value)
{
    const CirMark mark = {name, owner, value};
    cir_buffer_write(writer->bytes, &mark, sizeof mark);
    writer->mark_count++;
    writer->sum += cir_hash(&mark, sizeof mark);
}

static void mark_field(Writer *writer, uint32_t owner, const CirField *field, const void *parent,
                       const void *defaults)
{
    const char *value = (const char *)parent + field->offset;
    if (memcmp(value, (const char *)defaults + field->offset, field->size) != 0) {
        add_mark(writer, owner, cir_name_hash(field->name),
                 cir_mark_field_value(field->type, value));
    }
}

// The content goes by the name, since the target's index changes with edits to other entities.
static void mark_link(Writer *writer, uint32_t owner, const CirLevelLink *link)
{
    const uint64_t sum = writer->sum;
    add_mark(writer, owner, link->field, link->target);
    writer->sum = sum + cir_hash_more(link->field, &link->name, sizeof link->name);
}

static void mark_component(Writer *writer, const CirLevelComponent *component)
{
    CirStore *store = cir_map_pointer(&writer->world->store_by_name, component->data.tag);
    const CirType *type = store->component->type;
    const void *defaults = cir_store_draft(store, NULL);
    const uint32_t owner = cir_level_owner(component->data.tag);

    add_mark(writer, owner, 0, 0);
    for (uint32_t i = 0; i < type->field_count; i++) {
        mark_field(writer, owner, &type->fields[i], cir_span_items(&component->data.value),
                   defaults);
    }
    for (uint32_t i = 0; i < component->properties.count; i++) {
        const CirProperty *property = &CIR_ITEMS(component->properties)[i];
        add_mark(writer, owner, property->name, cir_mark_value(property, sizeof *property));
    }
    for (uint32_t i = 0; i < component->links.count; i++) {
        mark_link(writer, owner, &CIR_ITEMS(component->links)[i]);
    }
}

static CirOutlineEntity mark_entity(Writer *writer, const CirLevelEntity *entity)
{
    const uint32_t first_mark = writer->mark_count;
    writer->sum = entity->id;

    const CirName name = cir_name_hash(cir_text(&entity->name));
    if (name != 0) {
        add_mark(writer, CIR_OWNER_ENTITY, cir_name_hash("name"),
                 cir_mark_value(&name, sizeof name));
    }

    const CirType *type = &cir_level_entity_type;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        const CirKind kind = field->type->kind;
        const bool is_plain =
            kind == CIR_KIND_FLOATS || kind == CIR_KIND_ROTATION || kind == CIR_KIND_BOOL;
        if (is_plain && !field->derived) {
            mark_field(writer, CIR_OWNER_ENTITY, field, entity, type->defaults);
        }
    }

    for (uint32_t i = 0; i < entity->tags.count; i++) {
        add_mark(writer, CIR_OWNER_TAGS, CIR_ITEMS(entity->tags)[i], 0);
    }
    for (uint32_t i = 0; i < entity->components.count; i++) {
        mark_component(writer, &CIR_ITEMS(entity->components)[i]);
    }

    return (CirOutlineEntity){
        .key = entity->id != 0 ? entity->id : name,
        .unit = entity->source_unit,
        .content = writer->sum,
        .parent = entity->parent,
        .descendant_count = entity->descendant_count,
        .first_mark = first_mark,
        .mark_count = writer->mark_count - first_mark,
    };
}

static CirOutlineEntity *entities_in(const CirBuffer *bytes)
{
    return (CirOutlineEntity *)(bytes->bytes + sizeof(Header));
}

static void add_children_to_contents(CirOutlineEntity *entities, uint32_t count)
{
    for (uint32_t i = count; i-- > 0;) {
        if (entities[i].parent != 0) {
            uint64_t *above = &entities[entities[i].parent - 1].content;
            *above = cir_hash_more(*above, &entities[i].content, sizeof(uint64_t));
        }
    }
}

bool cir_outline_write(const CirWorld *world, const CirLevelData *level, bool is_unit,
                       CirBuffer *bytes)
{
    const uint32_t count = level->entities.count;
    cir_buffer_clear(bytes);
    cir_buffer_extend(bytes, sizeof(Header) + count * sizeof(CirOutlineEntity));

    Writer writer = {world, bytes};
    for (uint32_t i = 0; i < count && !bytes->failed; i++) {
        const CirOutlineEntity entity = mark_entity(&writer, &CIR_ITEMS(level->entities)[i]);
        entities_in(bytes)[i] = entity;
    }
    if (bytes->failed) {
        return false;
    }

    *(Header *)bytes->bytes = (Header){count, writer.mark_count};
    add_children_to_contents(entities_in(bytes), count);

    // The top of a unit is the same entity whatever it is renamed to.
    if (is_unit) {
        entities_in(bytes)[0].key = 0;
    }
    return true;
}

static bool are_marks_within(CirOutline outline)
{
    for (uint32_t i = 0; i < outline.entity_count; i++) {
        const CirOutlineEntity *entity = &outline.entities[i];
        if ((uint64_t)entity->first_mark + entity->mark_count > outline.mark_count) {
            return false;
        }
    }
    return true;
}

bool cir_outline_assemble(CirTable entities, CirTable marks, CirBuffer *bytes, CirError *error)
{
    const Header header = {entities.count, marks.count};
    cir_buffer_clear(bytes);
    cir_buffer_write(bytes, &header, sizeof header);
    cir_buffer_write(bytes, entities.items, entities.count * sizeof(CirOutlineEntity));
    cir_buffer_write(bytes, marks.items, marks.count * sizeof(CirMark));

    const bool lacks_memory = bytes->failed;
    if (lacks_memory || !are_marks_within(cir_outline_view(bytes))) {
        cir_buffer_clear(bytes);
        return lacks_memory ? cir_fail_memory(error) : cir_state_fail_mismatch(error);
    }
    return true;
}

CirOutline cir_outline_view(const CirBuffer *bytes)
{
    if (bytes->size == 0) {
        return (CirOutline){0};
    }

    const Header *header = (const Header *)bytes->bytes;
    const CirOutlineEntity *entities = entities_in(bytes);
    const CirMark *marks = (const CirMark *)(entities + header->entity_count);
    return (CirOutline){entities, header->entity_count, marks, header->mark_count};
}
