// The functions of compile/job.h that turn a typed path into the name of a resource.
#include "compile/driver/job_state.h"

#include <string.h>

#include "asset/resource_name.h"
#include "base/name.h"
#include "compile/driver/missing.h"
#include "compile/job_tools.h"
#include "platform/files.h"

// A file that is viewed alone may belong to no project, or to another one than the root's. So its
// paths may also start from its own folder, or from any folder between that and the root.
static bool find_near(CirCompileJob *job, const char *named_in, CirPath *path)
{
    for (CirPath folder = cir_path_folder(named_in); strlen(folder.text) > 0;) {
        const CirPath near = cir_path_join(folder.text, path->text);
        if (cir_job_exists(job, near.text)) {
            *path = near;
            return true;
        }
        folder = strcmp(folder.text, "/") == 0 ? (CirPath){""} : cir_path_folder(folder.text);
    }
    return false;
}

CirPath cir_job_shorten_path(CirCompileJob *job, const char *path)
{
    const CirRoots *roots = cir_job_state(job)->unit->view.sources->roots;
    const CirPath normal = cir_path_normalize(path);
    CirPath root;
    if (!roots->is_loose || !cir_path_leaves_root(normal.text) ||
        !cir_file_real_path(cir_text(&roots->project), &root, &(CirError){0})) {
        return normal;
    }

    // Windows' absolute paths name no file here, and are left for the message that says so.
    const CirPath whole = cir_path_join(root.text, normal.text);
    return whole.text[0] == '/' ? cir_path_relative(root.text, whole.text) : normal;
}

// Gives whether the file exists. `file` is `path` with its extension, if that was left out.
static bool find(CirCompileJob *job, const CirResourceType *type, const char *named_in,
                 CirPath *path, CirPath *file)
{
    const CirSourceView *view = &cir_job_state(job)->unit->view;
    *file = cir_path_complete(view, job->registry, type, path->text);
    if (cir_job_exists(job, file->text)) {
        return true;
    }

    if (cir_path_within_core(path->text) != NULL) {
        cir_job_list(job, cir_path_folder(path->text).text);
    } else if (view->sources->roots->is_loose && find_near(job, named_in, path)) {
        *file = *path;
        return true;
    }
    return false;
}

static bool check_type(CirCompileJob *job, const CirResourceType *type, const char *file,
                       CirPosition typed_at, CirError *error)
{
    if (type->extensions == NULL || cir_extensions_match(type->extensions, file)) {
        return true;
    }

    CirBuffer extensions = {.heap = job->heap};
    cir_describe_extensions(&extensions, type->extensions);

    const CirResourceType *actual = cir_resource_type_of_path(job->registry, file);
    if (actual == NULL) {
        cir_error_set(error, CIR_ERROR_TYPE, typed_at, "\"%s\" is not a %s; use a %s file", file,
                      type->name, cir_buffer_text(&extensions));
    } else {
        cir_error_set(error, CIR_ERROR_TYPE, typed_at, "\"%s\" is a %s, not a %s; use a %s file",
                      file, actual->name, type->name, cir_buffer_text(&extensions));
    }
    cir_buffer_free(&extensions);
    return false;
}

// A large level names the same few files thousands of times, and each look costs system calls.
static uint64_t key_of(const CirResourceType *type, const char *typed, const char *named_in)
{
    const uint64_t asker = cir_hash_more((uintptr_t)type, named_in, strlen(named_in));
    return cir_hash_more(asker, typed, strlen(typed)) | 1U;
}

static bool recall(CirJobState *state, uint64_t key, CirName *name)
{
    cir_mutex_lock(&state->mutex);
    const CirMapValue *known = cir_map_find(&state->resolved, key);
    if (known != NULL) {
        *name = known->number;
    }
    cir_mutex_unlock(&state->mutex);
    return known != NULL;
}

// Without memory, the path is only looked for again.
static void remember(CirJobState *state, uint64_t key, CirName name)
{
    cir_mutex_lock(&state->mutex);
    (void)cir_map_put(&state->resolved, key, (CirMapValue){.number = name});
    cir_mutex_unlock(&state->mutex);
}

static bool resolve(CirCompileJob *job, const CirResourceType *type, const char *typed,
                    CirPosition typed_at, CirName *name, CirError *error)
{
    const uint64_t key = key_of(type, typed, typed_at.path);
    if (recall(cir_job_state(job), key, name)) {
        return true;
    }

    // A part need not be of its file's type, so it is checked once that has been compiled.
    const char *suffix = typed + strcspn(typed, "?|");
    const CirResourceType *file_type = cir_resource_name_part(typed)[0] == '\0' ? type : NULL;

    CirPath path = cir_path_normalize(cir_resource_name_path(typed).text);
    CirPath file;
    const bool exists = find(job, file_type, typed_at.path, &path, &file);

    // With no extension and no file, the hint at the nearest file says more.
    const bool is_judged =
        exists || (cir_path_extension(file.text)[0] != '\0' && !cir_path_has_control(file.text));
    if (file_type != NULL && is_judged && !check_type(job, file_type, file.text, typed_at, error)) {
        return false;
    }

    if (!exists) {
        *error =
            cir_explain_missing(&cir_job_state(job)->unit->view, file_type, path.text, typed_at);
        error->is_warning = file_type != NULL && file_type->has_placeholder;
        if (!error->is_warning) {
            return false;
        }
        cir_job_report(job, error);
    }

    const CirPath text = cir_path_format("%s%s", path.text, suffix);
    if (!cir_name_intern(text.text, strlen(text.text), name, error)) {
        return cir_fail(error, error->code, typed_at, "%s", error->message);
    }

    // One that is missing is warned of at each place that names it.
    if (exists) {
        remember(cir_job_state(job), key, *name);
    }
    return true;
}

bool cir_job_resolve(CirCompileJob *job, const CirResourceType *type, const char *typed,
                     CirPosition typed_at, CirName *name)
{
    typed_at.path = typed_at.path == NULL ? job->path : typed_at.path;

    CirError error;
    const bool is_resolved = resolve(job, type, typed, typed_at, name, &error);
    if (!is_resolved) {
        cir_job_report(job, &error);
    }
    return is_resolved;
}

static bool resolve_node(CirReader *reader, const CirType *type, const CirNode *path, CirName *name)
{
    const CirPosition position = {reader->path, path->place};
    return cir_job_resolve(reader->context, type->resource_type, path->text, position, name);
}

static const CirNode *read_named_file(CirReader *reader, const char *path, const CirNode *named_at)
{
    return cir_job_read_sjson(reader->context, path, (CirPosition){reader->path, named_at->place});
}

CirReader cir_job_reader(CirCompileJob *job, const char *path)
{
    return (CirReader){job->arena, job->diagnostics, job->registry, path, resolve_node,
                       job,        read_named_file};
}
