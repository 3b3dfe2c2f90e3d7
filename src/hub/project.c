// The calls that say which project is open, and that open or make another.
#include "hub/state.h"

#include <stdlib.h>
#include <string.h>

#include "asset/roots.h"
#include "base/json_writer.h"
#include "cirrate/api_table.h"
#include "platform/files.h"

#define RECENT_FILE "recent_projects.sjson"

// clang-format off
#define PROJECT_API(API)                                                                           \
    API(project, get, TOOL, TREE, "Gives {root, name, recent}. With no project, two are null.")    \
    API(project, open, TOOL, TREE, "Ends all engines and jobs, and opens another project.",        \
        (TEXT, folder, "The one that holds project.sjson."))                                       \
    API(project, create, TOOL, TREE, "Makes a game as `cirrate new` does, and opens it.",          \
        (TEXT, folder, "A new or empty one."))                                                     \
    API(tools, quit, TOOL, VOID, "Answers, and then ends the tools and all that they started.")
// clang-format on

PROJECT_API(CIR_API_DECLARE)

enum {
    MAX_RECENT = 10
};

bool cir_hub_check_project(const CirHub *hub, CirError *error)
{
    return hub->bounds.project.text[0] != '\0' ||
           cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE, "no project is open; choose one");
}

static bool is_project(const char *folder)
{
    return cir_file_info(cir_path_append(folder, CIR_PROJECT_FILE).text).kind == CIR_FILE_REGULAR;
}

static bool find_recent_file(CirPath *file)
{
    CirPath folder;
    if (!cir_user_data_folder(&folder, NULL)) {
        return false;
    }
    *file = cir_path_append(folder.text, RECENT_FILE);
    return true;
}

// The open project, and then the others that are still there, latest first.
static void list_recent(CirHub *hub, CirTree *list)
{
    const char *open = hub->bounds.project.text;
    uint32_t count = 0;
    if (open[0] != '\0') {
        cir_tree_add_text(list, NULL, open);
        count++;
    }

    CirPath file;
    const CirNode *root =
        find_recent_file(&file) ? cir_project_file_read(&hub->arena, file.text) : NULL;
    const CirNode *folders = cir_node_find(root, "folders");
    const CirNode *folder = folders == NULL ? NULL : folders->first_child;
    for (; folder != NULL && count < MAX_RECENT; folder = folder->next) {
        if (folder->kind == CIR_NODE_STRING && strcmp(folder->text, open) != 0 &&
            is_project(folder->text)) {
            cir_tree_add_text(list, NULL, folder->text);
            count++;
        }
    }
}

// It is only a convenience, so a failure goes unsaid.
static void save_recent(CirHub *hub)
{
    CirTree *root = cir_tree_begin(&hub->arena, CIR_NODE_OBJECT);
    list_recent(hub, cir_tree_add_branch(root, "folders", CIR_NODE_ARRAY));

    CirPath file;
    if (cir_tree_finish(root) == NULL || !find_recent_file(&file) ||
        !cir_folder_make(cir_path_folder(file.text).text, NULL)) {
        return;
    }

    CirBuffer text = {.heap = &hub->heap};
    cir_json_write_node(&text, cir_tree_finish(root));
    if (!text.failed) {
        cir_file_write(file.text, text.bytes, text.size, NULL);
    }
    cir_buffer_free(&text);
}

static const char *name_of(CirHub *hub)
{
    const char *root = hub->bounds.project.text;
    const CirPath file = cir_path_append(root, CIR_PROJECT_FILE);
    const CirNode *name = cir_node_find(cir_project_file_read(&hub->arena, file.text), "name");
    const bool is_named = name != NULL && name->kind == CIR_NODE_STRING && name->length > 0;
    return is_named ? name->text : cir_path_file_name(root);
}

static CirTree *describe(CirHub *hub)
{
    const bool is_open = cir_hub_check_project(hub, NULL);
    CirTree *project = cir_tree_begin(&hub->arena, CIR_NODE_OBJECT);
    cir_tree_add_text(project, "root", is_open ? hub->bounds.project.text : NULL);
    cir_tree_add_text(project, "name", is_open ? name_of(hub) : NULL);
    list_recent(hub, cir_tree_add_branch(project, "recent", CIR_NODE_ARRAY));
    return project;
}

bool cir_hub_open_project(CirHub *hub, const char *folder, CirError *error)
{
    if (!is_project(folder)) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_NOWHERE,
                        "\"%.400s\" is not a project: it has no " CIR_PROJECT_FILE
                        "; `cirrate new DIR` makes one",
                        folder);
    }

    CirPath root;
    if (!cir_file_real_path(folder, &root, error)) {
        return false;
    }
    if (strcmp(root.text, hub->bounds.project.text) == 0) {
        return true;
    }

    cir_hub_engines_stop_all(hub);
    cir_hub_jobs_stop_all(hub);
    cir_mutex_lock(&hub->mutex);
    hub->bounds.project = root;
    cir_mutex_unlock(&hub->mutex);

    cir_hub_watcher_close(&hub->watcher);
    cir_hub_watcher_open(&hub->watcher, &hub->heap, root.text);
    save_recent(hub);
    cir_hub_notify(hub, "project.changed", describe(hub));
    return true;
}

// No shell has been through what is typed into a page.
static CirPath expand_home(const char *folder)
{
    const char *home = getenv("HOME");
    const bool is_at_home = folder[0] == '~' && (folder[1] == '/' || folder[1] == '\0');
    return is_at_home && home != NULL ? cir_path_format("%s%s", home, folder + 1)
                                      : cir_path_format("%s", folder);
}

static const CirNode *project_get(CirContext *context)
{
    CirHub *hub = cir_hub_of(context);
    return cir_hub_result(hub, describe(hub));
}

static const CirNode *project_open(CirContext *context, const char *folder)
{
    const bool is_open =
        cir_hub_open_project(cir_hub_of(context), expand_home(folder).text, &context->call_error);
    return is_open ? project_get(context) : NULL;
}

static void keep_first_error(void *context, CirChildStream stream, const char *line)
{
    CirPath *kept = context;
    if (stream == CIR_CHILD_ERRORS && kept->text[0] == '\0') {
        *kept = cir_path_format("%.700s", line);
    }
}

static const CirNode *project_create(CirContext *context, const char *folder)
{
    CirHub *hub = cir_hub_of(context);
    const CirPath place = expand_home(folder);
    const char *const words[] = {"new", "--", place.text, NULL};
    CirHubChild run;
    if (!cir_hub_child_start(&run, &hub->arena, &(CirHubChildDesc){.words = words},
                             &context->call_error)) {
        return NULL;
    }

    // It copies a few small files, so the other calls can wait.
    CirPath complaint = {""};
    while (!cir_hub_child_update(&run, keep_first_error, &complaint)) {
        cir_child_wait((CirChildWait){.child = &run.child});
    }
    if (run.status != 0) {
        cir_call_fail(context, CIR_ERROR_VALUE, "%.700s", complaint.text);
        return NULL;
    }
    return project_open(context, folder);
}

static void tools_quit(CirContext *context)
{
    cir_hub_of(context)->is_ending = true;
}

CIR_API_DEFINE(cir_hub_project_api, PROJECT_API);
