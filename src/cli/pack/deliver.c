// Makes the output beside where it is to go, tries it, and only then puts it in place.
#include "cli/pack/packing.h"

#include "cirrate/engine.h"
#include "platform/move.h"
#include "platform/scratch.h"

static void pass_on(void *diagnostics, const CirError *error)
{
    cir_diagnostics_add(diagnostics, error);
}

// A script's first lines, and what they ask for, cannot be checked in any other way.
static bool try_to_start(const CirPacking *packing, const char *stage, const char *made,
                         CirError *error)
{
    const bool is_bundle = packing->desc.kind == CIR_PACK_BUNDLE;
    const CirPath user_folder = cir_path_append(stage, "user");
    const CirEngineDesc desc = {.project = is_bundle ? made : packing->desc.base,
                                .game.data = packing->diagnostics,
                                .mode = CIR_ENGINE_NO_RENDER,
                                .mounts = &made,
                                .mount_count = is_bundle ? 0 : 1,
                                .user_folder = user_folder.text,
                                .report = pass_on,
                                .heap = packing->heap};

    CirEngine *engine = cir_engine_create(&desc, error);
    const bool has_run = engine != NULL && cir_engine_step(engine, error);
    cir_engine_destroy(engine);
    return has_run;
}

static bool make_in(CirPacking *packing, const char *stage, const char *made, CirError *error)
{
    const CirPackKind kind = packing->desc.kind;
    const bool is_made = kind == CIR_PACK_BUNDLE ? cir_packing_write_bundle(packing, made, error)
                                                 : cir_packing_write_overlay(packing, made, error);
    return is_made && (!packing->ran_out_of_memory || cir_fail_memory(error)) &&
           (kind == CIR_PACK_TESTS || try_to_start(packing, stage, made, error));
}

bool cir_packing_deliver(CirPacking *packing)
{
    const CirPath output = cir_packing_output(packing);
    const CirPath parent = cir_path_folder(output.text);

    CirError error;
    CirPath stage = {""};
    bool is_going = cir_folder_make(parent.text, &error) &&
                    cir_scratch_folder_make_in(parent.text, &stage, &error);

    const CirPath made = cir_path_append(stage.text, cir_path_file_name(output.text));
    is_going = is_going && make_in(packing, stage.text, made.text, &error);

    // Checked again, since a build may take long enough for somebody to put a file there.
    if (is_going && packing->diagnostics->error_count == 0) {
        is_going = cir_packing_check_output(packing, &error) &&
                   cir_file_swap_in(made.text, output.text, &error);
    }
    if (!is_going) {
        cir_diagnostics_add(packing->diagnostics, &error);
    }

    cir_scratch_folder_remove(&stage);
    return packing->diagnostics->error_count == 0;
}
