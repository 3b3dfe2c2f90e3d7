// Pausing, going on, and where a step ends.
#include "app/debugger/session.h"

enum {
    DEEPEST_STEP = 1 << 20
};

typedef enum Direction {
    STEP_IN,
    STEP_OVER,
    STEP_OUT,
} Direction;

// Of all languages. It may give up once it is past `limit`.
static uint32_t count_frames(const CirSession *session, uint32_t limit)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < CIR_DEBUG_LANGUAGE_COUNT; i++) {
        const CirDebugSide *side = &session->probe->sides[i];
        count += side->machine == NULL ? 0 : side->language->count_frames(side->machine, limit);
    }
    return count;
}

bool cir_step_ends_at(CirSession *session, const CirDebugLine *line)
{
    CirStep *step = &session->step;
    if (step->reason == NULL) {
        return false;
    }
    if (step->thread == 0) {
        return step->enters_calls || count_frames(session, step->depth) <= step->depth;
    }
    if (line->thread == step->thread) {
        step->is_thread_near = true;
        return step->enters_calls || line->thread_depth <= step->depth;
    }
    if (!step->is_thread_near) {
        return false;
    }

    // The thread has called this line, or is waiting, or has come to its end.
    const CirDebugThreadState state = cir_session_find_thread(session, step->thread);
    step->is_thread_near = state == CIR_DEBUG_THREAD_RUNNING;
    return state == CIR_DEBUG_THREAD_ENDED || (step->is_thread_near && step->enters_calls);
}

// A step that would stay at the present depth.
static bool find_start(CirSession *session, uint32_t thread_id, CirStep *step, CirError *error)
{
    if (thread_id == CIR_RUNNING_THREAD) {
        step->thread = session->line.thread;
        step->is_thread_near = true;
        step->depth =
            step->thread != 0 ? session->line.thread_depth : count_frames(session, DEEPEST_STEP);
        return true;
    }

    CirDebugStack stack = {.limit = DEEPEST_STEP};
    const bool is_found = cir_session_list_frames(session, thread_id, &stack, error);
    step->thread = thread_id - CIR_RUNNING_THREAD;
    step->depth = stack.frames.count;
    CIR_ARRAY_FREE(session->context->heap, stack.frames);
    return is_found;
}

static bool take_step(CirSession *session, const CirNode *arguments, Direction direction,
                      CirError *error)
{
    CirStep step = {"step"};
    uint32_t thread_id = CIR_RUNNING_THREAD;
    if (!cir_dap_read_count(arguments, "threadId", &thread_id, error) ||
        !find_start(session, thread_id, &step, error)) {
        return false;
    }

    // Between ticks, any step is to the next line that runs.
    step.enters_calls = direction == STEP_IN || step.depth == 0;
    step.depth -= direction == STEP_OUT && step.depth > 0;
    session->step = step;
    session->is_stopped = false;
    return true;
}

bool cir_answer_step_in(CirSession *session, const CirNode *arguments, CirError *error)
{
    return take_step(session, arguments, STEP_IN, error);
}

bool cir_answer_next(CirSession *session, const CirNode *arguments, CirError *error)
{
    return take_step(session, arguments, STEP_OVER, error);
}

bool cir_answer_step_out(CirSession *session, const CirNode *arguments, CirError *error)
{
    return take_step(session, arguments, STEP_OUT, error);
}

bool cir_answer_pause(CirSession *session, const CirNode *arguments, CirError *error)
{
    (void)arguments;
    (void)error;
    if (!session->is_stopped) {
        session->step = (CirStep){"pause", .enters_calls = true, .stops_between_ticks = true};
    }
    return true;
}

bool cir_answer_continue(CirSession *session, const CirNode *arguments, CirError *error)
{
    (void)arguments;
    (void)error;
    session->step = (CirStep){0};
    session->is_stopped = false;
    cir_buffer_write_text(&session->body, "\"allThreadsContinued\": true");
    return true;
}
