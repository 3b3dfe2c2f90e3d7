// `cirrate dependencies`
#include <string.h>

#include "asset/roots.h"
#include "base/diagnostics.h"
#include "base/json_writer.h"
#include "cli/project_assets.h"

typedef struct Settings {
    const char *of;
    CirTextList roots;
    bool strict;
    bool json;
} Settings;

static const CirOption options[] = {
    {"of", CIR_OPTION_TEXT, offsetof(Settings, of), "PATH",
     "Only list what this file of the project uses, and what uses it."},
    {"root", CIR_OPTION_LIST, offsetof(Settings, roots), "PATH",
     "Count this file or folder of the project as used. May be repeated."},
    {"strict", CIR_OPTION_FLAG, offsetof(Settings, strict), NULL,
     "Fail on a warning too, such as an unused file."},
    {"json", CIR_OPTION_FLAG, offsetof(Settings, json), NULL,
     "Print every file and use as {files, missing, unused, unread}."},
    {0},
};

typedef struct Report {
    const char *project;
    const Settings *settings;
    const CirUses *uses;
    bool *is_reached;
    uint32_t *marks; // For each file, the last user that it was listed under, plus one.
    CirBuffer text;
} Report;

static bool is_root(const Report *report, uint32_t file)
{
    const char *path = cir_uses_path(report->uses, file);
    bool is_listed = false;
    for (uint32_t i = 0; i < report->settings->roots.count; i++) {
        const CirPath root = cir_path_normalize(report->settings->roots.items[i]);
        is_listed |= cir_path_below(root.text, path) != NULL;
    }
    return CIR_ITEMS(report->uses->files)[file].is_own &&
           (is_listed || cir_root_kind(path) != CIR_NOT_A_ROOT);
}

static bool is_unused(const Report *report, uint32_t index)
{
    const CirUsedFile *file = &CIR_ITEMS(report->uses->files)[index];
    return file->is_own && file->is_content && !report->is_reached[index];
}

// A level may name one file thousands of times, and only the first is listed.
static bool is_first_of_pair(Report *report, const CirUse *use)
{
    const bool is_first = report->marks[use->used] != use->user + 1 && use->used != use->user;
    report->marks[use->used] = use->user + 1;
    return is_first;
}

static const char *manner_of(const CirUse *use)
{
    switch (use->spelling) {
    case CIR_SPELT_IN_PART:
        return "pattern";
    case CIR_FOUND_BESIDE:
    case CIR_FOUND_FROM_ROOT:
        return "import";
    case CIR_FOUND_AS_COMPANION:
        return "companion";
    default:
        return "path";
    }
}

static void write_string(CirBuffer *json, const char *before, const char *text)
{
    cir_buffer_write_text(json, before);
    cir_json_write_string(json, text, strlen(text));
}

static void write_file(Report *report, uint32_t index)
{
    const CirUses *uses = report->uses;
    const CirUsedFile *file = &CIR_ITEMS(uses->files)[index];
    CirBuffer *json = &report->text;
    write_string(json, index == 0 ? "\n{\"path\": " : ",\n{\"path\": ", cir_text(&file->path));
    cir_buffer_format(json, ", \"own\": %s, \"root\": %s, \"uses\": [",
                      file->is_own ? "true" : "false", is_root(report, index) ? "true" : "false");

    const char *before = "{\"path\": ";
    for (uint32_t i = 0; i < file->use_count; i++) {
        const CirUse *use = &CIR_ITEMS(uses->uses)[file->first_use + i];
        if (is_first_of_pair(report, use)) {
            write_string(json, before, cir_uses_path(uses, use->used));
            cir_buffer_format(json, ", \"by\": \"%s\", \"line\": %u, \"column\": %u}",
                              manner_of(use), use->place.line, use->place.column);
            before = ", {\"path\": ";
        }
    }
    cir_buffer_write_text(json, "]}");
}

static void write_json(Report *report)
{
    const CirUses *uses = report->uses;
    CirBuffer *json = &report->text;
    cir_buffer_write_text(json, "{\"files\": [");
    for (uint32_t i = 0; i < uses->files.count; i++) {
        write_file(report, i);
    }

    cir_buffer_write_text(json, "],\n\"missing\": [");
    for (uint32_t i = 0; i < uses->missing.count; i++) {
        const CirMissingFile *missing = &CIR_ITEMS(uses->missing)[i];
        write_string(json, i == 0 ? "{\"path\": " : ",\n{\"path\": ", cir_text(&missing->path));
        write_string(json, ", \"user\": ", cir_uses_path(uses, missing->user));
        write_string(json, ", \"message\": ", cir_text(&missing->message));
        cir_buffer_format(json, ", \"line\": %u, \"column\": %u, \"doubtful\": %s}",
                          missing->place.line, missing->place.column,
                          missing->is_doubtful ? "true" : "false");
    }

    cir_buffer_write_text(json, "],\n\"unused\": [");
    const char *before = "";
    for (uint32_t i = 0; i < uses->files.count; i++) {
        if (is_unused(report, i)) {
            write_string(json, before, cir_uses_path(uses, i));
            before = ", ";
        }
    }

    cir_buffer_write_text(json, "],\n\"unread\": [");
    for (uint32_t i = 0; i < uses->unread.count; i++) {
        write_string(json, i == 0 ? "" : ", ", cir_uses_path(uses, CIR_ITEMS(uses->unread)[i]));
    }
    cir_buffer_write_text(json, "]}");
}

static void write_side(Report *report, uint32_t file, bool lists_users)
{
    const CirUses *uses = report->uses;
    memset(report->marks, 0, uses->files.count * sizeof *report->marks);

    uint32_t count = 0;
    for (uint32_t i = 0; i < uses->uses.count; i++) {
        const CirUse *use = &CIR_ITEMS(uses->uses)[i];
        if ((lists_users ? use->used : use->user) != file || !is_first_of_pair(report, use)) {
            continue;
        }

        cir_buffer_format(&report->text, "  %s",
                          cir_uses_path(uses, lists_users ? use->user : use->used));
        if (lists_users && use->place.line > 0) {
            cir_buffer_format(&report->text, ":%u:%u", use->place.line, use->place.column);
        }
        cir_buffer_format(&report->text, use->spelling < CIR_SPELT_IN_PART ? "\n" : " (%s)\n",
                          manner_of(use));
        count++;
    }
    cir_buffer_write_text(&report->text, count == 0 ? "  nothing\n" : "");
}

static CirExitStatus print_one(Report *report)
{
    const CirPath path = cir_path_normalize(report->settings->of);
    for (uint32_t i = 0; i < report->uses->files.count; i++) {
        if (strcmp(cir_uses_path(report->uses, i), path.text) == 0) {
            cir_buffer_write_text(&report->text, "Uses:\n");
            write_side(report, i, false);
            cir_buffer_write_text(&report->text, "Used by:\n");
            write_side(report, i, true);
            return cir_command_print(&report->text);
        }
    }

    CirError error;
    cir_error_set(&error, CIR_ERROR_NOT_FOUND, CIR_NOWHERE,
                  "the project has no file \"%s\"; give its path from the project's folder",
                  path.text);
    return cir_command_fail(&error);
}

static void tell(const Report *report, CirDiagnostics *diagnostics, const CirMissingFile *fault)
{
    const CirPath path = cir_path_join(report->project, cir_uses_path(report->uses, fault->user));
    CirError error;
    cir_error_set(&error, CIR_ERROR_NOT_FOUND, (CirPosition){path.text, fault->place}, "%s",
                  cir_text(&fault->message));
    error.is_warning = fault->is_doubtful;
    cir_diagnostics_add(diagnostics, &error);
}

static void warn(const Report *report, CirDiagnostics *diagnostics, uint32_t file, const char *text)
{
    const CirPath path = cir_path_join(report->project, cir_uses_path(report->uses, file));
    cir_warn(diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(path.text), "%s", text);
}

static CirExitStatus print_all(Report *report)
{
    const CirUses *uses = report->uses;
    CirDiagnostics diagnostics = {0};
    for (uint32_t i = 0; i < uses->missing.count; i++) {
        tell(report, &diagnostics, &CIR_ITEMS(uses->missing)[i]);
    }
    for (uint32_t i = 0; i < uses->unread.count; i++) {
        warn(report, &diagnostics, CIR_ITEMS(uses->unread)[i],
             "it cannot be read, so not all that it uses is known; `cirrate build` says why");
    }

    uint32_t own_count = 0;
    uint32_t unused_count = 0;
    for (uint32_t i = 0; i < uses->files.count; i++) {
        own_count += CIR_ITEMS(uses->files)[i].is_own;
        if (is_unused(report, i)) {
            warn(report, &diagnostics, i, "unused: neither the game nor its tests lead to it");
            unused_count++;
        }
    }

    if (report->settings->json) {
        write_json(report);
    } else {
        cir_buffer_format(&report->text, "%u file%s, %u missing, %u unused", own_count,
                          own_count == 1 ? "" : "s", uses->missing.count, unused_count);
    }

    const CirExitStatus status = cir_command_print(&report->text);
    const bool has_failed =
        diagnostics.error_count > 0 || (report->settings->strict && diagnostics.warning_count > 0);
    return has_failed ? CIR_EXIT_FAILED : status;
}

static CirExitStatus print(Report *report, CirArena *arena)
{
    const uint32_t count = report->uses->files.count;
    report->is_reached = CIR_ARENA_NEW(arena, bool, count);
    report->marks = CIR_ARENA_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; report->is_reached != NULL && i < count; i++) {
        report->is_reached[i] = is_root(report, i);
    }

    if (report->is_reached == NULL || report->marks == NULL ||
        !cir_uses_follow(report->uses, arena, report->is_reached)) {
        return cir_command_fail(&(CirError){CIR_ERROR_MEMORY, .message = "out of memory"});
    }
    return report->settings->of != NULL ? print_one(report) : print_all(report);
}

static CirExitStatus run(const CirInvocation *invocation)
{
    const Settings *settings = invocation->settings;
    if (settings->of != NULL && settings->json) {
        return cir_command_misuse(invocation->command, "--json lists every file; leave out --of");
    }

    CirArena arena = {.heap = invocation->heap};
    CirBuffer storage = {.heap = invocation->heap};
    const char *project = invocation->operand != NULL ? invocation->operand : "";
    Report report = {project, settings, cir_survey_project(project, &storage),
                     .text = {.heap = invocation->heap}};
    const CirExitStatus status = report.uses == NULL ? CIR_EXIT_FAILED : print(&report, &arena);

    cir_buffer_free(&report.text);
    cir_buffer_free(&storage);
    cir_arena_free(&arena);
    return status;
}

const CirCommand cir_dependencies_command = {
    .name = "dependencies",
    .operand = "PROJECT",
    .summary = "Find the files that are missing, and those that nothing uses.",
    .description =
        "A file is used if " CIR_PROJECT_FILE ", a test or a translation leads to it,\n"
        "through content or through the strings of a script. A missing file is an error,\n"
        "and an unused one is a warning.",
    .options = CIR_ALL(CirOption, options),
    .settings_size = sizeof(Settings),
    .run = run,
};
