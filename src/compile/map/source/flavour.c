#include "compile/map/source/flavour.h"

#include <math.h>
#include <string.h>

#include "base/path.h"
#include "compile/map/words.h"

// TrenchBroom and QuArK say in the comments at the top.
static const struct {
    const char *words;
    CirMapGame game;
} headings[] = {
    {"Format: Quake3", CIR_MAP_GAME_QUAKE3},
    {"Format: Quake2", CIR_MAP_GAME_QUAKE2},
    {"the game Quake 3", CIR_MAP_GAME_QUAKE3},
    {"the game Quake 2", CIR_MAP_GAME_QUAKE2},
};

// How the classes and the textures that only one of the two games has start.
static const char *const quake3_classes[] = {
    "target_position", "target_push", "target_location", "target_give",      "target_print",
    "misc_model",      "misc_portal", "team_ctf_",       "func_bobbing",     "func_static",
    "func_pendulum",   "holdable_",   "item_health_",    "weapon_plasmagun",
};
static const char *const quake2_classes[] = {
    "monster_",      "func_areaportal",  "func_wall",
    "func_water",    "func_explosive",   "misc_explo",
    "key_",          "target_changel",   "trigger_once",
    "trigger_relay", "info_player_coop",
};
static const char *const quake3_textures[] = {"common/", "base_", "gothic_", "skies/", "liquids/"};
static const char *const quake2_textures[] = {"e1u", "e2u", "e3u"};

static bool find_heading(const char *text, CirMapGame *game)
{
    const CirPath top = cir_path_format("%.*s", (int)CIR_MIN(strcspn(text, "{"), 1024), text);
    for (uint32_t i = 0; i < CIR_COUNT(headings); i++) {
        if (cir_words_find(top.text, headings[i].words) != NULL) {
            *game = headings[i].game;
            return true;
        }
    }
    return false;
}

static int starts_with_any(const char *text, const char *const *starts, uint32_t count)
{
    for (uint32_t i = 0; text != NULL && i < count; i++) {
        if (cir_words_start_with(text, starts[i])) {
            return 1;
        }
    }
    return 0;
}

// Above 0 if the names speak for Quake 3, and below if for Quake 2.
static int64_t weigh_names(const CirWrittenMap *written)
{
    int64_t weight = 0;
    for (uint32_t i = 0; i < written->names.count; i++) {
        const char *name = written->names.items[i];
        weight += starts_with_any(name, quake3_textures, CIR_COUNT(quake3_textures));
        weight -= starts_with_any(name, quake2_textures, CIR_COUNT(quake2_textures));
    }
    for (uint32_t i = 0; i < written->entities.count; i++) {
        const char *name = cir_map_entity_value(&written->entities.items[i].entity, "classname");
        weight += starts_with_any(name, quake3_classes, CIR_COUNT(quake3_classes));
        weight -= starts_with_any(name, quake2_classes, CIR_COUNT(quake2_classes));
    }
    return weight;
}

// Quake 3's editors give every face flags, rarely any but "detail", and put two texels in a unit.
static bool faces_are_like_quake3(const CirWrittenMap *written)
{
    uint32_t fine_count = 0;
    for (uint32_t i = 0; i < written->sides.count; i++) {
        const CirWrittenSide *face = &written->sides.items[i];
        const bool has_more_than_detail = (face->flags.contents & ~CIR_FACE_CONTENTS_DETAIL) != 0;
        if (!face->flags.are_given || has_more_than_detail || face->flags.value != 0) {
            return false;
        }

        const double *axis = face->side.u_axis;
        fine_count += hypot(axis[0], hypot(axis[1], axis[2])) > 1.5;
    }
    return fine_count * 2 > written->sides.count;
}

static bool has_flags(const CirWrittenMap *written)
{
    for (uint32_t i = 0; i < written->sides.count; i++) {
        if (written->sides.items[i].flags.are_given) {
            return true;
        }
    }
    return false;
}

CirMapGame cir_map_find_game(const CirWrittenMap *written)
{
    CirMapGame game;
    if (written->has_primitives || written->patches.count > 0) {
        return CIR_MAP_GAME_QUAKE3;
    }
    if (find_heading(written->text, &game)) {
        return game;
    }
    if (!has_flags(written)) {
        return CIR_MAP_GAME_QUAKE;
    }

    const int64_t weight = weigh_names(written);
    const bool is_quake3 = weight != 0 ? weight > 0 : faces_are_like_quake3(written);
    return is_quake3 ? CIR_MAP_GAME_QUAKE3 : CIR_MAP_GAME_QUAKE2;
}

const char *cir_map_flavour_name(const CirWrittenMap *written, CirMapGame game)
{
    static const char *const names[][2] = {
        [CIR_MAP_GAME_QUAKE] = {"standard", "valve220"},
        [CIR_MAP_GAME_QUAKE2] = {"quake2", "quake2_valve220"},
        [CIR_MAP_GAME_QUAKE3] = {"quake3", "quake3_valve220"},
    };

    // A map with no faces can still say which it would have.
    const char *version = cir_map_entity_value(&written->entities.items[0].entity, "mapversion");
    const bool says_valve =
        written->sides.count == 0 && version != NULL && strcmp(version, "220") == 0;
    return written->has_primitives ? "quake3_brushdef"
                                   : names[game][written->has_valve_axes || says_valve];
}
