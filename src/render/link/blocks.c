// Packs all the uniform blocks of a pass into two buffers, by moving their members' offsets: one
// for the blocks that never change, and one for those that are filled in each view.
//
// That is fewer descriptors to push, and materials that share a shader still share the second
// buffer. It also keeps clear of Mesa 22's lavapipe, which corrupts its memory when a stage has a
// fourth uniform buffer.
#include "render/link/linker.h"

#include "base/name.h"

#include <string.h>

static bool is_filled_each_view(const CirLinkedSlot *slot)
{
    return slot->block.copy_count > 0;
}

static bool append(CirLinker *linker, CirLinkedSlot *buffer, const CirLinkedSlot *added)
{
    const CirLinkedBlock *first = &buffer->block;
    const CirLinkedBlock *second = &added->block;
    const uint32_t copy_count = first->copy_count + second->copy_count;
    uint8_t *bytes = cir_arena_push(linker->arena, (size_t)first->size + second->size);
    CirUniformCopy *copies = CIR_ARENA_NEW(linker->arena, CirUniformCopy, copy_count);
    if (bytes == NULL || copies == NULL) {
        return cir_report_memory(linker->diagnostics);
    }

    memcpy(bytes, first->bytes, first->size);
    memcpy(bytes + first->size, second->bytes, second->size);
    memcpy(copies, first->copies, first->copy_count * sizeof *copies);
    for (uint32_t i = 0; i < second->copy_count; i++) {
        copies[first->copy_count + i] = second->copies[i];
        copies[first->copy_count + i].offset += first->size;
    }

    buffer->block = (CirLinkedBlock){bytes, first->size + second->size, copies, copy_count};
    buffer->signature =
        cir_hash_more(buffer->signature, &added->signature, sizeof added->signature) | 1;
    buffer->declaration = added->declaration;
    return true;
}

static CirBlockPlace find_room(CirLinker *linker, const CirLinkedSlot *block)
{
    CirLinkage *link = linker->link;
    for (uint32_t i = 0; i < link->slot_count; i++) {
        CirLinkedSlot *buffer = &link->slots[i];
        if (buffer->kind == block->kind &&
            is_filled_each_view(buffer) == is_filled_each_view(block)) {
            const CirBlockPlace place = {block->signature, i, buffer->block.size};
            append(linker, buffer, block);
            return place;
        }
    }
    return (CirBlockPlace){block->signature, cir_link_add_slot(linker, block), 0};
}

CirBlockPlace cir_link_place_block(CirLinker *linker, const CirLinkedSlot *block)
{
    for (uint32_t i = 0; i < linker->block_count; i++) {
        if (linker->blocks[i].signature == block->signature) {
            return linker->blocks[i];
        }
    }

    linker->blocks[linker->block_count] = find_room(linker, block);
    return linker->blocks[linker->block_count++];
}
