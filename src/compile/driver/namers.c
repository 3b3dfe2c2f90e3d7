#include "compile/driver/namers.h"

#include <string.h>

#include "base/name.h"

typedef struct Naming {
    const CirNamer *namer;
    uint32_t version;
} Naming;

// Without the memory to remember it, a missing file is reported twice.
static void add(CirNamers *namers, const CirNamer *namer, const char *path)
{
    const CirName key = cir_name_hash(path);
    Naming *naming = cir_map_pointer(&namers->by_path, key);
    if (naming == NULL) {
        naming = CIR_ARENA_NEW(&namers->arena, Naming, 1);
    }
    if (naming != NULL && cir_map_put(&namers->by_path, key, (CirMapValue){.pointer = naming})) {
        *naming = (Naming){namer, namer->version};
    }
}

void cir_namers_record(CirNamers *namers, CirNamer *namer, const CirUnit *unit)
{
    cir_namer_forget(namer);

    for (uint32_t i = 0; i < unit->result.dependencies.count; i++) {
        const CirDependency *dependency = &CIR_ITEMS(unit->result.dependencies)[i];
        const char *path = cir_text(&dependency->path);
        if (dependency->question == CIR_ASKED_EXISTENCE && path[0] != '\0' &&
            strcmp(path, unit->path.text) != 0) {
            add(namers, namer, path);
        }
    }
}

void cir_namer_forget(CirNamer *namer)
{
    namer->version++;
}

bool cir_namers_have(const CirNamers *namers, const char *path)
{
    const Naming *naming = cir_map_pointer(&namers->by_path, cir_name_hash(path));
    return naming != NULL && naming->version == naming->namer->version;
}

void cir_namers_free(CirNamers *namers)
{
    cir_map_free(&namers->by_path);
    cir_arena_free(&namers->arena);
}
