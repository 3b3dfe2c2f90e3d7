#include "app/state/save.h"

#include <inttypes.h>

#include "app/engine.h"
#include "app/state/file.h"
#include "app/state/rewind.h"
#include "audio/audio.h"
#include "fx/decals/module.h"
#include "script/cplus/game/game.h"
#include "script/lua/game.h"
#include "script/lua/resource.h"
#include "world/save/portable.h"
#include "world/save/section.h"

typedef struct Preface {
    uint64_t game_version;
    uint64_t seed; // For a restart. The random numbers themselves are in the world.
} Preface;

bool cir_save_encode(CirEngine *engine, CirBuffer *bytes, CirError *error)
{
    const Preface preface = {cir_content_game_version(&engine->content), engine->content.seed};
    CirStateWriter writer = {.buffer = bytes};
    cir_state_write(&writer, &preface, sizeof preface);

    return cir_world_write_portable(engine->context.world, &writer, error) &&
           (!bytes->failed || cir_fail_memory(error));
}

static bool migrate(CirEngine *engine, uint32_t from_version, CirError *error)
{
    CirContext *context = &engine->context;
    if (from_version == cir_content_game_version(&engine->content)) {
        return true;
    }

    if (!cir_native_game_migrate(&engine->game, context, from_version, error)) {
        return false;
    }
    return cir_lua_game_migrate(context, from_version) ||
           cir_fail(error, CIR_ERROR_SCRIPT, CIR_NOWHERE,
                    "the save is not loaded, since `migrate` failed on its version %" PRIu32,
                    from_version);
}

// The bytes go into the running world and not a new one, since whoever asks may be running in this
// one's Lua. A snapshot undoes a load that fails part of the way.
static bool replace_state(CirEngine *engine, CirStateReader bytes, uint32_t version,
                          CirError *error)
{
    CirWorld *world = engine->context.world;
    CirSnapshot before = {0};
    CirError fault;
    const bool can_undo = cir_world_snapshot(world, &before, &fault);

    // A state that cannot be saved is not worth keeping, and a load is the way out of it.
    if (!can_undo && fault.code != CIR_ERROR_SCRIPT) {
        cir_snapshot_free(&before);
        return cir_fail(error, fault.code, CIR_NOWHERE, "%s", fault.message);
    }

    const CirAssetsAsker asker = cir_assets_set_asker(engine->context.assets, cir_lua_save_asker);
    const bool is_read = cir_world_read_portable(world, &bytes, error);
    cir_assets_set_asker(engine->context.assets, asker);
    if (is_read) {
        cir_decals_forget(&engine->context);
    }

    const bool is_loaded = is_read && migrate(engine, version, error) &&
                           cir_lua_game_finish_load(&engine->context, error);
    if (!is_loaded && can_undo) {
        cir_world_restore(world, &before, error);
    }

    cir_snapshot_free(&before);
    return is_loaded;
}

bool cir_save_decode(CirEngine *engine, CirStateReader bytes, CirError *error)
{
    Preface preface;
    if (!cir_state_read(&bytes, &preface, sizeof preface, error)) {
        return false;
    }

    const uint32_t version = cir_content_game_version(&engine->content);
    if (preface.game_version > version) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "the save is from version %" PRIu64 " of the game, which is newer than "
                        "this one's %" PRIu32 "; update the game",
                        preface.game_version, version);
    }
    if (!replace_state(engine, bytes, (uint32_t)preface.game_version, error)) {
        return false;
    }

    engine->content.seed = preface.seed;
    return true;
}

bool cir_save_list(CirStateReader bytes, const CirRegistry *registry, CirStateLister *lister,
                   CirError *error)
{
    Preface preface;
    if (!cir_state_read(&bytes, &preface, sizeof preface, error)) {
        return false;
    }

    cir_state_list(lister, "version", "%" PRIu64, preface.game_version);
    cir_state_list(lister, "seed", "%" PRIu64, preface.seed);
    return cir_world_list_portable(&bytes, registry, lister, error);
}

bool cir_save_write_file(CirEngine *engine, const char *path, CirError *error)
{
    CirBuffer bytes = {.heap = engine->context.heap};
    bool written = cir_save_encode(engine, &bytes, error);
    if (written) {
        cir_cplus_game_note_save(&engine->context);
        cir_rewind_write_history(engine, &bytes);
        written = cir_state_file_write(path, CIR_STATE_FILE_SAVE, &bytes, error);
    }

    cir_buffer_free(&bytes);
    return written;
}

static CirStateReader after_the_world(CirStateReader bytes)
{
    Preface preface;
    CirSection section = {.kind = CIR_SECTION_TIME};
    bool is_read = cir_state_read(&bytes, &preface, sizeof preface, NULL);
    while (is_read && section.kind != CIR_SECTION_END) {
        is_read = cir_section_read(&bytes, &section, NULL);
    }
    return is_read ? bytes : (CirStateReader){0};
}

void cir_save_start_timeline(CirEngine *engine, CirStateReader bytes)
{
    cir_timeline_note_jump(engine);
    cir_rewind_read_history(engine, after_the_world(bytes));
}

bool cir_save_read_file(CirEngine *engine, const char *path, CirError *error)
{
    CirBuffer bytes = {.heap = engine->context.heap};
    const bool read = cir_state_file_read(path, CIR_STATE_FILE_SAVE, &bytes, error) &&
                      cir_save_decode(engine, cir_state_reader_of(&bytes), error);
    if (read) {
        cir_save_start_timeline(engine, cir_state_reader_of(&bytes));
        cir_audio_note_new_game(&engine->context);
    }

    cir_buffer_free(&bytes);
    return read || cir_state_file_blame(path, error);
}

bool cir_save_list_file(const char *path, const CirRegistry *registry, CirStateLister *lister,
                        CirError *error)
{
    CirBuffer bytes = {.heap = lister->entries.heap};
    const bool listed = cir_state_file_read(path, CIR_STATE_FILE_SAVE, &bytes, error) &&
                        cir_save_list(cir_state_reader_of(&bytes), registry, lister, error);
    cir_buffer_free(&bytes);
    return listed || cir_state_file_blame(path, error);
}
