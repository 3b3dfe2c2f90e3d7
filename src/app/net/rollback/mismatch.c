#include "app/net/rollback/mismatch.h"

#include <inttypes.h>

#include "app/engine.h"
#include "app/state/file.h"
#include "app/state/save.h"
#include "app/state/user_files.h"
#include "base/log.h"
#include "platform/files.h"
#include "world/save/difference.h"

static CirPath name_first(const CirDifferences *differences)
{
    if (differences->count == 0) {
        return cir_path_format("every value is the same, but not the way that they are kept");
    }

    const CirDifference *first = &differences->items[0];
    const CirPath rest = cir_path_format(", and %" PRIu32 " more", differences->count - 1);
    return cir_path_format("\"%.120s\" is %.80s here and %.80s on the server%s", first->path,
                           first->before != NULL ? first->before : "absent",
                           first->after != NULL ? first->after : "absent",
                           differences->count > 1 ? rest.text : "");
}

CirPath cir_mismatch_describe(CirEngine *engine, CirStateReader own, CirStateReader served)
{
    CirHeap *heap = engine->context.heap;
    CirStateLister own_values = {.entries = {.heap = heap}};
    CirStateLister served_values = {.entries = {.heap = heap}};
    CirDifferences differences = {0};

    CirError error;
    const bool is_compared =
        cir_save_list(own, &engine->registry, &own_values, &error) &&
        cir_save_list(served, &engine->registry, &served_values, &error) &&
        cir_differences_find(&own_values, &served_values, &differences, &error);
    const CirPath text = is_compared
                             ? name_first(&differences)
                             : cir_path_format("they cannot be compared (%.200s)", error.message);

    CIR_ARRAY_FREE(heap, differences);
    cir_buffer_free(&served_values.entries);
    cir_buffer_free(&own_values.entries);
    return text;
}

// A later mismatch replaces the files, so that they never fill a player's disk.
static bool write_state(CirEngine *engine, CirPath file, CirStateReader state, CirPath *path,
                        CirError *error)
{
    CirBuffer contents = {.heap = engine->context.heap};
    cir_buffer_write(&contents, state.bytes, state.size);
    const bool is_written = cir_user_file_path(engine, file.text, path, error) &&
                            cir_folder_make(cir_path_folder(path->text).text, error) &&
                            cir_state_file_write(path->text, CIR_STATE_FILE_SAVE, &contents, error);
    cir_buffer_free(&contents);
    return is_written;
}

void cir_mismatch_report(CirEngine *engine, const CirMismatch *mismatch)
{
    cir_warn(&engine->diagnostics, CIR_ERROR_VALUE, CIR_NOWHERE,
             "the game had drifted from the server's by tick %" PRIu64 ", and is put right at tick "
             "%" PRIu64 ", where %.320s; --check-determinism may find the cause",
             mismatch->first_tick, mismatch->tick,
             cir_mismatch_describe(engine, mismatch->own, mismatch->served).text);

    const CirPath stem = cir_path_format("mismatches/player%" PRIu32, mismatch->player);
    const CirPath own_file = cir_path_format("%s-client.save", stem.text);
    const CirPath served_file = cir_path_format("%s-server.save", stem.text);
    CirPath own;
    CirPath served;
    CirError error;
    if (write_state(engine, own_file, mismatch->own, &own, &error) &&
        write_state(engine, served_file, mismatch->served, &served, &error)) {
        cir_log(CIR_LOG_INFO, "to see all that differs: cirrate diff \"%s\" \"%s\"", own.text,
                served.text);
    } else {
        error.is_warning = true;
        cir_diagnostics_add(&engine->diagnostics, &error);
    }
}
