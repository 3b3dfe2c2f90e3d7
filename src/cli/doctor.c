// `cirrate doctor`
#include "cli/command.h"
#include "cli/doctor/report.h"

typedef struct Settings {
    bool is_json;
} Settings;

static const CirOption options[] = {
    {"json", CIR_OPTION_FLAG, offsetof(Settings, is_json), NULL,
     "Print {version, checks, missing} as JSON."},
    {0},
};

static CirExitStatus run(const CirInvocation *invocation)
{
    const Settings *settings = invocation->settings;
    CirHealthReport report = {.text = {.heap = invocation->heap}, .is_json = settings->is_json};
    cir_health_begin(&report);
    cir_health_check_all(&report);
    cir_health_end(&report);

    const CirExitStatus status = cir_command_print(&report.text);
    cir_buffer_free(&report.text);
    return report.missing_count > 0 ? CIR_EXIT_FAILED : status;
}

const CirCommand cir_doctor_command = {
    .name = "doctor",
    .summary = "Report this machine's drivers, and what it lacks.",
    .description = "The status is 1 if something is missing. What is only absent, such as Blender\n"
                   "or a display, is optional.",
    .options = CIR_ALL(CirOption, options),
    .settings_size = sizeof(Settings),
    .run = run,
};
