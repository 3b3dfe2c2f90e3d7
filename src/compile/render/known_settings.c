#include "compile/render/known_settings.h"

#include "base/path.h"

enum {
    MAX_FOLDER_DEPTH = 16 // Links can make a ring of folders.
};

static void ignore(void *context, const CirError *error)
{
    (void)context;
    (void)error;
}

static bool add_file(CirCompileJob *job, const char *path, CirKnownSettings *known)
{
    CirSource source;
    CirError error;
    if (!cir_job_try_read(job, path, &source, &error)) {
        return true;
    }

    CirDiagnostics muted = {.receive = ignore};
    const CirNode *settings =
        cir_node_find(cir_sjson_parse(job->arena, source, &muted), "settings");
    if (settings == NULL || settings->kind != CIR_NODE_OBJECT) {
        return true;
    }

    CirReader reader = {.arena = job->arena, .diagnostics = &muted, .path = path};
    const CirType *setting_type = cir_type_named_setting.fields[1].type;
    for (const CirNode *node = settings->first_child; node != NULL; node = node->next) {
        CirNamedSetting named;
        if (!cir_schema_read(&reader, &cir_type_word, node->key, &named.key) ||
            !cir_schema_read(&reader, setting_type, node, &named.setting)) {
            continue;
        }

        CirNamedSetting *added = CIR_ARRAY_PUSH(job->heap, *known);
        if (added == NULL) {
            return cir_report_memory(job->diagnostics);
        }
        *added = named;
    }
    return true;
}

static bool add_folder(CirCompileJob *job, const char *folder, uint32_t depth,
                       CirKnownSettings *known)
{
    bool has_room = true;
    const CirListing listing = cir_job_list(job, folder);
    for (uint32_t i = 0; has_room && i < listing.count; i++) {
        const CirFolderEntry *entry = &listing.entries[i];
        const CirPath path = cir_path_append(folder, entry->name);
        if (entry->kind == CIR_FILE_FOLDER && depth < MAX_FOLDER_DEPTH) {
            has_room = add_folder(job, path.text, depth + 1, known);
        } else if (cir_path_has_extension(path.text, ".render_config")) {
            has_room = add_file(job, path.text, known);
        }
    }
    return has_room;
}

bool cir_known_settings_add(CirCompileJob *job, const char *folder, CirKnownSettings *known)
{
    return add_folder(job, folder, 0, known);
}
