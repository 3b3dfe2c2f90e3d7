// Carries out a rename, and takes it back if any step fails.
#include "cli/rename/plan.h"

#include "base/name.h"
#include "platform/files.h"
#include "platform/interrupt.h"
#include "platform/move.h"

typedef struct Rewrite {
    const char *location; // After the moves.
    CirBuffer before;
    CirBuffer after;
} Rewrite;

typedef struct Work {
    CirRenamePlan *plan;
    CIR_ARRAY(Rewrite) rewrites;
    CIR_ARRAY(const char *) made_folders;
    uint32_t moved_count;
    uint32_t written_count;
} Work;

static CirPath locate(const Work *work, const char *path)
{
    return cir_path_append(work->plan->project, path);
}

// Makes the new text of the file that the edit at `*next` is in, and steps past all of its edits.
static bool prepare(Work *work, uint32_t *next, CirError *error)
{
    CirRenamePlan *plan = work->plan;
    const uint32_t file = plan->edits.items[*next].use->user;
    const char *path = cir_uses_path(plan->uses, file);
    Rewrite *rewrite = CIR_ARRAY_PUSH(plan->arena.heap, work->rewrites);
    if (rewrite == NULL) {
        return cir_fail_memory(error);
    }

    const CirPath location = locate(work, cir_rename_destination(plan, path).text);
    *rewrite = (Rewrite){
        cir_arena_copy_string(&plan->arena, location.text), {plan->arena.heap}, {plan->arena.heap}};
    if (!cir_file_read(locate(work, path).text, &rewrite->before, error)) {
        return false;
    }

    const char *bytes = cir_buffer_text(&rewrite->before);
    if (cir_hash(bytes, rewrite->before.size) != CIR_ITEMS(plan->uses->files)[file].checksum) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(locate(work, path).text),
                        "the file has just changed; try again");
    }

    size_t offset = 0;
    for (; *next < plan->edits.count && plan->edits.items[*next].use->user == file; (*next)++) {
        const CirRenameEdit *edit = &plan->edits.items[*next];
        cir_buffer_write(&rewrite->after, bytes + offset, edit->use->offset - offset);
        cir_buffer_write_text(&rewrite->after, edit->text);
        offset = (size_t)edit->use->offset + edit->use->length;
    }
    cir_buffer_write(&rewrite->after, bytes + offset, rewrite->before.size - offset);
    return (rewrite->location != NULL && !rewrite->after.failed) || cir_fail_memory(error);
}

// One at a time, so that each can be removed again.
static bool make_folder(Work *work, const char *folder, CirError *error)
{
    const CirPath location = locate(work, folder);
    if (folder[0] == '\0' || cir_file_info(location.text).kind != CIR_FILE_ABSENT) {
        return true;
    }
    if (!make_folder(work, cir_path_folder(folder).text, error)) {
        return false;
    }

    const char *kept = cir_arena_copy_string(&work->plan->arena, location.text);
    const char **made =
        kept == NULL ? NULL : CIR_ARRAY_PUSH(work->plan->arena.heap, work->made_folders);
    if (made == NULL) {
        return cir_fail_memory(error);
    }
    *made = kept;
    return cir_folder_make(kept, error);
}

static bool carry_out(Work *work, CirError *error)
{
    const CirRenamePlan *plan = work->plan;
    for (uint32_t next = 0; next < plan->edits.count;) {
        if (!prepare(work, &next, error)) {
            return false;
        }
    }

    for (; work->moved_count < plan->moves.count; work->moved_count++) {
        const CirRenameMove *move = &plan->moves.items[work->moved_count];
        if (!make_folder(work, cir_path_folder(move->to).text, error) ||
            !cir_file_move(locate(work, move->from).text, locate(work, move->to).text, error)) {
            return false;
        }
    }

    for (; work->written_count < work->rewrites.count; work->written_count++) {
        const Rewrite *rewrite = &work->rewrites.items[work->written_count];
        if (!cir_file_write(rewrite->location, rewrite->after.bytes, rewrite->after.size, error)) {
            return false;
        }
    }
    return true;
}

// What cannot be put back is printed, since the project is then left for its owner to mend.
static void take_back(Work *work)
{
    CirError error;
    while (work->written_count > 0) {
        const Rewrite *rewrite = &work->rewrites.items[--work->written_count];
        if (!cir_file_write(rewrite->location, rewrite->before.bytes, rewrite->before.size,
                            &error)) {
            cir_error_print(&error);
        }
    }
    while (work->moved_count > 0) {
        const CirRenameMove *move = &work->plan->moves.items[--work->moved_count];
        if (!cir_file_move(locate(work, move->to).text, locate(work, move->from).text, &error)) {
            cir_error_print(&error);
        }
    }
    while (work->made_folders.count > 0) {
        cir_file_remove(work->made_folders.items[--work->made_folders.count]);
    }
}

bool cir_rename_apply(CirRenamePlan *plan, CirError *error)
{
    // Ending halfway, as when the tools quit, would leave references that lead nowhere.
    cir_interrupt_catch();

    Work work = {plan};
    const bool is_done = carry_out(&work, error);
    if (!is_done) {
        take_back(&work);
    }

    for (uint32_t i = 0; i < work.rewrites.count; i++) {
        cir_buffer_free(&work.rewrites.items[i].before);
        cir_buffer_free(&work.rewrites.items[i].after);
    }
    CIR_ARRAY_FREE(plan->arena.heap, work.rewrites);
    CIR_ARRAY_FREE(plan->arena.heap, work.made_folders);
    return is_done;
}
