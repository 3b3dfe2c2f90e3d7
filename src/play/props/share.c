// Gives a pool's instances to the props that are nearest to any player's entity.
#include "cirrate/events.h"
#include "cirrate/player.h"
#include "cirrate/resource.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "play/props/props.h"
#include "world/state.h"

#include <cglm/struct.h>
#include <math.h>

typedef struct Contest {
    CirProps *props;
    CirVec3 players[CIR_MAX_PLAYERS];
    uint32_t player_count;
    uint32_t searched_player;
} Contest;

typedef struct Nearness {
    float distance;
    uint32_t player;
} Nearness;

static Nearness nearest_player(const Contest *contest, CirVec3 position)
{
    Nearness nearest = {INFINITY, 0};
    for (uint32_t i = 0; i < contest->player_count; i++) {
        const float distance = glms_vec3_distance(position, contest->players[i]);
        if (distance < nearest.distance) {
            nearest = (Nearness){distance, i};
        }
    }
    return nearest;
}

// Several players' searches may find it, but it enters only through the nearest.
static void enter_dormant(void *data, uint32_t index)
{
    const Contest *contest = data;
    const Nearness nearest = nearest_player(contest, contest->props->points.items[index].position);
    if (nearest.player == contest->searched_player) {
        cir_ranking_offer(&contest->props->ranking, (CirRanked){nearest.distance, index});
    }
}

static bool is_in_pool(const CirProps *props, const CirLiveProp *live, const CirPropPool *pool)
{
    const CirPropSlot *slot = &props->slots.items[live->prop.index];
    return slot->kind == pool->kind && slot->world_slot == pool->world_slot;
}

// The head start of the margin is what keeps a player at the edge from swapping back and forth.
static void enter_live(CirContext *context, const Contest *contest, const CirPropPool *pool,
                       const CirPropKind *kind)
{
    CirProps *props = contest->props;
    for (uint32_t i = 0; i < props->live.count; i++) {
        const CirLiveProp *live = &props->live.items[i];
        if (is_in_pool(props, live, pool) && live->unit == kind->unit) {
            const float distance = nearest_player(contest, cir_props_place(context, live)).distance;
            const CirRanked entry = {distance - kind->margin, live->prop.index};
            cir_ranking_offer(&props->ranking, entry);
        }
    }
}

static void rank(CirContext *context, CirProps *props, const CirPropPool *pool,
                 const CirPropKind *kind)
{
    CirEntity players[CIR_MAX_PLAYERS];
    Contest contest = {props, .player_count = cir_player_entities(context, pool->world, players)};
    for (uint32_t i = 0; i < contest.player_count; i++) {
        contest.players[i] = cir_entity_position(context, players[i]);
    }

    enter_live(context, &contest, pool, kind);
    for (uint32_t i = 0; i < contest.player_count; i++) {
        contest.searched_player = i;
        const CirGridSearch search = {contest.players[i], &props->ranking.reach, enter_dormant,
                                      &contest};
        cir_grid_search(&pool->dormant, props->points.items, &search);
    }
    cir_ranking_finish(&props->ranking);
}

static void mark_chosen(CirProps *props, bool is_chosen)
{
    for (uint32_t i = 0; i < props->ranking.kept.count; i++) {
        props->slots.items[props->ranking.kept.items[i].index].is_chosen = is_chosen;
    }
}

static void warn_losers(CirContext *context, CirProps *props, const CirPropPool *pool)
{
    mark_chosen(props, true);
    for (uint32_t i = 0; i < props->live.count; i++) {
        const CirLiveProp *live = &props->live.items[i];
        if (is_in_pool(props, live, pool) && !props->slots.items[live->prop.index].is_chosen) {
            const CirEntityEvent event = {cir_name(CIR_PROP_DORMANT), live->instance, live->prop};
            cir_event_raise(context, &event);
        }
    }
    mark_chosen(props, false);
}

static void wake_winners(CirContext *context, CirProps *props, CirName unit)
{
    for (uint32_t i = 0; i < props->ranking.kept.count; i++) {
        const uint32_t index = props->ranking.kept.items[i].index;
        const CirEntity prop = cir_entities_handle(&context->world->entities, index);
        if (props->slots.items[index].is_in_grid && !cir_props_wake(context, props, prop, unit)) {
            return;
        }
    }
}

static bool has_members(const CirProps *props, const CirPropPool *pool)
{
    bool has_any = pool->dormant.count > 0;
    for (uint32_t i = 0; !has_any && i < props->live.count; i++) {
        has_any = is_in_pool(props, &props->live.items[i], pool);
    }
    return has_any;
}

void cir_props_share(CirContext *context, CirProps *props, CirPropPool *pool)
{
    const CirPropKind *kind = has_members(props, pool)
                                  ? cir_resource_read(context, &cir_prop_resource, pool->kind)
                                  : NULL;
    if (kind == NULL) {
        return;
    }
    if (!cir_ranking_begin(&props->ranking, context->heap, kind->live, kind->range)) {
        cir_call_fail_memory(context);
        return;
    }

    cir_grid_tidy(&pool->dormant, context->heap, props->points.items);
    rank(context, props, pool, kind);
    warn_losers(context, props, pool);
    wake_winners(context, props, kind->unit);
}
