#include "compile/model/settings.h"

#include <string.h>

#include "base/suggest.h"
#include "compile/model/track.h"

static const CirField remap_fields[] = {
    {CIR_FIELD(CirMaterialRemap, source, &cir_type_word),
     .doc = "The material's name in the file."},
    {CIR_FIELD(CirMaterialRemap, material, CIR_RESOURCE_OF(&cir_material_resource)),
     .doc = "The material to draw with instead."},
};
static const CirType remap_type = {CIR_STRUCT("material_remap", CirMaterialRemap, remap_fields)};

static bool check_clip(const void *value, CirError *error)
{
    const CirClipSettings *clip = value;
    if (clip->drop && (clip->name != 0 || clip->start != 0 || clip->end != 0)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a clip with \"drop\" takes no \"name\", \"start\" or \"end\"");
    }
    if (clip->end != 0 && clip->end <= clip->start) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"end\" is %g, but must come after \"start\", which is %g", clip->end,
                        clip->start);
    }
    return true;
}

static const CirField clip_fields[] = {
    {CIR_FIELD(CirClipSettings, source, &cir_type_word), .required = true,
     .doc = "The clip's name in the file. Several entries may cut from one clip."},
    {CIR_FIELD(CirClipSettings, name, &cir_type_name), .doc = "A new name for it."},
    {CIR_FIELD(CirClipSettings, start, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "Where the cut starts, in seconds."},
    {CIR_FIELD(CirClipSettings, end, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "Where the cut ends, in seconds. Left out: at the end of the clip."},
    {CIR_FIELD(CirClipSettings, drop, &cir_type_bool), .doc = "Leaves the clip out."},
};
static const CirType clip_type = {CIR_STRUCT("clip_settings", CirClipSettings, clip_fields),
                                  .check = check_clip};

static const CirField collider_fields[] = {
    {CIR_FIELD(CirColliderSettings, mesh, &cir_type_word),
     .doc = "The name of a mesh or of its node. A last `*` matches any ending. Left out: all."},
    {CIR_FIELD(CirColliderSettings, shape, &cir_model_collider_shape_type),
     .doc = "What to fit to each mesh that matches."},
    {CIR_FIELD(CirColliderSettings, hidden, &cir_type_bool),
     .doc = "The meshes only collide, and are not drawn."},
};
static const CirType collider_type = {
    CIR_STRUCT("collider_settings", CirColliderSettings, collider_fields), .shorthand = "mesh"};

static const CirType up_type = {CIR_ENUM("up_axis", "file", "x", "y", "z")};

static const CirField settings_fields[] = {
    {CIR_FIELD(CirModelSettings, scale, &cir_type_float), .min = 1e-6, .max = 1e6,
     .doc = "Multiplies every length, after the file's own unit has been converted to metres."},
    {CIR_FIELD(CirModelSettings, up, &up_type),
     .doc = "The axis that points up in the file's numbers, in place of what the file says."},
    {CIR_FIELD(CirModelSettings, materials, CIR_LIST_OF(&remap_type, .keyed = true)),
     .doc = "Replaces materials, by their names in the file."},
    {CIR_FIELD(CirModelSettings, clips, CIR_LIST_OF(&clip_type)),
     .doc = "Renames, cuts or drops clips. Those that are not listed stay as they are."},
    {CIR_FIELD(CirModelSettings, colliders, CIR_LIST_OF(&collider_type)),
     .doc = "The meshes that collide. Where entries overlap, the last wins."},
    {CIR_FIELD(CirModelSettings, lods, &cir_lod_settings_type),
     .doc = "The coarser levels of detail that are drawn from afar. 0 makes none."},
    {CIR_FIELD(CirModelSettings, textures, &cir_type_texture_settings),
     .doc = "How the model's images are filtered and stored."},
};
const CirType cir_model_settings_type = {
    CIR_STRUCT("model_settings", CirModelSettings, settings_fields),
    .doc = "How a model is imported.",
    .defaults = &(const CirModelSettings){.scale = 1,
                                          .lods = {CIR_LOD_SETTINGS_FIELDS},
                                          .textures = {CIR_TEXTURE_SETTINGS_FIELDS}},
};

typedef struct Applier {
    CirImport *scene;
    const CirModelSettings *settings;
    CirPath path; // Of the settings.
} Applier;

static CirPosition position_of(const Applier *applier, CirWord word)
{
    return (CirPosition){applier->path.text, word.place};
}

static void warn_unmatched(const Applier *applier, const char *kind, CirWord word,
                           CirSuggestion *suggestion)
{
    cir_warn(applier->scene->job->diagnostics, CIR_ERROR_UNKNOWN, position_of(applier, word),
             "the model has no %s \"%s\"%s", kind, suggestion->typed,
             cir_suggestion_hint(suggestion));
}

static void remap_material(const Applier *applier, const CirMaterialRemap *remap)
{
    CirImport *scene = applier->scene;
    CirSuggestion suggestion = {.typed = cir_name_text(remap->source.name)};
    bool matched = false;

    for (uint32_t i = 0; i < scene->material_count; i++) {
        cir_suggestion_offer(&suggestion, cir_name_text(scene->materials[i].name));
        if (scene->materials[i].name == remap->source.name) {
            scene->materials[i].resource = remap->material;
            matched = true;
        }
    }
    if (!matched) {
        warn_unmatched(applier, "material", remap->source, &suggestion);
    }
}

static bool cut_clip(const Applier *applier, const CirClipSettings *entry, CirImportClip *clip)
{
    CirImport *scene = applier->scene;
    if (entry->start == 0 && entry->end == 0) {
        return true;
    }
    if (entry->start >= clip->duration) {
        return cir_report(scene->job->diagnostics, CIR_ERROR_VALUE,
                          position_of(applier, entry->source),
                          "\"start\" is %g, but clip \"%s\" lasts only %g s", entry->start,
                          cir_name_text(entry->source.name), clip->duration);
    }

    const float end = entry->end == 0 ? clip->duration : CIR_MIN(entry->end, clip->duration);
    clip->duration = end - entry->start;
    for (uint32_t i = 0; i < clip->track_count; i++) {
        if (!cir_track_cut(scene->job->arena, &clip->tracks[i], entry->start, end)) {
            return cir_import_fail(scene, CIR_ERROR_MEMORY, "out of memory");
        }
    }
    return true;
}

static bool make_clip(const Applier *applier, const CirClipSettings *entry,
                      const CirImportClip *source, CirImportClip *clip)
{
    *clip = *source;
    clip->name = entry->name != 0 ? entry->name : source->name;
    clip->tracks = CIR_IMPORT_NEW(applier->scene, CirTrack, source->track_count);
    if (clip->tracks == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < source->track_count; i++) {
        clip->tracks[i] = source->tracks[i];
    }
    return cut_clip(applier, entry, clip);
}

// The first clip of that name, or CIR_MODEL_NONE after a warning.
static uint32_t find_clip(const Applier *applier, CirWord word)
{
    const CirImport *scene = applier->scene;
    CirSuggestion suggestion = {.typed = cir_name_text(word.name)};
    for (uint32_t i = 0; i < scene->clip_count; i++) {
        if (scene->clips[i].name == word.name) {
            return i;
        }
        cir_suggestion_offer(&suggestion, cir_name_text(scene->clips[i].name));
    }

    warn_unmatched(applier, "clip", word, &suggestion);
    return CIR_MODEL_NONE;
}

static bool check_name_is_free(const Applier *applier, const CirClipSettings *entry)
{
    const CirImport *scene = applier->scene;
    const CirName name = entry->name != 0 ? entry->name : entry->source.name;
    uint32_t uses = 0;
    for (uint32_t i = 0; i < scene->clip_count; i++) {
        uses += scene->clips[i].name == name;
    }
    return entry->drop || uses <= 1 ||
           cir_report(scene->job->diagnostics, CIR_ERROR_VALUE, position_of(applier, entry->source),
                      "two clips would be called \"%s\"; give one another \"name\"",
                      cir_name_text(name));
}

// A clip that entries name is replaced, where it stands, by what they make of it.
static bool edit_clips(const Applier *applier)
{
    CirImport *scene = applier->scene;
    const CirClipSettings *entries = CIR_ITEMS(applier->settings->clips);
    const uint32_t entry_count = applier->settings->clips.count;
    uint32_t *sources = CIR_IMPORT_NEW(scene, uint32_t, entry_count);
    CirImportClip *clips = CIR_IMPORT_NEW(scene, CirImportClip, scene->clip_count + entry_count);
    if (sources == NULL || clips == NULL) {
        return false;
    }
    for (uint32_t k = 0; k < entry_count; k++) {
        sources[k] = find_clip(applier, entries[k].source);
    }

    bool valid = true;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->clip_count; i++) {
        bool is_listed = false;
        for (uint32_t k = 0; k < entry_count; k++) {
            is_listed = is_listed || sources[k] == i;
            if (sources[k] == i && !entries[k].drop) {
                valid = make_clip(applier, &entries[k], &scene->clips[i], &clips[count++]) && valid;
            }
        }
        if (!is_listed) {
            clips[count++] = scene->clips[i];
        }
    }

    scene->clips = clips;
    scene->clip_count = count;
    for (uint32_t k = 0; valid && k < entry_count; k++) {
        valid = check_name_is_free(applier, &entries[k]);
    }
    return valid;
}

static bool name_matches(const char *pattern, CirName name, CirSuggestion *suggestion)
{
    const char *text = cir_name_text(name);
    const size_t length = strlen(pattern);
    cir_suggestion_offer(suggestion, text);
    return pattern[length - 1] == '*' ? strncmp(pattern, text, length - 1) == 0
                                      : strcmp(pattern, text) == 0;
}

// Notes the entry in `chosen` for each node that it matches.
static void choose_nodes(const Applier *applier, const CirColliderSettings *entry,
                         const CirColliderSettings **chosen)
{
    const CirImport *scene = applier->scene;
    const char *pattern = entry->mesh.name != 0 ? cir_name_text(entry->mesh.name) : "*";
    CirSuggestion suggestion = {.typed = pattern};
    bool matched = false;

    for (uint32_t i = 0; i < scene->node_count; i++) {
        const CirImportNode *node = &scene->nodes[i];
        if (node->hidden || node->mesh == CIR_MODEL_NONE) {
            continue;
        }

        const CirImportMesh *mesh = &scene->meshes[node->mesh];
        if (mesh->primitive_count > 0 && (name_matches(pattern, node->name, &suggestion) ||
                                          name_matches(pattern, mesh->name, &suggestion))) {
            chosen[i] = entry;
            matched = true;
        }
    }
    if (!matched) {
        warn_unmatched(applier, "mesh", entry->mesh, &suggestion);
    }
}

static bool add_colliders(const Applier *applier)
{
    CirImport *scene = applier->scene;
    const CirColliderSettings **chosen =
        CIR_IMPORT_NEW(scene, const CirColliderSettings *, scene->node_count);
    scene->colliders = CIR_IMPORT_NEW(scene, CirModelCollider, scene->node_count);
    if (chosen == NULL || scene->colliders == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < applier->settings->colliders.count; i++) {
        choose_nodes(applier, &CIR_ITEMS(applier->settings->colliders)[i], chosen);
    }
    for (uint32_t i = 0; i < scene->node_count; i++) {
        if (chosen[i] != NULL) {
            scene->colliders[scene->collider_count++] = (CirModelCollider){chosen[i]->shape, i};
            scene->nodes[i].hidden = chosen[i]->hidden;
        }
    }
    return true;
}

bool cir_import_apply_settings(CirImport *scene, const CirModelSettings *settings)
{
    static const CirAffine axes[] = {
        [CIR_UP_X] = {{{{0, -1, 0, 0}}, {{1, 0, 0, 0}}, {{0, 0, 1, 0}}}},
        [CIR_UP_Y] = {{{{1, 0, 0, 0}}, {{0, 1, 0, 0}}, {{0, 0, 1, 0}}}},
        [CIR_UP_Z] = {{{{1, 0, 0, 0}}, {{0, 0, 1, 0}}, {{0, -1, 0, 0}}}},
    };
    scene->metres_per_unit *= settings->scale;
    if (settings->up != CIR_UP_FROM_FILE) {
        scene->axes = axes[settings->up];
    }

    const Applier applier = {scene, settings, cir_path_format("%s.import", scene->job->path)};
    for (uint32_t i = 0; i < settings->materials.count; i++) {
        remap_material(&applier, &CIR_ITEMS(settings->materials)[i]);
    }
    return add_colliders(&applier) && edit_clips(&applier);
}
