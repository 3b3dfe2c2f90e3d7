#include "compile/map/entities/spelling.h"

#include "base/name.h"
#include "base/suggest.h"
#include "compile/map/entities/class_check.h"
#include "compile/map/entities/values.h"

#include <string.h>

enum {
    SHORTEST_SLIP = 4 // Shorter words are all near each other.
};

// The keys that the compiler reads itself, and so no unit declares.
static const char *const common_keys[] = {
    "classname", "targetname", "tags",    "origin",  "angle",      "angles", "mangle", "spawnflags",
    "target",    "target2",    "target3", "target4", "killtarget", "delay",  NULL,
};
static const char *const brush_keys[] = {"alpha", "_mirrorinside", NULL};
static const char *const light_keys[] = {
    "light", "_light",      "_color",     "color",  "wait",  "style", "_deviance", "_surface",
    "_cone", "_inner_cone", "_softangle", "radius", "scale", "pitch", "_ambient",  NULL,
};
static const char *const world_keys[] = {
    "_sunlight",
    "_sun_light",
    "_sunlight_mangle",
    "_sun_mangle",
    "_sunlight_color",
    "_sun_color",
    "_sunlight2",
    "_sunlight3",
    "_sunlight2_color",
    "_sunlight3_color",
    "_sunlight_color2",
    "_sunlight_color3",
    "_minlight",
    "_minlight_color",
    "_sunlight_penumbra",
    "_ambient",
    "ambient",
    "light",
    "_color",
    NULL,
};

// Those that need no unit.
static const char *const builtin_classes[] = {
    "func_group",
    "func_detail",
    "func_detail_wall",
    "func_detail_fence",
    "func_detail_illusionary",
    "func_areaportal",
    NULL,
};

// Keeps to a word that is just as typed, since a suggestion is blind to letter case.
typedef struct Guess {
    CirSuggestion suggestion;
    bool is_known;
} Guess;

static void offer(Guess *guess, const char *word)
{
    guess->is_known |= strcmp(guess->suggestion.typed, word) == 0;
    cir_suggestion_offer(&guess->suggestion, word);
}

static void offer_all(Guess *guess, const char *const *words)
{
    for (; *words != NULL; words++) {
        offer(guess, *words);
    }
}

// One that ends in a digit, such as "model2", is another game's variant and no slip.
static bool is_slip(const Guess *guess)
{
    const CirSuggestion *suggestion = &guess->suggestion;
    const char *typed = suggestion->typed;
    const size_t length = strlen(typed);
    if (guess->is_known || suggestion->nearest == NULL || suggestion->distance > 1) {
        return false;
    }
    if (suggestion->distance == 0) {
        return true;
    }
    return length >= SHORTEST_SLIP && (strchr("0123456789", typed[length - 1]) == NULL ||
                                       strncmp(typed, suggestion->nearest, length - 1) != 0);
}

static void offer_keys(Guess *guess, const CirMapPlan *plan)
{
    const CirMapKind *kind = plan->kind;
    for (uint32_t i = 0; i < kind->declared.keys.count; i++) {
        offer(guess, cir_text(&CIR_ITEMS(kind->declared.keys)[i].name));
    }

    const CirLevelComponent *script = cir_map_script_of(kind->top);
    for (uint32_t i = 0; script != NULL && i < script->properties.count; i++) {
        offer(guess, cir_name_text(CIR_ITEMS(script->properties)[i].name));
    }

    offer_all(guess, common_keys);
    if (kind->declared.has_brushes) {
        offer_all(guess, brush_keys);
    }
    if (cir_map_class_is_light(kind->name)) {
        offer_all(guess, light_keys);
    }
    if (plan->entity == plan->scene->map->entities) {
        offer_all(guess, world_keys);
    }
}

CirPath cir_map_key_advice(const CirMapPlan *plan, const char *key)
{
    if (strchr(key, '.') != NULL) {
        return cir_map_field_advice(plan->scene->map->job->registry, key);
    }

    // Some maps have both spellings, for the sake of two tools.
    Guess guess = {.suggestion = {.typed = key}};
    offer_keys(&guess, plan);
    const char *meant = guess.suggestion.nearest;
    const bool is_lost = is_slip(&guess) && cir_map_find_key(plan->entity, meant) == NULL;
    return is_lost ? cir_path_format("did you mean \"%s\"?", meant) : (CirPath){0};
}

static void offer_folder(Guess *guess, CirCompileJob *job, const char *folder)
{
    const CirListing listing = cir_job_list(job, folder);
    for (uint32_t i = 0; i < listing.count; i++) {
        const char *file = listing.entries[i].name;
        const int length = (int)(cir_path_extension(file) - file);
        const char *name = cir_path_has_extension(file, ".unit")
                               ? cir_arena_format(job->arena, "%.*s", length, file)
                               : NULL;
        if (name != NULL) {
            offer(guess, name);
        }
    }
}

CirPath cir_map_near_class(CirCompileJob *job, const char *name)
{
    Guess guess = {.suggestion = {.typed = name}};
    offer_folder(&guess, job, CIR_PROJECT_CLASSES);
    offer_folder(&guess, job, CIR_CORE_CLASSES);
    offer_all(&guess, builtin_classes);
    return cir_path_format("%s", is_slip(&guess) ? guess.suggestion.nearest : "");
}
