// Run it in the folder that holds project.sjson.
//
//     bricks                      plays in a window
//     bricks TICKS PICTURE.png    plays itself for that long with no window, and takes a picture
#include "bricks.h"

#include <stdio.h>
#include <stdlib.h>

static bool play(CirEngine *engine, CirError *error)
{
    return cir_engine_run(engine, &(CirRunDesc){0}, error);
}

static bool take_picture(CirEngine *engine, const char *ticks, const char *path, CirError *error)
{
    const CirRunDesc run = {
        .has_frame_limit = true,
        .frame_limit = (uint32_t)strtoul(ticks, NULL, 10),
        .screenshot = path,
    };
    return cir_engine_run(engine, &run, error);
}

int main(int argument_count, char **arguments)
{
    const bool is_headless = argument_count == 3;
    if (argument_count != 1 && !is_headless) {
        fputs("usage: bricks [TICKS PICTURE.png]\n", stderr);
        return 2;
    }

    Game game = {0};
    const CirEngineDesc desc = {
        .game = {&game, sizeof game, .init = start_game, .update = update_game, .draw = draw_score},
        .modules = CIR_ALL(CirModule, &shards_module),
        .mode = is_headless ? CIR_ENGINE_HEADLESS : CIR_ENGINE_WINDOW,
        .width = is_headless ? 480 : 0,
        .height = is_headless ? 270 : 0,
        .stops_on_interrupt = true,
    };

    CirError error;
    CirEngine *engine = cir_engine_create(&desc, &error);
    const bool has_run =
        engine != NULL && (is_headless ? take_picture(engine, arguments[1], arguments[2], &error)
                                       : play(engine, &error));
    const bool is_clean = has_run && cir_engine_stats(engine).errors == 0;
    cir_engine_destroy(engine);

    if (has_run) {
        printf("score: %u\n", game.score);
    } else {
        cir_error_print(&error);
    }
    return is_clean ? 0 : 1;
}
