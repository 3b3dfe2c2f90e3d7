#include "compile/map/quake3/scripts.h"

#include <ctype.h>
#include <string.h>

#include "base/array.h"
#include "base/name.h"
#include "base/sort.h"
#include "compile/map/quake3/directives.h"

enum {
    LONGEST_NAME = 255
};

struct CirQuake3ScriptEntry {
    uint64_t key;
    const char *path;
    CirQuake3Words body;
};

typedef CIR_ARRAY(CirQuake3ScriptEntry) Entries;

typedef struct Script {
    CirSource source;
    uint32_t depth;
} Script;

// Names match in any letter case, with either slash, and with or without an extension.
static uint64_t key_of(const char *name, size_t length)
{
    char folded[LONGEST_NAME + 1] = {0};
    for (size_t i = 0; i < CIR_MIN(length, LONGEST_NAME); i++) {
        folded[i] = (char)(name[i] == '\\' ? '/' : tolower((uint8_t)name[i]));
    }
    return cir_hash(folded, (size_t)(cir_path_extension(folded) - folded));
}

static CirQuake3Words words_of(CirSource source)
{
    const size_t mark = source.size >= 3 && memcmp(source.bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return (CirQuake3Words){source.bytes + mark, source.bytes + source.size, 1};
}

static bool index_script(CirHeap *heap, CirSource source, Entries *entries)
{
    CirQuake3Words words = words_of(source);
    CirQuake3Word name = {.text = ""};

    for (CirQuake3Word word; (word = cir_quake3_next_word(&words)).length > 0; name = word) {
        if (word.text[0] != '{') {
            continue;
        }

        CirQuake3ScriptEntry *entry = CIR_ARRAY_PUSH(heap, *entries);
        if (entry == NULL) {
            return false;
        }
        *entry = (CirQuake3ScriptEntry){key_of(name.text, name.length), source.path, words};
        cir_quake3_skip_block(&words);
    }
    return true;
}

// The first entry of a name is the one that holds. As in ioquake3, that is the one from the deepest
// archive, though a file of the same path would replace it.
static int compare_scripts(const void *left_item, const void *right_item)
{
    const Script *left = left_item;
    const Script *right = right_item;
    if (left->depth != right->depth) {
        return left->depth > right->depth ? -1 : 1;
    }
    return strcmp(right->source.path, left->source.path);
}

static bool index_folder(CirCompileJob *job, const char *game_folder, Entries *entries)
{
    const CirPath folder = cir_path_append(game_folder, "scripts");
    const CirListing listing = cir_job_list(job, folder.text);
    Script *scripts = CIR_ARENA_NEW(job->arena, Script, listing.count);
    if (scripts == NULL) {
        return false;
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < listing.count; i++) {
        const CirPath path = cir_path_append(folder.text, listing.entries[i].name);
        CirSource source;
        if (cir_path_has_extension(path.text, ".shader") &&
            cir_job_try_read(job, path.text, &source, &(CirError){0}) &&
            cir_quake3_is_script(source)) {
            scripts[count++] = (Script){source, cir_job_depth(job, path.text)};
        }
    }
    cir_sort(scripts, count, sizeof *scripts, compare_scripts);

    bool has_memory = true;
    for (uint32_t i = 0; i < count && has_memory; i++) {
        has_memory = index_script(job->heap, scripts[i].source, entries);
    }
    return has_memory;
}

static CirPath game_folder_of(const char *map_path)
{
    CirPath folder = cir_path_folder(map_path);
    while (folder.text[0] != '\0' && strcmp(folder.text, "/") != 0) {
        const CirPath name = cir_path_fold(cir_path_file_name(folder.text));
        folder = cir_path_folder(folder.text);
        if (strcmp(name.text, "maps") == 0) {
            return folder;
        }
    }
    return (CirPath){0};
}

bool cir_quake3_scripts_read(CirCompileJob *job, CirQuake3Scripts *scripts)
{
    const CirPath folder = game_folder_of(job->path);
    Entries entries = {0};
    const bool is_indexed = (folder.text[0] == '\0' || index_folder(job, folder.text, &entries)) &&
                            index_folder(job, "", &entries);

    *scripts = (CirQuake3Scripts){
        .job = job,
        .game_folder = cir_arena_copy_string(job->arena, folder.text),
        .entries = CIR_ARENA_NEW(job->arena, CirQuake3ScriptEntry, entries.count),
    };
    const bool has_memory = is_indexed && scripts->game_folder != NULL && scripts->entries != NULL;
    for (uint32_t i = 0; i < entries.count && has_memory; i++) {
        scripts->entries[scripts->entry_count++] = entries.items[i];
    }

    CIR_ARRAY_FREE(job->heap, entries);
    return has_memory || cir_report_memory(job->diagnostics);
}

static const char *first_image(const CirQuake3Shader *shader, const char *otherwise)
{
    for (uint32_t i = 0; i < shader->stage_count; i++) {
        const CirQuake3Stage *stage = &shader->stages[i];
        if (stage->frame_count > 0 && stage->mapping == CIR_QUAKE3_BY_UV) {
            return stage->frames[0];
        }
    }
    return otherwise;
}

bool cir_quake3_scripts_find(const CirQuake3Scripts *scripts, const char *name,
                             CirQuake3Shader *shader)
{
    const uint64_t key = key_of(name, strlen(name));
    for (uint32_t i = 0; i < scripts->entry_count; i++) {
        const CirQuake3ScriptEntry *entry = &scripts->entries[i];
        if (entry->key != key) {
            continue;
        }

        CirQuake3Words body = entry->body;
        cir_quake3_read_shader(scripts->job->arena, &body, shader);
        shader->position = (CirPosition){entry->path, {entry->body.line, 1}};
        if (shader->image == NULL) {
            const bool has_own = cir_quake3_find_image(scripts, name) != NULL;
            shader->image = has_own ? name : first_image(shader, name);
        }
        return true;
    }
    return false;
}

static const char *find_image_in(CirCompileJob *job, const char *folder, const char *name)
{
    static const char *const extensions[] = {".tga", ".jpg", ".png", ".jpeg", ".webp", ".dds"};
    const CirPath path = cir_path_join(folder, name);
    if (cir_path_leaves_root(path.text) || strpbrk(path.text, "?|") != NULL) {
        return NULL;
    }

    const char *found = NULL;
    for (uint32_t i = 0; i < CIR_COUNT(extensions) && found == NULL; i++) {
        if (cir_path_has_extension(path.text, extensions[i])) {
            found = cir_job_find_file(job, path.text);
        }
    }

    const int stem = (int)(cir_path_extension(path.text) - path.text);
    for (uint32_t i = 0; i < CIR_COUNT(extensions) && found == NULL; i++) {
        found =
            cir_job_find_file(job, cir_path_format("%.*s%s", stem, path.text, extensions[i]).text);
    }
    return found;
}

const char *cir_quake3_find_image(const CirQuake3Scripts *scripts, const char *name)
{
    name += strspn(name, "/\\");
    const char *found = find_image_in(scripts->job, scripts->game_folder, name);
    if (found == NULL && scripts->game_folder[0] != '\0') {
        found = find_image_in(scripts->job, "", name);
    }
    return found;
}

// The engine's own would have `=` or `:` between its first key and a brace.
bool cir_quake3_is_script(CirSource source)
{
    CirQuake3Words words = words_of(source);
    const CirQuake3Word name = cir_quake3_next_word(&words);
    if (name.length == 0) {
        return true;
    }

    const bool is_key = name.text[0] == '{' || memchr(name.text, '=', name.length) != NULL ||
                        memchr(name.text, ':', name.length) != NULL;
    const CirQuake3Word next = cir_quake3_next_word(&words);
    return !is_key && next.length > 0 && next.text[0] != '=' && next.text[0] != ':';
}
