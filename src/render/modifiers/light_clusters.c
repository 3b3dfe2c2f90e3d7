#include "render/lights/clusters.h"
#include "render/lights/texels.h"
#include "render/modifier.h"

typedef struct LightClusters {
    CirPlace place;
    CirName name;
    CirWord lights;
    CirWord grid;
    uint32_t tile_size;
    uint32_t slices;
} LightClusters;

static const CirField fields[] = {
    {CIR_FIELD(LightClusters, place, &cir_type_place)},
    {CIR_FIELD(LightClusters, name, &cir_type_name), .doc = "Times it apart from its layer."},
    {CIR_FIELD(LightClusters, lights, &cir_type_word), .required = true,
     .doc = "A texel buffer of R32G32B32A32F to fill, with 48 bytes for each light."},
    {CIR_FIELD(LightClusters, grid, &cir_type_word), .required = true,
     .doc = "A texel buffer of R32UI to fill with the clusters and their lists."},
    {CIR_FIELD(LightClusters, tile_size, &cir_type_uint), .min = 4, .max = 4096,
     .doc = "The side of a cluster in pixels. A large view uses a multiple of it."},
    {CIR_FIELD(LightClusters, slices, &cir_type_uint), .min = 1, .max = CIR_CLUSTER_MAX_SLICES,
     .doc = "The clusters behind each tile."},
};

static const CirType type = {
    CIR_STRUCT("light_clusters", LightClusters, fields),
    .doc = "Lists the lights that reach each part of the view, for lights.glsl. The settings "
           "`max_lights` and `max_cluster_lights` are its budgets.",
    .defaults = &(const LightClusters){.tile_size = 16, .slices = 32},
};

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    const LightClusters *own = modifier;
    CirGraphPass *pass =
        cir_graph_add_transfer(builder, &(CirPassDesc){.name = own->name, .place = own->place});
    cir_lights_use_buffer(builder, pass, &own->lights, CIR_PIXEL_R32G32B32A32F,
                          sizeof(CirLightTexels));
    cir_lights_use_buffer(builder, pass, &own->grid, CIR_PIXEL_R32UI,
                          CIR_CLUSTER_MIN_WORDS * sizeof(uint32_t));
}

static void prepare(CirViewCall *call)
{
    const LightClusters *own = call->modifier;
    CirClusters *clusters = call->state;

    // Buffers that nothing fills read as zero, which is one cluster with an empty list.
    const CirChosenLights lights = cir_lights_choose(call, &own->lights);
    if (lights.count == 0) {
        return;
    }

    const size_t max_words = cir_view_resource(call, &own->grid).size / sizeof(uint32_t);
    const CirClustersDesc desc = {
        .values = call->values,
        .lights = lights.items,
        .light_count = lights.count,
        .width = call->width,
        .height = call->height,
        .tile_size = own->tile_size,
        .slice_count = own->slices,
        .max_lights = cir_lights_budget(call, "max_cluster_lights", CIR_CLUSTER_MAX_LIGHTS),
        .max_words = (uint32_t)max_words,
    };
    if (!cir_clusters_count(clusters, call->heap, call->jobs, &desc)) {
        cir_report_memory(&call->device->diagnostics);
        return;
    }

    CirLightTexels *texels = cir_view_upload(call, &own->lights, lights.count * sizeof *texels);
    uint32_t *words = cir_view_upload(call, &own->grid, clusters->word_count * sizeof *words);
    if (texels == NULL || words == NULL) {
        cir_view_skip_all(call);
        return;
    }

    for (uint32_t i = 0; i < lights.count; i++) {
        texels[i] = cir_chosen_light_texels(&lights, i);
    }
    cir_clusters_write(clusters, call->jobs, words);
    cir_clusters_fill_values(clusters, call->values);
}

static void free_state(void *state, CirHeap *heap)
{
    cir_clusters_free(state, heap);
}

// Its state is only working memory, so all views share one.
const CirModifierType cir_light_clusters_modifier = {
    .type = &type,
    .declare = declare,
    .prepare = prepare,
    .state_size = sizeof(CirClusters),
    .shares_state = true,
    .free_state = free_state,
};
