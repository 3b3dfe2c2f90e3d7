#include "app/plugins/set.h"

#include <string.h>

#include "app/plugins/check.h"
#include "asset/bundle.h"
#include "base/name.h"
#include "cirrate/node.h"
#include "platform/files.h"

// Leaves the registry with a list of its own.
static bool add_module(CirArena *arena, CirRegistry *registry, const CirModule *module,
                       CirError *error)
{
    uint32_t count = 0;
    while (registry->modules[count] != NULL) {
        count++;
    }

    const CirModule **modules = CIR_ARENA_NEW(arena, const CirModule *, count + 2);
    if (modules == NULL) {
        return cir_fail_memory(error);
    }
    memcpy(modules, registry->modules, count * sizeof *modules);
    modules[count] = module;
    registry->modules = modules;
    return true;
}

static const CirNode *read_project(CirArena *arena, const char *typed)
{
    if (cir_project_is_bundle(typed)) {
        return cir_project_file_read(arena, cir_path_append(typed, CIR_BUNDLE_FILE).text);
    }

    const CirPath file = cir_file_info(typed).kind == CIR_FILE_REGULAR
                             ? cir_path_format("%s", typed)
                             : cir_path_append(typed, CIR_PROJECT_FILE);
    return cir_project_file_read(arena, file.text);
}

static const CirListedPlugin *find_listed(const CirPluginSet *set, const char *path)
{
    for (uint32_t i = 0; set != NULL && i < set->listed_count; i++) {
        if (strcmp(set->listed[i].path, path) == 0) {
            return &set->listed[i];
        }
    }
    return NULL;
}

static bool list_paths(CirPluginSet *set, const CirNode *list, const char *project, CirError *error)
{
    set->listed = CIR_ARENA_NEW(&set->arena, CirListedPlugin, list->child_count);
    set->copies = CIR_ARENA_NEW(&set->arena, const char *, list->child_count);
    if (set->listed == NULL || set->copies == NULL) {
        return cir_fail_memory(error);
    }

    for (const CirNode *item = list->first_child; item != NULL; item = item->next) {
        if (item->kind != CIR_NODE_STRING) {
            continue;
        }

        const CirPath path = cir_path_append(project, cir_path_normalize(item->text).text);
        const char *kept = cir_arena_copy_string(&set->arena, path.text);
        if (kept == NULL) {
            return cir_fail_memory(error);
        }
        if (find_listed(set, kept) == NULL) {
            set->listed[set->listed_count++].path = kept;
        }
    }
    return true;
}

static bool load_checked(CirPluginSet *set, const char *path, const char *cache,
                         const char *running, CirPluginBuild *build, CirError *error)
{
    CirError cause;
    return cir_plugin_load(&set->arena, path, cache, running, build, error) &&
           (cir_module_check(set->arena.heap, &set->registry, build->module, &cause) ||
            cir_fail(error, cause.code, CIR_IN_FILE(path), "%s", cause.message));
}

// Zero if there is neither a good new build nor an earlier one.
static CirPluginBuild choose_build(CirPluginSet *set, const char *path, const char *cache,
                                   const CirPluginSet *earlier, CirDiagnostics *diagnostics)
{
    const CirListedPlugin *last = find_listed(earlier, path);
    const char *running = last == NULL ? NULL : last->build.copy;

    CirError error;
    CirPluginBuild build;
    if (load_checked(set, path, cache, running, &build, &error)) {
        return build;
    }

    const bool keeps_last =
        last != NULL && last->build.module != NULL &&
        cir_module_check(set->arena.heap, &set->registry, last->build.module, NULL);
    cir_diagnostics_error(diagnostics, error.code, CIR_IN_FILE(path), "%s%s", error.message,
                          keeps_last ? " (its last good build keeps running)" : "");
    if (!keeps_last) {
        return (CirPluginBuild){0};
    }
    return (CirPluginBuild){last->build.module,
                            cir_arena_copy_string(&set->arena, last->build.copy)};
}

bool cir_plugin_set_load(CirPluginSet *set, const CirAssetsDesc *desc, const CirPluginSet *earlier,
                         CirError *error)
{
    *set = (CirPluginSet){.arena = {.heap = desc->heap}, .registry = *desc->registry};
    const CirNode *root = desc->project == NULL ? NULL : read_project(&set->arena, desc->project);
    const CirNode *list = cir_node_find(root, "plugins");
    set->has_list = root != NULL;
    if (list == NULL || list->kind != CIR_NODE_ARRAY) {
        return true;
    }

    // The assets meet the same fault in the roots, and report it.
    CirRoots roots;
    if (!cir_roots_open(&set->arena, desc, &roots, NULL)) {
        return true;
    }
    const CirText *folder = roots.bundle.span.count > 0 ? &roots.bundle : &roots.project;
    if (!list_paths(set, list, cir_text(folder), error)) {
        return false;
    }

    set->stamp = cir_plugin_set_stamp(set);
    for (uint32_t i = 0; i < set->listed_count; i++) {
        CirListedPlugin *plugin = &set->listed[i];
        plugin->build =
            choose_build(set, plugin->path, cir_text(&roots.cache), earlier, desc->diagnostics);
        if (plugin->build.module == NULL) {
            continue;
        }

        set->copies[set->copy_count++] = plugin->build.copy;
        if (plugin->build.copy == NULL ||
            !add_module(&set->arena, &set->registry, plugin->build.module, error)) {
            return cir_fail_memory(error);
        }
    }
    return true;
}

void cir_plugin_set_free(CirPluginSet *set)
{
    cir_arena_free(&set->arena);
}

void cir_plugin_set_describe(const CirPluginSet *set, CirAssetsDesc *desc)
{
    desc->registry = &set->registry;
    desc->plugins = set->copies;
    desc->plugin_count = set->copy_count;
}

uint64_t cir_plugin_set_stamp(const CirPluginSet *set)
{
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < set->listed_count; i++) {
        const CirFileInfo info = cir_file_info(set->listed[i].path);
        const uint64_t facts[] = {info.kind, info.size, info.written};
        stamp = cir_hash_more(stamp, facts, sizeof facts);
    }
    return stamp;
}

bool cir_plugin_set_take_list(CirPluginSet *set, const CirPluginSet *later)
{
    CirListedPlugin *listed = CIR_ARENA_NEW(&set->arena, CirListedPlugin, later->listed_count);
    if (listed == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < later->listed_count; i++) {
        const char *path = later->listed[i].path;
        const CirListedPlugin *known = find_listed(set, path);
        listed[i] =
            known != NULL ? *known : (CirListedPlugin){cir_arena_copy_string(&set->arena, path)};
        if (listed[i].path == NULL) {
            return false;
        }
    }

    set->listed = listed;
    set->listed_count = later->listed_count;
    set->has_list = true;
    set->stamp = later->stamp;
    return true;
}

bool cir_plugin_sets_have_same_builds(const CirPluginSet *left, const CirPluginSet *right)
{
    bool is_same = left->copy_count == right->copy_count;
    for (uint32_t i = 0; is_same && i < left->copy_count; i++) {
        is_same = strcmp(left->copies[i], right->copies[i]) == 0;
    }
    return is_same;
}

bool cir_plugin_copies_open(CirArena *arena, const CirText *copies, uint32_t count,
                            CirRegistry *registry, CirError *error)
{
    for (uint32_t i = 0; i < count; i++) {
        const CirModule *module = cir_plugin_open_copy(cir_text(&copies[i]), error);
        if (module == NULL || !add_module(arena, registry, module, error)) {
            return false;
        }
    }
    return true;
}
