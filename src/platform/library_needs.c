#define _GNU_SOURCE
#include "platform/library_needs.h"

#include <dlfcn.h>
#include <string.h>

#include "platform/elf.h"

static const char *dynamic_text(CirMapping file, int64_t tag, uint32_t index)
{
    const CirElfTable table = cir_elf_table(file, SHT_DYNAMIC);
    const ElfW(Dyn) *entries = table.items;
    for (size_t i = 0; i < table.size / sizeof *entries; i++) {
        if (entries[i].d_tag == tag && index-- == 0) {
            return cir_elf_text(table, entries[i].d_un.d_val);
        }
    }
    return NULL;
}

const char *cir_library_need(CirMapping file, uint32_t index)
{
    return dynamic_text(file, DT_NEEDED, index);
}

bool cir_library_calls_itself(CirMapping file, const char *name)
{
    const char *own = dynamic_text(file, DT_SONAME, 0);
    return own != NULL && strcmp(own, name) == 0;
}

bool cir_library_locate(const char *name, CirPath *path)
{
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    const struct link_map *map = NULL;
    return library != NULL && dlinfo(library, RTLD_DI_LINKMAP, &map) == 0 &&
           cir_file_real_path(map->l_name, path, NULL);
}

bool cir_library_is_runtime(const char *name)
{
    static const char *const starts[] = {
        "ld-linux", "libc.so",    "libm.so",      "libdl.so",    "libpthread.so",
        "librt.so", "libmvec.so", "libresolv.so", "libgcc_s.so", "libstdc++.so",
    };
    for (uint32_t i = 0; i < CIR_COUNT(starts); i++) {
        if (strncmp(name, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}
