#include "walker.h"

#include "base/buffer.h"
#include "platform/files.h"

#include <stdio.h>
#include <string.h>

const char *walker_text(const char *path)
{
    static char texts[2][8192];
    char *text = texts[strcmp(path, WALKER_FILE) == 0];

    CirHeap heap = {0};
    CirBuffer buffer = {.heap = &heap};
    const CirPath whole = cir_path_format(CIR_TEST_SOURCE_DIR "/tests/scene/%s", path);
    assert_true(cir_file_read(whole.text, &buffer, &(CirError){0}));
    assert_true(buffer.size < sizeof texts[0]);

    snprintf(text, sizeof texts[0], "%s", cir_buffer_text(&buffer));
    cir_buffer_free(&buffer);
    return text;
}

CirVec3 walker_joint(CirTestGame *game, const char *joint)
{
    return cir_animation_joint_position(game->context, cir_test_entity(game, "hero"), joint);
}
