// render/config.h: a compiled .render_config: the frame as it was typed, before it is a graph.
#pragma once

#include "base/literal.h"
#include "base/pixel_format.h"
#include "cirrate/modifier.h"
#include "render/condition.h"
#include "render/setting.h"

// The one resource that C knows by name.
#define CIR_BACK_BUFFER "back_buffer"

#define CIR_VIEWPORT_ADVICE "viewports = { default = { layer_config = \"default\" } }"

// A config is made of several files, so the line of a place in it also says which.
enum {
    CIR_CONFIG_MAX_FILES = 64,
    CIR_CONFIG_LINES_IN_FILE = 1 << 24,
};

static inline CirPlace cir_config_place(uint32_t file, CirPlace place)
{
    place.line =
        file * CIR_CONFIG_LINES_IN_FILE + CIR_MIN(place.line, CIR_CONFIG_LINES_IN_FILE - 1);
    return place;
}

// Undoes that, given the paths of the files.
CirPosition cir_config_position_in(const CirName *files, uint32_t count, CirPlace place);

typedef enum CirFrameResourceType {
    CIR_FRAME_RENDER_TARGET,
    CIR_FRAME_BUFFER,
    CIR_FRAME_TEXEL_BUFFER,
} CirFrameResourceType;

typedef struct CirFrameResource {
    CirWord name;
    CirFrameResourceType type;
    CirPixelFormat format;
    CirWord depends_on;
    float w_scale;
    float h_scale;
    uint32_t width;
    uint32_t height;
    uint32_t size;
    CirLiteral mips; // A count, or the word "all".
    CirTextureShape shape;
    uint32_t layers;
    uint32_t samples;
    bool keep;
    bool hint_needs_clearing;
    CirConditionList conditions;
} CirFrameResource;

typedef CIR_LIST(CirFrameResource) CirFrameResourceList;

// Holds one of `resource` and `texture`.
typedef struct CirInputSource {
    CirWord resource;
    CirName texture;
    CirFilter filter;
    CirWrap wrap;
    bool optional;
    bool compare;
    bool stencil;
} CirInputSource;

typedef struct CirPassInput {
    CirWord key; // The name in GLSL.
    CirInputSource source;
} CirPassInput;

typedef enum CirSort {
    CIR_SORT_FRONT_BACK,
    CIR_SORT_BACK_FRONT,
    CIR_SORT_STATE,
} CirSort;

typedef struct CirResolve {
    CirWord key; // A target with several samples.
    CirWord target;
} CirResolve;

typedef CIR_LIST(CirResolve) CirResolveList;
extern const CirType cir_type_resolves;

typedef struct CirLayer {
    CirWord name;
    CirWordList render_targets;
    CirWord depth_stencil_target;
    bool depth_write;
    CirStencil stencil;
    CirResolveList resolve;
    CirSort sort;
    bool moving_only;
    CirPassInputList inputs;
    CirLiteralList parameters;
    CirWord resource_generator;
    CirName profiling_scope;
    CirConditionList conditions;
} CirLayer;

static inline bool cir_layer_draws_meshes(const CirLayer *layer)
{
    return layer->render_targets.count > 0 || layer->depth_stencil_target.name != 0;
}

// The items of keyed lists.
typedef struct CirLayerConfig {
    CirWord key;
    CIR_LIST(CirLayer) layers;
} CirLayerConfig;

typedef struct CirGeneratorBody {
    CirModifierList modifiers;
} CirGeneratorBody;

typedef struct CirGenerator {
    CirWord key;
    CirGeneratorBody body;
} CirGenerator;

typedef struct CirViewportBody {
    CirWord layer_config;
    CirFrameResourceList resources;
} CirViewportBody;

typedef struct CirViewport {
    CirWord key;
    CirViewportBody body;
} CirViewport;

typedef struct CirRenderConfig {
    CIR_LIST(CirName) files; // Its own, and then those that it extends.
    CIR_LIST(CirNamedSetting) declared_settings;
    CirLiteralList settings; // The same ones' defaults, as GLSL sees them.
    CirFrameResourceList global_resources;
    CIR_LIST(CirLayerConfig) layer_configs;
    CIR_LIST(CirGenerator) resource_generators;
    CIR_LIST(CirViewport) viewports;
} CirRenderConfig;

static inline CirPosition cir_config_position(const CirRenderConfig *config, CirPlace place)
{
    return cir_config_position_in(CIR_ITEMS(config->files), config->files.count, place);
}

extern const CirResourceType cir_render_config_resource;
