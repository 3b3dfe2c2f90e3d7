// Checks what a rename asks for, and finds the files that go along.
#include "cli/rename/plan.h"

#include <ctype.h>
#include <string.h>

#include "asset/roots.h"
#include "asset/variants.h"
#include "platform/files.h"

static CirPath locate(const CirRenamePlan *plan, const char *path)
{
    return cir_path_append(plan->project, path);
}

static bool exists(const CirRenamePlan *plan, const char *path)
{
    const CirPath location = locate(plan, path);
    return cir_file_info(location.text).kind != CIR_FILE_ABSENT || cir_file_is_link(location.text);
}

bool cir_rename_stays_inside(const CirRenamePlan *plan, const char *path)
{
    CirPath nearest = cir_path_format("%s", path);
    while (nearest.text[0] != '\0' && !exists(plan, nearest.text)) {
        nearest = cir_path_folder(nearest.text);
    }

    CirPath root;
    CirPath real;
    return cir_file_real_path(plan->project, &root, NULL) &&
           cir_file_real_path(locate(plan, nearest.text).text, &real, NULL) &&
           !cir_path_leaves_root(cir_path_relative(root.text, real.text).text);
}

CirPath cir_rename_destination(const CirRenamePlan *plan, const char *path)
{
    for (uint32_t i = 0; i < plan->moves.count; i++) {
        const CirRenameMove *move = &plan->moves.items[i];
        if (cir_path_below(move->from, path) != NULL) {
            return cir_path_format("%s%s", move->to, path + strlen(move->from));
        }
    }
    return cir_path_format("%s", path);
}

static bool check_path(const CirRenamePlan *plan, const char *path, CirError *error)
{
    if (cir_path_leaves_root(path) || !cir_rename_stays_inside(plan, cir_path_folder(path).text)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%s\" is outside the project; give a path from the project's folder",
                        path);
    }
    if (path[0] == '.' || strstr(path, "/.") != NULL) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%s\" is hidden, and so no part of the project's content", path);
    }
    if (path[0] == '\0' || strcmp(path, CIR_PROJECT_FILE) == 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the project's folder and its " CIR_PROJECT_FILE " keep their names");
    }
    return true;
}

static bool check_new_name(const CirRenamePlan *plan, const char *from, const char *to,
                           CirError *error)
{
    for (const char *byte = to; *byte != '\0'; byte++) {
        if (iscntrl((unsigned char)*byte) || strchr("?|\"", *byte) != NULL) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "a path cannot hold `?`, `|`, `\"` or a control character");
        }
    }
    if (exists(plan, to)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%s\" exists already; choose another name", to);
    }
    return cir_path_below(from, to) == NULL ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"%s\" cannot go inside itself", from);
}

static bool add_move(CirRenamePlan *plan, const char *from, const char *to, CirError *error)
{
    if (!check_path(plan, from, error) || !check_path(plan, to, error) ||
        !check_new_name(plan, from, to, error)) {
        return false;
    }

    CirRenameMove *move = CIR_ARRAY_PUSH(plan->arena.heap, plan->moves);
    if (move == NULL) {
        return cir_fail_memory(error);
    }
    *move = (CirRenameMove){cir_arena_copy_string(&plan->arena, from),
                            cir_arena_copy_string(&plan->arena, to)};
    return (move->from != NULL && move->to != NULL) || cir_fail_memory(error);
}

// Adds whichever of the file and its import settings are in `folder`.
static bool add_moves_within(CirRenamePlan *plan, const char *folder, const char *from,
                             const char *to, CirError *error)
{
    static const char *const endings[] = {"", ".import"};
    for (uint32_t i = 0; i < CIR_COUNT(endings); i++) {
        const CirPath old = cir_path_join(folder, cir_path_format("%s%s", from, endings[i]).text);
        const CirPath new = cir_path_join(folder, cir_path_format("%s%s", to, endings[i]).text);
        if (exists(plan, old.text) && !add_move(plan, old.text, new.text, error)) {
            return false;
        }
    }
    return true;
}

bool cir_rename_choose_moves(CirRenamePlan *plan, const char *from, const char *to, CirError *error)
{
    const CirPath old = cir_path_normalize(from);
    CirPath new = cir_path_normalize(to);
    if (!check_path(plan, old.text, error)) {
        return false;
    }
    if (!exists(plan, old.text)) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_NOWHERE,
                        "the project has no \"%s\"; give its path from the project's folder",
                        old.text);
    }

    const bool ends_in_slash = to[0] != '\0' && to[strlen(to) - 1] == '/';
    const bool is_file = cir_file_info(locate(plan, old.text).text).kind != CIR_FILE_FOLDER;
    const bool is_folder = cir_file_info(locate(plan, new.text).text).kind == CIR_FILE_FOLDER;
    if ((is_folder && strcmp(old.text, new.text) != 0) || (is_file && ends_in_slash)) {
        new = cir_path_join(new.text, cir_path_file_name(old.text));
    }

    CirListing languages = {0};
    if (!cir_folder_list(&plan->arena, locate(plan, CIR_LOCALE_FOLDER).text, &languages, NULL)) {
        languages.count = 0;
    }

    bool is_good = add_moves_within(plan, "", old.text, new.text, error);
    for (uint32_t i = 0; is_good && i < languages.count; i++) {
        const CirPath folder = cir_path_join(CIR_LOCALE_FOLDER, languages.entries[i].name);
        is_good = add_moves_within(plan, folder.text, old.text, new.text, error);
    }
    return is_good;
}

void cir_rename_plan_free(CirRenamePlan *plan)
{
    CIR_ARRAY_FREE(plan->arena.heap, plan->moves);
    CIR_ARRAY_FREE(plan->arena.heap, plan->edits);
    CIR_ARRAY_FREE(plan->arena.heap, plan->obstacles);
    cir_arena_free(&plan->arena);
}
