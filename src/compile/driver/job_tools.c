#include "compile/job_tools.h"

#include "compile/driver/job_state.h"
#include "platform/scratch.h"

// A folder that is younger may be another process's, and still in use.
#define ABANDONED_SECONDS (60.0 * 60.0)

static void remove_abandoned(CirCompileJob *job, const char *parent)
{
    CirListing listing = {0};
    if (!cir_folder_list(job->arena, parent, &listing, NULL)) {
        return;
    }

    for (uint32_t i = 0; i < listing.count; i++) {
        const CirPath folder = cir_path_append(parent, listing.entries[i].name);
        if (cir_file_info(folder.text).age > ABANDONED_SECONDS) {
            cir_scratch_folder_remove(&folder);
        }
    }
}

bool cir_job_make_scratch(CirCompileJob *job, CirPath *folder, CirError *error)
{
    const CirCache *cache = &cir_job_state(job)->unit->workshop->cache;
    const CirPath relative = cir_path_append(cir_text(&cache->roots->cache), "scratch");

    // Absolute, so that no tool takes a path in it for an option.
    const CirPath parent = cir_path_join(cache->working_folder.text, relative.text);
    remove_abandoned(job, parent.text);
    return cir_folder_make(parent.text, error) &&
           cir_scratch_folder_make_in(parent.text, folder, error);
}

void cir_job_expire(CirCompileJob *job)
{
    cir_job_depend(job, CIR_ASKED_UNREPEATABLE, job->path, 0, 0);
}
