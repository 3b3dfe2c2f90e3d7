// The functions of compile/job.h that read files. Each records what it asked, and the answer.
#include "compile/driver/job_state.h"

#include <string.h>

#include "asset/variants.h"
#include "base/name.h"
#include "base/schema_type.h"
#include "compile/driver/missing.h"
#include "compile/driver/stray_settings.h"

static const CirSourceView *view_of(CirCompileJob *job)
{
    return &cir_job_state(job)->unit->view;
}

static bool keep_file(CirCompileJob *job, CirBuffer *bytes)
{
    CirJobState *state = cir_job_state(job);
    cir_mutex_lock(&state->mutex);
    CirBuffer *kept = CIR_ARRAY_PUSH(job->heap, state->files);
    if (kept == NULL) {
        state->ran_out_of_memory = true;
        cir_buffer_free(bytes);
    } else {
        *kept = *bytes;
    }
    cir_mutex_unlock(&state->mutex);
    return kept != NULL;
}

static bool read_file(CirCompileJob *job, const char *typed, CirPosition named_at,
                      CirSource *source, CirError *error)
{
    const char *path = cir_job_keep_text(job, cir_path_normalize(typed).text);
    if (path == NULL) {
        return cir_fail_memory(error);
    }

    const CirFound found = cir_sources_probe(view_of(job), path);
    if (found.layer == NULL) {
        cir_job_depend(job, CIR_ASKED_CONTENTS, path, CIR_ANSWER_ABSENT, 0);
        if (error != NULL) {
            *error = cir_explain_missing(view_of(job), NULL, path, named_at);
        }
        return false;
    }

    // The stamp is from before the read, so a write during it is seen next time.
    CirBuffer bytes = {.heap = job->heap};
    if (!cir_sources_read(found, path, &bytes, error)) {
        cir_job_depend(job, CIR_ASKED_CONTENTS, path, CIR_ANSWER_UNREADABLE, 0);
        cir_buffer_free(&bytes);
        return false;
    }

    *source = (CirSource){path, cir_buffer_text(&bytes), bytes.size};
    cir_job_depend(job, CIR_ASKED_CONTENTS, path, cir_answer_for_bytes(source->bytes, source->size),
                   found.stamp);
    return keep_file(job, &bytes) || cir_fail_memory(error);
}

static bool read_binary(CirCompileJob *job, const char *path, CirPosition named_at,
                        CirSource *source, CirError *error)
{
    if (!read_file(job, path, named_at, source, error)) {
        return false;
    }
    if (source->size == 0) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(source->path),
                        "the file is empty; export or copy it again");
    }
    return cir_source_check_present(source, error);
}

bool cir_job_try_read(CirCompileJob *job, const char *path, CirSource *source, CirError *error)
{
    return read_binary(job, path, CIR_NOWHERE, source, error);
}

bool cir_job_read_bytes(CirCompileJob *job, const char *path, CirPosition named_at,
                        CirSource *source)
{
    CirError error;
    const bool was_read = read_binary(job, path, named_at, source, &error);
    if (!was_read) {
        cir_job_report(job, &error);
    }
    return was_read;
}

bool cir_job_read_text(CirCompileJob *job, const char *path, CirPosition named_at,
                       CirSource *source)
{
    CirError error;
    const bool was_read =
        read_file(job, path, named_at, source, &error) && cir_source_open_text(source, &error);
    if (!was_read) {
        cir_job_report(job, &error);
    }
    return was_read;
}

const CirNode *cir_job_read_sjson(CirCompileJob *job, const char *path, CirPosition named_at)
{
    CirSource source;
    if (!cir_job_read_text(job, path, named_at, &source)) {
        return NULL;
    }
    return cir_sjson_parse(job->arena, source, job->diagnostics);
}

static bool read_by_schema(CirCompileJob *job, const char *path, const CirType *schema, void *value)
{
    const CirNode *root = cir_job_read_sjson(job, path, CIR_NOWHERE);
    CirReader reader = cir_job_reader(job, path);
    return root != NULL && cir_schema_read(&reader, schema, root, value);
}

bool cir_job_read_value(CirCompileJob *job, const CirType *schema, void *value)
{
    return read_by_schema(job, job->path, schema, value);
}

// The job does not depend on the listing, or every new file would compile its neighbours again.
static void warn_of_stray_settings(CirCompileJob *job)
{
    const CirWorkshop *workshop = cir_job_state(job)->unit->workshop;
    const CirPath folder = cir_path_folder(job->path);
    const char *source = cir_path_file_name(job->path);

    CirArena arena = {.heap = job->heap};
    CirListing listing;
    cir_sources_list(&(CirSourceView){&workshop->sources}, &arena, folder.text, &listing);

    for (uint32_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        CirStraySettings stray;
        if (cir_settings_resemble(name, source) &&
            cir_settings_are_stray(workshop, folder.text, listing, name, &stray) &&
            stray.meant != NULL && strcmp(stray.meant, source) == 0 &&
            cir_job_exists(job, stray.warning.path)) {
            cir_job_exists(job, stray.source.text); // If that appears, the warning goes.
            cir_job_report(job, &stray.warning);
        }
    }
    cir_arena_free(&arena);

    // The two usual slips are seen even if they are made once the file is in the cache.
    const int stem_length = (int)(cir_path_extension(job->path) - job->path);
    const CirPath lower_case = cir_path_append(folder.text, cir_path_fold(source).text);
    cir_job_exists(job, cir_path_format("%.*s.import", stem_length, job->path).text);
    cir_job_exists(job, cir_path_format("%s.import", lower_case.text).text);
}

bool cir_job_read_settings(CirCompileJob *job, const CirType *schema, void *value)
{
    const CirPath path = cir_path_format("%s.import", job->path);
    cir_type_initialize(schema, value);
    if (cir_job_exists(job, path.text)) {
        return read_by_schema(job, path.text, schema, value);
    }

    // A language's variant that has no settings takes those of the file that it stands in for.
    const char *shared = cir_variant_original(path.text);
    if (shared != NULL && cir_job_exists(job, shared)) {
        return read_by_schema(job, shared, schema, value);
    }

    warn_of_stray_settings(job);
    return true;
}

bool cir_job_exists(CirCompileJob *job, const char *path)
{
    const CirPath normal = cir_path_normalize(path);
    const bool exists = cir_sources_probe(view_of(job), normal.text).layer != NULL;
    cir_job_depend(job, CIR_ASKED_EXISTENCE, normal.text, exists, 0);
    return exists;
}

const char *cir_job_find_file(CirCompileJob *job, const char *path)
{
    const CirPath normal = cir_path_normalize(path);
    const CirPath found = cir_sources_match(view_of(job), normal.text);
    cir_job_depend(job, CIR_ASKED_MATCH, normal.text, cir_name_hash(found.text), 0);
    return found.text[0] == '\0' ? NULL : cir_job_keep_text(job, found.text);
}

uint32_t cir_job_depth(CirCompileJob *job, const char *path)
{
    const CirPath normal = cir_path_normalize(path);
    const uint32_t depth = cir_sources_depth(view_of(job), normal.text);
    cir_job_depend(job, CIR_ASKED_DEPTH, normal.text, depth, 0);
    return depth;
}

CirListing cir_job_list(CirCompileJob *job, const char *folder)
{
    CirJobState *state = cir_job_state(job);
    const CirPath normal = cir_path_normalize(folder);

    CirListing listing;
    cir_mutex_lock(&state->mutex);
    state->ran_out_of_memory |=
        !cir_sources_list(view_of(job), &state->unit->arena, normal.text, &listing);
    cir_mutex_unlock(&state->mutex);

    cir_job_depend(job, CIR_ASKED_LISTING, normal.text, cir_answer_for_listing(listing), 0);
    return listing;
}

// A cached warning quotes this, so it must not depend on the working folder. In a project's own
// cache, it must also hold once the project is moved.
static CirPath describe_aside(const CirCache *cache, const char *path)
{
    const char *here = cache->working_folder.text;
    const CirPath absolute = cir_path_join(here, path);
    const CirPath project = cir_path_join(here, cir_text(&cache->roots->project));
    const CirPath within = cir_path_relative(project.text, absolute.text);
    return cache->roots->is_cache_shared || cir_path_leaves_root(within.text) ? absolute : within;
}

bool cir_job_write_aside(CirCompileJob *job, const char *name, const void *bytes, size_t size,
                         CirPath *written)
{
    // Named for its contents, so that nothing overwrites the file of a result that is still cached.
    const CirCache *cache = &cir_job_state(job)->unit->workshop->cache;
    const CirPath folder = cir_path_append(cir_text(&cache->roots->cache), "aside");
    const char *extension = cir_path_extension(name);
    const CirPath path = cir_path_format("%s/%.*s-%08x%s", folder.text, (int)(extension - name),
                                         name, (uint32_t)cir_hash(bytes, size), extension);

    cir_job_depend(job, CIR_ASKED_THIS_MACHINE, job->path, 0, 0);
    *written = describe_aside(cache, path.text);
    return cir_folder_make(folder.text, NULL) && cir_file_write(path.text, bytes, size, NULL);
}
