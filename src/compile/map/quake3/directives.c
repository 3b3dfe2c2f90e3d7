// The directives are those of id Software's "Quake III Arena Shader Manual".
#include "compile/map/quake3/directives.h"

#include <math.h>

#include "map/bsp.h"

#define DEFAULT_CLOUD_HEIGHT 512.0f

// Specular highlights and a portal's fade depend on the view. Mostly they are faint.
#define VIEW_DEPENDENT_ALPHA 0.2f

typedef struct Reading {
    CirArena *arena;
    CirQuake3Words *words;
    CirQuake3Shader *shader;
    CirQuake3Stage *stage;
    bool is_hidden;
} Reading;

typedef struct Directive {
    const char *name;
    void (*read)(Reading *reading);
} Directive;

static CirQuake3Word argument(Reading *reading)
{
    return cir_quake3_next_argument(reading->words);
}

static float number(Reading *reading)
{
    return cir_quake3_next_number(reading->words);
}

static void read_numbers(Reading *reading, float *numbers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = number(reading);
    }
}

static const char *keep(Reading *reading, CirQuake3Word word)
{
    return word.length == 0 ? NULL : cir_arena_copy(reading->arena, word.text, word.length);
}

static CirQuake3Wave read_wave_of(Reading *reading, CirQuake3WaveShape shape)
{
    float values[4];
    read_numbers(reading, values, 4);
    return (CirQuake3Wave){shape, values[0], values[1], values[2], values[3]};
}

static CirQuake3Wave read_wave(Reading *reading)
{
    static const char *const shapes[] = {"sin",      "triangle",        "square",
                                         "sawtooth", "inversesawtooth", NULL};
    return read_wave_of(reading,
                        cir_quake3_word_choice(argument(reading), shapes, CIR_QUAKE3_SINE));
}

static void add_frame(Reading *reading, CirQuake3Word name)
{
    CirQuake3Stage *stage = reading->stage;
    const char *kept = keep(reading, name);
    if (kept != NULL && stage->frame_count < CIR_QUAKE3_MAX_FRAMES) {
        stage->frames[stage->frame_count++] = kept;
    }
}

static void read_map(Reading *reading)
{
    const CirQuake3Word name = argument(reading);
    reading->stage->frame_count = 0;
    reading->stage->is_lightmap = cir_quake3_word_is(name, "$lightmap");
    if (name.length > 0 && name.text[0] != '$' && name.text[0] != '*') {
        add_frame(reading, name);
    }
}

static void read_clamp_map(Reading *reading)
{
    read_map(reading);
    reading->stage->is_clamped = true;
}

static void read_anim_map(Reading *reading)
{
    reading->stage->frame_rate = number(reading);
    for (CirQuake3Word name = argument(reading); name.length > 0; name = argument(reading)) {
        add_frame(reading, name);
    }
}

static void read_blend_func(Reading *reading)
{
    static const char *const factors[] = {
        "gl_zero",      "gl_one",
        "gl_src_color", "gl_one_minus_src_color",
        "gl_src_alpha", "gl_one_minus_src_alpha",
        "gl_dst_color", "gl_one_minus_dst_color",
        "gl_dst_alpha", "gl_one_minus_dst_alpha",
        NULL,
    };

    CirQuake3Stage *stage = reading->stage;
    const CirQuake3Word first = argument(reading);
    if (cir_quake3_word_is(first, "filter")) {
        stage->source = CIR_QUAKE3_TARGET_COLOR;
        stage->target = CIR_QUAKE3_ZERO;
    } else if (cir_quake3_word_is(first, "blend")) {
        stage->source = CIR_QUAKE3_SOURCE_ALPHA;
        stage->target = CIR_QUAKE3_ONE_MINUS_SOURCE_ALPHA;
    } else {
        // This covers `add` too.
        stage->source = cir_quake3_word_choice(first, factors, CIR_QUAKE3_ONE);
        stage->target = cir_quake3_word_choice(argument(reading), factors, CIR_QUAKE3_ONE);
    }
}

static void read_alpha_func(Reading *reading)
{
    static const char *const cuts[] = {"none", "gt0", "lt128", "ge128", NULL};
    reading->stage->cut = cir_quake3_word_choice(argument(reading), cuts, CIR_QUAKE3_KEEP_ALL);
}

static CirQuake3VertexUse vertex_use(CirQuake3Word kind)
{
    if (cir_quake3_word_is(kind, "vertex") || cir_quake3_word_is(kind, "exactvertex") ||
        cir_quake3_word_is(kind, "lightingdiffuse")) {
        return CIR_QUAKE3_VERTEX_TIMES;
    }
    return cir_quake3_word_is(kind, "oneminusvertex") ? CIR_QUAKE3_VERTEX_ONE_MINUS
                                                      : CIR_QUAKE3_VERTEX_UNUSED;
}

static void read_rgb_gen(Reading *reading)
{
    const CirQuake3Word kind = argument(reading);
    reading->stage->vertex_color = vertex_use(kind);
    if (cir_quake3_word_is(kind, "wave")) {
        reading->stage->color_wave = read_wave(reading);
    } else if (cir_quake3_word_is(kind, "const")) {
        read_numbers(reading, reading->stage->color.raw, 3);
    }
}

static void read_alpha_gen(Reading *reading)
{
    const CirQuake3Word kind = argument(reading);
    reading->stage->vertex_alpha = vertex_use(kind);
    if (cir_quake3_word_is(kind, "wave")) {
        reading->stage->alpha_wave = read_wave(reading);
    } else if (cir_quake3_word_is(kind, "const")) {
        reading->stage->color.w = number(reading);
    } else if (cir_quake3_word_is(kind, "lightingspecular")) {
        reading->stage->color.w = VIEW_DEPENDENT_ALPHA;
    }
}

static void read_tc_gen(Reading *reading)
{
    static const char *const mappings[] = {"base", "lightmap", "environment", NULL};
    reading->stage->mapping = cir_quake3_word_choice(argument(reading), mappings, CIR_QUAKE3_BY_UV);
}

static CirVec2 mapped(const CirVec3 rows[2], float u, float v, float weight)
{
    return (CirVec2){{rows[0].x * u + rows[0].y * v + rows[0].z * weight,
                      rows[1].x * u + rows[1].y * v + rows[1].z * weight}};
}

// A fixed transform carries along all the motion that came before it.
static void append_transform(CirQuake3Motion *motion, const CirVec3 rows[2])
{
    for (uint32_t column = 0; column < 3; column++) {
        float *u = &motion->rows[0].raw[column];
        float *v = &motion->rows[1].raw[column];
        const CirVec2 moved = mapped(rows, *u, *v, column == 2 ? 1 : 0);
        *u = moved.x;
        *v = moved.y;
    }
    motion->pivot = mapped(rows, motion->pivot.x, motion->pivot.y, 1);
    motion->scroll = mapped(rows, motion->scroll.x, motion->scroll.y, 0);
    motion->turbulence.amplitude *= sqrtf(fabsf(rows[0].x * rows[1].y - rows[0].y * rows[1].x));
}

static void read_tc_mod(Reading *reading)
{
    CirQuake3Motion *motion = &reading->stage->motion;
    const CirVec2 middle = {{0.5f, 0.5f}};
    const CirQuake3Word kind = argument(reading);
    float values[6];

    if (cir_quake3_word_is(kind, "scale")) {
        read_numbers(reading, values, 2);
        append_transform(motion, (CirVec3[]){{{values[0], 0, 0}}, {{0, values[1], 0}}});
    } else if (cir_quake3_word_is(kind, "transform")) {
        read_numbers(reading, values, 6);
        append_transform(motion, (CirVec3[]){{{values[0], values[2], values[4]}},
                                             {{values[1], values[3], values[5]}}});
    } else if (cir_quake3_word_is(kind, "scroll")) {
        motion->scroll.x += number(reading);
        motion->scroll.y += number(reading);
    } else if (cir_quake3_word_is(kind, "rotate")) {
        motion->turn += number(reading);
        motion->pivot = middle;
    } else if (cir_quake3_word_is(kind, "stretch")) {
        motion->stretch = read_wave(reading);
        motion->pivot = middle;
    } else if (cir_quake3_word_is(kind, "turb")) {
        motion->turbulence = read_wave_of(reading, CIR_QUAKE3_SINE);
    }
}

static const Directive stage_directives[] = {
    {"map", read_map},
    {"clampmap", read_clamp_map},
    {"animmap", read_anim_map},
    {"blendfunc", read_blend_func},
    {"alphafunc", read_alpha_func},
    {"rgbgen", read_rgb_gen},
    {"alphagen", read_alpha_gen},
    {"tcgen", read_tc_gen},
    {"texgen", read_tc_gen},
    {"tcmod", read_tc_mod},
    {0},
};

static void read_surface_parm(Reading *reading)
{
    static const struct {
        const char *name;
        uint32_t contents;
    } not_solid[] = {
        {"nonsolid", 0},
        {"fog", 0},
        {"nodrop", 0},
        {"donotenter", 0},
        {"clusterportal", 0},
        {"water", CIR_CONTENTS_WATER},
        {"slime", CIR_CONTENTS_SLIME},
        {"lava", CIR_CONTENTS_LAVA},
        {"playerclip", CIR_CONTENTS_PLAYER_CLIP},
        {"monsterclip", CIR_CONTENTS_AGENT_CLIP},
        {"botclip", CIR_CONTENTS_AGENT_CLIP},
        {"areaportal", CIR_CONTENTS_AREA_PORTAL},
        {"origin", CIR_CONTENTS_ORIGIN},
        {"hint", CIR_CONTENTS_HINT},
    };

    CirQuake3Shader *shader = reading->shader;
    const CirQuake3Word name = argument(reading);
    for (uint32_t i = 0; i < CIR_COUNT(not_solid); i++) {
        if (cir_quake3_word_is(name, not_solid[i].name)) {
            shader->contents &= ~(uint32_t)CIR_CONTENTS_SOLID;
            shader->contents |= not_solid[i].contents;
        }
    }

    shader->contents |= cir_quake3_word_is(name, "detail") ? CIR_CONTENTS_DETAIL : 0;
    shader->contents |= cir_quake3_word_is(name, "ladder") ? CIR_CONTENTS_LADDER : 0;
    shader->is_sky |= cir_quake3_word_is(name, "sky");
    shader->is_see_through |= cir_quake3_word_is(name, "trans");
    reading->is_hidden |= cir_quake3_word_is(name, "nodraw");
}

static void read_sky_parms(Reading *reading)
{
    const CirQuake3Word box = argument(reading);
    const bool has_box = !cir_quake3_word_is(box, "-") && !cir_quake3_word_is(box, "full") &&
                         !cir_quake3_word_is(box, "half");
    const float height = number(reading);

    reading->shader->is_sky = true;
    reading->shader->far_box = has_box ? keep(reading, box) : NULL;
    reading->shader->cloud_height = height > 0 ? height : DEFAULT_CLOUD_HEIGHT;
}

// Nothing can show only its back, so that counts as showing both sides.
static void read_cull(Reading *reading)
{
    reading->shader->is_double_sided = !cir_quake3_word_is(argument(reading), "front");
}

static void read_polygon_offset(Reading *reading)
{
    reading->shader->is_decal = true;
}

static void read_editor_image(Reading *reading)
{
    reading->shader->image = keep(reading, argument(reading));
}

static void read_surface_light(Reading *reading)
{
    reading->shader->shine.strength = number(reading);
}

static void read_light_color(Reading *reading)
{
    read_numbers(reading, reading->shader->shine.color.raw, 3);
}

static void read_sun(Reading *reading)
{
    CirQuake3Shine *shine = &reading->shader->shine;
    read_numbers(reading, shine->sun_color.raw, 3);
    shine->sun_strength = number(reading);
    shine->sun_heading = number(reading);
    shine->sun_elevation = number(reading);
}

static const Directive shader_directives[] = {
    {"surfaceparm", read_surface_parm},
    {"skyparms", read_sky_parms},
    {"cull", read_cull},
    {"polygonoffset", read_polygon_offset},
    {"qer_editorimage", read_editor_image},
    {"q3map_surfacelight", read_surface_light},
    {"q3map_skylight", read_surface_light},
    {"q3map_lightrgb", read_light_color},
    {"q3map_sun", read_sun},
    {"q3map_sunext", read_sun},
    {0},
};

static void follow(Reading *reading, const Directive *directives, CirQuake3Word name)
{
    while (directives->name != NULL && !cir_quake3_word_is(name, directives->name)) {
        directives++;
    }
    if (directives->name != NULL) {
        directives->read(reading);
    }

    // The rest of the line means nothing here.
    while (name.length > 0) {
        name = argument(reading);
    }
}

// False at the end of the block.
static bool next_directive(Reading *reading, CirQuake3Word *name)
{
    *name = cir_quake3_next_word(reading->words);
    return name->length > 0 && name->text[0] != '}';
}

CirQuake3Stage cir_quake3_plain_stage(void)
{
    const CirQuake3Wave steady = {.base = 1};
    return (CirQuake3Stage){
        .motion = {.rows = {{{1, 0, 0}}, {{0, 1, 0}}}, .stretch = steady},
        .color = {{1, 1, 1, 1}},
        .color_wave = steady,
        .alpha_wave = steady,
        .source = CIR_QUAKE3_ONE,
        .target = CIR_QUAKE3_ZERO,
    };
}

static void read_stage(Reading *reading)
{
    CirQuake3Shader *shader = reading->shader;
    if (shader->stage_count == CIR_QUAKE3_MAX_STAGES) {
        cir_quake3_skip_block(reading->words);
        return;
    }

    reading->stage = &shader->stages[shader->stage_count++];
    *reading->stage = cir_quake3_plain_stage();
    for (CirQuake3Word name; next_directive(reading, &name);) {
        follow(reading, stage_directives, name);
    }
    shader->has_lightmap |= reading->stage->is_lightmap;
}

void cir_quake3_read_shader(CirArena *arena, CirQuake3Words *words, CirQuake3Shader *shader)
{
    *shader = (CirQuake3Shader){
        .contents = CIR_CONTENTS_SOLID,
        .cloud_height = DEFAULT_CLOUD_HEIGHT,
    };

    Reading reading = {.arena = arena, .words = words, .shader = shader};
    for (CirQuake3Word name; next_directive(&reading, &name);) {
        if (name.text[0] == '{') {
            read_stage(&reading);
        } else {
            follow(&reading, shader_directives, name);
        }
    }

    // A fog volume has no stages.
    shader->is_drawn = !reading.is_hidden && (shader->stage_count > 0 || shader->is_sky);
    if (shader->stage_count > 0 && !shader->is_sky) {
        const CirQuake3Stage *first = &shader->stages[0];
        shader->is_see_through |= first->cut != CIR_QUAKE3_KEEP_ALL ||
                                  first->source != CIR_QUAKE3_ONE ||
                                  first->target != CIR_QUAKE3_ZERO;
    }
}
