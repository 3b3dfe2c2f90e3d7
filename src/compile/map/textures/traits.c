#include "compile/map/textures/traits.h"

#include "base/path.h"
#include "compile/map/words.h"

#define BOTH_CLIPS (CIR_CONTENTS_PLAYER_CLIP | CIR_CONTENTS_AGENT_CLIP)
#define LIQUIDS (CIR_CONTENTS_WATER | CIR_CONTENTS_SLIME | CIR_CONTENTS_LAVA)
#define SOLID_DETAIL (CIR_CONTENTS_SOLID | CIR_CONTENTS_DETAIL)

#define WATER_OPACITY 0.7f
#define SLIME_OPACITY 0.85f

enum {
    QUAKE2_SOLID = 0x1,
    QUAKE2_WINDOW = 0x2,
    QUAKE2_MIST = 0x40,

    QUAKE2_LIGHT = 0x1,
    QUAKE2_SKY = 0x4,
    QUAKE2_WARP = 0x8,
    QUAKE2_THIRD_OPAQUE = 0x10,
    QUAKE2_TWO_THIRDS_OPAQUE = 0x20,
    QUAKE2_FLOWING = 0x40,
    QUAKE2_NODRAW = 0x80,
    QUAKE2_HINT = 0x100,
    QUAKE2_SKIP = 0x200,
    QUAKE2_ALPHA_TEST = 0x2000000,
};

// Textures that are never drawn, in any folder.
static const struct {
    const char *name;
    uint32_t contents;
} tools[] = {
    {"caulk", CIR_CONTENTS_SOLID},
    {"skip", CIR_CONTENTS_SOLID},
    {"nodraw", CIR_CONTENTS_SOLID},
    {"null", CIR_CONTENTS_SOLID},
    {"bevel", CIR_CONTENTS_SOLID},
    {"weapclip", SOLID_DETAIL},
    {"weaponclip", SOLID_DETAIL},
    {"nodrawsolid", SOLID_DETAIL},
    {"invisible", SOLID_DETAIL},
    {"clip", BOTH_CLIPS},
    {"full_clip", BOTH_CLIPS},
    {"fullclip", BOTH_CLIPS},
    {"metalclip", BOTH_CLIPS},
    {"cushion", BOTH_CLIPS},
    {"playerclip", CIR_CONTENTS_PLAYER_CLIP},
    {"monsterclip", CIR_CONTENTS_AGENT_CLIP},
    {"clip_mon", CIR_CONTENTS_AGENT_CLIP},
    {"botclip", CIR_CONTENTS_AGENT_CLIP},
    {"donotenter", CIR_CONTENTS_AGENT_CLIP},
    {"trigger", CIR_CONTENTS_TRIGGER},
    {"aaatrigger", CIR_CONTENTS_TRIGGER},
    {"ladder", CIR_CONTENTS_LADDER},
    {"ladderclip", CIR_CONTENTS_LADDER},
    {"origin", CIR_CONTENTS_ORIGIN},
    {"areaportal", CIR_CONTENTS_AREA_PORTAL},
    {"hint", CIR_CONTENTS_HINT},
    {"hintlocal", CIR_CONTENTS_HINT},
    {"hintskip", 0},
    {"watercaulk", CIR_CONTENTS_WATER},
    {"slimecaulk", CIR_CONTENTS_SLIME},
    {"lavacaulk", CIR_CONTENTS_LAVA},
    {"nodrawnonsolid", 0},
    {"missileclip", 0},
    {"clusterportal", 0},
    {"antiportal", 0},
    {"lightgrid", 0},
    {"nodrop", 0},
};

// The bits of a face's contents that mean the same in Quake 2 and Quake 3.
static const struct {
    uint32_t bit;
    uint32_t contents;
} content_bits[] = {
    {0x8, CIR_CONTENTS_LAVA},
    {0x10, CIR_CONTENTS_SLIME},
    {0x20, CIR_CONTENTS_WATER},
    {0x8000, CIR_CONTENTS_AREA_PORTAL},
    {0x10000, CIR_CONTENTS_PLAYER_CLIP},
    {0x20000, CIR_CONTENTS_AGENT_CLIP},
    {0x1000000, CIR_CONTENTS_ORIGIN},
};

#define QUAKE2_LADDER 0x20000000u

static bool find_tool(const char *base, CirMapGame game, CirMapTraits *traits)
{
    for (uint32_t i = 0; i < CIR_COUNT(tools); i++) {
        if (cir_words_match(base, tools[i].name)) {
            traits->is_hidden = true;
            traits->contents = tools[i].contents;
            traits->is_gap = tools[i].contents == SOLID_DETAIL;
            break;
        }
    }

    // The later games keep these two for the unused sides of hints, liquids and panes.
    const bool is_open_skip = game != CIR_MAP_GAME_QUAKE && cir_words_match(base, "skip");
    const bool is_open_nodraw = game == CIR_MAP_GAME_QUAKE3 && cir_words_match(base, "nodraw");
    if (is_open_skip || is_open_nodraw) {
        traits->contents = 0;
        traits->is_gap = true;
    }
    return traits->is_hidden;
}

static void make_liquid(CirMapTraits *traits, uint32_t contents)
{
    traits->contents = contents;
    traits->is_liquid = true;
    if (contents == CIR_CONTENTS_LAVA) {
        traits->glow = 1;
    } else {
        traits->opacity = contents == CIR_CONTENTS_SLIME ? SLIME_OPACITY : WATER_OPACITY;
    }
}

static uint32_t liquid_of_name(const char *base)
{
    if (cir_words_find(base, "lava") != NULL) {
        return CIR_CONTENTS_LAVA;
    }
    return cir_words_find(base, "slime") != NULL ? CIR_CONTENTS_SLIME : CIR_CONTENTS_WATER;
}

CirMapTraits cir_map_traits_of_name(const char *name, CirMapGame game)
{
    const CirPath path = cir_path_normalize(name);
    const char *base = cir_path_file_name(path.text);
    CirMapTraits traits = {.contents = CIR_CONTENTS_SOLID, .opacity = 1};
    if (find_tool(base, game, &traits)) {
        return traits;
    }

    // A file cannot be named with a star, so an editor that shows a folder of images writes these.
    const bool is_marked_liquid =
        base[0] == '*' || base[0] == '!' || base[0] == '#' || cir_words_start_with(base, "star_");
    if (is_marked_liquid || cir_words_start_with(path.text, "liquids/")) {
        make_liquid(&traits, liquid_of_name(base));
        traits.is_hidden = cir_words_end_with(base, "skip");
    }
    if (is_marked_liquid && cir_words_find(base, "tele") != NULL) {
        traits.opacity = 1;
        traits.glow = 1;
    }

    traits.is_sky = cir_words_start_with(base, "sky") || cir_words_start_with(path.text, "skies/");
    traits.is_cut_out = base[0] == '{';
    return traits;
}

static void add_contents(CirMapTraits *traits, uint32_t bits, CirMapGame game)
{
    uint32_t contents = 0;
    for (uint32_t i = 0; i < CIR_COUNT(content_bits); i++) {
        contents |= (bits & content_bits[i].bit) != 0 ? content_bits[i].contents : 0;
    }

    if (game == CIR_MAP_GAME_QUAKE2) {
        const bool is_solid = (bits & (QUAKE2_SOLID | QUAKE2_WINDOW)) != 0;
        contents |= is_solid && !traits->is_hidden ? CIR_CONTENTS_SOLID : 0;
        contents |= contents == 0 && (bits & QUAKE2_MIST) != 0 ? CIR_CONTENTS_DETAIL : 0;
    }

    if (contents != 0) {
        traits->contents = contents;
        traits->is_liquid = (contents & LIQUIDS) != 0;
        traits->is_hidden |= (contents & (CIR_CONTENTS_SOLID | LIQUIDS | CIR_CONTENTS_DETAIL)) == 0;
    }
    if (game == CIR_MAP_GAME_QUAKE2 && (bits & QUAKE2_LADDER) != 0) {
        traits->contents |= CIR_CONTENTS_LADDER;
    }
}

static void add_quake2_surface(CirMapTraits *traits, CirMapFaceFlags flags)
{
    const uint32_t bits = flags.surface;
    traits->is_sky |= (bits & QUAKE2_SKY) != 0;
    traits->is_liquid |= (bits & QUAKE2_WARP) != 0;
    traits->is_flowing |= (bits & QUAKE2_FLOWING) != 0;
    traits->is_cut_out |= (bits & QUAKE2_ALPHA_TEST) != 0;

    // A sky has the flag for not being drawn too, since it is not drawn as a wall.
    traits->is_hidden |= (bits & QUAKE2_NODRAW) != 0 && !traits->is_sky;
    if ((bits & (QUAKE2_HINT | QUAKE2_SKIP)) != 0) {
        traits->is_hidden = true;
        traits->contents = (bits & QUAKE2_HINT) != 0 ? CIR_CONTENTS_HINT : 0;
    }
    if ((bits & (QUAKE2_THIRD_OPAQUE | QUAKE2_TWO_THIRDS_OPAQUE)) != 0) {
        traits->opacity = (bits & QUAKE2_THIRD_OPAQUE) != 0 ? 1.0f / 3 : 2.0f / 3;
    }
    if ((bits & QUAKE2_LIGHT) != 0 && flags.value != 0) {
        traits->glow = 1;
    }
}

void cir_map_traits_add_flags(CirMapTraits *traits, CirMapFaceFlags flags, CirMapGame game)
{
    add_contents(traits, flags.contents, game);

    // Quake 3 takes a surface's flags from its script, whatever the face says.
    if (game == CIR_MAP_GAME_QUAKE2) {
        add_quake2_surface(traits, flags);
    }
    if ((flags.contents & CIR_FACE_CONTENTS_DETAIL) != 0 && traits->contents != 0) {
        traits->contents |= CIR_CONTENTS_DETAIL;
    }
}
