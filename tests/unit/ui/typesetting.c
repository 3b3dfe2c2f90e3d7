#include "typesetting.h"

#include "cirrate/canvas.h"

int typesetting_set_up(void **state)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){.has_project = true});
    Typesetting *fixture = cir_heap_allocate(&game->heap, sizeof *fixture);
    assert_non_null(fixture);

    fixture->game = game;
    cir_typesetter_init(&fixture->typesetter, game->context);
    *state = fixture;
    return 0;
}

int typesetting_tear_down(void **state)
{
    Typesetting *fixture = *state;
    CirTestGame *game = fixture->game;
    cir_typesetter_free(&fixture->typesetter);
    cir_heap_free(&game->heap, fixture);
    cir_test_game_destroy(game);
    return 0;
}

const CirTextLayout *lay_out(void **state, CirTextDesc desc)
{
    Typesetting *fixture = *state;
    return cir_text_lay_out(&fixture->typesetter, &desc);
}

const CirTextLayout *lay_out_in_columns(void **state, CirTextDesc desc)
{
    desc.font = cir_name(CIR_FONT_MONO);
    desc.size = MONO_SIZE;
    return lay_out(state, desc);
}
