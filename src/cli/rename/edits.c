// Works out how each use is spelt after a rename, or why it cannot be.
#include "cli/rename/plan.h"

#include <ctype.h>
#include <string.h>

#include "platform/files.h"

// One use, and where its two ends go.
typedef struct Change {
    const CirUse *use;
    const char *user;
    const char *used;
    CirPath new_user;
    CirPath new_used;
} Change;

static bool add_obstacle(CirRenamePlan *plan, const char *path, CirPlace place, const char *message)
{
    const char *kept = cir_arena_copy_string(&plan->arena, message);
    CirRenameObstacle *added =
        kept == NULL ? NULL : CIR_ARRAY_PUSH(plan->arena.heap, plan->obstacles);
    if (added != NULL) {
        *added = (CirRenameObstacle){path, place, kept};
    }
    return added != NULL;
}

static bool obstruct(CirRenamePlan *plan, const Change *change, const char *why)
{
    const CirPath message = cir_path_format("it would lose \"%s\": %s", change->used, why);
    return add_obstacle(plan, change->user, change->use->place, message.text);
}

static const char *escape_in_xml(char byte)
{
    switch (byte) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '\'':
        return "&apos;";
    default:
        return NULL;
    }
}

static void write_escaped(CirBuffer *text, const Change *change, const char *path)
{
    const bool is_xml = cir_path_has_extension(change->user, ".menu");
    for (const char *byte = path; *byte != '\0'; byte++) {
        const bool is_plain = isalnum((unsigned char)*byte) || strchr("/._-~", *byte) != NULL;
        if (change->use->spelling == CIR_SPELT_AS_URI && !is_plain) {
            cir_buffer_format(text, "%%%02X", (unsigned char)*byte);
        } else if (is_xml && escape_in_xml(*byte) != NULL) {
            cir_buffer_write_text(text, escape_in_xml(*byte));
        } else {
            cir_buffer_format(text, *byte == (char)change->use->quote ? "\\%c" : "%c", *byte);
        }
    }
}

static bool add_edit(CirRenamePlan *plan, const Change *change, const char *path)
{
    // All the files of a folder share the string that names it.
    const CirUse *last =
        plan->edits.count == 0 ? NULL : plan->edits.items[plan->edits.count - 1].use;
    const bool is_same_file = last != NULL && last->user == change->use->user;
    if (is_same_file && last->offset == change->use->offset) {
        return true;
    }
    if (!is_same_file && !(CIR_ITEMS(plan->uses->files)[change->use->user].is_own &&
                           cir_rename_stays_inside(plan, change->user))) {
        return obstruct(plan, change, "this file lies outside the project, so it is not edited");
    }

    CirBuffer text = {.heap = plan->arena.heap};
    write_escaped(&text, change, path);
    const char *kept =
        text.failed ? NULL : cir_arena_copy_string(&plan->arena, cir_buffer_text(&text));
    cir_buffer_free(&text);

    CirRenameEdit *edit = kept == NULL ? NULL : CIR_ARRAY_PUSH(plan->arena.heap, plan->edits);
    if (edit != NULL) {
        *edit = (CirRenameEdit){change->use, kept};
    }
    return edit != NULL;
}

static CirPath way_from(const char *user, const char *used)
{
    const CirPath folder = cir_path_join("/", cir_path_folder(user).text);
    return cir_path_relative(folder.text, cir_path_join("/", used).text);
}

// A dot would be read as a slash, so a path that has one keeps its extension.
static CirPath module_name(const char *path, CirSpelling spelling)
{
    const char *extension = cir_path_extension(path);
    if (strchr(path, '.') != extension) {
        return cir_path_format("%s", path);
    }

    CirPath name = cir_path_format("%.*s", (int)(extension - path), path);
    for (char *byte = name.text; spelling == CIR_SPELT_AS_MODULE && *byte != '\0'; byte++) {
        *byte = (char)(*byte == '/' ? '.' : *byte);
    }
    return name;
}

static bool mend_folder(CirRenamePlan *plan, const Change *change)
{
    const CirPath folder = cir_path_format("%.*s", (int)change->use->folder_length, change->used);
    const CirPath moved = cir_rename_destination(plan, folder.text);
    if (change->use->length > 0 && strcmp(folder.text, moved.text) != 0) {
        return add_edit(plan, change, moved.text);
    }
    return obstruct(plan, change, "only a part of that path is written here");
}

static bool mend_relative(CirRenamePlan *plan, const Change *change)
{
    const CirPath way = way_from(change->new_user.text, change->new_used.text);
    const CirPath old_way = way_from(change->user, change->used);
    if (strcmp(way.text, old_way.text) == 0) {
        return true;
    }
    if (change->use->spelling == CIR_FOUND_BESIDE) {
        return obstruct(plan, change,
                        "that is found from this file's folder, by a name that cannot be edited");
    }

    // The images of a library of materials are looked for from its model's folder.
    const bool parts_from_images =
        cir_path_has_extension(change->used, ".mtl") &&
        CIR_ITEMS(plan->uses->files)[change->use->used].use_count > 0 &&
        strcmp(cir_path_folder(way.text).text, cir_path_folder(old_way.text).text) != 0;
    if (parts_from_images &&
        !obstruct(plan, change, "its images are found only while the two share a folder")) {
        return false;
    }
    return add_edit(plan, change, way.text);
}

static bool mend(CirRenamePlan *plan, const Change *change)
{
    const CirSpelling spelling = change->use->spelling;
    if (spelling == CIR_SPELT_BESIDE || spelling == CIR_SPELT_AS_URI ||
        spelling == CIR_FOUND_BESIDE) {
        return mend_relative(plan, change);
    }
    if (strcmp(change->used, change->new_used.text) == 0) {
        return true;
    }

    switch (spelling) {
    case CIR_SPELT_FROM_ROOT:
        return add_edit(plan, change, change->new_used.text);
    case CIR_SPELT_AS_MODULE:
    case CIR_SPELT_AS_STEM:
        return add_edit(plan, change, module_name(change->new_used.text, spelling).text);
    case CIR_SPELT_IN_PART:
        return mend_folder(plan, change);
    case CIR_FOUND_AS_COMPANION:
        return strcmp(change->user, change->new_user.text) != 0 ||
               obstruct(plan, change, "that belongs to it by its name alone");
    default:
        return obstruct(plan, change, "its importer finds that by a name that cannot be edited");
    }
}

static CirPath destination_of(const CirRenamePlan *plan, uint32_t file)
{
    const char *path = cir_uses_path(plan->uses, file);
    return CIR_ITEMS(plan->uses->files)[file].is_own ? cir_rename_destination(plan, path)
                                                     : cir_path_format("%s", path);
}

// What a file's new name would do to the file itself.
static bool check_file(CirRenamePlan *plan, uint32_t file)
{
    const char *path = cir_uses_path(plan->uses, file);
    const CirPath moved = destination_of(plan, file);

    const char *why = NULL;
    if (cir_root_kind(path) != CIR_NOT_A_ROOT && cir_root_kind(moved.text) != cir_root_kind(path)) {
        why = "the engine finds it by where it lies, and would not find it there";
    } else if (CIR_ITEMS(plan->uses->files)[file].is_content &&
               !cir_path_has_extension(moved.text, cir_path_extension(path))) {
        why = "its extension says what kind of file it is, so keep that";
    }
    return why == NULL || add_obstacle(plan, path, (CirPlace){0}, why);
}

static bool check_link(CirRenamePlan *plan, const CirRenameMove *move)
{
    const bool keeps_folder =
        strcmp(cir_path_folder(move->from).text, cir_path_folder(move->to).text) == 0;
    return keeps_folder || !cir_file_is_link(cir_path_append(plan->project, move->from).text) ||
           add_obstacle(plan, move->from, (CirPlace){0},
                        "it is a link, which may lead nowhere from another folder");
}

bool cir_rename_choose_edits(CirRenamePlan *plan, const CirUses *uses, CirError *error)
{
    plan->uses = uses;
    bool has_memory = check_link(plan, &plan->moves.items[0]);
    for (uint32_t i = 0; has_memory && i < uses->files.count; i++) {
        has_memory = check_file(plan, i);
    }

    for (uint32_t i = 0; has_memory && i < uses->uses.count; i++) {
        const CirUse *use = &CIR_ITEMS(uses->uses)[i];
        const Change change = {use, cir_uses_path(uses, use->user), cir_uses_path(uses, use->used),
                               destination_of(plan, use->user), destination_of(plan, use->used)};
        has_memory = mend(plan, &change);
    }
    return has_memory || cir_fail_memory(error);
}
