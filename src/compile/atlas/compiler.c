#include "compile/atlas/compiler.h"

#include "asset/resource_name.h"
#include "base/name.h"
#include "compile/atlas/cuts.h"
#include "compile/driver/missing.h"
#include "compile/texture/import.h"
#include "compile/texture/mipmaps.h"

#include <string.h>

typedef struct Entry {
    CirWord name;
    CirSpriteSource source;
    CirCutIndices frames;
    bool is_from_folder;
} Entry;

typedef struct Builder {
    CirCompileJob *job;
    CirAtlasSource source;
    CIR_ARRAY(Entry) entries;
    CirMap indices; // Of the entries, by name.
    CirAtlasCuts cuts;
} Builder;

static CirPosition position_of(const Builder *builder, CirPlace place)
{
    return (CirPosition){builder->job->path, place};
}

static bool add_entry(Builder *builder, const Entry *entry)
{
    CirDiagnostics *diagnostics = builder->job->diagnostics;
    const char *name = entry->name.name == 0 ? "" : cir_name_text(entry->name.name);
    if (name[0] == '\0' || strpbrk(name, "|?/\\") != NULL || cir_path_has_control(name)) {
        return cir_report(diagnostics, CIR_ERROR_VALUE, position_of(builder, entry->name.place),
                          "\"%s\" cannot name a sprite; give some letters, with none of | ? / \\",
                          name);
    }

    // A sprite that is listed takes the place of the folder's, so that it can be given a border.
    const CirMapValue *known = cir_map_find(&builder->indices, entry->name.name);
    if (known != NULL) {
        const Entry *earlier = &builder->entries.items[known->number];
        return !earlier->is_from_folder || earlier->source.image.name == entry->source.image.name ||
               cir_report(diagnostics, CIR_ERROR_VALUE, position_of(builder, entry->name.place),
                          "both \"%s\" and \"%s\" would be the sprite \"%s\"; rename one",
                          cir_name_text(earlier->source.image.name),
                          cir_name_text(entry->source.image.name), name);
    }

    const CirMapValue index = {.number = builder->entries.count};
    Entry *added = CIR_ARRAY_PUSH(builder->job->heap, builder->entries);
    if (added == NULL || !cir_map_put(&builder->indices, entry->name.name, index)) {
        return cir_report_memory(diagnostics);
    }
    *added = *entry;
    return true;
}

static bool add_file(Builder *builder, const char *path, CirPlace place)
{
    const char *file_name = cir_path_file_name(path);
    const size_t stem_length = (size_t)(cir_path_extension(path) - file_name);
    Entry entry = {{.place = place}, cir_sprite_source_defaults, .is_from_folder = true};
    entry.source.place = place;
    entry.source.image.place = place;

    CirError error;
    if (!cir_name_intern(file_name, stem_length, &entry.name.name, &error) ||
        !cir_name_intern(path, strlen(path), &entry.source.image.name, &error)) {
        return cir_report(builder->job->diagnostics, error.code, position_of(builder, place), "%s",
                          error.message);
    }
    return add_entry(builder, &entry);
}

static bool add_folder(Builder *builder, CirWord folder)
{
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".tga", ".webp", NULL};
    const char *typed = folder.name == 0 ? "" : cir_name_text(folder.name);
    const CirPath path = cir_path_normalize(typed);
    const CirListing listing = cir_job_list(builder->job, path.text);

    bool is_good = true;
    bool has_image = false;
    for (uint32_t i = 0; i < listing.count; i++) {
        const CirFolderEntry *file = &listing.entries[i];
        if (file->kind != CIR_FILE_FOLDER && cir_extensions_match(extensions, file->name)) {
            is_good &= add_file(builder, cir_path_join(path.text, file->name).text, folder.place);
            has_image = true;
        }
    }
    if (!has_image) {
        return cir_report(
            builder->job->diagnostics, CIR_ERROR_VALUE, position_of(builder, folder.place),
            "there is no image in \"%s\"; give a folder's path from the project's", typed);
    }
    return is_good;
}

static bool gather(Builder *builder)
{
    const CirAtlasSource *source = &builder->source;
    bool is_good = true;
    for (uint32_t i = 0; i < source->sprites.count; i++) {
        const CirNamedSpriteSource *named = &CIR_ITEMS(source->sprites)[i];
        is_good &= add_entry(builder, &(Entry){named->name, named->sprite});
    }
    for (uint32_t i = 0; i < source->folders.count; i++) {
        is_good &= add_folder(builder, CIR_ITEMS(source->folders)[i]);
    }

    if (is_good && builder->entries.count == 0) {
        return cir_report(builder->job->diagnostics, CIR_ERROR_VALUE,
                          CIR_IN_FILE(builder->job->path),
                          "the atlas is empty; give it \"sprites\" or \"folders\"");
    }
    return is_good;
}

static bool check_frames(const Builder *builder, const Entry *entry)
{
    CirDiagnostics *diagnostics = builder->job->diagnostics;
    const CirSpriteSource *source = &entry->source;
    const CirPosition position = position_of(builder, source->place);
    if (source->seconds.count > 0 && source->seconds.count != entry->frames.count) {
        return cir_report(diagnostics, CIR_ERROR_VALUE, position,
                          "\"seconds\" needs one number for each frame: %u, not %u",
                          entry->frames.count, source->seconds.count);
    }

    const CirVec4 border = source->border;
    for (uint32_t i = 0; i < entry->frames.count; i++) {
        const CirAtlasCut *cut = &builder->cuts.cuts.items[entry->frames.items[i]];
        if (border.x + border.z >= (float)cut->width || border.y + border.w >= (float)cut->height) {
            return cir_report(diagnostics, CIR_ERROR_VALUE, position,
                              "\"border\" leaves nothing to stretch in a frame of %ux%u; narrow it",
                              cut->width, cut->height);
        }
    }
    return true;
}

static bool cut_sprites(Builder *builder)
{
    bool is_good = true;
    for (uint32_t i = 0; i < builder->entries.count; i++) {
        Entry *entry = &builder->entries.items[i];
        is_good &= cir_atlas_cut_sprite(&builder->cuts, &entry->source, &entry->frames) &&
                   check_frames(builder, entry);
    }
    return is_good;
}

static bool emit_texture(Builder *builder)
{
    CirCompileJob *job = builder->job;
    CirImage image;
    if (!cir_atlas_pack(&builder->cuts, &image)) {
        return false;
    }
    cir_image_add_mipmaps(job->jobs, &image, CIR_TEXTURE_USAGE_COLOR, CIR_ATLAS_LEVEL_COUNT);

    const CirTextureSettings settings = {
        .mipmaps = true, .filter = builder->source.filter, .wrap = CIR_WRAP_CLAMP};
    const CirTextureImport import = {job->arena, job->jobs, job->diagnostics,
                                     CIR_TEXTURE_USAGE_COLOR, &settings};
    CirTexture texture;
    return cir_texture_from_image(&import, job->path, image, &texture) &&
           cir_job_emit_part(job, CIR_ATLAS_TEXTURE_PART, &cir_texture_resource, &texture);
}

static bool emit_sprite(const Builder *builder, const Entry *entry, CirName texture)
{
    CirCompileJob *job = builder->job;
    const CirSpriteSource *source = &entry->source;
    CirSpriteFrame *frames = CIR_ARENA_NEW(job->arena, CirSpriteFrame, entry->frames.count);
    if (frames == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    double seconds = 0;
    for (uint32_t i = 0; i < entry->frames.count; i++) {
        const CirAtlasCut *cut = &builder->cuts.cuts.items[entry->frames.items[i]];
        seconds += source->seconds.count > 0 ? CIR_ITEMS(source->seconds)[i] : 1.0 / source->fps;
        frames[i] = (CirSpriteFrame){cut->packed_left, cut->packed_top, cut->width, cut->height,
                                     (float)seconds};
    }

    CirAtlasSprite sprite = {
        .texture = texture,
        .border = source->border,
        .pivot = source->pivot,
        .play = source->play,
        .is_tiled = source->tiled,
    };
    CIR_SET_ITEMS(sprite.frames, frames, entry->frames.count);
    return cir_job_emit_part(job, cir_name_text(entry->name.name), &cir_sprite_resource, &sprite);
}

static bool emit_sprites(const Builder *builder)
{
    CirCompileJob *job = builder->job;
    CirName *names = CIR_ARENA_NEW(job->arena, CirName, builder->entries.count);
    if (names == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    CirSpriteAtlas atlas = {.texture = cir_job_part_name(job, CIR_ATLAS_TEXTURE_PART)};
    for (uint32_t i = 0; i < builder->entries.count; i++) {
        const Entry *entry = &builder->entries.items[i];
        names[i] = cir_job_part_name(job, cir_name_text(entry->name.name));
        if (!emit_sprite(builder, entry, atlas.texture)) {
            return false;
        }
    }

    CIR_SET_ITEMS(atlas.sprites, names, builder->entries.count);
    return cir_job_emit(job, &atlas);
}

static bool compile_atlas(CirCompileJob *job)
{
    Builder builder = {.job = job, .indices = {.heap = job->heap}, .cuts = {.job = job}};
    const bool is_compiled = cir_job_read_value(job, &cir_type_atlas_source, &builder.source) &&
                             gather(&builder) && cut_sprites(&builder) && emit_texture(&builder) &&
                             emit_sprites(&builder);

    for (uint32_t i = 0; i < builder.entries.count; i++) {
        CIR_ARRAY_FREE(job->heap, builder.entries.items[i].frames);
    }
    CIR_ARRAY_FREE(job->heap, builder.entries);
    cir_map_free(&builder.indices);
    cir_atlas_cuts_free(&builder.cuts);
    return is_compiled;
}

const CirCompiler cir_atlas_compiler = {
    .type = &cir_atlas_resource,
    .compile = compile_atlas,
    .is_slow = true,
};
