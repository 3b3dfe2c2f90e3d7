// `cirrate rename`
#include <string.h>

#include "base/diagnostics.h"
#include "base/json_writer.h"
#include "cli/project_assets.h"
#include "cli/rename/plan.h"

typedef struct Settings {
    const char *project;
    bool dry_run;
    bool force;
    bool json;
} Settings;

static const CirOption options[] = {
    {"project", CIR_OPTION_TEXT, offsetof(Settings, project), "DIR",
     "The project's folder. Default: this one."},
    {"dry-run", CIR_OPTION_FLAG, offsetof(Settings, dry_run), NULL,
     "Say what would be done, and change nothing."},
    {"force", CIR_OPTION_FLAG, offsetof(Settings, force), NULL,
     "Go on even if some references cannot be mended."},
    {"json", CIR_OPTION_FLAG, offsetof(Settings, json), NULL,
     "Print {done, moves, edits, obstacles}."},
    {0},
};

static void write_string(CirBuffer *json, const char *before, const char *text)
{
    cir_buffer_write_text(json, before);
    cir_json_write_string(json, text, strlen(text));
}

static void write_json(CirBuffer *json, const CirRenamePlan *plan, bool is_done)
{
    cir_buffer_format(json, "{\"done\": %s, \"moves\": [", is_done ? "true" : "false");
    for (uint32_t i = 0; i < plan->moves.count; i++) {
        write_string(json, i == 0 ? "{\"from\": " : ",\n{\"from\": ", plan->moves.items[i].from);
        write_string(json, ", \"to\": ", plan->moves.items[i].to);
        cir_buffer_write_text(json, "}");
    }

    cir_buffer_write_text(json, "],\n\"edits\": [");
    for (uint32_t i = 0; i < plan->edits.count; i++) {
        const CirUse *use = plan->edits.items[i].use;
        write_string(
            json, i == 0 ? "{\"path\": " : ",\n{\"path\": ", cir_uses_path(plan->uses, use->user));
        write_string(json, ", \"text\": ", plan->edits.items[i].text);
        cir_buffer_format(json, ", \"line\": %u, \"column\": %u}", use->place.line,
                          use->place.column);
    }

    cir_buffer_write_text(json, "],\n\"obstacles\": [");
    for (uint32_t i = 0; i < plan->obstacles.count; i++) {
        const CirRenameObstacle *obstacle = &plan->obstacles.items[i];
        write_string(json, i == 0 ? "{\"path\": " : ",\n{\"path\": ", obstacle->path);
        write_string(json, ", \"message\": ", obstacle->message);
        cir_buffer_format(json, ", \"line\": %u, \"column\": %u}", obstacle->place.line,
                          obstacle->place.column);
    }
    cir_buffer_write_text(json, "]}");
}

static void write_summary(CirBuffer *text, const CirRenamePlan *plan, bool is_done)
{
    for (uint32_t i = 0; i < plan->moves.count; i++) {
        cir_buffer_format(text, "%s %s to %s\n", is_done ? "moved" : "would move",
                          plan->moves.items[i].from, plan->moves.items[i].to);
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->edits.count; i++) {
        const uint32_t file = plan->edits.items[i].use->user;
        count++;
        if (i + 1 == plan->edits.count || plan->edits.items[i + 1].use->user != file) {
            cir_buffer_format(text, "%s %u reference%s in %s\n", is_done ? "mended" : "would mend",
                              count, count == 1 ? "" : "s", cir_uses_path(plan->uses, file));
            count = 0;
        }
    }
}

static void report_obstacles(const CirRenamePlan *plan, bool is_forced)
{
    for (uint32_t i = 0; i < plan->obstacles.count; i++) {
        const CirRenameObstacle *obstacle = &plan->obstacles.items[i];
        const CirPath path = cir_path_join(plan->project, obstacle->path);

        CirError error;
        cir_error_set(&error, CIR_ERROR_VALUE, (CirPosition){path.text, obstacle->place}, "%s",
                      obstacle->message);
        error.is_warning = is_forced;
        cir_error_print(&error);
    }

    for (uint32_t i = 0; i < plan->uses->unread.count; i++) {
        const char *unread = cir_uses_path(plan->uses, CIR_ITEMS(plan->uses->unread)[i]);
        cir_warn(&(CirDiagnostics){0}, CIR_ERROR_VALUE,
                 CIR_IN_FILE(cir_path_join(plan->project, unread).text),
                 "it cannot be read, so it may have references that are not mended");
    }
}

static CirExitStatus finish(CirRenamePlan *plan, const Settings *settings)
{
    report_obstacles(plan, settings->force);
    const bool is_refused = plan->obstacles.count > 0 && !settings->force;
    const bool is_applied = !is_refused && !settings->dry_run;

    CirError error;
    if (is_applied && !cir_rename_apply(plan, &error)) {
        return cir_command_fail(&error);
    }

    CirBuffer text = {.heap = plan->arena.heap};
    if (settings->json) {
        write_json(&text, plan, is_applied);
    } else if (!is_refused) {
        write_summary(&text, plan, is_applied);
    }
    const CirExitStatus status = cir_command_print(&text);
    cir_buffer_free(&text);

    cir_error_set(&error, CIR_ERROR_VALUE, CIR_NOWHERE,
                  "nothing was renamed; to go on and mend those yourself, add --force");
    return is_refused ? cir_command_fail(&error) : status;
}

static CirExitStatus run(const CirInvocation *invocation)
{
    const Settings *settings = invocation->settings;
    const CirTextList operands = invocation->arguments.operands;
    if (operands.count < 2 || operands.items[1][0] == '\0') {
        return cir_command_misuse(invocation->command, "`rename` needs the new path too");
    }

    CirRenamePlan plan = {{invocation->heap}, settings->project != NULL ? settings->project : ""};
    CirBuffer storage = {.heap = invocation->heap};
    const CirUses *uses = cir_survey_project(plan.project, &storage);

    CirError error;
    CirExitStatus status = CIR_EXIT_FAILED;
    if (uses != NULL) {
        const bool is_planned =
            cir_rename_choose_moves(&plan, operands.items[0], operands.items[1], &error) &&
            cir_rename_choose_edits(&plan, uses, &error);
        status = is_planned ? finish(&plan, settings) : cir_command_fail(&error);
    }

    cir_rename_plan_free(&plan);
    cir_buffer_free(&storage);
    return status;
}

const CirCommand cir_rename_command = {
    .name = "rename",
    .operand = "FROM TO",
    .needs_operand = true,
    .extra_operands = 1,
    .summary = "Rename or move a file or a folder, and mend every reference to it.",
    .description =
        "Both paths start from the project's folder. Import settings and the variants for\n"
        "languages go along. If any reference cannot be mended, nothing changes.",
    .options = CIR_ALL(CirOption, options),
    .settings_size = sizeof(Settings),
    .run = run,
};
