#include "compile/map/import.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *cir_map_entity_value(const CirMapEntity *entity, const char *key)
{
    for (uint32_t i = entity->key_count; i-- > 0;) {
        if (strcmp(entity->keys[i].key, key) == 0) {
            return entity->keys[i].value;
        }
    }
    return NULL;
}

bool cir_map_entity_vector(const CirMapEntity *entity, const char *key, CirVec3 *vector)
{
    const char *text = cir_map_entity_value(entity, key);
    if (text == NULL) {
        return false;
    }

    CirVec3 read;
    for (uint32_t axis = 0; axis < 3; axis++) {
        char *end;
        read.raw[axis] = strtof(text, &end);
        if (end == text || !isfinite(read.raw[axis])) {
            return false;
        }
        text = end;
    }

    while (isspace((unsigned char)*text)) {
        text++;
    }
    if (*text != '\0') {
        return false;
    }

    *vector = read;
    return true;
}
