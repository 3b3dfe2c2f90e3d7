// What a pass says that it reads and writes.
#include "render/graph/builder.h"

#include "base/name.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool ranges_overlap(uint32_t first, uint32_t count, uint32_t other, uint32_t other_count)
{
    return (count == 0 || other < first + count) &&
           (other_count == 0 || first < other + other_count);
}

bool cir_graph_uses_overlap(const CirGraphUse *left, const CirGraphUse *right)
{
    const CirGpuPart one = left->part;
    const CirGpuPart other = right->part;
    return left->resource == right->resource &&
           ranges_overlap(one.mip, one.mip_count, other.mip, other.mip_count) &&
           ranges_overlap(one.layer, one.layer_count, other.layer, other.layer_count);
}

uint32_t cir_graph_use_layers(const CirGraph *graph, const CirGraphUse *use)
{
    return use->part.layer_count == 1 ? 1 : graph->resources[use->resource].layer_count;
}

CirTextureShape cir_graph_use_shape(const CirGraph *graph, const CirGraphUse *use)
{
    return use->part.layer_count == 1 ? CIR_TEXTURE_2D
                                      : graph->resources[use->resource].desc->shape;
}

bool cir_graph_use_accepts_blank(const CirGraph *graph, const CirGraphUse *use)
{
    return use->access == CIR_GRAPH_READ && cir_graph_samples(graph, use->resource) == 1 &&
           graph->resources[use->resource].desc->type != CIR_FRAME_BUFFER;
}

static CirExtent extent_of(const CirGraph *graph, const CirGraphUse *use)
{
    const CirExtent extent = graph->resources[use->resource].extent;
    if (!extent.is_fixed) {
        return extent;
    }
    return (CirExtent){(float)cir_mip_side((uint32_t)extent.width, use->part.mip),
                       (float)cir_mip_side((uint32_t)extent.height, use->part.mip), true};
}

// A mip level rounds down and a scale rounds up, so scaled sizes agree only level for level.
bool cir_graph_uses_have_one_size(const CirGraph *graph, const CirGraphUse *left,
                                  const CirGraphUse *right)
{
    const CirExtent extent = extent_of(graph, left);
    return cir_extents_equal(extent, extent_of(graph, right)) &&
           (extent.is_fixed || left->part.mip == right->part.mip);
}

bool cir_graph_uses_are_alike(const CirGraph *graph, const CirGraphUse *left,
                              const CirGraphUse *right)
{
    return cir_graph_uses_have_one_size(graph, left, right) &&
           graph->resources[left->resource].desc->format ==
               graph->resources[right->resource].desc->format;
}

// Reads a mark and the number after it, if the text goes on with them.
static bool read_number(const char **text, char mark, uint32_t *number)
{
    if ((*text)[0] != mark || !isdigit((unsigned char)(*text)[1])) {
        return false;
    }

    char *end = NULL;
    const unsigned long value = strtoul(*text + 1, &end, 10);
    *number = (uint32_t)CIR_MIN(value, UINT16_MAX);
    *text = end;
    return true;
}

// Reads what follows a resource's name: nothing, `:2`, `:1-4` or `:0:3`.
static bool read_part(CirGraphBuilder *builder, const char *text, CirGraphUse *use)
{
    const CirGraphResource *resource = &builder->graph->resources[use->resource];
    const char *name = cir_name_text(resource->desc->name.name);
    CirGpuPart *part = &use->part;

    uint32_t last_mip = 0;
    if (read_number(&text, ':', &part->mip)) {
        last_mip = part->mip;
        read_number(&text, '-', &last_mip);
        part->mip_count = last_mip - part->mip + 1;
        part->layer_count = read_number(&text, ':', &part->layer) ? 1 : 0;
    }

    if (*text != '\0' || last_mip < part->mip) {
        return cir_builder_fail(builder, CIR_ERROR_VALUE, use->place,
                                "\"%s\" names no part; write \"%s:2\" for a mip level, \"%s:1-3\" "
                                "for several, or \"%s:0:3\" for a layer of one",
                                cir_name_text(use->word), name, name, name);
    }
    if (last_mip >= resource->mip_count || part->layer >= resource->layer_count) {
        return cir_builder_fail(builder, CIR_ERROR_VALUE, use->place,
                                "there is no \"%s\": \"%s\" has %u \"mips\" and %u \"layers\", "
                                "which count from 0",
                                cir_name_text(use->word), name, resource->mip_count,
                                resource->layer_count);
    }
    return true;
}

static bool find_part(CirGraphBuilder *builder, const CirWord *word, CirGraphUse *use)
{
    const char *text = cir_name_text(word->name);
    const size_t length = strcspn(text, ":");
    CirWord resource = *word;
    if (text[length] != '\0') {
        char name[256];
        snprintf(name, sizeof name, "%.*s", (int)CIR_MIN(length, sizeof name - 1), text);
        resource.name = cir_name(name);
    }
    return cir_graph_find_resource(builder, &resource, &use->resource) &&
           read_part(builder, text + length, use);
}

static void add_use(CirGraphBuilder *builder, CirGraphPass *pass, const CirGraphUse *use)
{
    if (pass->use_count == CIR_GRAPH_MAX_USES) {
        cir_builder_fail(builder, CIR_ERROR_LIMIT, use->place,
                         "a pass can use at most %d resources", CIR_GRAPH_MAX_USES);
        return;
    }
    pass->uses[pass->use_count++] = *use;
}

void cir_graph_use(CirGraphBuilder *builder, CirGraphPass *pass, CirGraphAccess access,
                   const CirWord *resource, CirName binding)
{
    CirGraphUse use = {0, access, binding, resource->place, resource->name};
    if (pass == NULL || !find_part(builder, resource, &use)) {
        return;
    }

    const bool takes_all_levels =
        access == CIR_GRAPH_READ || access == CIR_GRAPH_CLEAR || access == CIR_GRAPH_SWAP;
    if (!takes_all_levels && use.part.mip_count == 0) {
        use.part.mip_count = 1;
    }
    if (access == CIR_GRAPH_DEPTH || access == CIR_GRAPH_DEPTH_TEST) {
        const CirStencil *stencil = &pass->stencil;
        use.writes_stencil = stencil->pass != CIR_STENCIL_KEEP ||
                             stencil->fail != CIR_STENCIL_KEEP ||
                             stencil->depth_fail != CIR_STENCIL_KEEP;
    }

    if (access == CIR_GRAPH_MIPMAPS) {
        CirGraphUse top = use;
        top.access = CIR_GRAPH_COPY_SOURCE;
        add_use(builder, pass, &top);
        use.part.mip++;
        use.part.mip_count = 0;
    }
    add_use(builder, pass, &use);
}

// Gives how many of the resolves it has.
static uint32_t use_target(CirGraphBuilder *builder, CirGraphPass *pass,
                           const CirResolveList *resolves, CirGraphAccess access,
                           const CirWord *target)
{
    cir_graph_use(builder, pass, access, target, 0);
    for (uint32_t i = 0; i < resolves->count; i++) {
        const CirResolve *resolve = &CIR_ITEMS(*resolves)[i];
        if (resolve->key.name == target->name) {
            cir_graph_use(builder, pass, CIR_GRAPH_RESOLVE, &resolve->target, 0);
            return 1;
        }
    }
    return 0;
}

void cir_graph_use_targets(CirGraphBuilder *builder, CirGraphPass *pass,
                           const CirPassTargets *targets)
{
    const CirResolveList *resolves = targets->resolves;
    uint32_t resolved = 0;
    for (uint32_t i = 0; i < targets->colors->count; i++) {
        resolved +=
            use_target(builder, pass, resolves, CIR_GRAPH_COLOR, &CIR_ITEMS(*targets->colors)[i]);
    }
    if (targets->depth->name != 0) {
        resolved += use_target(builder, pass, resolves, targets->depth_access, targets->depth);
    }
    if (resolved < resolves->count) {
        cir_builder_fail(
            builder, CIR_ERROR_VALUE, CIR_ITEMS(*resolves)[0].key.place,
            "each key of \"resolve\" must be one of the targets that are drawn to here");
    }
}

void cir_graph_use_layer_targets(CirGraphBuilder *builder, CirGraphPass *pass,
                                 const CirLayer *layer)
{
    const CirPassTargets targets = {
        .colors = &layer->render_targets,
        .depth = &layer->depth_stencil_target,
        .depth_access = layer->depth_write ? CIR_GRAPH_DEPTH : CIR_GRAPH_DEPTH_TEST,
        .resolves = &layer->resolve,
    };
    if (pass != NULL) {
        pass->stencil = layer->stencil;
        cir_graph_use_targets(builder, pass, &targets);
    }
}

void cir_graph_declare_modifier(CirGraphBuilder *builder, const CirModifierType *type,
                                const void *modifier)
{
    CirGraph *graph = builder->graph;
    const uint32_t first = graph->pass_count;
    type->declare(builder, modifier);

    // Those within a branch already have their own.
    for (uint32_t i = first; i < graph->pass_count; i++) {
        CirGraphPass *pass = graph->passes[i];
        pass->type = pass->type == NULL ? type->type->name : pass->type;
    }

    if (type->prepare != NULL && graph->pass_count > first) {
        graph->passes[first]->hook = type;
        graph->passes[first]->hook_modifier = modifier;
        graph->passes[first]->hook_pass_count = graph->pass_count - first;
    }
}
