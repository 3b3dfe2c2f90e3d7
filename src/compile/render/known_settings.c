#include "compile/render/known_settings.h"

#include "base/name.h"
#include "base/path.h"

enum {
    MAX_FOLDER_DEPTH = 16 // Links can make a ring of folders.
};

static void keep_first(void *context, const CirError *error)
{
    CirError *first = context;
    if (first->code == CIR_OK && !error->is_warning) {
        *first = *error;
    }
}

static bool add_unread(CirCompileJob *job, const CirUnreadSetting *unread, CirKnownSettings *known)
{
    CirUnreadSetting *added = CIR_ARRAY_PUSH(job->heap, known->unread);
    if (added == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    *added = *unread;
    return true;
}

static bool add_setting(CirCompileJob *job, const char *path, const CirNode *node,
                        CirKnownSettings *known)
{
    CirUnreadSetting unread = {cir_name_hash(node->key->text)};
    CirDiagnostics noted = {keep_first, &unread.error};
    CirReader reader = {.arena = job->arena, .diagnostics = &noted, .path = path};
    const CirType *setting_type = cir_type_named_setting.fields[1].type;
    CirNamedSetting named;
    if (!cir_schema_read(&reader, &cir_type_word, node->key, &named.key) ||
        !cir_schema_read(&reader, setting_type, node, &named.setting)) {
        return add_unread(job, &unread, known);
    }

    CirNamedSetting *added = CIR_ARRAY_PUSH(job->heap, known->settings);
    if (added == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    *added = named;
    return true;
}

static bool add_file(CirCompileJob *job, const char *path, CirKnownSettings *known)
{
    CirSource source;
    CirError error;
    if (!cir_job_try_read(job, path, &source, &error)) {
        return true;
    }

    CirUnreadSetting unread = {0};
    CirDiagnostics noted = {keep_first, &unread.error};
    const CirNode *root = cir_sjson_parse(job->arena, source, &noted);
    if (noted.error_count > 0) {
        return add_unread(job, &unread, known);
    }

    const CirNode *settings = cir_node_find(root, "settings");
    if (settings == NULL || settings->kind != CIR_NODE_OBJECT) {
        return true;
    }

    bool has_room = true;
    for (const CirNode *node = settings->first_child; has_room && node != NULL; node = node->next) {
        has_room = add_setting(job, path, node, known);
    }
    return has_room;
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

const CirError *cir_known_settings_fault(const CirKnownSettings *known, CirName name)
{
    for (size_t i = 0; i < known->unread.count; i++) {
        const CirUnreadSetting *unread = &known->unread.items[i];
        if (unread->name == 0 || unread->name == name) {
            return &unread->error;
        }
    }
    return NULL;
}

void cir_known_settings_free(CirCompileJob *job, CirKnownSettings *known)
{
    CIR_ARRAY_FREE(job->heap, known->settings);
    CIR_ARRAY_FREE(job->heap, known->unread);
}
