#include "script/cplus/threads/move.h"

#include "script/cplus/threads/match.h"
#include "script/cplus/threads/values.h"

#include <string.h>

enum {
    NOT_SOUGHT,
    NO_PARTNER,
    FIRST_PARTNER, // Plus the index of a site.
};

typedef struct Moving {
    CirCplusMove *move;
    const CirCplusWords *thread;
    const CirCplusWords *moved;
    uint32_t frame;
} Moving;

static uint32_t find_partner(CirCplusMove *move, uint32_t site)
{
    if (move->partners[site] == NOT_SOUGHT) {
        const CirCplusShape *edited = &move->to->shape;
        const CirCplusShapeSite *partner =
            cir_cplus_match_site(move->from, &move->from->sites[site], edited);
        move->partners[site] =
            partner == NULL ? NO_PARTNER : FIRST_PARTNER + (uint32_t)(partner - edited->sites);
    }
    return move->partners[site];
}

static bool move_sites(CirCplusMove *move, const CirCplusWords *thread, CirCplusWords *moved,
                       CirCplusObstacle *obstacle)
{
    uint64_t count = thread->frame_count;
    for (uint32_t i = 0; i < thread->frame_count; i++) {
        const uint32_t partner = find_partner(move, thread->items[i].bits);
        if (partner == NO_PARTNER) {
            obstacle->function = cir_cplus_site_of(move->from, thread, i)->function->text;
            return false;
        }
        count += move->to->layouts[partner - FIRST_PARTNER].word_count;
    }
    if (count > CIR_CPLUS_MAX_THREAD_BYTES / sizeof(CirCplusSlot)) {
        obstacle->function = cir_cplus_site_of(move->from, thread, 0)->function->text;
        return false;
    }

    CirCplusSlot *words = CIR_ARENA_NEW(move->arena, CirCplusSlot, count);
    for (uint32_t i = 0; words != NULL && i < thread->frame_count; i++) {
        words[i].bits = find_partner(move, thread->items[i].bits) - FIRST_PARTNER;
    }
    *moved = (CirCplusWords){words, (uint32_t)count, thread->frame_count};
    return words != NULL;
}

static bool move_reference(const Moving *moving, CirCplusType type, CirCplusReference *reference)
{
    const CirCplusVariable *old =
        cir_cplus_referent(moving->move->from, moving->thread, moving->frame, *reference);
    if (old == NULL) {
        return true;
    }

    const CirCplusShape *shape = &moving->move->to->shape;
    const uint32_t frame = reference->owner - CIR_CPLUS_OWNER_FRAMES;
    const CirCplusVariables *variables =
        reference->owner == CIR_CPLUS_OWNER_GLOBALS
            ? &shape->globals
            : &cir_cplus_site_of(shape, moving->moved, frame)->locals;
    const CirCplusVariable *referent =
        cir_cplus_find_variable(variables, old->name, reference->variable);
    if (referent == NULL || !cir_cplus_can_convert(old->type, referent->type)) {
        return false;
    }

    const uint32_t row = reference->item / CIR_MAX(old->type.columns, 1);
    const uint32_t column = reference->item % CIR_MAX(old->type.columns, 1);
    const uint32_t row_length = CIR_MAX(referent->type.columns, 1);
    if (row >= CIR_MAX(referent->type.rows, 1) || column >= row_length) {
        return false;
    }

    reference->variable = (uint32_t)(referent - variables->items);
    reference->item = row * row_length + column;
    return cir_cplus_may_refer(type, referent, *reference);
}

// `old` is NULL for a local that is new.
static bool move_local(const Moving *moving, const CirCplusVariable *old,
                       const CirCplusSlot *old_words, const CirCplusLocal *local,
                       CirCplusSlot *words)
{
    if (old != NULL && !cir_cplus_can_convert(old->type, local->type)) {
        return false;
    }

    if (!local->type.is_reference) {
        cir_cplus_initialise(words, local->type, &local->initial.span);
        if (old != NULL) {
            cir_cplus_convert_value(old->type, &old_words[old->offset], local->type, words);
        }
        return old != NULL || local->initial.count > 0;
    }
    if (old == NULL) {
        return false;
    }

    CirCplusReference reference;
    memcpy(&reference, &old_words[old->offset], sizeof reference);
    const bool fits = move_reference(moving, local->type, &reference);
    memcpy(words, &reference, sizeof reference);
    return fits;
}

// Whether the new code needs a value for one of its locals. A temporary is there to be read.
static bool is_needed(const Moving *moving, uint32_t local)
{
    CirCplusMove *move = moving->move;
    const uint32_t site = moving->moved->items[moving->frame].bits;
    const CirCplusLayout *layout = &move->to->layouts[site];
    return move->to->shape.sites[site].locals.items[local].text[0] == '#' ||
           cir_cplus_is_live(&move->search, move->arena, move->to->code.program, layout,
                             layout->locals[local]);
}

// A local that has gone is no loss, unless it is part of an expression, or seems only to have been
// renamed: a loop would then start again.
static bool is_missed(const Moving *moving, const CirCplusVariable *gone,
                      const CirCplusVariables *old, const CirCplusVariables *locals)
{
    for (uint32_t i = 0; i < locals->count; i++) {
        const CirCplusVariable *local = &locals->items[i];
        if (cir_cplus_can_convert(gone->type, local->type) &&
            cir_cplus_find_variable(old, local->name, i) == NULL && is_needed(moving, i)) {
            return true;
        }
    }
    return gone->text[0] == '#';
}

// Gives the local that is in the way, or NULL.
static const CirCplusVariable *move_frame(const Moving *moving, const CirCplusSlot *old_words,
                                          CirCplusSlot *words)
{
    const CirCplusVersion *version = moving->move->to;
    const uint32_t site = moving->moved->items[moving->frame].bits;
    const CirCplusVariables *locals = &version->shape.sites[site].locals;
    const CirCplusVariables *old =
        &cir_cplus_site_of(moving->move->from, moving->thread, moving->frame)->locals;

    for (uint32_t i = 0; i < locals->count; i++) {
        const CirCplusVariable *local = &locals->items[i];
        if (move_local(moving, cir_cplus_find_variable(old, local->name, i), old_words,
                       version->layouts[site].locals[i], &words[local->offset])) {
            continue;
        }
        if (is_needed(moving, i)) {
            return local;
        }
        memset(&words[local->offset], 0, local->word_count * sizeof *words);
    }

    for (uint32_t i = 0; i < old->count; i++) {
        const CirCplusVariable *local = &old->items[i];
        if (cir_cplus_find_variable(locals, local->name, i) == NULL &&
            is_missed(moving, local, old, locals)) {
            return local;
        }
    }
    return NULL;
}

bool cir_cplus_move_thread(CirCplusMove *move, const CirCplusWords *thread, CirCplusWords *moved,
                           CirCplusObstacle *obstacle)
{
    *obstacle = (CirCplusObstacle){0};
    if (move->partners == NULL) {
        move->partners = CIR_ARENA_NEW(move->arena, uint32_t, move->from->site_count);
    }
    if (move->partners == NULL || !move_sites(move, thread, moved, obstacle)) {
        return false;
    }

    const CirCplusSlot *old_words = &thread->items[thread->frame_count];
    CirCplusSlot *words = &moved->items[moved->frame_count];
    for (uint32_t frame = 0; frame < thread->frame_count; frame++) {
        const CirCplusShapeSite *old = cir_cplus_site_of(move->from, thread, frame);
        const CirCplusVariable *local =
            move_frame(&(Moving){move, thread, moved, frame}, old_words, words);
        if (local != NULL) {
            *obstacle = (CirCplusObstacle){old->function->text, local->text};
            return false;
        }
        old_words += old->locals.word_count;
        words += cir_cplus_site_of(&move->to->shape, moved, frame)->locals.word_count;
    }
    return true;
}
