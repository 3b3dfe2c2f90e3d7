#include "support/puppet.h"

#include <stdio.h>
#include <string.h>

#define PLAIN_RIG "\"scale\": [1, 1, 1]"

enum {
    TEXT_SIZE = 8192
};

static void read_scene_file(const char *path, char text[TEXT_SIZE])
{
    snprintf(text, TEXT_SIZE, "%s/tests/scene/%s", CIR_TEST_SOURCE_DIR, path);
    FILE *file = fopen(text, "rb");
    assert_non_null(file);
    text[fread(text, 1, TEXT_SIZE - 1, file)] = '\0';
    fclose(file);
}

CirTestGame *cir_test_puppet_level(const char *level, const char *rig)
{
    char animation[TEXT_SIZE];
    char plain[TEXT_SIZE];
    read_scene_file(CIR_TEST_PUPPET_FILE, animation);
    read_scene_file("parts/puppet.gltf", plain);

    char model[2 * TEXT_SIZE];
    const char *place = strstr(plain, PLAIN_RIG);
    assert_non_null(place);
    snprintf(model, sizeof model, "%.*s%s%s", (int)(place - plain), plain,
             rig == NULL ? PLAIN_RIG : rig, place + strlen(PLAIN_RIG));

    CirTestGame *game =
        CIR_TEST_LEVEL(level, CIR_TEST_PUPPET_FILE, animation, "parts/puppet.gltf", model);
    cir_test_game_step(game, 1);
    return game;
}

void cir_test_puppet_finish(CirTestGame *game)
{
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}
