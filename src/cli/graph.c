// `cirrate graph`
#include <string.h>

#include "app/modules.h"
#include "app/plugins/set.h"
#include "asset/roots.h"
#include "base/name.h"
#include "cli/command.h"
#include "cli/graph/svg.h"
#include "cli/run_flags.h"
#include "platform/files.h"

typedef struct Settings {
    uint32_t size[2];
    CirTextList assignments;
    const char *viewport;
    const char *output;
    bool json;
} Settings;

static const CirOption options[] = {
    {"size", CIR_OPTION_SIZE, offsetof(Settings, size), "WxH",
     "The size of the view. Default: 1920x1080.", .min = 1, .max = 16384},
    {"set", CIR_OPTION_LIST, offsetof(Settings, assignments), "NAME=VALUE",
     "Set render.SETTING, or a value of the scene that a condition tests. May be repeated.",
     .check = cir_run_check_setting},
    {"viewport", CIR_OPTION_TEXT, offsetof(Settings, viewport), "NAME",
     "The viewport to draw. Default: the one named default, or else the first."},
    {"json", CIR_OPTION_FLAG, offsetof(Settings, json), NULL, "Give the same facts as JSON."},
    {"output", CIR_OPTION_TEXT, offsetof(Settings, output), "FILE",
     "Write to this file, not to standard output.", .short_name = "-o"},
    {0},
};

// All that a run holds. Zero is closed.
typedef struct Job {
    const Settings *settings;
    CirHeap *heap;
    CirDiagnostics diagnostics;
    CirPath root;
    CirPluginSet plugins;
    const CirRegistry *registry;
    CirAssets *assets;
    CirVariables variables;
    CirGpu *gpu;
    CirDevice device;
    CirSetup *setup;
} Job;

static bool set_variables(Job *job, CirError *error)
{
    bool valid = cir_variables_init(&job->variables, job->heap, job->registry, error);
    for (uint32_t i = 0; valid && i < job->settings->assignments.count; i++) {
        const char *assignment = job->settings->assignments.items[i];
        const int length = (int)strcspn(assignment, "=");
        valid = cir_variables_set_text(&job->variables,
                                       cir_path_format("%.*s", length, assignment).text,
                                       assignment + length + 1, error);
    }
    return valid;
}

// A config within a project may use the modifiers of its plug-ins.
static bool open_content(Job *job, const char *file, CirError *error)
{
    if (!cir_roots_find_loose(file, &job->root, error)) {
        return false;
    }

    const CirPath project_file = cir_path_append(job->root.text, CIR_PROJECT_FILE);
    const bool has_project = cir_file_info(project_file.text).kind == CIR_FILE_REGULAR;
    CirAssetsDesc desc = {
        .heap = job->heap,
        .registry = &cir_builtin_registry,
        .diagnostics = &job->diagnostics,
        .project = has_project ? job->root.text : NULL,
        .loose_file = has_project ? NULL : file,
        .no_reload = true,
    };
    if (!cir_plugin_set_load(&job->plugins, &desc, NULL, error)) {
        return false;
    }

    cir_plugin_set_describe(&job->plugins, &desc);
    job->registry = desc.registry;
    job->assets = cir_assets_create(&desc, error);
    return job->assets != NULL;
}

// The renderer's own code places the targets, on the device that draws nothing.
static bool open_device(Job *job, CirError *error)
{
    const CirGpuDesc desc = {CIR_GPU_NULL, .width = 1, .height = 1};
    job->gpu = cir_gpu_create(job->heap, &desc, error);
    return job->gpu != NULL && cir_device_init(&job->device, job->heap, job->gpu, job->assets,
                                               &job->diagnostics, error);
}

static void close_job(Job *job)
{
    if (job->gpu != NULL) {
        cir_setup_destroy(&job->device, job->setup);
        cir_device_free(&job->device);
        cir_gpu_destroy(job->gpu);
    }
    cir_variables_free(&job->variables);
    cir_assets_destroy(job->assets);
    cir_plugin_set_free(&job->plugins);
}

// False after reporting what is wrong.
static bool load_setup(Job *job, const char *file)
{
    CirError error;
    CirName name = 0;
    if (!open_content(job, file, &error) || !set_variables(job, &error) ||
        !open_device(job, &error) || !cir_assets_name_file(job->assets, file, &name, &error)) {
        cir_diagnostics_add(&job->diagnostics, &error);
        return false;
    }

    CirResource *config = cir_assets_acquire(job->assets, &cir_render_config_resource, name);
    if (cir_assets_wait(job->assets, config)) {
        job->setup =
            cir_setup_create(&job->device, job->registry, name, cir_resource_data(config), 0);
    }
    return job->setup != NULL;
}

static CirViewportSetup *choose_viewport(Job *job)
{
    CirSetup *setup = job->setup;
    const char *asked = job->settings->viewport;
    CirError error;
    const CirViewportSetup *found =
        cir_setup_find_viewport(setup, cir_name(asked == NULL ? "default" : asked), &error);
    if (found == NULL && asked != NULL) {
        cir_diagnostics_add(&job->diagnostics, &error);
        return NULL;
    }
    return &setup->viewports[found == NULL ? 0 : found - setup->viewports];
}

static CirExitStatus write_chart(const Job *job, const CirChart *chart)
{
    CirBuffer text = {.heap = job->heap};
    if (job->settings->json) {
        cir_chart_write_json(chart, &text);
    } else {
        cir_chart_write_svg(chart, &text);
    }

    CirError error;
    CirExitStatus status = CIR_EXIT_DONE;
    if (job->settings->output == NULL || text.failed) {
        status = cir_command_print(&text);
    } else if (!cir_file_write(job->settings->output, text.bytes, text.size, &error)) {
        status = cir_command_fail(&error);
    }
    cir_buffer_free(&text);
    return status;
}

static CirExitStatus run(const CirInvocation *invocation)
{
    const Settings *settings = invocation->settings;
    Job job = {settings, invocation->heap};
    CirArena arena = {.heap = invocation->heap};
    CirViewportSetup *viewport =
        load_setup(&job, invocation->operand) ? choose_viewport(&job) : NULL;

    const CirChartDesc desc = {&arena,   &job.device,       job.setup,        &job.variables,
                               viewport, settings->size[0], settings->size[1]};
    const CirChart *chart = viewport == NULL ? NULL : cir_chart_make(&desc);
    const bool is_sound = chart != NULL && job.diagnostics.error_count == 0;
    const CirExitStatus status = is_sound ? write_chart(&job, chart) : CIR_EXIT_FAILED;

    cir_arena_free(&arena);
    close_job(&job);
    return status;
}

const CirCommand cir_graph_command = {
    .name = "graph",
    .operand = "CONFIG",
    .needs_operand = true,
    .summary = "Draw a render_config's passes, resources and memory as an SVG.",
    .description = "CONFIG is a .render_config file, or a core/ path. It needs no GPU.",
    .options = CIR_ALL(CirOption, options),
    .settings_size = sizeof(Settings),
    .defaults = &(const Settings){.size = {1920, 1080}},
    .run = run,
};
