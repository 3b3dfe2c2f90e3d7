// The uses that only an importer knows of, from the record of what its job read.
#include "compile/uses/survey_state.h"

#include "asset/resource_name.h"
#include "base/name.h"
#include "base/text.h"

typedef struct Look {
    const char *path;
    bool was_read; // Rather than only looked for, or named.
    uint32_t file;
} Look;

typedef struct Import {
    Look *looks;
    uint32_t look_count;
    CirNote *misses;
    uint32_t miss_count;
    bool has_failed;
} Import;

static bool is_map(const char *path)
{
    return cir_extensions_match(CIR_EXTENSIONS(".map", ".bsp"), path);
}

static bool is_imported(const CirSurvey *survey, const char *path)
{
    const CirResourceType *type = cir_resource_type_of_path(survey->workshop->registry, path);
    const bool is_model = type != NULL && strcmp(type->name, "model") == 0;
    return (is_map(path) || (is_model && !cir_path_has_extension(path, ".shape"))) &&
           strpbrk(path, "?|\\") == NULL;
}

bool cir_survey_import(CirSurvey *survey)
{
    for (uint32_t i = 0; i < survey->own_count; i++) {
        const char *path = cir_survey_path(survey, i);
        CirName name;
        if (!is_imported(survey, path)) {
            continue;
        }

        if (cir_name_intern(path, strlen(path), &name, &(CirError){0})) {
            survey->ran_out_of_memory |= !cir_driver_request(survey->driver, name, NULL, false);
        } else {
            cir_survey_add_unread(survey, i);
        }
    }
    return cir_driver_wait(survey->driver, true);
}

// "" if the question led to no file.
static CirPath file_of(const CirSurvey *survey, const CirDependency *dependency)
{
    const char *path = cir_text(&dependency->path);
    switch (dependency->question) {
    case CIR_ASKED_CONTENTS:
    case CIR_ASKED_EXISTENCE:
        return cir_path_format("%s", dependency->answer == CIR_ANSWER_ABSENT ? "" : path);
    case CIR_ASKED_MATCH:
        return cir_sources_match(&survey->view, path);
    case CIR_ASKED_RESOURCE:
        return cir_resource_name_path(path);
    default:
        return (CirPath){""};
    }
}

static bool keep_look(CirSurvey *survey, Import *import, const char *path, bool was_read)
{
    const char *kept = cir_arena_copy_string(&survey->import_arena, path);
    import->looks[import->look_count] = (Look){kept, was_read};
    import->look_count += kept != NULL && path[0] != '\0';
    return kept != NULL;
}

static bool keep_import(CirSurvey *survey, const CirUnit *unit)
{
    const CirResult *result = &unit->result;
    CirArena *arena = &survey->import_arena;
    Import *import = CIR_ARENA_NEW(arena, Import, 1);
    Look *looks = CIR_ARENA_NEW(arena, Look, result->dependencies.count + result->references.count);
    CirNote *misses = CIR_ARENA_NEW(arena, CirNote, result->notes.count);
    if (import == NULL || looks == NULL || misses == NULL) {
        return false;
    }
    *import = (Import){.looks = looks, .misses = misses, .has_failed = !cir_unit_succeeded(unit)};

    bool is_kept = cir_map_put(&survey->imports, unit->name, (CirMapValue){.pointer = import});
    for (uint32_t i = 0; i < result->dependencies.count; i++) {
        const CirDependency *dependency = &CIR_ITEMS(result->dependencies)[i];
        is_kept &= keep_look(survey, import, file_of(survey, dependency).text,
                             dependency->question == CIR_ASKED_CONTENTS);
    }
    for (uint32_t i = 0; i < result->references.count; i++) {
        const char *name = cir_name_text(CIR_ITEMS(result->references)[i].name);
        is_kept &= keep_look(survey, import, cir_resource_name_path(name).text, false);
    }

    // What another text misses is found there.
    for (uint32_t i = 0; i < result->notes.count; i++) {
        const CirError note = cir_note_to_error(&CIR_ITEMS(result->notes)[i]);
        const bool is_own = strcmp(note.path, unit->path.text) == 0;
        if (note.code == CIR_ERROR_NOT_FOUND && is_own) {
            is_kept &= cir_note_keep(arena, &note, &misses[import->miss_count++]);
        }
    }
    return is_kept;
}

void cir_survey_unit_finished(CirSurvey *survey, const CirUnit *unit)
{
    cir_mutex_lock(&survey->mutex);
    survey->has_lost_import |= !keep_import(survey, unit);
    cir_mutex_unlock(&survey->mutex);
}

static Import *import_of(const CirSurvey *survey, uint32_t file)
{
    const char *path = cir_survey_path(survey, file);
    return is_imported(survey, path) ? cir_map_pointer(&survey->imports, cir_name_hash(path))
                                     : NULL;
}

void cir_survey_find_imported(CirSurvey *survey)
{
    for (uint32_t file = 0; file < survey->own_count; file++) {
        Import *import = import_of(survey, file);
        if (import == NULL) {
            continue;
        }

        for (uint32_t i = 0; i < import->look_count; i++) {
            import->looks[i].file = cir_survey_find(survey, import->looks[i].path);
        }
        for (uint32_t i = 0; i < import->miss_count; i++) {
            const CirNote *note = &import->misses[i];
            cir_survey_add_missing(
                survey, (CirMissingFile){cir_text_borrow(""), note->message, file, note->place});
        }
        if (import->has_failed) {
            cir_survey_add_unread(survey, file);
        }
    }
}

static void mark_used(const CirSurvey *survey, uint32_t file, uint32_t *marks, uint32_t mark)
{
    const CirUsedFile *user = &survey->files.items[file];
    for (uint32_t i = 0; i < user->use_count; i++) {
        marks[survey->uses.items[user->first_use + i].used] = mark;
    }
}

// `marks` has the user's index plus one for each file that is accounted for.
static void add_uses(CirSurvey *survey, uint32_t user, const Import *import, uint32_t *marks)
{
    const uint32_t mark = user + 1;
    marks[user] = mark;
    mark_used(survey, user, marks, mark);
    for (uint32_t i = 0; i < import->look_count; i++) {
        if (import->looks[i].was_read && import->looks[i].file != CIR_NO_FILE) {
            mark_used(survey, import->looks[i].file, marks, mark);
        }
    }

    const bool is_model = !is_map(cir_survey_path(survey, user));
    for (uint32_t i = 0; i < import->look_count; i++) {
        const uint32_t used = import->looks[i].file;
        if (used == CIR_NO_FILE || marks[used] == mark) {
            continue;
        }

        const char *path = cir_survey_path(survey, used);
        const bool is_beside = is_model || is_map(path) || cir_path_has_extension(path, ".wad");
        const bool is_rooted = !is_beside || !survey->files.items[used].is_own;
        cir_survey_add_use(
            survey, (CirUse){user, used, is_rooted ? CIR_FOUND_FROM_ROOT : CIR_FOUND_BESIDE});
        marks[used] = mark;
    }
}

void cir_survey_add_imported(CirSurvey *survey)
{
    uint32_t *marks = CIR_ARENA_NEW(&survey->arena, uint32_t, survey->files.count);
    survey->ran_out_of_memory |= marks == NULL;

    for (uint32_t file = 0; marks != NULL && file < survey->own_count; file++) {
        const Import *import = import_of(survey, file);
        if (import != NULL) {
            add_uses(survey, file, import, marks);
        }
    }
}
