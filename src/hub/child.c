#include "hub/child.h"

#include <string.h>

#include "platform/clock.h"
#include "platform/files.h"

enum {
    LONGEST_LINE = 1 << 20 // In bytes. One that is longer is passed on in parts.
};

static const double GRACE_SECONDS = 3;

static bool check_arguments(const CirHubChildDesc *desc, CirError *error)
{
    if (desc->arguments->kind != CIR_NODE_ARRAY) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "give the arguments as a list of texts, not %s",
                        cir_node_describe(desc->arguments));
    }

    for (const CirNode *word = desc->arguments->first_child; word != NULL; word = word->next) {
        if (word->kind != CIR_NODE_STRING || strlen(word->text) != word->length) {
            return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                            "each argument must be text, such as \"--paused\", not %s",
                            cir_node_describe(word));
        }
        if (!cir_confine_word(desc->bounds, word->text, error)) {
            return false;
        }
    }
    return true;
}

// Gives the whole command line, ended by NULL.
static const char **join_words(CirArena *arena, const char *program, const CirHubChildDesc *desc)
{
    const CirNode *arguments = desc->arguments != NULL ? desc->arguments : &(CirNode){0};
    uint32_t own_count = 0;
    while (desc->words[own_count] != NULL) {
        own_count++;
    }

    const char **words = CIR_ARENA_NEW(arena, const char *, own_count + arguments->child_count + 2);
    if (words == NULL) {
        return NULL;
    }

    const char **next = words;
    *next++ = program;
    for (uint32_t i = 0; i < own_count; i++) {
        *next++ = desc->words[i];
    }
    for (const CirNode *word = arguments->first_child; word != NULL; word = word->next) {
        *next++ = word->text;
    }
    return words;
}

bool cir_hub_child_start(CirHubChild *run, CirArena *arena, const CirHubChildDesc *desc,
                         CirError *error)
{
    const CirBuffer empty = {.heap = arena->heap};
    *run = (CirHubChild){.unfinished = {empty, empty}};

    CirPath program;
    if ((desc->arguments != NULL && !check_arguments(desc, error)) ||
        !cir_executable_path(&program, error)) {
        return false;
    }

    const char **words = join_words(arena, desc->program ? desc->program : program.text, desc);
    if (words == NULL) {
        return cir_fail_memory(error);
    }
    return cir_child_start(&run->child, words,
                           desc->bounds == NULL ? NULL : desc->bounds->project.text, error);
}

void cir_hub_child_stop(CirHubChild *run)
{
    if (cir_hub_child_is_running(run) && run->kill_time == 0) {
        cir_child_interrupt(&run->child);
        run->kill_time = cir_clock_seconds() + GRACE_SECONDS;
    }
}

static void read_lines(CirHubChild *run, CirChildStream stream, CirLineReceiver *receive,
                       void *context)
{
    CirBuffer *text = &run->unfinished[stream];
    cir_child_read(&run->child, stream, text);
    if (text->size == 0) {
        return;
    }

    char *start = (char *)text->bytes;
    char *const limit = start + text->size;
    for (char *end = NULL; (end = memchr(start, '\n', (size_t)(limit - start))) != NULL;) {
        *end = '\0';
        receive(context, stream, start);
        start = end + 1;
    }

    text->size = (size_t)(limit - start);
    memmove(text->bytes, start, text->size + 1);
    const bool is_last = cir_child_is_over(&run->child);
    if (text->size > LONGEST_LINE || (is_last && text->size > 0)) {
        receive(context, stream, cir_buffer_text(text));
        cir_buffer_clear(text);
    }
}

bool cir_hub_child_update(CirHubChild *run, CirLineReceiver *receive, void *context)
{
    if (!cir_hub_child_is_running(run)) {
        return false;
    }

    // In this order, so that the errors are read once more after the program has ended.
    read_lines(run, CIR_CHILD_OUTPUT, receive, context);
    read_lines(run, CIR_CHILD_ERRORS, receive, context);

    const bool is_overdue = run->kill_time != 0 && cir_clock_seconds() >= run->kill_time;
    if (!cir_child_is_over(&run->child) && !is_overdue) {
        return false;
    }

    run->status = cir_child_finish(&run->child);
    cir_buffer_free(&run->unfinished[CIR_CHILD_OUTPUT]);
    cir_buffer_free(&run->unfinished[CIR_CHILD_ERRORS]);
    return true;
}

void cir_hub_child_join_wait(const CirHubChild *run, CirWait *wait)
{
    if (cir_hub_child_is_running(run)) {
        cir_wait_add(wait, run->child.streams[CIR_CHILD_OUTPUT]);
        cir_wait_add(wait, run->child.streams[CIR_CHILD_ERRORS]);
    }
}

const char *cir_hub_child_stream_name(CirChildStream stream)
{
    return stream == CIR_CHILD_OUTPUT ? "stdout" : "stderr";
}
