#include "compile/anim/names.h"

#include <ctype.h>
#include <string.h>

#include "base/name.h"
#include "base/suggest.h"

uint32_t cir_need_name(CirCompileJob *job, const char *kind, const void *items, uint32_t count,
                       size_t item_size, CirWord word)
{
    CirSuggestion suggestion = {.typed = cir_name_text(word.name)};
    for (uint32_t i = 0; i < count; i++) {
        const CirName name = *(const CirName *)((const char *)items + i * item_size);
        if (name == word.name) {
            return i;
        }
        cir_suggestion_offer(&suggestion, cir_name_text(name));
    }

    cir_diagnostics_error(job->diagnostics, CIR_ERROR_UNKNOWN, (CirPosition){job->path, word.place},
                          "there is no %s \"%s\"%s", kind, suggestion.typed,
                          cir_suggestion_hint(&suggestion));
    return CIR_MODEL_NONE;
}

uint32_t cir_need_clip(CirCompileJob *job, const CirAnimationSet *set, CirWord word)
{
    return CIR_NEED_NAME(job, "clip", set->clips, word);
}

uint32_t cir_need_weight_set(CirCompileJob *job, const CirAnimationSet *set, CirWord word)
{
    return CIR_NEED_NAME(job, "weight set", set->weight_sets, word);
}

static const char *without_namespace(const char *name)
{
    const char *start = name;
    for (const char *letter = name; *letter != '\0'; letter++) {
        start = *letter == ':' || *letter == '|' ? letter + 1 : start;
    }

    // Some exporters drop the colon of this one, or make it an underscore.
    static const char mixamo[] = "mixamorig";
    if (strncmp(start, mixamo, strlen(mixamo)) == 0) {
        start += strlen(mixamo);
        start += strspn(start, "0123456789_");
    }
    return start;
}

uint64_t cir_bare_joint_name(CirName name)
{
    uint64_t hash = 0;
    for (const char *text = without_namespace(cir_name_text(name)); *text != '\0'; text++) {
        const uint8_t letter = (uint8_t)tolower((uint8_t)*text);
        if (strchr(" _-.", letter) == NULL) {
            hash = cir_hash_more(hash, &letter, 1);
        }
    }
    return hash;
}

uint32_t cir_match_joint(const CirSkeleton *skeleton, CirName name)
{
    uint32_t joint = cir_skeleton_find_joint(skeleton, name);
    const uint64_t bare = cir_bare_joint_name(name);
    for (uint32_t i = 0; joint == CIR_MODEL_NONE && i < skeleton->joints.count; i++) {
        joint = cir_bare_joint_name(CIR_ITEMS(skeleton->joints)[i].name) == bare ? i : joint;
    }
    return joint;
}

uint32_t cir_need_joint(CirCompileJob *job, const CirSkeleton *skeleton, CirWord word)
{
    const uint32_t joint = cir_match_joint(skeleton, word.name);
    if (joint != CIR_MODEL_NONE) {
        return joint;
    }

    // A long prefix would make every name seem far from one that is typed without it.
    CirSuggestion suggestion = {.typed = without_namespace(cir_name_text(word.name))};
    for (uint32_t i = 0; i < skeleton->joints.count; i++) {
        const char *name = cir_name_text(CIR_ITEMS(skeleton->joints)[i].name);
        cir_suggestion_offer(&suggestion, without_namespace(name));
    }
    cir_diagnostics_error(job->diagnostics, CIR_ERROR_UNKNOWN, (CirPosition){job->path, word.place},
                          "there is no joint \"%s\"%s", cir_name_text(word.name),
                          cir_suggestion_hint(&suggestion));
    return CIR_MODEL_NONE;
}
