// compile/job.h: what a compiler gets: one file to compile, and the only way to read others.
//
//     static bool compile_sound(CirCompileJob *job)
//     {
//         CirSource source;
//         Sound sound = {0};
//         return cir_job_read_bytes(job, job->path, CIR_NOWHERE, &source) &&
//                decode(job, source, &sound) && cir_job_emit(job, &sound);
//     }
//     const CirCompiler cir_sound_compiler = {&cir_sound_resource, .compile = compile_sound};
//
// Paths are normalised and relative to the project. Every read, and every look for a file that is
// absent, is recorded, and the job runs again when any of them would give another answer. A job
// fails if it reports an error. Many jobs run at once, so a compiler keeps no global state.
//
// Threads: from inside cir_jobs_for, call any function here that takes no CirReader and gives no
// CirNode, but leave `arena` and `diagnostics` alone. What they give lives until the job ends.
#pragma once

#include "base/buffer.h"
#include "base/schema_read.h"
#include "cirrate/module.h"
#include "jobs/jobs.h"
#include "platform/files.h"

typedef struct CirBuild CirBuild;

typedef struct CirCompileJob {
    const char *name;    // `path?options`, which the names of its parts start with.
    const char *path;    // The file, which exists. It has its extension even if `name` has none.
    const char *options; // "" if there are none.
    const CirResourceType *type;
    const CirRegistry *registry;
    CirHeap *heap;
    CirArena *arena; // Freed when the job ends.
    CirDiagnostics *diagnostics;
    CirJobs *jobs;
} CirCompileJob;

// compile/compilers.c lists these. A resource type that has none is read from SJSON by its schema.
typedef struct CirCompiler {
    const CirResourceType *type;
    const char *const *extensions; // NULL: all of the type's.

    // Emits the main output, or reports why not and gives false. NULL: read by the schema.
    bool (*compile)(CirCompileJob *job);

    // For `cirrate inspect`: writes `"key": value` pairs with commas between, and no braces. NULL:
    // the data is shown as its schema describes it.
    void (*inspect)(const void *data, CirBuffer *json);

    // Runs in `cirrate build` once all has been compiled, and again while any compiler's `finish`
    // asks for something new. See compile/build.h. May be NULL.
    void (*finish)(CirBuild *build);

    // It takes only the names with this option, as `rock.glb?convex` has, and so gives a second
    // type from another compiler's files. List it before that one. With no extensions here or in
    // its type, it takes any file. May be NULL.
    const char *option;

    bool only_when_named; // `cirrate build` compiles such a file only if a resource names it.
    bool is_slow;         // May take seconds, so it runs apart from the edits that must be quick.

    // May take minutes, and its type `is_presentation`. It runs at a low priority with workers of
    // its own, and has no time limit while it reports progress. See the end of this file.
    bool is_background;

    // `cirrate inspect FILE` shows this part in place of the main output, through `inspect` here.
    // May be NULL.
    const char *inspect_part;
} CirCompiler;

// Each of these three reports what is wrong: a missing file at `named_at`, which is CIR_NOWHERE for
// the job's own file, and a Git LFS pointer in the file itself.

// The bytes are aligned to 16 and followed by a zero byte. An empty file is an error.
bool cir_job_read_bytes(CirCompileJob *job, const char *path, CirPosition named_at,
                        CirSource *source);

// Valid UTF-8 with no byte-order mark, followed by a zero byte. It may be empty.
bool cir_job_read_text(CirCompileJob *job, const char *path, CirPosition named_at,
                       CirSource *source);

// The root object, in the job's arena; or NULL.
const CirNode *cir_job_read_sjson(CirCompileJob *job, const char *path, CirPosition named_at);

// As cir_job_read_bytes, but reports nothing: for a file that the job can do without.
bool cir_job_try_read(CirCompileJob *job, const char *path, CirSource *source, CirError *error);

// False too for a path that leaves the project, unless the file is being viewed or inspected.
bool cir_job_exists(CirCompileJob *job, const char *path);

// The file at `path`; or else one whose path differs only in letter case or in how its accents are
// encoded; or NULL.
const char *cir_job_find_file(CirCompileJob *job, const char *path);

// How many mounts, archives and folders lie over the one that a file is read from.
uint32_t cir_job_depth(CirCompileJob *job, const char *path);

// What a folder holds in all mounts together, without hidden files. Empty if it is absent.
CirListing cir_job_list(CirCompileJob *job, const char *folder);

// A reader for SJSON that came from `path`. Its `resolve` is cir_job_resolve, and its `context` is
// the job.
CirReader cir_job_reader(CirCompileJob *job, const char *path);

// Turns a path that a person typed, with any options or part, into a name. A file that is missing
// or of another type is reported at `typed_at`. If it is missing and the type has a placeholder,
// that is a warning, and the name is given all the same.
bool cir_job_resolve(CirCompileJob *job, const CirResourceType *type, const char *typed,
                     CirPosition typed_at, CirName *name);

// Reads the job's file into `value` by `schema`. This and cir_job_emit are the default compiler.
bool cir_job_read_value(CirCompileJob *job, const CirType *schema, void *value);

// Reads the import settings in `PATH.import` into `value`. With no such file, gives the defaults.
bool cir_job_read_settings(CirCompileJob *job, const CirType *schema, void *value);

// The text after `key=` in the options; "" for a bare `key`; NULL if it is not there.
const char *cir_job_option(CirCompileJob *job, const char *key);

// Adds an error or a warning, as cir_diagnostics_add does, but from any thread.
void cir_job_report(CirCompileJob *job, const CirError *error);

// Packs the main output, a value of `job->type->data`, and runs the type's check on it. Every name
// in it must have come from cir_name or cir_name_intern.
bool cir_job_emit(CirCompileJob *job, const void *value);

// The name that a part has, for other outputs to refer to it: `NAME|part`.
CirName cir_job_part_name(const CirCompileJob *job, const char *part);

// As cir_job_emit, for an extra output such as "material/0".
bool cir_job_emit_part(CirCompileJob *job, const char *part, const CirResourceType *type,
                       const void *value);

// Writes a file for people or their tools, such as a leak's point file, into the cache's folder,
// where no other contents ever replace it. Gives a path for a message: from the project, or else
// absolute. `name` has no folder. False if it could not be written.
bool cir_job_write_aside(CirCompileJob *job, const char *name, const void *bytes, size_t size,
                         CirPath *written);

// What another resource compiles to, which may be a part: a checked value of `type->data`, packed,
// so read its lists with CIR_ITEMS. It is compiled first if need be, and this job runs again only
// when that very value changes. NULL for the name 0, if the resource is missing or broken, and once
// this job is cancelled. That reports nothing: go on without it, or give false and the job fails
// with the other's error, which is shown once. It is an error for two units to need each other.
const void *cir_job_need(CirCompileJob *job, const CirResourceType *type, CirName name);

// For long work. Threads: any.
//
//     if (cir_job_wants_drafts(job) && !cir_job_emit_draft(job, bake_roughly(job))) { ... }
//     for (uint32_t i = 0; i < count && !cir_job_is_cancelled(job); i++) {
//         cir_job_progress(job, "bounces", (float)i / (float)count);
//     }
//     return !cir_job_is_cancelled(job) && cir_job_emit(job, &baked);

// True in a running game, for a type that `is_presentation`.
bool cir_job_wants_drafts(CirCompileJob *job);

// Sends the game a main output to use until the next draft or the end of the job, and does nothing
// if no drafts are wanted. It is never cached, and may name no part. False as for cir_job_emit.
bool cir_job_emit_draft(CirCompileJob *job, const void *value);

// True once something that the job has read or needed has changed, or nobody wants its result. What
// the job emits or reports is then thrown away, so return at once. It costs a few atomic reads,
// except just after an edit, when it waits until it is known whether that matters.
bool cir_job_is_cancelled(CirCompileJob *job);

// Says what the job is doing, in a word or two, and how much of the whole job is done, from 0 to 1.
// It takes a lock, so call it for a range of work rather than for each item.
void cir_job_progress(CirCompileJob *job, const char *step, float fraction);
