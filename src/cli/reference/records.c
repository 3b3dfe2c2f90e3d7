// Finds the structs that the API table's functions take and give.
#include "cli/reference/pages.h"

#include "base/map.h"

typedef struct Walk {
    CirBuffer *page;
    CirRecordWriter *write;
    CirMap seen;
} Walk;

static void visit(Walk *walk, const CirType *type, bool is_given)
{
    if (type->kind == CIR_KIND_LIST) {
        visit(walk, type->element, is_given);
    }
    if (type->kind != CIR_KIND_STRUCT || cir_map_pointer(&walk->seen, (uintptr_t)type) != NULL) {
        return;
    }
    if (!cir_map_put(&walk->seen, (uintptr_t)type, (CirMapValue){.pointer = walk})) {
        walk->page->failed = true;
        return;
    }

    walk->write(walk->page, type, is_given);
    for (uint32_t i = 0; i < type->field_count; i++) {
        visit(walk, type->fields[i].type, is_given);
    }
}

void cir_reference_each_record(CirBuffer *page, const CirRegistry *registry, CirRecordWriter *write)
{
    Walk walk = {page, write, {.heap = page->heap}};
    const CirApi *api = NULL;
    for (uint32_t i = 0; (api = cir_registry_api(registry, i)) != NULL; i++) {
        for (uint32_t j = 0; j < api->function_count; j++) {
            const CirFunction *function = &api->functions[j];
            for (uint32_t k = 0; k < function->parameter_count; k++) {
                visit(&walk, function->parameters[k].type, true);
            }
            visit(&walk, function->result, false);
        }
    }
    cir_map_free(&walk.seen);
}
