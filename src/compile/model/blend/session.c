#include "compile/model/blend/session.h"

#include <string.h>

#include "compile/job_tools.h"
#include "compile/model/blend/compiler.h"
#include "compile/model/side_file.h"
#include "platform/scratch.h"
#include "platform/tool.h"

extern const char cir_blend_script_convert[];

typedef struct Session {
    CirCompileJob *job;
    CirPath folder;
    bool has_failed;
    CirError failure; // Of an answer.
} Session;

static CirPath in_folder(const Session *session, const char *name)
{
    return cir_path_append(session->folder.text, name);
}

// Gives no bytes for a file that is missing, which Blender then does without.
static CirSource find_side_file(CirCompileJob *job, const char *written)
{
    const char *path = cir_side_file_find(job, written);
    CirSource source;
    CirError error;
    if (path != NULL && cir_job_try_read(job, path, &source, &error)) {
        return source;
    }

    if (path != NULL) {
        error.is_warning = true;
        cir_job_report(job, &error);
    } else {
        cir_warn(job->diagnostics, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(job->path),
                 "it uses \"%s\", which is not in the project; put it at \"%s\", or pack it into "
                 "the file",
                 written, cir_side_file_expected(job, written).text);
    }
    return (CirSource){.bytes = ""};
}

static bool answer_any_question(Session *session, CirError *error)
{
    const CirPath question_path = in_folder(session, "question");
    if (cir_file_info(question_path.text).kind == CIR_FILE_ABSENT) {
        return true;
    }

    CirBuffer question = {session->job->heap};
    bool is_answered = cir_file_read(question_path.text, &question, error);
    if (is_answered) {
        const CirSource found = find_side_file(session->job, cir_buffer_text(&question));
        cir_file_remove(question_path.text);
        is_answered =
            cir_file_write(in_folder(session, "answer").text, found.bytes, found.size, error);
    }
    cir_buffer_free(&question);
    return is_answered;
}

static bool serve(void *context)
{
    Session *session = context;
    session->has_failed = !answer_any_question(session, &session->failure);
    return !session->has_failed && !cir_job_is_cancelled(session->job);
}

// The script's own account of a failure says more than an exit status.
static void add_reason(const Session *session, CirError *error)
{
    CirBuffer reason = {session->job->heap};
    const CirError cause = *error;
    const bool has_reason =
        cir_file_read(in_folder(session, "reason").text, &reason, &(CirError){0});

    cir_error_set(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "Blender could not export it: %s",
                  has_reason ? cir_buffer_text(&reason) : cause.message);
    cir_buffer_free(&reason);
}

static bool run(Session *session, CirError *error)
{
    const CirPath script = in_folder(session, "convert.py");
    const CirPath log = in_folder(session, "log");

    // The user's add-ons would make the result differ between machines, and scripts inside the
    // file are content, which must not run.
    const char *const arguments[] = {
        cir_tool_command(CIR_BLENDER_VARIABLE, "blender"),
        "--background",
        "--factory-startup",
        "--disable-autoexec",
        "-noaudio",
        "--python-exit-code",
        "1",
        "--python",
        script.text,
        NULL,
    };
    if (cir_tool_run(&(CirToolDesc){arguments, log.text, serve, session}, error)) {
        return true;
    }

    if (session->has_failed) {
        cir_error_set(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "%s", session->failure.message);
    } else if (error->code != CIR_ERROR_NOT_FOUND) {
        add_reason(session, error);
    }
    return false;
}

static bool prepare(Session *session, CirSource blend, CirError *error)
{
    const bool is_prepared =
        cir_job_make_scratch(session->job, &session->folder, error) &&
        cir_file_write(in_folder(session, "source.blend").text, blend.bytes, blend.size, error) &&
        cir_file_write(in_folder(session, "convert.py").text, cir_blend_script_convert,
                       strlen(cir_blend_script_convert), error);
    if (!is_prepared) {
        error->code = CIR_ERROR_SYSTEM;
    }
    return is_prepared;
}

static bool collect(const Session *session, CirBuffer *exported, CirError *error)
{
    const CirPath path = in_folder(session, "export.glb");
    const uint64_t size = cir_file_info(path.text).size;
    if (size == 0) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "Blender wrote no export; check that " CIR_BLENDER_VARIABLE
                        " is unset, or names Blender");
    }
    if (size > INT32_MAX) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "its export is over 2 GiB; split it into several files");
    }
    return cir_file_read(path.text, exported, error);
}

bool cir_blender_export(CirCompileJob *job, CirSource blend, CirBuffer *exported, CirError *error)
{
    Session session = {job};
    const bool is_exported = prepare(&session, blend, error) && run(&session, error) &&
                             collect(&session, exported, error);
    cir_scratch_folder_remove(&session.folder);
    return is_exported;
}
