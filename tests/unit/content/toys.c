#define _GNU_SOURCE
#include "toys.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "compile/build.h"
#include "compile/driver/server.h"
#include "platform/clock.h"
#include "platform/process.h"

#define SERVE_ARGUMENT "--serve-toys"

static const CirField thing_fields[] = {
    {CIR_FIELD(Thing, number, &cir_type_uint)},
    {CIR_FIELD(Thing, other, CIR_RESOURCE_OF(&thing_resource))},
    {CIR_FIELD(Thing, later, CIR_RESOURCE_OF(&picture_resource, .lazy = true))},
    {CIR_FIELD(Thing, picture, CIR_RESOURCE_OF(&picture_resource))},
    {CIR_FIELD(Thing, baked, CIR_RESOURCE_OF(&bake_resource, .lazy = true))},
};
static const CirType thing_type = {CIR_STRUCT("thing", Thing, thing_fields)};

static bool check_thing(const void *data, CirError *error)
{
    return ((const Thing *)data)->number != 13 ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "13 is unlucky");
}

const CirResourceType thing_resource = {"thing", .extensions = CIR_EXTENSIONS(".thing"),
                                        .data = &thing_type, .check = check_thing};

static const CirField picture_fields[] = {
    {CIR_FIELD(Picture, size, &cir_type_uint)},
    {CIR_FIELD(Picture, half, CIR_RESOURCE_OF(&thing_resource))},
};
static const CirType picture_type = {CIR_STRUCT("picture", Picture, picture_fields)};

const CirResourceType picture_resource = {"picture", .extensions = CIR_EXTENSIONS(".pic"),
                                          .data = &picture_type, .has_placeholder = true};

const CirResourceType bake_resource = {"bake", .data = &thing_type, .is_presentation = true};

ToyCounts toy_counts;

typedef struct Settings {
    uint32_t scale;
} Settings;

static const CirField settings_fields[] = {{CIR_FIELD(Settings, scale, &cir_type_uint)}};
static const CirType settings_type = {CIR_STRUCT("settings", Settings, settings_fields),
                                      .defaults = &(const Settings){1}};

static bool obey(CirCompileJob *job, CirSource *source)
{
    if (strcmp(source->bytes, "crash") == 0) {
        raise(SIGKILL);
    }
    if (strncmp(source->bytes, "wait ", 5) == 0) {
        const char *gate = source->bytes + 5;
        cir_file_write(cir_path_format("%s.reached", gate).text, "", 0, NULL);
        for (uint32_t i = 0; i < 30000 && cir_file_info(gate).kind == CIR_FILE_ABSENT; i++) {
            cir_clock_sleep(0.001);
        }
    }
    if (strncmp(source->bytes, "find ", 5) == 0) {
        const char *path = source->bytes + 5;
        const char *found = cir_job_find_file(job, path);
        return cir_job_read_text(job, found == NULL ? path : found, CIR_NOWHERE, source);
    }
    return true;
}

static bool compile_picture(CirCompileJob *job)
{
    CirSource source;
    Settings settings;
    toy_counts.pictures++;
    if (!cir_job_read_bytes(job, job->path, CIR_NOWHERE, &source) ||
        !cir_job_read_settings(job, &settings_type, &settings) || !obey(job, &source)) {
        return false;
    }

    const char *extra = cir_job_option(job, "extra");
    const Picture picture = {source.size * settings.scale + (extra ? strtoul(extra, NULL, 10) : 0),
                             cir_job_part_name(job, "half")};
    return cir_job_emit_part(job, "half", &thing_resource, &(Thing){picture.size / 2}) &&
           cir_job_emit(job, &picture);
}

static bool add_to_sum(CirCompileJob *job, const char *word, Thing *sum)
{
    if (cir_path_has_extension(word, ".pic")) {
        sum->picture = cir_name(word);
        return true;
    }

    const bool is_optional = word[0] == '-';
    const Thing *thing = cir_job_need(job, &thing_resource, cir_name(word + is_optional));
    sum->number += thing == NULL ? 0 : thing->number;
    return thing != NULL || is_optional;
}

static bool compile_sum(CirCompileJob *job)
{
    CirSource source;
    if (!cir_job_read_text(job, job->path, CIR_NOWHERE, &source)) {
        return false;
    }

    Thing sum = {0};
    for (const char *word = source.bytes; *word != '\0'; word += strspn(word, " ")) {
        const int length = (int)strcspn(word, " ");
        if (!add_to_sum(job, cir_path_format("%.*s", length, word).text, &sum)) {
            return false;
        }
        word += length;
    }
    return cir_job_emit_part(job, "copy", &thing_resource, &(Thing){sum.number}) &&
           cir_job_emit(job, &sum);
}

static bool compile_bake(CirCompileJob *job)
{
    toy_counts.bakes++;
    const Thing *thing = cir_job_need(job, &thing_resource, cir_name(job->path));
    if (thing == NULL || !cir_job_emit_draft(job, &(Thing){thing->number})) {
        return false;
    }

    const char *gate = cir_job_option(job, "bake");
    for (uint32_t i = 0; cir_file_info(gate).kind == CIR_FILE_ABSENT; i++) {
        if (cir_job_is_cancelled(job)) {
            toy_counts.cancelled_bakes++;
            return false;
        }
        cir_job_progress(job, "waiting", (float)i / (float)(i + 1000));
        cir_clock_sleep(0.001);
    }
    return cir_job_emit(job, &(Thing){thing->number * 100});
}

static void finish_things(CirBuild *build)
{
    for (CirBuilt built = {0}; cir_build_next(build, &thing_resource, &built);) {
        const Thing *thing = built.data;
        if (thing->number == 1) {
            cir_build_request(build, &picture_resource, thing->later);
        }
    }
}

static const CirCompiler picture_compiler = {&picture_resource, .compile = compile_picture,
                                             .is_slow = true};
static const CirCompiler thing_compiler = {&thing_resource, .finish = finish_things};
static const CirCompiler sum_compiler = {&thing_resource, CIR_EXTENSIONS(".sum"), compile_sum};
static const CirCompiler bake_compiler = {&bake_resource, .option = "bake", .compile = compile_bake,
                                          .is_background = true};
static const CirCompiler *const compilers[] = {&bake_compiler, &sum_compiler, &picture_compiler,
                                               &thing_compiler, NULL};

static const CirModule module = {
    "toys",
    .resource_types = CIR_ALL(CirResourceType, &thing_resource, &picture_resource, &bake_resource)};
static const CirRegistry registry = {CIR_ALL(CirModule, &module)};

CirTestProject *toy_project_create(void)
{
    toy_counts = (ToyCounts){0};
    return cir_test_project_create(&(CirTestProjectDesc){&registry, compilers});
}

// The test program is its own compiler process: this takes over before `main` can run the tests.
__attribute__((constructor)) static void serve_if_asked(int argument_count, char **arguments)
{
    CirPipe pipe;
    if (argument_count == 2 && strcmp(arguments[1], SERVE_ARGUMENT) == 0 &&
        cir_process_parent_pipe(&pipe)) {
        CirHeap heap = {0};
        cir_server_run(&(CirServerDesc){&heap, &registry, compilers, cir_process_exit}, &pipe);
    }
}

static atomic_int process_id;

static void serve_in_process(void *context, CirPipe *pipe)
{
    (void)context;
    CirProcess process;
    if (cir_process_start(&process, "/proc/self/exe", SERVE_ARGUMENT, pipe, NULL)) {
        process_id = process.id;
        waitpid(process.id, NULL, 0);
        process_id = 0;
    }
}

CirAssetsDesc toy_process_desc(CirTestProject *project)
{
    CirAssetsDesc desc = cir_test_project_desc(project);
    desc.serve = serve_in_process;
    return desc;
}

int toy_process_id(void)
{
    return process_id;
}

uint32_t number_of(const CirResource *resource)
{
    const Thing *thing = cir_resource_data(resource);
    assert_non_null(thing);
    return thing == NULL ? 0 : thing->number;
}

void toy_pause(uint32_t tries)
{
    assert_true(tries < 20000);
    cir_clock_sleep(0.001);
}

int toy_set_up(void **state)
{
    *state = toy_project_create();
    return 0;
}

int toy_tear_down(void **state)
{
    cir_test_project_destroy(*state);
    return 0;
}
