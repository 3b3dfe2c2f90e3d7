#include "hub/jobs.h"

#include <string.h>

#include "asset/progress.h"
#include "base/suggest.h"
#include "cirrate/api_table.h"
#include "hub/state.h"

// clang-format off
#define JOBS_API(API)                                                                              \
    API(jobs, commands, TOOL, TREE, "Gives the subcommands that can be run.")                      \
    API(jobs, start, TOOL, TREE, "Runs a subcommand in the project's folder, and gives {id}.",     \
        (TEXT, command, "Such as \"build\"."),                                                     \
        (TREE, arguments, "A list of texts. Paths must be within the project.", .optional = true)) \
    API(jobs, list, TOOL, TREE, "Gives {id, command} for each job that is running.")               \
    API(jobs, cancel, TOOL, VOID, "Ends a job, unless it has ended already.",                      \
        (UINT, id, "The job."))
// clang-format on

JOBS_API(CIR_API_DECLARE)

static CirTree *news_of(const CirHubJob *job)
{
    CirTree *news = cir_tree_begin(&job->hub->arena, CIR_NODE_OBJECT);
    cir_tree_add_number(news, "id", job->id);
    return news;
}

static void tell_of_line(void *context, CirChildStream stream, const char *line)
{
    const CirHubJob *job = context;
    CirTree *news = news_of(job);

    CirProgressLine progress;
    if (stream == CIR_CHILD_ERRORS && cir_progress_read_line(line, &progress)) {
        cir_tree_add_number(news, "done", progress.done_count);
        cir_tree_add_number(news, "total", progress.unit_count);
        cir_tree_add_text(news, "text", progress.activity);
        cir_hub_notify(job->hub, "job.progress", news);
    } else {
        cir_tree_add_text(news, "stream", cir_hub_child_stream_name(stream));
        cir_tree_add_text(news, "text", line);
        cir_hub_notify(job->hub, "job.line", news);
    }
}

bool cir_hub_jobs_update(CirHub *hub, CirWait *wait)
{
    bool is_any_running = false;
    for (uint32_t i = 0; i < CIR_HUB_MAX_JOBS; i++) {
        CirHubJob *job = &hub->jobs.slots[i];
        if (cir_hub_child_update(&job->run, tell_of_line, job)) {
            CirTree *news = news_of(job);
            cir_tree_add_number(news, "status", job->run.status);
            cir_hub_notify(hub, "job.ended", news);
        }

        cir_hub_child_join_wait(&job->run, wait);
        is_any_running |= cir_hub_child_is_running(&job->run);
    }
    return is_any_running;
}

void cir_hub_jobs_stop_all(CirHub *hub)
{
    for (uint32_t i = 0; i < CIR_HUB_MAX_JOBS; i++) {
        cir_hub_child_stop(&hub->jobs.slots[i].run);
    }
}

static const CirNode *jobs_commands(CirContext *context)
{
    CirHub *hub = cir_hub_of(context);
    CirTree *commands = cir_tree_begin(&hub->arena, CIR_NODE_ARRAY);
    for (const char *const *name = hub->desc.job_commands; *name != NULL; name++) {
        cir_tree_add_text(commands, NULL, *name);
    }
    return cir_hub_result(hub, commands);
}

// Gives the hub's own copy of the name, which lasts; or NULL.
static const char *find_command(const CirHub *hub, const char *command, CirError *error)
{
    CirSuggestion suggestion = {.typed = command};
    for (const char *const *name = hub->desc.job_commands; *name != NULL; name++) {
        if (strcmp(*name, command) == 0) {
            return *name;
        }
        cir_suggestion_offer(&suggestion, *name);
    }
    cir_error_set(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "the tools run no command \"%.100s\"%s",
                  command, cir_suggestion_hint(&suggestion));
    return NULL;
}

static CirHubJob *find_free_slot(CirHub *hub, CirError *error)
{
    for (uint32_t i = 0; i < CIR_HUB_MAX_JOBS; i++) {
        if (!cir_hub_child_is_running(&hub->jobs.slots[i].run)) {
            return &hub->jobs.slots[i];
        }
    }
    cir_error_set(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                  "%d jobs are running already; wait for one, or cancel it", CIR_HUB_MAX_JOBS);
    return NULL;
}

static const CirNode *jobs_start(CirContext *context, const char *command, const CirNode *arguments)
{
    CirHub *hub = cir_hub_of(context);
    CirError *error = &context->call_error;
    const char *known = find_command(hub, command, error);
    if (known == NULL || !cir_hub_check_project(hub, error)) {
        return NULL;
    }

    const bool compiles = strcmp(command, "build") == 0 || strcmp(command, "pack") == 0;
    const char *const words[] = {command, compiles ? "--progress" : NULL, NULL};
    const CirHubChildDesc desc = {&hub->bounds, words, arguments};
    CirHubJob *job = find_free_slot(hub, error);
    if (job == NULL || !cir_hub_child_start(&job->run, &hub->arena, &desc, error)) {
        return NULL;
    }

    job->hub = hub;
    job->command = known;
    job->id = ++hub->jobs.last_id;
    return cir_hub_result(hub, news_of(job));
}

static const CirNode *jobs_list(CirContext *context)
{
    CirHub *hub = cir_hub_of(context);
    CirTree *list = cir_tree_begin(&hub->arena, CIR_NODE_ARRAY);
    for (uint32_t i = 0; i < CIR_HUB_MAX_JOBS; i++) {
        const CirHubJob *job = &hub->jobs.slots[i];
        if (cir_hub_child_is_running(&job->run)) {
            CirTree *row = cir_tree_add_branch(list, NULL, CIR_NODE_OBJECT);
            cir_tree_add_number(row, "id", job->id);
            cir_tree_add_text(row, "command", job->command);
        }
    }
    return cir_hub_result(hub, list);
}

static void jobs_cancel(CirContext *context, uint32_t id)
{
    CirHubJobs *jobs = &cir_hub_of(context)->jobs;
    for (uint32_t i = 0; i < CIR_HUB_MAX_JOBS; i++) {
        if (jobs->slots[i].id == id) {
            cir_hub_child_stop(&jobs->slots[i].run);
        }
    }
}

CIR_API_DEFINE(cir_hub_jobs_api, JOBS_API);
