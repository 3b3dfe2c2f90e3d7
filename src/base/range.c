#include "base/range.h"

#include "base/schema_read.h"

static bool read_range(CirReader *reader, const CirNode *node, void *value)
{
    CirRange *range = value;
    if (node->kind == CIR_NODE_NUMBER) {
        const bool is_valid = cir_schema_read(reader, &cir_type_float, node, &range->low);
        range->high = range->low;
        return is_valid;
    }
    if (node->kind != CIR_NODE_ARRAY) {
        return cir_reader_fail(reader, CIR_ERROR_TYPE, node,
                               "expected a number, or the least and the most as in [1 2]");
    }
    if (!cir_schema_read(reader, &cir_type_vec2, node, range)) {
        return false;
    }
    return range->low <= range->high ||
           cir_reader_fail(reader, CIR_ERROR_VALUE, node,
                           "a range starts with its least, so write [%g %g]", range->high,
                           range->low);
}

const CirType cir_type_range = {
    .kind = CIR_KIND_FLOATS,
    .name = "range",
    .size = sizeof(CirRange),
    .read = read_range,
};
