// What the system keeps beside its runtime, as state. A game with no C+ saves one byte.
#include "base/name.h"
#include "script/cplus/game/state.h"
#include "world/property.h"
#include "world/state_stream.h"

#include <inttypes.h>

bool cir_cplus_game_save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)context;
    const CirCplusGame *game = data;
    const bool has_any = game->is_used || game->held.count > 0;
    cir_state_write(writer, &(uint8_t){has_any}, 1);
    if (!has_any) {
        return true;
    }

    cir_state_write_text(writer, game->main_script == 0 ? "" : cir_name_text(game->main_script));
    cir_state_write(writer, &game->codeless.count, sizeof game->codeless.count);
    for (uint32_t i = 0; i < game->codeless.count; i++) {
        cir_state_write(writer, &game->codeless.items[i], sizeof(CirEntity));
    }

    cir_state_write(writer, &game->held.count, sizeof game->held.count);
    for (uint32_t i = 0; i < game->held.count; i++) {
        cir_state_write(writer, &game->held.items[i].entity, sizeof(CirEntity));
        cir_property_save(&game->held.items[i].property, true, writer);
    }

    cir_state_write(writer, &(uint8_t){game->is_used}, 1);
    return !game->is_used || cir_cplus_save(game->runtime, writer, error);
}

void cir_cplus_game_note_save(CirContext *context)
{
    CirCplusRuntime *runtime = cir_cplus_game_runtime(context);
    if (runtime != NULL) {
        cir_cplus_warn_of_old_code(runtime);
    }
}

static bool read_codeless(CirCplusGame *game, CirHeap *heap, CirStateReader *reader,
                          CirError *error)
{
    uint32_t count = 0;
    bool is_read = cir_state_read(reader, &count, sizeof count, error);
    for (uint32_t i = 0; is_read && i < count; i++) {
        CirEntity *entity = CIR_ARRAY_PUSH(heap, game->codeless);
        is_read = entity == NULL ? cir_fail_memory(error)
                                 : cir_state_read(reader, entity, sizeof *entity, error);
    }
    return is_read;
}

static bool read_held(CirCplusGame *game, CirHeap *heap, CirStateReader *reader, CirError *error)
{
    uint32_t count = 0;
    bool is_read = cir_state_read(reader, &count, sizeof count, error);
    for (uint32_t i = 0; is_read && i < count; i++) {
        CirCplusHeldProperty *held = CIR_ARRAY_PUSH(heap, game->held);
        is_read = held == NULL
                      ? cir_fail_memory(error)
                      : cir_state_read(reader, &held->entity, sizeof held->entity, error) &&
                            cir_property_restore(&held->property, true, reader, error);
    }
    return is_read;
}

// All that comes before the runtime's own bytes, and whether those follow.
static bool read_own(CirCplusGame *game, CirHeap *heap, CirStateReader *reader, uint8_t *is_used,
                     CirError *error)
{
    game->codeless.count = 0;
    game->held.count = 0;
    if (!cir_state_read(reader, is_used, 1, error)) {
        return false;
    }
    if (*is_used == 0) {
        return true;
    }

    const char *main_script = NULL;
    if (!cir_state_read_text(reader, &main_script, error)) {
        return false;
    }

    game->saved_main_script = cir_name_hash(main_script);
    return read_codeless(game, heap, reader, error) && read_held(game, heap, reader, error) &&
           cir_state_read(reader, is_used, 1, error);
}

bool cir_cplus_game_restore(CirContext *context, void *data, CirStateReader *reader,
                            CirError *error)
{
    CirCplusGame *game = data;
    uint8_t is_used = 0;
    if (!read_own(game, context->heap, reader, &is_used, error)) {
        game->codeless.count = 0;
        game->held.count = 0;
        return false;
    }

    // The runtime stays, since a tick that is undone for a fault must leave that fault behind.
    if (game->is_used && !is_used) {
        cir_cplus_clear(game->runtime);
    }
    game->is_used = is_used && cir_cplus_need_runtime(game, error) != NULL;
    cir_cplus_follow_budget(game);
    return !is_used || (game->is_used && cir_cplus_restore(game->runtime, reader, error));
}

bool cir_cplus_game_list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    CirHeap *heap = lister->entries.heap;
    CirCplusGame game = {0};
    uint8_t is_used = 0;
    const bool is_read = read_own(&game, heap, reader, &is_used, error);

    if (is_read && game.codeless.count > 0) {
        cir_state_list(lister, "cplus.awaiting_code", "%" PRIu32, game.codeless.count);
    }
    if (is_read && game.held.count > 0) {
        cir_state_list(lister, "cplus.held_properties", "%" PRIu32 ", with the hash %016" PRIx64,
                       game.held.count,
                       cir_hash(game.held.items, game.held.count * sizeof *game.held.items));
    }

    CIR_ARRAY_FREE(heap, game.codeless);
    CIR_ARRAY_FREE(heap, game.held);
    return is_read && (!is_used || cir_cplus_list(reader, lister, error));
}
