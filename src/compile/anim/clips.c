#include "compile/anim/clips.h"

#include <stdlib.h>

#include "asset/resource_name.h"
#include "base/math.h"
#include "base/path.h"
#include "compile/anim/compress.h"
#include "compile/anim/names.h"
#include "compile/anim/retarget.h"
#include "compile/anim/root_motion.h"
#include "compile/model/compiler.h"

// In the model's units a second. A clip that is slower only sways.
#define LEAST_TRAVEL_SPEED 0.01f

// A time may be typed this far past the end of a clip, whose length is seldom a round number.
#define ROUNDING 0.005f

typedef struct Entry {
    CirWord name;
    const CirClipOptions *options;
    const CirClip *own; // For a clip of the model that the file does not list.
} Entry;

typedef struct Maker {
    CirCompileJob *job;
    const CirAnimationSource *source;
    CirAnimationSet *set;
    const CirModel *model;
    CIR_LIST(Entry) entries; // One for each clip of the set.
    CirArena scratch;        // For one clip.
} Maker;

#define fail_at(maker, place, ...)                                                                 \
    cir_report((maker)->job->diagnostics, CIR_ERROR_VALUE,                                         \
               ((CirPosition){(maker)->job->path, place}), __VA_ARGS__)

static bool no_memory(const Maker *maker)
{
    return cir_report_memory(maker->job->diagnostics);
}

static const CirModel *need_tracks(CirCompileJob *job, CirName model)
{
    const CirPath path = cir_resource_name_path(cir_name_text(model));
    const CirPath name = cir_path_format("%s?" CIR_MODEL_TRACKS_OPTION, path.text);
    return cir_job_need(job, &cir_model_resource, cir_name(name.text));
}

// Exporters add empty takes beside the real one, so those do not count.
static const CirClip *only_clip(const CirModel *file)
{
    const CirClip *only = NULL;
    for (uint32_t i = 0; i < file->clips.count; i++) {
        const CirClip *clip = &CIR_ITEMS(file->clips)[i];
        if (clip->tracks.count > 0 && only != NULL) {
            return NULL;
        }
        only = clip->tracks.count > 0 ? clip : only;
    }
    return only;
}

static const CirClip *find_source(const Maker *maker, const Entry *entry, const CirModel *file)
{
    const CirClipOptions *options = entry->options;
    if (entry->own != NULL) {
        return entry->own;
    }
    if (options->file != 0 && options->source.name == 0 && only_clip(file) != NULL) {
        return only_clip(file);
    }

    const CirName model = options->file != 0 ? options->file : maker->source->model;
    const CirWord word = options->source.name != 0 ? options->source : entry->name;
    const CirPath kind = cir_path_format("clip in %s called", cir_name_text(model));
    const uint32_t index = CIR_NEED_NAME(maker->job, kind.text, file->clips, word);
    return index == CIR_MODEL_NONE ? NULL : &CIR_ITEMS(file->clips)[index];
}

static bool take_source(const Maker *maker, const Entry *entry, const CirModel *file,
                        CirClipDraft *draft)
{
    const CirClipOptions *options = entry->options;
    const CirClip *clip = find_source(maker, entry, file);
    if (clip == NULL) {
        return false;
    }
    if (options->start > clip->duration + ROUNDING) {
        return fail_at(maker, entry->name.place, "\"start\" is %g, but clip \"%s\" lasts only %g s",
                       options->start, cir_name_text(clip->name), clip->duration);
    }

    const float end = options->end == 0 ? clip->duration : CIR_MIN(options->end, clip->duration);
    return cir_draft_take(draft, clip, CIR_MIN(options->start, end), end) || no_memory(maker);
}

// The file's own pairs are for all other files, so each may lack some. Ours are checked already.
static bool pair_as_typed(const Maker *maker, const CirClipOptions *options,
                          const CirSkeleton *theirs, uint32_t *partners)
{
    const CirSkeleton *ours = &maker->set->skeleton;
    for (uint32_t i = 0; i < maker->source->joints.count; i++) {
        const CirJointPair *pair = &CIR_ITEMS(maker->source->joints)[i];
        const uint32_t our_joint = cir_match_joint(ours, pair->ours.name);
        if (our_joint != CIR_MODEL_NONE && partners[our_joint] == CIR_MODEL_NONE) {
            partners[our_joint] = cir_match_joint(theirs, pair->theirs.name);
        }
    }

    bool valid = true;
    for (uint32_t i = 0; i < options->joints.count; i++) {
        const CirJointPair *pair = &CIR_ITEMS(options->joints)[i];
        const uint32_t their_joint = cir_need_joint(maker->job, theirs, pair->theirs);
        const uint32_t our_joint = cir_need_joint(maker->job, ours, pair->ours);
        valid &= their_joint != CIR_MODEL_NONE && our_joint != CIR_MODEL_NONE;
        if (our_joint != CIR_MODEL_NONE) {
            partners[our_joint] = their_joint;
        }
    }
    return valid;
}

static uint32_t first_moving_curve(const CirClipDraft *draft)
{
    for (uint32_t i = 0; i < draft->curve_count; i++) {
        if (cir_draft_moves(draft, i)) {
            return i;
        }
    }
    return CIR_MODEL_NONE;
}

static bool check_something_follows(const Maker *maker, const Entry *entry,
                                    const CirClipDraft *theirs, const CirClipDraft *ours)
{
    const uint32_t curve = first_moving_curve(theirs);
    if (curve == CIR_MODEL_NONE || first_moving_curve(ours) != CIR_MODEL_NONE) {
        return true;
    }

    const CirSkeleton *skeleton = theirs->skeleton;
    const uint32_t first_shape = cir_shape_curve(skeleton, 0);
    const CirName name = curve < first_shape
                             ? CIR_ITEMS(skeleton->joints)[curve / CIR_JOINT_CURVES].name
                             : CIR_ITEMS(skeleton->shapes)[curve - first_shape].name;
    return fail_at(maker, entry->name.place,
                   "the model has nothing that this clip of %s moves, such as \"%s\"; pair their "
                   "joints with joints = { theirs = \"ours\" }",
                   cir_name_text(entry->options->file), cir_name_text(name));
}

static bool take_from_other_file(Maker *maker, const Entry *entry, CirClipDraft *ours)
{
    const CirModel *file = need_tracks(maker->job, entry->options->file);
    if (file == NULL) {
        return false;
    }

    CirArena *arena = &maker->scratch;
    CirSkeleton skeleton;
    CirClipDraft theirs;
    uint32_t *partners = CIR_ARENA_NEW(arena, uint32_t, ours->skeleton->joints.count);
    if (partners == NULL || !cir_skeleton_make(arena, file, &skeleton) ||
        !cir_draft_make(arena, &skeleton, ours->error, &theirs)) {
        return no_memory(maker);
    }
    for (uint32_t i = 0; i < ours->skeleton->joints.count; i++) {
        partners[i] = CIR_MODEL_NONE;
    }

    if (!take_source(maker, entry, file, &theirs) ||
        !pair_as_typed(maker, entry->options, &skeleton, partners)) {
        return false;
    }
    if (!cir_retarget_pair_by_name(arena, &skeleton, ours->skeleton, partners) ||
        !cir_retarget(&theirs, partners, ours)) {
        return no_memory(maker);
    }
    return check_something_follows(maker, entry, &theirs, ours);
}

static bool take_out_travel(const Maker *maker, const CirClipOptions *options, CirClipDraft *draft,
                            CirAnimationClip *clip)
{
    if (options->root_motion == CIR_ROOT_MOTION_KEEP) {
        return true;
    }

    const bool is_named = options->root.name != 0;
    const uint32_t root = is_named ? cir_need_joint(maker->job, draft->skeleton, options->root)
                                   : cir_draft_find_root(draft, options->root_turn);
    if (root == CIR_MODEL_NONE) {
        return !is_named;
    }
    return draft->duration == 0 ||
           cir_draft_take_out_travel(draft, root, options, maker->job->arena, clip) ||
           no_memory(maker);
}

// Naming the root says that it is meant, as for an idle among clips that travel.
static void warn_if_in_place(const Maker *maker, const Entry *entry, const CirAnimationClip *clip)
{
    const CirClipOptions *options = entry->options;
    if (clip->has_root_motion && clip->speed < LEAST_TRAVEL_SPEED && !options->root_turn &&
        options->root.name == 0) {
        cir_warn(maker->job->diagnostics, CIR_ERROR_VALUE,
                 ((CirPosition){maker->job->path, entry->name.place}),
                 "clip \"%s\" ends where it starts, so \"extract\" holds a character still; remove "
                 "\"root_motion\", or name the \"root\" if that is meant",
                 cir_name_text(entry->name.name));
    }
}

// The clip's whole poses, on the model's skeleton.
static bool make_draft(Maker *maker, const Entry *entry, CirClipDraft *draft,
                       CirAnimationClip *clip)
{
    const CirClipOptions *options = entry->options;
    const float error = options->error != 0 ? options->error : maker->source->error;
    if (!cir_draft_make(&maker->scratch, &maker->set->skeleton, error, draft)) {
        return no_memory(maker);
    }

    const bool is_own = options->file == 0 || options->file == maker->source->model;
    const bool is_taken = is_own ? take_source(maker, entry, maker->model, draft)
                                 : take_from_other_file(maker, entry, draft);
    if (!is_taken || !take_out_travel(maker, options, draft, clip)) {
        return false;
    }

    warn_if_in_place(maker, entry, clip);
    return true;
}

static bool make_reference(Maker *maker, const Entry *entry, CirClipDraft *reference)
{
    const CirAdditiveSource *additive = &entry->options->additive;
    if (additive->base == CIR_ADDITIVE_TO_REST) {
        return cir_draft_make(&maker->scratch, &maker->set->skeleton, 0, reference) ||
               no_memory(maker);
    }

    if (additive->clip.name != 0) {
        const uint32_t index = cir_need_clip(maker->job, maker->set, additive->clip);
        if (index == CIR_MODEL_NONE) {
            return false;
        }
        entry = &CIR_ITEMS(maker->entries)[index];
    }
    if (!make_draft(maker, entry, reference, &(CirAnimationClip){0})) {
        return false;
    }
    return additive->time <= reference->duration + ROUNDING ||
           fail_at(maker, additive->place, "\"time\" is %g, but clip \"%s\" lasts only %g s",
                   additive->time, cir_name_text(entry->name.name), reference->duration);
}

static bool subtract_reference(Maker *maker, const Entry *entry, CirClipDraft *draft)
{
    const CirAdditiveSource *additive = &entry->options->additive;
    CirClipDraft reference;
    return additive->base == CIR_NOT_ADDITIVE ||
           (make_reference(maker, entry, &reference) &&
            (cir_draft_subtract(draft, &reference, additive->time) || no_memory(maker)));
}

static bool add_events(const Maker *maker, const CirClipOptions *options, CirAnimationClip *clip)
{
    CirClipEvent *events = CIR_ARENA_NEW(maker->job->arena, CirClipEvent, options->events.count);
    if (events == NULL) {
        return no_memory(maker);
    }

    bool valid = true;
    for (uint32_t i = 0; i < options->events.count; i++) {
        const CirEventSource *typed = &CIR_ITEMS(options->events)[i];
        if (typed->time > clip->duration + ROUNDING) {
            valid = fail_at(maker, typed->name.place,
                            "this event is at %g s, but clip \"%s\" lasts only %g s", typed->time,
                            cir_name_text(clip->name), clip->duration);
        }

        const float time = typed->time < 0 ? typed->phase * clip->duration : typed->time;
        const CirClipEvent event = {typed->name.name, CIR_MIN(time, clip->duration)};

        // Those of one time stay in the order that they were typed in.
        uint32_t place = i;
        for (; place > 0 && events[place - 1].time > event.time; place--) {
            events[place] = events[place - 1];
        }
        events[place] = event;
    }
    CIR_SET_ITEMS(clip->events, events, options->events.count);
    return valid;
}

static bool make_clip(Maker *maker, const Entry *entry, CirAnimationClip *clip)
{
    CirClipDraft draft;
    cir_arena_reset(&maker->scratch);
    clip->loops = entry->options->loop;
    clip->is_additive = entry->options->additive.base != CIR_NOT_ADDITIVE;
    if (!make_draft(maker, entry, &draft, clip) || !subtract_reference(maker, entry, &draft)) {
        return false;
    }

    clip->duration = draft.duration;
    clip->raw_size = (uint32_t)CIR_MIN(draft.raw_size, UINT32_MAX);
    return add_events(maker, entry->options, clip) &&
           (cir_clip_compress(&draft, maker->job->arena, clip) || no_memory(maker));
}

static uint32_t find_entry(const Entry *entries, uint32_t count, CirName name)
{
    uint32_t index = 0;
    while (index < count && entries[index].name.name != name) {
        index++;
    }
    return index;
}

// "walk", then "walk.2" and so on. The search skips the numbers that earlier copies have taken, or
// a file of thousands of takes with one name would cost the cube of their count.
static CirName unused_name(const Entry *entries, uint32_t count, CirName wanted)
{
    uint32_t copies = 0;
    for (uint32_t i = 0; i < count; i++) {
        copies += entries[i].own->name == wanted;
    }

    CirName name = wanted;
    for (uint32_t number = CIR_MAX(copies + 1, 2u); find_entry(entries, count, name) < count;
         number++) {
        name = cir_name(cir_path_format("%.200s.%u", cir_name_text(wanted), number).text);
    }
    return name;
}

// The model's clips keep their numbers, and the file's new ones follow.
static bool list_entries(Maker *maker)
{
    static const CirClipOptions as_it_is = {.loop = true};
    const CirAnimationSource *source = maker->source;
    const size_t most = (size_t)maker->model->clips.count + source->clips.count;
    Entry *entries = CIR_ARENA_NEW(maker->job->arena, Entry, most);
    if (entries == NULL) {
        return false;
    }

    uint32_t count = 0;
    for (; count < maker->model->clips.count; count++) {
        const CirClip *own = &CIR_ITEMS(maker->model->clips)[count];
        entries[count] = (Entry){{unused_name(entries, count, own->name)}, &as_it_is, own};
    }

    for (uint32_t i = 0; i < source->clips.count; i++) {
        const CirClipSource *typed = &CIR_ITEMS(source->clips)[i];
        const uint32_t index = find_entry(entries, count, typed->name.name);
        const bool keeps_source = typed->options.file == 0 && typed->options.source.name == 0;
        const CirClip *own = keeps_source ? entries[index].own : NULL;
        entries[index] = (Entry){typed->name, &typed->options, own};
        count += index == count;
    }
    CIR_SET_ITEMS(maker->entries, entries, count);
    return true;
}

static bool check_names(const Maker *maker)
{
    bool valid = true;
    for (uint32_t i = 0; i < maker->source->joints.count; i++) {
        const CirWord ours = CIR_ITEMS(maker->source->joints)[i].ours;
        valid &= cir_need_joint(maker->job, &maker->set->skeleton, ours) != CIR_MODEL_NONE;
    }
    for (uint32_t i = 0; i < maker->source->clips.count; i++) {
        const CirWord name = CIR_ITEMS(maker->source->clips)[i].name;
        if (name.name == 0) {
            valid = fail_at(maker, name.place, "a clip needs a name");
        }
    }
    return valid;
}

bool cir_compile_clips(CirCompileJob *job, const CirAnimationSource *source, CirAnimationSet *set)
{
    Maker maker = {job, source, set, need_tracks(job, source->model), .scratch.heap = job->heap};
    if (maker.model == NULL) {
        return false;
    }

    CirAnimationClip *clips = list_entries(&maker)
                                  ? CIR_ARENA_NEW(job->arena, CirAnimationClip, maker.entries.count)
                                  : NULL;
    if (clips == NULL || !cir_skeleton_make(job->arena, maker.model, &set->skeleton)) {
        set->skeleton = (CirSkeleton){0};
        return no_memory(&maker);
    }

    const Entry *entries = CIR_ITEMS(maker.entries);
    CIR_SET_ITEMS(set->clips, clips, maker.entries.count);
    for (uint32_t i = 0; i < set->clips.count; i++) {
        clips[i].name = entries[i].name.name;
    }

    bool valid = check_names(&maker);
    for (uint32_t i = 0; i < set->clips.count; i++) {
        valid &= make_clip(&maker, &entries[i], &clips[i]);
    }
    cir_arena_free(&maker.scratch);
    return valid;
}
