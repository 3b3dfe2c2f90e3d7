#include "asset/block.h"

#include <string.h>

#include "base/array.h"
#include "base/map.h"
#include "base/name.h"
#include "base/schema_pack.h"
#include "base/text.h"

#define MAGIC "CIRB"

enum {
    FORMAT_VERSION = 1,
    ALIGNMENT = 16,
};

typedef struct Header {
    char magic[4];
    uint32_t version;
    uint64_t checksum; // Of all that follows it.
    CirName name;
    CirName type;
    uint64_t data_size;
    uint64_t table_size;
} Header;

_Static_assert(sizeof(Header) % ALIGNMENT == 0, "the data must start aligned");

typedef struct Table {
    CIR_LIST(CirText) texts;
    CIR_LIST(CirReference) references;
} Table;

const CirType cir_type_hash = {.kind = CIR_KIND_NAME, .name = "hash", .size = sizeof(uint64_t)};

static const CirField reference_fields[] = {
    {CIR_FIELD(CirReference, name, &cir_type_name)},
    {CIR_FIELD(CirReference, type, &cir_type_hash)},
    {CIR_FIELD(CirReference, is_lazy, &cir_type_bool)},
};
const CirType cir_type_reference = {CIR_STRUCT("reference", CirReference, reference_fields)};

static const CirField table_fields[] = {
    {CIR_FIELD(Table, texts, CIR_LIST_OF(&cir_type_text))},
    {CIR_FIELD(Table, references, CIR_LIST_OF(&cir_type_reference))},
};
static const CirType table_type = {CIR_STRUCT("table of names", Table, table_fields)};

typedef struct TableBuilder {
    CirHeap *heap;
    CirMap seen; // From a name to 1 + its index among the references, or to 0 if it is none.
    CIR_ARRAY(CirText) texts;
    CIR_ARRAY(CirReference) references;
    bool is_out_of_memory;
    bool has_nameless_reference;
} TableBuilder;

static bool add_text(TableBuilder *builder, CirName name)
{
    if (cir_map_find(&builder->seen, name) != NULL) {
        return true;
    }

    CirText *text = CIR_ARRAY_PUSH(builder->heap, builder->texts);
    if (text == NULL) {
        return false;
    }
    *text = cir_text_borrow(cir_name_text(name));
    return cir_map_put(&builder->seen, name, (CirMapValue){0});
}

static bool add_reference(TableBuilder *builder, const CirType *field_type, CirName name)
{
    CirMapValue *number = cir_map_find(&builder->seen, name);
    if (number->number != 0) {
        builder->references.items[number->number - 1].is_lazy &= field_type->lazy;
        return true;
    }

    CirReference *reference = CIR_ARRAY_PUSH(builder->heap, builder->references);
    if (reference == NULL) {
        return false;
    }

    const CirResourceType *type = field_type->resource_type;
    *reference = (CirReference){name, type ? cir_name_hash(type->name) : 0, field_type->lazy};
    number->number = builder->references.count;
    return true;
}

static void found_name(void *context, const CirType *type, CirName name)
{
    TableBuilder *builder = context;
    const bool is_reference = type->kind == CIR_KIND_RESOURCE;

    if (name == 0 || type == &cir_type_hash || cir_name_find(name) == NULL) {
        builder->has_nameless_reference |= is_reference;
    } else if (!add_text(builder, name) || (is_reference && !add_reference(builder, type, name))) {
        builder->is_out_of_memory = true;
    }
}

static bool write_table(const TableBuilder *builder, CirBuffer *file, CirError *error)
{
    if (builder->is_out_of_memory) {
        return cir_fail_memory(error);
    }
    if (builder->has_nameless_reference) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the compiler named a resource by a hash whose text is not known");
    }

    Table table = {0};
    CIR_SET_ITEMS(table.texts, builder->texts.items, builder->texts.count);
    CIR_SET_ITEMS(table.references, builder->references.items, builder->references.count);
    return cir_schema_pack(&(CirPacker){0}, &table_type, &table, file, error);
}

static uint64_t checksum_of(const uint8_t *block, size_t size)
{
    return cir_hash(block + offsetof(Header, name), size - offsetof(Header, name));
}

bool cir_block_write(const CirRegistry *registry, const CirResourceType *type, CirName name,
                     const void *value, CirBuffer *file, CirError *error)
{
    cir_buffer_align(file, ALIGNMENT);
    const size_t start = file->size;
    cir_buffer_extend(file, sizeof(Header));

    // The table comes last, since packing the data is what finds its names.
    TableBuilder builder = {.heap = file->heap, .seen = {.heap = file->heap}};
    const CirPacker packer = {registry, found_name, &builder};
    found_name(&builder, &cir_type_name, name);
    bool is_written = cir_schema_pack(&packer, type->data, value, file, error);

    cir_buffer_align(file, ALIGNMENT);
    const size_t table_start = file->size;
    is_written = is_written && write_table(&builder, file, error);
    cir_buffer_align(file, ALIGNMENT);

    cir_map_free(&builder.seen);
    CIR_ARRAY_FREE(file->heap, builder.texts);
    CIR_ARRAY_FREE(file->heap, builder.references);
    if (!is_written || file->failed) {
        return is_written && cir_fail_memory(error);
    }

    Header *header = (Header *)(file->bytes + start);
    *header = (Header){.magic = MAGIC,
                       .version = FORMAT_VERSION,
                       .name = name,
                       .type = cir_name_hash(type->name),
                       .data_size = table_start - start - sizeof(Header),
                       .table_size = file->size - table_start};
    header->checksum = checksum_of(file->bytes + start, file->size - start);
    return true;
}

static bool check_header(const Header *header, size_t size, CirError *error)
{
    if (size < sizeof *header || memcmp(header->magic, MAGIC, sizeof header->magic) != 0) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "this is not compiled data");
    }
    if (header->version != FORMAT_VERSION) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "the compiled data has format %u, but this engine reads format %d",
                        header->version, FORMAT_VERSION);
    }

    const size_t room = size - sizeof *header;
    const bool fits = header->data_size <= room && header->table_size <= room - header->data_size &&
                      (header->data_size | header->table_size) % ALIGNMENT == 0;
    if (!fits ||
        header->checksum != checksum_of((const uint8_t *)header,
                                        sizeof *header + header->data_size + header->table_size)) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "the compiled data is cut off or damaged");
    }
    return true;
}

bool cir_block_open(const void *bytes, size_t size, CirBlock *block, CirError *error)
{
    const Header *header = bytes;
    if (!check_header(header, size, error)) {
        return false;
    }

    const uint8_t *data = (const uint8_t *)(header + 1);
    const Table *table = (const Table *)(data + header->data_size);
    if (!cir_schema_verify(NULL, &table_type, table, header->table_size, error)) {
        return false;
    }

    for (uint32_t i = 0; i < table->texts.count; i++) {
        const CirText *text = &CIR_ITEMS(table->texts)[i];
        CirName name;
        if (!cir_name_intern(cir_text(text), text->span.count, &name, error)) {
            return false;
        }
    }

    *block = (CirBlock){.name = header->name,
                        .type = header->type,
                        .checksum = header->checksum,
                        .size = sizeof *header + header->data_size + header->table_size,
                        .data = data,
                        .data_size = header->data_size,
                        .references = CIR_ITEMS(table->references),
                        .reference_count = table->references.count};
    return true;
}

bool cir_block_check(const CirRegistry *registry, const CirResourceType *type,
                     const CirBlock *block, CirError *error)
{
    if (block->type != cir_name_hash(type->name)) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "the compiled data is not a %s",
                        type->name);
    }
    return cir_schema_verify(registry, type->data, block->data, block->data_size, error) &&
           (type->check == NULL || type->check(block->data, error));
}
