#include "images.h"

#include <string.h>

enum {
    TRUE_COLOR = 2,
    TOP_FIRST_WITH_ALPHA = 0x28,
};

void cir_test_write_image(CirTestProject *project, const char *path, uint32_t width,
                          uint32_t height, uint8_t blue)
{
    const uint8_t header[18] = {
        [2] = TRUE_COLOR,
        [12] = (uint8_t)width,
        [13] = (uint8_t)(width >> 8),
        [14] = (uint8_t)height,
        [15] = (uint8_t)(height >> 8),
        [16] = 32,
        [17] = TOP_FIRST_WITH_ALPHA,
    };
    const size_t size = sizeof header + (size_t)width * height * 4;
    uint8_t *bytes = cir_heap_allocate(&project->heap, size);
    assert_non_null(bytes);
    memcpy(bytes, header, sizeof header);

    for (size_t i = 0; i < (size_t)width * height; i++) {
        const uint8_t texel[4] = {blue, (uint8_t)(i / width), (uint8_t)(i % width), UINT8_MAX};
        memcpy(bytes + sizeof header + i * sizeof texel, texel, sizeof texel);
    }
    cir_test_project_write_bytes(project, path, bytes, size);
    cir_heap_free(&project->heap, bytes);
}
