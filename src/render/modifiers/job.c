#include "base/name.h"
#include "render/graph/builder.h"
#include "render/view/hooks.h"
#include "render/view/values.h"

#include <string.h>

typedef struct Job {
    CirPlace place;
    CirName name;
    CirVariant run;
    CirWord output;
    bool every_frame;
} Job;

typedef struct Run {
    const CirModifierType *type;
    CirRenderJobCall call;
    CirTask task;
    CirError error;
} Run;

static const CirModifierType *job_at(const CirRegistry *registry, uint32_t index)
{
    for (uint32_t i = 0; cir_registry_modifier(registry, i) != NULL; i++) {
        const CirModifierType *type = cir_registry_modifier(registry, i);
        if (type->fill != NULL && index-- == 0) {
            return type;
        }
    }
    return NULL;
}

static const CirType *case_at(const CirRegistry *registry, uint32_t index)
{
    const CirModifierType *job = job_at(registry, index);
    return job == NULL ? NULL : job->type;
}

static const CirType run_type = {
    .kind = CIR_KIND_VARIANT,
    .name = "job",
    .size = sizeof(CirVariant),
    .case_at = case_at,
};

static const CirField fields[] = {
    {CIR_FIELD(Job, place, &cir_type_place)},
    {CIR_FIELD(Job, name, &cir_type_name), .doc = "Times its upload apart from its layer."},
    {CIR_FIELD(Job, run, &run_type), .required = true,
     .doc = "The job, whose key `type` says which it is."},
    {CIR_FIELD(Job, output, &cir_type_word), .required = true,
     .doc = "The buffer or image that it fills."},
    {CIR_FIELD(Job, every_frame, &cir_type_bool),
     .doc = "Otherwise a resource that is kept is filled only while it is new."},
};

static const CirType type = {
    CIR_STRUCT("job", Job, fields),
    .doc = "Fills a resource on the CPU, with a job that the engine or the game has registered.",
};

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    const Job *job = modifier;
    const CirRegistry *registry = builder->desc->registry;
    CirPassDesc desc = {.name = job->name, .place = job->place};
    for (uint32_t i = 0; job_at(registry, i) != NULL; i++) {
        if (cir_name_hash(job_at(registry, i)->type->name) == job->run.tag) {
            desc.modifier = job_at(registry, i);
        }
    }

    if (desc.modifier != NULL) {
        cir_graph_use(builder, cir_graph_add_transfer(builder, &desc), CIR_GRAPH_UPLOAD,
                      &job->output, 0);
    }
}

static void fill(void *context, uint32_t begin, uint32_t end)
{
    (void)begin;
    (void)end;
    Run *run = context;
    run->error.code = CIR_OK;
    if (!run->type->fill(&run->call, &run->error)) {
        memset(run->call.memory, 0, run->call.size);
    }
}

static void prepare(CirViewCall *call)
{
    const Job *job = call->modifier;
    const CirViewResource output = cir_view_resource(call, &job->output);
    if (output.has_contents && !job->every_frame) {
        return;
    }

    // A generator may be run twice in a view, and then has one state for both.
    Run *run = call->state;
    cir_jobs_wait(call->jobs, run->task);

    void *memory = cir_view_upload(call, &job->output, output.size);
    if (memory == NULL) {
        return;
    }

    const CirGraphPass *pass = cir_view_pass(call, 0);
    const CirGraph *graph = call->hooks->viewport->graph;
    run->type = pass->modifier;
    run->call = (CirRenderJobCall){
        .job = cir_span_items(&job->run.value),
        .memory = memory,
        .size = output.size,
        .width = output.width,
        .height = output.height,
        .format =
            cir_pixel_format_info(graph->resources[pass->uses[0].resource].desc->format)->name,
        .texel_size = output.texel_size,
        .frame_number = call->frame_number,
        .time = call->values->time[0].x,
    };
    const CirTaskDesc task = {fill, run, 1, .name = "render job"};
    run->task = cir_jobs_add(call->jobs, &task);
    cir_view_await(call, run->task, &run->error);
}

const CirModifierType cir_job_modifier = {&type, declare, prepare, sizeof(Run)};
