#include "compile/inspect_names.h"

#include <string.h>

#include "base/json_writer.h"

void cir_inspect_name(CirBuffer *json, CirName name)
{
    const char *text = cir_name_text(name);
    cir_json_write_string(json, text, strlen(text));
}

void cir_inspect_names(CirBuffer *json, const char *key, const void *items, uint32_t count,
                       size_t item_size)
{
    cir_buffer_format(json, ", \"%s\": [", key);
    for (uint32_t i = 0; i < count; i++) {
        cir_buffer_write_text(json, i > 0 ? ", " : "");
        cir_inspect_name(json, *(const CirName *)((const char *)items + i * item_size));
    }
    cir_buffer_write_text(json, "]");
}
