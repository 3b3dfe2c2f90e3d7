#include "draw/light_sets.h"

#include "base/schema_read.h"

static bool read_light_sets(CirReader *reader, const CirNode *node, void *value)
{
    if (node->kind != CIR_NODE_ARRAY) {
        return cir_schema_read(reader, &cir_type_uint, node, value);
    }

    uint32_t *sets = value;
    *sets = 0;
    for (const CirNode *item = node->first_child; item != NULL; item = item->next) {
        uint32_t set = 0;
        if (!cir_schema_read(reader, &cir_type_uint, item, &set)) {
            return false;
        }
        if (set >= CIR_LIGHT_SET_COUNT) {
            return cir_reader_fail(reader, CIR_ERROR_VALUE, item,
                                   "there is no light set %u; they run from 0 to %d", set,
                                   CIR_LIGHT_SET_COUNT - 1);
        }
        *sets |= 1u << set;
    }
    return true;
}

const CirType cir_type_light_sets = {
    .kind = CIR_KIND_UINT,
    .name = "light sets",
    .size = sizeof(uint32_t),
    .read = read_light_sets,
};
