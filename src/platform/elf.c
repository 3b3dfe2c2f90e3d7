#define _GNU_SOURCE
#include "platform/elf.h"

#include <string.h>

static bool lies_within(CirMapping file, uint64_t offset, uint64_t size)
{
    return offset <= file.size && size <= file.size - offset;
}

CirElfTable cir_elf_table(CirMapping file, uint32_t type)
{
    const char *bytes = file.bytes;
    const ElfW(Ehdr) *header = file.bytes;
    if (file.size < sizeof *header || memcmp(bytes, ELFMAG, SELFMAG) != 0 ||
        header->e_shoff % sizeof(void *) != 0 ||
        !lies_within(file, header->e_shoff, header->e_shnum * sizeof(ElfW(Shdr)))) {
        return (CirElfTable){0};
    }

    const ElfW(Shdr) *sections = (const ElfW(Shdr) *)(bytes + header->e_shoff);
    for (uint32_t i = 0; i < header->e_shnum; i++) {
        const ElfW(Shdr) *items = &sections[i];
        if (items->sh_type != type || items->sh_link >= header->e_shnum) {
            continue;
        }

        const ElfW(Shdr) *texts = &sections[items->sh_link];
        if (items->sh_offset % sizeof(void *) == 0 &&
            lies_within(file, items->sh_offset, items->sh_size) && texts->sh_size > 0 &&
            lies_within(file, texts->sh_offset, texts->sh_size) &&
            bytes[texts->sh_offset + texts->sh_size - 1] == '\0') {
            return (CirElfTable){bytes + items->sh_offset, items->sh_size, bytes + texts->sh_offset,
                                 texts->sh_size};
        }
    }
    return (CirElfTable){0};
}

const char *cir_elf_text(CirElfTable table, size_t offset)
{
    return offset < table.texts_size ? table.texts + offset : "";
}
