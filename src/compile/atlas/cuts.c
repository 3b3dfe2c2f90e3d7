#include "compile/atlas/cuts.h"

#include "base/name.h"

// Of all the files that are cut from, which stay decoded until the atlas is packed.
#define MOST_DECODED_TEXELS (4ull * CIR_ATLAS_MAX_SIDE * CIR_ATLAS_MAX_SIDE)

// The frames that one image offers.
typedef struct Grid {
    CirAtlasCut first;
    uint32_t columns;
    uint32_t rows;
} Grid;

static CirPosition position_of(const CirAtlasCuts *cuts, CirPlace place)
{
    return (CirPosition){cuts->job->path, place};
}

static bool decode(CirAtlasCuts *cuts, CirWord file, CirImage *image)
{
    CirCompileJob *job = cuts->job;
    const CirPosition position = position_of(cuts, file.place);
    const CirPath path = cir_path_normalize(cir_name_text(file.name));
    CirSource source;
    if (!cir_job_read_bytes(job, path.text, position, &source)) {
        return false;
    }

    CirError error = {0};
    if (!cir_image_decode(job->arena, source, image, &error)) {
        cir_job_report(job, &error);
        return false;
    }
    if (image->format != CIR_PIXEL_R8G8B8A8 || image->layer_count != 1) {
        return cir_report(job->diagnostics, CIR_ERROR_UNSUPPORTED, position,
                          "\"%s\" is not a plain 8-bit image; export it as a PNG", path.text);
    }

    cuts->decoded_texels += (uint64_t)image->width * image->height;
    return cuts->decoded_texels <= MOST_DECODED_TEXELS ||
           cir_report(job->diagnostics, CIR_ERROR_LIMIT, position,
                      "with \"%s\" the atlas's images are too large; split it in two", path.text);
}

// NULL after reporting why not.
static const CirImage *find_image(CirAtlasCuts *cuts, CirWord file)
{
    const CirMapValue *known = cir_map_find(&cuts->images, file.name | 1);
    if (known != NULL || cuts->decoded_texels > MOST_DECODED_TEXELS) {
        return known == NULL ? NULL : known->pointer;
    }

    CirImage *image = CIR_ARENA_NEW(cuts->job->arena, CirImage, 1);
    CirImage *decoded = image != NULL && decode(cuts, file, image) ? image : NULL;
    if (image == NULL ||
        !cir_map_put(&cuts->images, file.name | 1, (CirMapValue){.pointer = decoded})) {
        cir_report_memory(cuts->job->diagnostics);
        return NULL;
    }
    return decoded;
}

static bool make_grid(CirAtlasCuts *cuts, const CirSpriteSource *sprite, CirWord file, Grid *grid)
{
    const CirImage *image = find_image(cuts, file);
    if (image == NULL) {
        return false;
    }

    CirDiagnostics *diagnostics = cuts->job->diagnostics;
    const CirVec4 area = sprite->area;
    const CirAtlasCut whole = {image, (uint32_t)area.x, (uint32_t)area.y,
                               area.z > 0 ? (uint32_t)area.z : image->width,
                               area.w > 0 ? (uint32_t)area.w : image->height};
    if (whole.left + whole.width > image->width || whole.top + whole.height > image->height) {
        return cir_report(diagnostics, CIR_ERROR_VALUE, position_of(cuts, sprite->place),
                          "\"area\" reaches to %u, %u, but \"%s\" is only %ux%u",
                          whole.left + whole.width, whole.top + whole.height,
                          cir_name_text(file.name), image->width, image->height);
    }

    grid->first = whole;
    grid->first.width = sprite->grid.x > 0 ? (uint32_t)sprite->grid.x : whole.width;
    grid->first.height = sprite->grid.y > 0 ? (uint32_t)sprite->grid.y : whole.height;
    grid->columns = (whole.width + sprite->spacing) / (grid->first.width + sprite->spacing);
    grid->rows = (whole.height + sprite->spacing) / (grid->first.height + sprite->spacing);
    return (grid->columns > 0 && grid->rows > 0) ||
           cir_report(diagnostics, CIR_ERROR_VALUE, position_of(cuts, sprite->place),
                      "\"grid\" is the size of one frame, and %ux%u does not fit in the %ux%u "
                      "pixels of \"%s\"",
                      grid->first.width, grid->first.height, whole.width, whole.height,
                      cir_name_text(file.name));
}

// `index` counts through the cells of each grid in turn.
static CirAtlasCut cell_of(const Grid *grids, uint32_t spacing, uint64_t index)
{
    while (index >= (uint64_t)grids->columns * grids->rows) {
        index -= (uint64_t)grids->columns * grids->rows;
        grids++;
    }

    CirAtlasCut cut = grids->first;
    cut.left += (uint32_t)(index % grids->columns) * (cut.width + spacing);
    cut.top += (uint32_t)(index / grids->columns) * (cut.height + spacing);
    return cut;
}

static bool add_frame(CirAtlasCuts *cuts, const CirAtlasCut *cut, CirCutIndices *frames)
{
    CirHeap *heap = cuts->job->heap;
    const uint64_t key = cir_hash(cut, sizeof *cut) | 1;
    const CirMapValue *known = cir_map_find(&cuts->indices, key);
    uint32_t *frame = CIR_ARRAY_PUSH(heap, *frames);
    if (frame == NULL) {
        return false;
    }
    if (known != NULL) {
        *frame = (uint32_t)known->number;
        return true;
    }

    *frame = cuts->cuts.count;
    CirAtlasCut *added = CIR_ARRAY_PUSH(heap, cuts->cuts);
    if (added != NULL) {
        *added = *cut;
    }
    return added != NULL && cir_map_put(&cuts->indices, key, (CirMapValue){.number = *frame});
}

static bool choose_frames(CirAtlasCuts *cuts, const CirSpriteSource *sprite, const Grid *grids,
                          uint64_t cell_count, CirCutIndices *frames)
{
    CirDiagnostics *diagnostics = cuts->job->diagnostics;
    const CirPosition position = position_of(cuts, sprite->place);
    const uint64_t count = sprite->frames.count > 0 ? sprite->frames.count : cell_count;
    if (cuts->frame_count + count > CIR_ATLAS_MAX_FRAMES) {
        return cir_report(diagnostics, CIR_ERROR_LIMIT, position,
                          "an atlas can have %d frames in all; use a larger \"grid\", or split it",
                          CIR_ATLAS_MAX_FRAMES);
    }

    cuts->frame_count += (uint32_t)count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t number = sprite->frames.count > 0 ? CIR_ITEMS(sprite->frames)[i] : i + 1;
        if (number == 0 || number > cell_count) {
            return cir_report(diagnostics, CIR_ERROR_VALUE, position,
                              "\"frames\" has %u, but this sprite's are numbered from 1 to %llu",
                              number, (unsigned long long)cell_count);
        }

        const CirAtlasCut cut = cell_of(grids, sprite->spacing, number - 1);
        if (!add_frame(cuts, &cut, frames)) {
            return cir_report_memory(diagnostics);
        }
    }
    return true;
}

bool cir_atlas_cut_sprite(CirAtlasCuts *cuts, const CirSpriteSource *sprite, CirCutIndices *frames)
{
    cuts->images.heap = cuts->job->heap;
    cuts->indices.heap = cuts->job->heap;
    frames->count = 0;

    const uint32_t file_count = CIR_MAX(sprite->images.count, 1);
    const CirWord *files = sprite->images.count > 0 ? CIR_ITEMS(sprite->images) : &sprite->image;
    Grid *grids = CIR_ARENA_NEW(cuts->job->arena, Grid, file_count);
    if (grids == NULL) {
        return cir_report_memory(cuts->job->diagnostics);
    }

    uint64_t cell_count = 0;
    for (uint32_t i = 0; i < file_count; i++) {
        if (!make_grid(cuts, sprite, files[i], &grids[i])) {
            return false;
        }
        cell_count += (uint64_t)grids[i].columns * grids[i].rows;
    }
    return choose_frames(cuts, sprite, grids, cell_count, frames);
}

void cir_atlas_cuts_free(CirAtlasCuts *cuts)
{
    CIR_ARRAY_FREE(cuts->job->heap, cuts->cuts);
    cir_map_free(&cuts->images);
    cir_map_free(&cuts->indices);
}
