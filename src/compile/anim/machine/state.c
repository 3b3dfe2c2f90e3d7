// Compiles one state: its clip or blend space, and its pace.
#include "compile/anim/machine/build.h"
#include "compile/anim/names.h"

#include <math.h>

// Points nearer than this are at the same place.
#define SAME_PLACE 1e-5f

static bool find_clip(CirMachineBuild *build, CirWord word, bool is_additive, uint32_t *index)
{
    *index = cir_need_clip(build->job, build->set, word);
    if (*index == CIR_MODEL_NONE) {
        return false;
    }

    if (CIR_ITEMS(build->set->clips)[*index].is_additive != is_additive) {
        return cir_build_fail(build, CIR_ERROR_VALUE, word.place,
                              is_additive ? "this layer is additive, so the clip \"%s\" needs "
                                            "`additive` too, under `clips`"
                                          : "the clip \"%s\" is additive, so this layer needs "
                                            "`additive = true`",
                              cir_name_text(word.name));
    }
    return true;
}

static bool read_place(CirMachineBuild *build, const CirNode *node, uint32_t dimensions,
                       CirVec2 *at)
{
    const bool is_pair = node->kind == CIR_NODE_ARRAY && node->child_count == 2;
    if (is_pair != (dimensions == 2)) {
        return cir_build_fail(build, CIR_ERROR_TYPE, node->place,
                              is_pair ? "`blend` has one formula, so each point is at one number"
                                      : "`blend` has two formulas, so each point is at [x y]");
    }

    CirReader reader = cir_job_reader(build->job, build->job->path);
    const CirField field = {
        .name = "at", .type = is_pair ? &cir_type_vec2 : &cir_type_float, .min = -1e6, .max = 1e6};
    return cir_schema_read_field(&reader, &field, node, at);
}

static bool is_place_taken(const CirBlendPoint *points, uint32_t count, CirVec2 at)
{
    for (uint32_t i = 0; i < count; i++) {
        if (fabsf(points[i].at.x - at.x) < SAME_PLACE &&
            fabsf(points[i].at.y - at.y) < SAME_PLACE) {
            return true;
        }
    }
    return false;
}

static bool build_points(CirMachineBuild *build, const struct CirStateKeys *keys,
                         uint32_t dimensions, bool is_additive, CirBlendSpace *space)
{
    CirBlendPoint *points = CIR_ARENA_NEW(build->job->arena, CirBlendPoint, keys->points.count);
    if (points == NULL) {
        return cir_report_memory(build->job->diagnostics);
    }

    bool is_valid = true;
    uint32_t count = 0;
    for (uint32_t i = 0; i < keys->points.count; i++) {
        const CirPointSource *source = &CIR_ITEMS(keys->points)[i];
        const CirWord clip = source->keys.clip.name == 0 ? source->name : source->keys.clip;
        CirBlendPoint point = {.offset = source->keys.offset, .reverse = source->keys.reverse};
        if (!find_clip(build, clip, is_additive, &point.clip) ||
            !read_place(build, source->keys.at, dimensions, &point.at)) {
            is_valid = false;
        } else if (is_place_taken(points, count, point.at)) {
            cir_build_warn(build, source->name.place,
                           "the point \"%s\" is where an earlier one is, so it is left out",
                           cir_name_text(source->name.name));
        } else {
            points[count++] = point;
        }
    }

    CIR_SET_ITEMS(space->points, points, count);
    return (cir_triangulate_blend_space(build->job->arena, space) ||
            cir_report_memory(build->job->diagnostics)) &&
           is_valid;
}

static bool build_blend(CirMachineBuild *build, const CirStateSource *source, bool is_additive,
                        CirMachineState *state)
{
    const struct CirStateKeys *keys = &source->keys;
    if (keys->blend == NULL || keys->points.count == 0 || keys->clip.name != 0) {
        return cir_build_fail(build, CIR_ERROR_VALUE, source->name.place,
                              "a state has either a `clip`, or both `blend` and `points`");
    }
    if (keys->points.count > CIR_MAX_BLEND_POINTS) {
        return cir_build_fail(build, CIR_ERROR_LIMIT, source->name.place,
                              "a state may have %d points, not %u", CIR_MAX_BLEND_POINTS,
                              keys->points.count);
    }

    const bool is_list = keys->blend->kind == CIR_NODE_ARRAY;
    const uint32_t dimensions = is_list ? keys->blend->child_count : 1;
    if (dimensions != 1 && dimensions != 2) {
        return cir_build_fail(build, CIR_ERROR_VALUE, keys->blend->place,
                              "`blend` takes one formula or two, not %u", dimensions);
    }

    const CirNode *first = is_list ? keys->blend->first_child : keys->blend;
    bool is_valid = cir_build_formula(build, first, true, &state->x);
    is_valid &= cir_build_formula(build, is_list ? first->next : NULL, true, &state->y);
    return build_points(build, keys, dimensions, is_additive, &state->space) && is_valid;
}

static bool build_clip(CirMachineBuild *build, CirWord clip, bool is_additive, CirBlendSpace *space)
{
    CirBlendPoint *point = CIR_ARENA_NEW(build->job->arena, CirBlendPoint, 1);
    if (point == NULL) {
        return cir_report_memory(build->job->diagnostics);
    }
    if (!find_clip(build, clip, is_additive, &point->clip)) {
        return false;
    }

    CIR_SET_ITEMS(space->points, point, 1);
    return true;
}

static bool loops_by_default(const CirAnimationSet *set, const CirBlendSpace *space)
{
    bool loops = space->points.count == 0;
    for (uint32_t i = 0; i < space->points.count; i++) {
        loops |= CIR_ITEMS(set->clips)[CIR_ITEMS(space->points)[i].clip].loops;
    }
    return loops;
}

bool cir_build_state(CirMachineBuild *build, const CirStateSource *source, bool is_additive,
                     CirMachineState *state)
{
    const struct CirStateKeys *keys = &source->keys;
    *state = (CirMachineState){.name = source->name.name,
                               .enter = keys->enter,
                               .leave = keys->leave,
                               .match_speed = keys->match_speed};

    bool is_valid = cir_build_need_name(build, source->name, "state");
    is_valid &= cir_build_formula(build, keys->rate, true, &state->rate);
    if (keys->blend != NULL || keys->points.count > 0) {
        is_valid &= build_blend(build, source, is_additive, state);
    } else if (keys->match_speed) {
        is_valid = cir_build_fail(build, CIR_ERROR_VALUE, source->name.place,
                                  "`match_speed` needs `blend` and `points`, if only one point");
    } else if (keys->clip.name != 0) {
        is_valid &= build_clip(build, keys->clip, is_additive, &state->space);
    }

    state->loops =
        keys->loop != NULL ? keys->loop->boolean : loops_by_default(build->set, &state->space);
    return is_valid;
}
