#include "compile/model/images.h"

#include <string.h>

#include "asset/resource_name.h"
#include "compile/model/side_file.h"

typedef struct Embedding {
    const char *image_name;
    CirSource source;
    uint32_t image;
    CirTextureUsage usage;
    CirName *texture;
    CirError problem; // The first thing that the decoder said.
    bool failed;      // Not for want of a good image, but of memory.
} Embedding;

typedef struct Batch {
    CirImport *scene;
    const CirTextureSettings *settings;
    Embedding *embeddings;
    uint32_t count;
} Batch;

static void keep_first_problem(void *context, const CirError *error)
{
    CirError *problem = context;
    if (problem->code == CIR_OK || (problem->is_warning && !error->is_warning)) {
        *problem = *error;
    }
}

// The renderer's colours for a missing texture, which nobody takes for the real thing.
static CirTexture make_placeholder(void)
{
    static const uint8_t pixels[] = {255, 0,  255, 255, 48,  48, 48,  255,
                                     48,  48, 48,  255, 255, 0,  255, 255};
    CirTexture texture = {
        .format = CIR_PIXEL_R8G8B8A8_SRGB,
        .width = 2,
        .height = 2,
        .layer_count = 1,
        .mip_count = 1,
        .sampler = {CIR_TEXTURE_SAMPLER_FIELDS, .filter = CIR_FILTER_NEAREST},
    };
    CIR_SET_ITEMS(texture.pixels, pixels, sizeof pixels);
    return texture;
}

static void embed(const Batch *batch, Embedding *embedding)
{
    CirCompileJob *job = batch->scene->job;
    CirArena arena = {.heap = job->heap};
    CirDiagnostics diagnostics = {.receive = keep_first_problem, .context = &embedding->problem};
    const CirTextureImport import = {
        .arena = &arena,
        .jobs = job->jobs,
        .diagnostics = &diagnostics,
        .usage = embedding->usage,
        .settings = batch->settings,
    };

    CirTexture texture = {0};
    const bool decoded = cir_texture_import(&import, embedding->source, &texture);
    if (!decoded) {
        texture = make_placeholder();
    }

    if (decoded || embedding->usage == CIR_TEXTURE_USAGE_COLOR) {
        const CirPath part = cir_path_format("image/%u/%s", embedding->image,
                                             cir_type_texture_usage.choices[embedding->usage]);
        *embedding->texture = cir_job_part_name(job, part.text);
        embedding->failed = !cir_job_emit_part(job, part.text, &cir_texture_resource, &texture);
    }
    cir_arena_free(&arena);
}

static void embed_range(void *context, uint32_t begin, uint32_t end)
{
    const Batch *batch = context;
    for (uint32_t i = begin; i < end; i++) {
        embed(batch, &batch->embeddings[i]);
    }
}

static bool report_problems(const Batch *batch)
{
    for (uint32_t i = 0; i < batch->count; i++) {
        const Embedding *embedding = &batch->embeddings[i];
        const CirError *problem = &embedding->problem;
        if (problem->code == CIR_ERROR_MEMORY) {
            return cir_import_fail(batch->scene, CIR_ERROR_MEMORY, "out of memory");
        }
        if (embedding->failed) {
            return false;
        }
        if (problem->code != CIR_OK) {
            cir_import_warn(batch->scene, problem->code, "image \"%s\": %s", embedding->image_name,
                            problem->message);
        }
    }
    return true;
}

// Whether the file can stand as a resource of its own, and be stored as the model's settings ask.
static bool can_be_named(const char *path, const CirTextureSettings *settings)
{
    const bool changes_storage = settings->compression != CIR_COMPRESSION_NONE ||
                                 settings->max_size != 0 || !settings->mipmaps;
    return !changes_storage && strpbrk(path, "?|") == NULL &&
           cir_extensions_match(cir_texture_resource.extensions, path);
}

static void name_file(const char *path, CirImageUses *uses)
{
    for (CirTextureUsage usage = 0; usage <= CIR_TEXTURE_USAGE_NORMAL; usage++) {
        if (uses->wanted[usage]) {
            const char *suffix = cir_texture_usage_suffix(usage);
            uses->textures[usage] = cir_name(cir_path_format("%s%s", path, suffix).text);
        }
    }
}

static void queue(Batch *batch, uint32_t index, CirSource source, CirImageUses *uses)
{
    for (CirTextureUsage usage = 0; usage <= CIR_TEXTURE_USAGE_NORMAL; usage++) {
        if (uses->wanted[usage]) {
            batch->embeddings[batch->count++] = (Embedding){
                .image_name = batch->scene->images[index].name,
                .source = source,
                .image = index,
                .usage = usage,
                .texture = &uses->textures[usage],
            };
        }
    }
}

// The job has looked for the file, so it runs again as soon as that appears.
static bool stand_in_for_missing(CirImport *scene, uint32_t index, CirImageUses *uses)
{
    CirCompileJob *job = scene->job;
    const CirImportImage *image = &scene->images[index];
    cir_warn(job->diagnostics, CIR_ERROR_NOT_FOUND, (CirPosition){job->path, image->place},
             "cannot find the image \"%s\"; put it beside the model, or in a folder \"textures\" "
             "there",
             image->path != NULL ? image->path : image->name);
    if (!uses->wanted[CIR_TEXTURE_USAGE_COLOR]) {
        return true;
    }

    const CirTexture placeholder = make_placeholder();
    const CirPath part = cir_path_format("image/%u/color", index);
    uses->textures[CIR_TEXTURE_USAGE_COLOR] = cir_job_part_name(job, part.text);
    return cir_job_emit_part(job, part.text, &cir_texture_resource, &placeholder);
}

static bool place_image(Batch *batch, uint32_t index, CirImageUses *uses)
{
    CirCompileJob *job = batch->scene->job;
    const CirImportImage *image = &batch->scene->images[index];
    if (image->bytes != NULL) {
        queue(batch, index, (CirSource){job->path, image->bytes, image->size}, uses);
        return true;
    }

    const char *path = image->path != NULL ? cir_side_file_find(job, image->path) : NULL;
    if (path != NULL && can_be_named(path, batch->settings)) {
        name_file(path, uses);
        return true;
    }

    CirSource source;
    if (path != NULL && cir_job_try_read(job, path, &source, &(CirError){0})) {
        queue(batch, index, source, uses);
        return true;
    }
    return stand_in_for_missing(batch->scene, index, uses);
}

bool cir_import_emit_images(CirImport *scene, const CirTextureSettings *settings,
                            CirImageUses *uses)
{
    Batch batch = {
        .scene = scene,
        .settings = settings,
        .embeddings =
            CIR_IMPORT_NEW(scene, Embedding, (size_t)scene->image_count * CIR_IMAGE_USAGES),
    };
    if (batch.embeddings == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < scene->image_count; i++) {
        const bool is_used = memchr(uses[i].wanted, true, sizeof uses[i].wanted) != NULL;
        if (is_used && !place_image(&batch, i, &uses[i])) {
            return false;
        }
    }

    cir_jobs_for(scene->job->jobs, batch.count, 1, embed_range, &batch);
    return report_problems(&batch);
}
