#include "compile/uses/survey_state.h"

#include "asset/resource_name.h"
#include "asset/variants.h"
#include "base/name.h"
#include "base/schema_pack.h"
#include "base/sort.h"
#include "base/text.h"
#include "compile/driver/build_state.h"
#include "compile/driver/missing.h"

CirSurvey *cir_survey_create(const CirWorkshop *workshop, CirDriver *driver)
{
    CirHeap *heap = workshop->heap;
    CirArena arena = {.heap = heap};
    CirSurvey *survey = CIR_ARENA_NEW(&arena, CirSurvey, 1);
    if (survey != NULL) {
        *survey = (CirSurvey){.workshop = workshop,
                              .driver = driver,
                              .view = {&workshop->sources},
                              .arena = arena,
                              .by_path = {heap},
                              .reported = {heap},
                              .import_arena = {heap},
                              .imports = {heap}};
        cir_mutex_init(&survey->mutex);
    }
    return survey;
}

void cir_survey_destroy(CirSurvey *survey)
{
    if (survey == NULL) {
        return;
    }

    CirHeap *heap = survey->workshop->heap;
    CIR_ARRAY_FREE(heap, survey->files);
    CIR_ARRAY_FREE(heap, survey->uses);
    CIR_ARRAY_FREE(heap, survey->missing);
    CIR_ARRAY_FREE(heap, survey->unread);
    cir_map_free(&survey->by_path);
    cir_map_free(&survey->reported);
    cir_map_free(&survey->imports);
    cir_arena_free(&survey->import_arena);
    cir_mutex_free(&survey->mutex);

    CirArena arena = survey->arena;
    cir_arena_free(&arena);
}

static CirText keep_text(CirSurvey *survey, const char *text)
{
    const char *kept = cir_arena_copy_string(&survey->arena, text);
    survey->ran_out_of_memory |= kept == NULL;
    return cir_text_borrow(kept == NULL ? "" : kept);
}

bool cir_survey_is_content(const CirSurvey *survey, const char *path)
{
    return cir_resource_type_of_path(survey->workshop->registry, path) != NULL ||
           cir_extensions_match(CIR_EXTENSIONS(".glsl", ".mtl", ".wad", ".import"), path);
}

static uint32_t remember(CirSurvey *survey, const char *path, uint32_t file)
{
    const CirMapValue value = {.number = file};
    survey->ran_out_of_memory |= !cir_map_put(&survey->by_path, cir_name_hash(path), value);
    return file;
}

static uint32_t add_file(CirSurvey *survey, const char *path, bool is_own)
{
    CirUsedFile *file = CIR_ARRAY_PUSH(survey->workshop->heap, survey->files);
    if (file == NULL) {
        survey->ran_out_of_memory = true;
        return CIR_NO_FILE;
    }

    *file = (CirUsedFile){keep_text(survey, path), .is_own = is_own,
                          .is_content = cir_survey_is_content(survey, path)};
    return remember(survey, path, survey->files.count - 1);
}

uint32_t cir_survey_find(CirSurvey *survey, const char *path)
{
    if (path[0] == '\0') {
        return CIR_NO_FILE;
    }
    const CirMapValue *known = cir_map_find(&survey->by_path, cir_name_hash(path));
    if (known != NULL) {
        return (uint32_t)known->number;
    }

    const CirPath whole = cir_path_complete(&survey->view, survey->workshop->registry, NULL, path);
    if (strcmp(whole.text, path) != 0) {
        return remember(survey, path, cir_survey_find(survey, whole.text));
    }

    const bool exists = cir_sources_probe(&survey->view, path).layer != NULL;
    return exists ? add_file(survey, path, false) : remember(survey, path, CIR_NO_FILE);
}

void cir_survey_add_use(CirSurvey *survey, CirUse use)
{
    if (use.used == CIR_NO_FILE) {
        return;
    }

    CirUse *added = CIR_ARRAY_PUSH(survey->workshop->heap, survey->uses);
    if (added == NULL) {
        survey->ran_out_of_memory = true;
    } else {
        *added = use;
    }
}

void cir_survey_add_missing(CirSurvey *survey, CirMissingFile missing)
{
    CirMissingFile *added = CIR_ARRAY_PUSH(survey->workshop->heap, survey->missing);
    if (added == NULL) {
        survey->ran_out_of_memory = true;
        return;
    }

    *added = missing;
    added->path = keep_text(survey, cir_text(&missing.path));
    added->message = keep_text(survey, cir_text(&missing.message));
}

void cir_survey_add_unread(CirSurvey *survey, uint32_t file)
{
    uint32_t *added = CIR_ARRAY_PUSH(survey->workshop->heap, survey->unread);
    if (added == NULL) {
        survey->ran_out_of_memory = true;
    } else {
        *added = file;
    }
}

static void add_own_file(void *survey, const char *path)
{
    add_file(survey, path, true);
}

static void add_companion(CirSurvey *survey, uint32_t file)
{
    const char *path = cir_survey_path(survey, file);
    const char *original = cir_variant_original(path);

    uint32_t owner = CIR_NO_FILE;
    if (cir_path_has_extension(path, ".import")) {
        const int length = (int)(cir_path_extension(path) - path);
        owner = cir_survey_find(survey, cir_path_format("%.*s", length, path).text);
    } else if (original != NULL) {
        owner = cir_survey_find(survey, original);
    }

    // It shares its owner's fate, so there is no call to list both as unused.
    if (owner != CIR_NO_FILE) {
        cir_survey_add_use(survey, (CirUse){owner, file, CIR_FOUND_AS_COMPANION});
        survey->files.items[file].is_content = false;
    }
}

static int compare_uses(const void *left_item, const void *right_item)
{
    const CirUse *left = left_item;
    const CirUse *right = right_item;
    if (left->user != right->user) {
        return left->user < right->user ? -1 : 1;
    }
    if (left->offset != right->offset) {
        return left->offset < right->offset ? -1 : 1;
    }
    return (left->used > right->used) - (left->used < right->used);
}

static void group_uses(CirSurvey *survey)
{
    cir_sort(survey->uses.items, survey->uses.count, sizeof(CirUse), compare_uses);
    for (uint32_t i = 0; i < survey->files.count; i++) {
        survey->files.items[i].use_count = 0;
    }
    for (uint32_t i = survey->uses.count; i > 0; i--) {
        CirUsedFile *user = &survey->files.items[survey->uses.items[i - 1].user];
        user->first_use = i - 1;
        user->use_count++;
    }
}

static bool pack(const CirSurvey *survey, CirBuffer *packed)
{
    CirUses uses = {0};
    CIR_SET_ITEMS(uses.files, survey->files.items, survey->files.count);
    CIR_SET_ITEMS(uses.uses, survey->uses.items, survey->uses.count);
    CIR_SET_ITEMS(uses.missing, survey->missing.items, survey->missing.count);
    CIR_SET_ITEMS(uses.unread, survey->unread.items, survey->unread.count);
    return cir_schema_pack(&(CirPacker){0}, &cir_type_uses, &uses, packed, NULL);
}

void cir_survey_run(CirSurvey *survey, CirDiagnostics *diagnostics, CirBuffer *packed)
{
    survey->ran_out_of_memory |=
        !cir_walk_every_file(survey->workshop, diagnostics, add_own_file, survey);
    survey->own_count = survey->files.count;
    if (!cir_survey_import(survey)) {
        return;
    }

    cir_survey_find_imported(survey);
    for (uint32_t i = 0; i < survey->own_count; i++) {
        add_companion(survey, i);
    }

    // The list grows meanwhile, by the built-in and mounted files that are named.
    for (uint32_t i = 0; i < survey->files.count; i++) {
        cir_survey_read_text(survey, i);
    }

    group_uses(survey);
    cir_survey_add_imported(survey);
    group_uses(survey);

    if (survey->ran_out_of_memory || survey->has_lost_import || !pack(survey, packed)) {
        cir_buffer_clear(packed);
        (void)cir_report_memory(diagnostics);
    }
}
