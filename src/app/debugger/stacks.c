// Threads and their stacks.
#include <inttypes.h>

#include "app/debugger/session.h"
#include "asset/assets.h"
#include "platform/files.h"

enum {
    MOST_FRAMES_SHOWN = 1000 // Of each language.
};

CirPath cir_session_locate(const CirSession *session, CirName file)
{
    CirPath real;
    const CirPath path = cir_assets_locate(session->context->assets, cir_name_text(file));
    return cir_file_real_path(path.text, &real, NULL) ? real : (CirPath){""};
}

// The one whose threads can wait, or NULL.
static const CirDebugSide *side_with_threads(const CirSession *session)
{
    for (uint32_t i = 0; i < CIR_DEBUG_LANGUAGE_COUNT; i++) {
        const CirDebugSide *side = &session->probe->sides[i];
        if (side->machine != NULL && side->language->visit_threads != NULL) {
            return side;
        }
    }
    return NULL;
}

CirDebugThreadState cir_session_find_thread(const CirSession *session, uint64_t thread)
{
    const CirDebugSide *side = side_with_threads(session);
    return side == NULL ? CIR_DEBUG_THREAD_ENDED
                        : side->language->find_thread(side->machine, thread);
}

static void write_thread(void *data, const CirDebugThread *thread)
{
    CirSession *session = data;
    CirDebugValue owner = {.entity = thread->entity, .text = "no entity"};
    cir_debug_complete_entity(session->probe, &owner);

    const char *wait = thread->seconds_left > 0
                           ? cir_debug_text(session->probe, "%.3g s left", thread->seconds_left)
                           : "due";
    const char *name = cir_debug_text(session->probe, "#%" PRIu64 " %s on %s, %s", thread->number,
                                      thread->function, owner.text, wait);
    cir_buffer_format(&session->body, ", {\"id\": %" PRIu64 ", ",
                      CIR_RUNNING_THREAD + thread->number);
    cir_dap_write_member(&session->body, "name", name);
    cir_buffer_write_text(&session->body, "}");
}

bool cir_answer_threads(CirSession *session, const CirNode *arguments, CirError *error)
{
    (void)arguments;
    (void)error;
    cir_buffer_format(&session->body, "\"threads\": [{\"id\": %d, \"name\": \"Running",
                      CIR_RUNNING_THREAD);
    if (session->line.thread != 0) {
        cir_buffer_format(&session->body, " #%" PRIu64, session->line.thread);
    }
    cir_buffer_write_text(&session->body, "\"}");

    const CirDebugSide *side = side_with_threads(session);
    if (side != NULL) {
        side->language->visit_threads(side->machine, write_thread, session);
    }
    cir_buffer_write_text(&session->body, "]");
    return true;
}

// Each language has listed its own in order, and those of one call share a moment.
static void interleave(CirDebugStack *stack)
{
    CirDebugFrame *frames = stack->frames.items;
    for (uint32_t i = 1; i < stack->frames.count; i++) {
        const CirDebugFrame moved = frames[i];
        uint32_t place = i;
        for (; place > 0 && frames[place - 1].moment < moved.moment; place--) {
            frames[place] = frames[place - 1];
        }
        frames[place] = moved;
    }
}

static bool list_nothing(CirDebugProbe *probe, void *data, CirDebugPage *page, CirError *error)
{
    (void)probe;
    (void)data;
    (void)page;
    (void)error;
    return true;
}

static CirDebugBranch find_globals(const CirSession *session)
{
    static const CirDebugBranchType empty = {.list = list_nothing};
    for (uint32_t i = 0; i < CIR_DEBUG_LANGUAGE_COUNT; i++) {
        const CirDebugSide *side = &session->probe->sides[i];
        if (side->machine != NULL && side->language->find_globals != NULL) {
            return side->language->find_globals(side->machine);
        }
    }
    return (CirDebugBranch){&empty};
}

static void list_running_frames(CirSession *session, CirDebugStack *stack)
{
    for (uint32_t i = 0; i < CIR_DEBUG_LANGUAGE_COUNT; i++) {
        const CirDebugSide *side = &session->probe->sides[i];
        if (side->machine != NULL) {
            side->language->list_frames(side->machine, stack);
        }
    }
    interleave(stack);

    // An editor shows a stop by its top frame, so there is always one.
    if (stack->frames.count == 0) {
        const CirDebugFrame frame = {"(between ticks)", .scopes = find_globals(session)};
        cir_debug_add_frame(session->probe, stack, frame);
    }
}

bool cir_session_list_frames(CirSession *session, uint32_t thread_id, CirDebugStack *stack,
                             CirError *error)
{
    if (thread_id == CIR_RUNNING_THREAD) {
        list_running_frames(session, stack);
        return true;
    }

    const CirDebugSide *side = side_with_threads(session);
    if (side != NULL && thread_id > CIR_RUNNING_THREAD) {
        side->language->list_thread_frames(side->machine, thread_id - CIR_RUNNING_THREAD, stack);
    }
    return stack->frames.count > 0 || cir_fail(error, CIR_ERROR_HANDLE, CIR_NOWHERE,
                                               "no thread with the id %u is waiting", thread_id);
}

static void write_frame(CirSession *session, const CirDebugFrame *frame)
{
    CirBuffer *body = &session->body;
    cir_buffer_format(body, "{\"id\": %u, ", cir_session_refer(session, frame->scopes));
    cir_dap_write_member(body, "name", frame->name);
    if (frame->file == 0) {
        cir_buffer_write_text(body, ", \"line\": 0, \"column\": 0}");
        return;
    }

    cir_buffer_format(body, ", \"line\": %u, \"column\": %u, \"source\": {",
                      CIR_MAX(frame->place.line, 1) - session->line_shift,
                      CIR_MAX(frame->place.column, 1) - session->column_shift);
    cir_dap_write_member(body, "name", cir_name_text(frame->file));

    // A file within a zip has none.
    const CirPath path = cir_session_locate(session, frame->file);
    if (path.text[0] != '\0') {
        cir_buffer_write_text(body, ", ");
        cir_dap_write_member(body, "path", path.text);
    }
    cir_buffer_write_text(body, "}}");
}

bool cir_answer_stack_trace(CirSession *session, const CirNode *arguments, CirError *error)
{
    uint32_t thread_id = CIR_RUNNING_THREAD;
    uint32_t start = 0;
    uint32_t count = 0;
    CirDebugStack stack = {.limit = MOST_FRAMES_SHOWN};
    const bool is_listed = cir_dap_read_count(arguments, "threadId", &thread_id, error) &&
                           cir_dap_read_count(arguments, "startFrame", &start, error) &&
                           cir_dap_read_count(arguments, "levels", &count, error) &&
                           cir_session_list_frames(session, thread_id, &stack, error);

    const uint32_t total = stack.frames.count;
    const uint32_t end = count == 0 ? total : CIR_MIN(start + count, total);
    cir_buffer_format(&session->body, "\"totalFrames\": %u, \"stackFrames\": [", total);
    for (uint32_t i = start; i < end; i++) {
        cir_buffer_write_text(&session->body, i == start ? "" : ", ");
        write_frame(session, &stack.frames.items[i]);
    }
    cir_buffer_write_text(&session->body, "]");

    CIR_ARRAY_FREE(session->context->heap, stack.frames);
    return is_listed;
}
