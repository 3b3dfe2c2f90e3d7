#include "asset/block_file.h"

#include "asset/resource_name.h"

// Below this size a read costs less than a mapping's page faults.
enum {
    SMALLEST_MAPPED = 128 * 1024
};

static bool add_block(CirBlockFile *file, const CirRegistry *registry, const CirBlock *block,
                      CirError *error)
{
    const CirResourceType *type = cir_resource_type_named(registry, block->type);
    if (type == NULL || block->name == 0) {
        return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                        "\"%s\" is of a type that none of this program's modules declares",
                        cir_name_text(block->name));
    }
    if (!cir_block_check(registry, type, block, error)) {
        return false;
    }

    const CirMapValue index = {.number = file->blocks.count};
    CirBlock *kept = CIR_ARRAY_PUSH(file->bytes.heap, file->blocks);
    if (kept == NULL || !cir_map_put(&file->index_by_name, block->name, index)) {
        return cir_fail_memory(error);
    }
    *kept = *block;
    return true;
}

static bool add_blocks(CirBlockFile *file, const CirRegistry *registry, const uint8_t *bytes,
                       size_t size, CirError *error)
{
    do {
        CirBlock block;
        if (!cir_block_open(bytes, size, &block, error) ||
            !add_block(file, registry, &block, error)) {
            return false;
        }
        bytes += block.size;
        size -= block.size;
    } while (size > 0);
    return true;
}

bool cir_block_file_load(CirBlockFile *file, CirHeap *heap, const CirRegistry *registry,
                         const char *path, CirError *error)
{
    *file = (CirBlockFile){.bytes = {.heap = heap}, .index_by_name = {.heap = heap}};

    const bool is_mapped = cir_file_info(path).size >= SMALLEST_MAPPED;
    if (is_mapped ? !cir_file_map(path, &file->mapping, error)
                  : !cir_file_read(path, &file->bytes, error)) {
        return false;
    }

    const uint8_t *bytes = is_mapped ? file->mapping.bytes : file->bytes.bytes;
    const size_t size = is_mapped ? file->mapping.size : file->bytes.size;
    return add_blocks(file, registry, bytes, size, error);
}

bool cir_block_file_copy(CirBlockFile *file, CirHeap *heap, const CirRegistry *registry,
                         const void *bytes, size_t size, CirError *error)
{
    *file = (CirBlockFile){.bytes = {.heap = heap}, .index_by_name = {.heap = heap}};
    cir_buffer_write(&file->bytes, bytes, size);
    if (file->bytes.failed) {
        return cir_fail_memory(error);
    }
    return add_blocks(file, registry, file->bytes.bytes, size, error);
}

void cir_block_file_free(CirBlockFile *file)
{
    CIR_ARRAY_FREE(file->bytes.heap, file->blocks);
    cir_map_free(&file->index_by_name);
    cir_file_unmap(&file->mapping);
    cir_buffer_free(&file->bytes);
}

const CirBlock *cir_block_file_find(const CirBlockFile *file, CirName name)
{
    const CirMapValue *index = cir_map_find(&file->index_by_name, name);
    return index == NULL ? NULL : &file->blocks.items[index->number];
}
