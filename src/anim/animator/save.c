// Saves, restores and lists the puppets.
//
// For each animator that has one: its entity, its file, and its lists, with names as text. Then
// come the poses that a modifier has changed, which nothing else could give back.
#include "anim/animator/animators.h"

#include "base/name.h"
#include "world/state.h"
#include "world/state_stream.h"

#include <math.h>
#include <string.h>

typedef struct StepList {
    const char *name;
    size_t offset;
    uint32_t most;
} StepList;

static const StepList step_lists[] = {
    {"played", offsetof(CirPlayback, played), CIR_MAX_PLAYED_CLIPS},
    {"draft", offsetof(CirPlayback, draft), CIR_MAX_OWN_STEPS},
    {"own", offsetof(CirPlayback, own), CIR_MAX_OWN_STEPS},
    {"program", offsetof(CirPlayback, program), CIR_MAX_POSE_STEPS},
};

typedef struct SavedStep {
    uint32_t operation;
    uint32_t looping;
    uint32_t is_leaving;
    float time;
    float previous_time;
    float weight;
    float speed;
    float fade_rate;
} SavedStep;

static CirNamedSteps *steps_of(CirPlayback *playback, const StepList *list)
{
    return (CirNamedSteps *)((uint8_t *)playback + list->offset);
}

static void write_name(CirStateWriter *writer, CirName name)
{
    cir_state_write_text(writer, name == 0 ? "" : cir_name_text(name));
}

static void write_steps(CirStateWriter *writer, const CirNamedSteps *steps)
{
    cir_state_write(writer, &steps->count, sizeof steps->count);
    for (uint32_t i = 0; i < steps->count; i++) {
        const CirNamedStep *named = &steps->items[i];
        const CirPoseStep *step = &named->step;
        const SavedStep saved = {step->operation, step->looping,       step->is_leaving,
                                 step->time,      step->previous_time, step->weight,
                                 named->speed,    named->fade_rate};
        write_name(writer, named->clip);
        write_name(writer, named->weight_set);
        cir_state_write(writer, &saved, sizeof saved);
    }
}

static void write_shapes(CirStateWriter *writer, const CirHeldShapes *shapes)
{
    cir_state_write(writer, &shapes->count, sizeof shapes->count);
    for (uint32_t i = 0; i < shapes->count; i++) {
        write_name(writer, shapes->items[i].name);
        cir_state_write(writer, &shapes->items[i].weight, sizeof(float));
    }
}

typedef struct SavedPose {
    CirEntity entity; // Null after the last.
    uint64_t checksum;
    uint64_t size;
} SavedPose;

// The shapes follow the matrices in memory.
static size_t pose_size(const CirPuppet *puppet)
{
    return puppet->joint_count * sizeof(CirAffine) + puppet->shape_count * sizeof(float);
}

static void write_poses(CirContext *context, CirAnimators *animators, CirStateWriter *writer)
{
    const CirComponentArray all = cir_component_array(context, &cir_animator_component);
    for (uint32_t i = 0; i < all.count; i++) {
        const CirPuppet *puppet = cir_puppet_lookup(animators, all.entities[i]);
        if (puppet != NULL && puppet->playback->is_modified) {
            const SavedPose saved = {puppet->entity, puppet->checksum, pose_size(puppet)};
            cir_state_write(writer, &saved, sizeof saved);
            cir_state_write(writer, puppet->latest.matrices, saved.size);
        }
    }

    cir_state_write(writer, &(SavedPose){0}, sizeof(SavedPose));
}

static bool are_finite(const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i])) {
            return false;
        }
    }
    return true;
}

// One from before an edit of the file is passed over, and so is one that is not numbers.
static void take_pose(CirContext *context, CirAnimators *animators, const SavedPose *saved,
                      CirStateReader bytes)
{
    CirPuppet *puppet = cir_puppet_lookup(animators, saved->entity);
    if (puppet == NULL) {
        return;
    }

    cir_puppet_refresh(context, animators, puppet);
    if (puppet->joint_count == 0 || puppet->checksum != saved->checksum ||
        pose_size(puppet) != bytes.size) {
        return;
    }

    memcpy(puppet->latest.matrices, bytes.bytes, bytes.size);
    puppet->playback->is_modified = true;
    if (!are_finite((const float *)puppet->latest.matrices, bytes.size / sizeof(float))) {
        cir_puppet_fit_pose(context, animators, puppet);
    }
}

static bool read_pose(CirStateReader *reader, SavedPose *saved, CirStateReader *bytes,
                      CirError *error)
{
    return cir_state_read(reader, saved, sizeof *saved, error) &&
           cir_state_read_part(reader, saved->size, bytes, error);
}

static bool restore_poses(CirContext *context, CirAnimators *animators, CirStateReader *reader,
                          CirError *error)
{
    SavedPose saved;
    CirStateReader bytes;
    bool is_read = read_pose(reader, &saved, &bytes, error);
    while (is_read && !cir_entity_is_null(saved.entity)) {
        take_pose(context, animators, &saved, bytes);
        is_read = read_pose(reader, &saved, &bytes, error);
    }
    return is_read;
}

bool cir_animators_save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)error;
    CirAnimators *animators = data;
    const CirComponentArray all = cir_component_array(context, &cir_animator_component);
    for (uint32_t i = 0; i < all.count; i++) {
        CirPuppet *puppet = cir_puppet_lookup(animators, all.entities[i]);
        if (puppet == NULL) {
            continue;
        }

        // As a restore would, so that the hash is the same after one.
        cir_puppet_refresh(context, animators, puppet);

        CirPlayback *playback = puppet->playback;
        cir_state_write(writer, &puppet->entity, sizeof puppet->entity);
        write_name(writer, puppet->file);
        write_name(writer, playback->started);
        for (uint32_t list = 0; list < CIR_COUNT(step_lists); list++) {
            write_steps(writer, steps_of(playback, &step_lists[list]));
        }
        write_shapes(writer, &playback->shapes);
        write_shapes(writer, &playback->posed_shapes);
    }

    cir_state_write(writer, &(CirEntity){0}, sizeof(CirEntity));
    write_poses(context, animators, writer);
    return true;
}

static bool read_name(CirStateReader *reader, CirName *name, CirError *error)
{
    const char *text;
    *name = 0;
    return cir_state_read_text(reader, &text, error) &&
           (text[0] == '\0' || cir_name_intern(text, strlen(text), name, error));
}

static bool is_sound(const SavedStep *saved)
{
    return saved->operation <= CIR_POSE_ADD && saved->looping <= CIR_LOOP_REPEAT &&
           isfinite(saved->time) && isfinite(saved->previous_time) && isfinite(saved->weight) &&
           fabsf(saved->speed) <= CIR_MOST_CLIP_SPEED && isfinite(saved->fade_rate);
}

static bool read_step(CirStateReader *reader, CirNamedStep *named, CirError *error)
{
    SavedStep saved;
    if (!read_name(reader, &named->clip, error) || !read_name(reader, &named->weight_set, error) ||
        !cir_state_read(reader, &saved, sizeof saved, error)) {
        return false;
    }
    if (!is_sound(&saved)) {
        return cir_state_fail_mismatch(error);
    }

    named->speed = saved.speed;
    named->fade_rate = saved.fade_rate;
    named->step = (CirPoseStep){
        saved.operation,        .time = saved.time,       .previous_time = saved.previous_time,
        .weight = saved.weight, .looping = saved.looping, .is_leaving = saved.is_leaving,
    };
    return true;
}

static bool read_steps(CirStateReader *reader, CirHeap *heap, uint32_t most, CirNamedSteps *steps,
                       CirError *error)
{
    uint32_t count;
    if (!cir_state_read(reader, &count, sizeof count, error)) {
        return false;
    }
    if (count > most) {
        return cir_state_fail_mismatch(error);
    }
    if (!CIR_ARRAY_RESIZE(heap, *steps, count)) {
        return cir_fail_memory(error);
    }

    for (uint32_t i = 0; i < count; i++) {
        if (!read_step(reader, &steps->items[i], error)) {
            return false;
        }
    }
    return true;
}

static bool read_shapes(CirStateReader *reader, CirHeap *heap, CirHeldShapes *shapes,
                        CirError *error)
{
    uint32_t count;
    if (!cir_state_read(reader, &count, sizeof count, error)) {
        return false;
    }

    shapes->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        CirHeldShape *shape = CIR_ARRAY_PUSH(heap, *shapes);
        if (shape == NULL) {
            return cir_fail_memory(error);
        }
        if (!read_name(reader, &shape->name, error) ||
            !cir_state_read(reader, &shape->weight, sizeof shape->weight, error)) {
            return false;
        }
        if (!isfinite(shape->weight)) {
            return cir_state_fail_mismatch(error);
        }
    }
    return true;
}

// Whether the steps keep within the stack, and leave one pose if they are to be whole.
static bool is_program(const CirNamedSteps *steps, bool is_whole)
{
    int32_t depth = 0;
    for (uint32_t i = 0; i < steps->count; i++) {
        depth += cir_pose_operation_growth(steps->items[i].step.operation);
        if (depth < 1 || depth > CIR_MAX_POSE_DEPTH) {
            return false;
        }
    }
    return !is_whole || depth <= 1;
}

static bool are_samples(const CirNamedSteps *steps)
{
    for (uint32_t i = 0; i < steps->count; i++) {
        if (steps->items[i].step.operation != CIR_POSE_SAMPLE) {
            return false;
        }
    }
    return true;
}

static bool read_playback(CirStateReader *reader, CirHeap *heap, CirName *file,
                          CirPlayback *playback, CirError *error)
{
    bool is_read = read_name(reader, file, error) && read_name(reader, &playback->started, error);
    for (uint32_t i = 0; is_read && i < CIR_COUNT(step_lists); i++) {
        const StepList *list = &step_lists[i];
        is_read = read_steps(reader, heap, list->most, steps_of(playback, list), error);
    }
    if (!is_read || !read_shapes(reader, heap, &playback->shapes, error) ||
        !read_shapes(reader, heap, &playback->posed_shapes, error)) {
        return false;
    }

    return (are_samples(&playback->played) && is_program(&playback->draft, false) &&
            is_program(&playback->own, true) && is_program(&playback->program, true)) ||
           cir_state_fail_mismatch(error);
}

static bool restore_puppet(CirContext *context, CirAnimators *animators, CirEntity entity,
                           CirStateReader *reader, CirError *error)
{
    if (!cir_entities_contain(&context->world->entities, entity)) {
        return cir_state_fail_mismatch(error);
    }

    CirPuppet *puppet = cir_puppet_open(context, animators, entity);
    if (puppet == NULL) {
        return cir_fail_memory(error);
    }

    CirName file;
    puppet->playback->is_wanted =
        read_playback(reader, context->heap, &file, puppet->playback, error);
    if (!puppet->playback->is_wanted) {
        return false;
    }

    // The next refresh finds the indices and the pose again.
    cir_puppet_set_file(context, puppet, file);
    puppet->set = NULL;
    puppet->checksum = 0;
    puppet->joint_count = 0;
    puppet->playback->is_modified = false;
    return true;
}

// Puppets that are in both states are reused, so a rewind allocates and loads nothing for them.
bool cir_animators_restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    CirAnimators *animators = data;
    animators->is_listed = false;

    CirEntity entity;
    bool is_read = cir_state_read(reader, &entity, sizeof entity, error);
    while (is_read && !cir_entity_is_null(entity)) {
        is_read = restore_puppet(context, animators, entity, reader, error) &&
                  cir_state_read(reader, &entity, sizeof entity, error);
    }

    for (uint32_t i = 0; i < animators->by_entity.count; i++) {
        CirPuppet *puppet = animators->by_entity.items[i];
        if (puppet != NULL && puppet->playback->is_wanted && is_read) {
            puppet->playback->is_wanted = false;
        } else {
            cir_puppet_close(context, animators, i);
        }
    }
    return is_read && restore_poses(context, animators, reader, error);
}

bool cir_animators_rebuild(CirContext *context, void *data, CirStateReader *exact, CirError *error)
{
    (void)exact;
    (void)error;
    CirAnimators *animators = data;
    for (uint32_t i = 0; i < animators->by_entity.count; i++) {
        if (animators->by_entity.items[i] != NULL) {
            cir_puppet_refresh(context, animators, animators->by_entity.items[i]);
        }
    }
    return true;
}

static const char *text_of(CirName name)
{
    return name == 0 ? "" : cir_name_text(name);
}

static void list_steps(CirStateLister *lister, const char *path, const StepList *list,
                       const CirNamedSteps *steps)
{
    static const char *const operations[] = {"sample", "rest", "set", "blend", "add"};
    for (uint32_t i = 0; i < steps->count; i++) {
        const CirNamedStep *named = &steps->items[i];
        const CirPoseStep *step = &named->step;
        cir_state_list(lister, cir_path_format("%s.%s[%u]", path, list->name, i).text,
                       "%s \"%s%s\" from %.9g to %.9g at %.9g, loop %u; weight %.9g at %.9g%s",
                       operations[step->operation], text_of(named->clip),
                       text_of(named->weight_set), step->previous_time, step->time, named->speed,
                       step->looping, step->weight, named->fade_rate,
                       step->is_leaving ? ", leaving" : "");
    }
}

static void list_shapes(CirStateLister *lister, const char *path, const char *list,
                        const CirHeldShapes *shapes)
{
    for (uint32_t i = 0; i < shapes->count; i++) {
        const CirHeldShape *shape = &shapes->items[i];
        const CirPath item = cir_path_format("%s.%s.%s", path, list, text_of(shape->name));
        cir_state_list(lister, item.text, "%.9g", shape->weight);
    }
}

static void list_playback(CirStateLister *lister, CirEntity entity, CirName file,
                          CirPlayback *playback)
{
    const CirPath path = cir_path_format("animators[%u]", entity.index);
    cir_state_list(lister, cir_path_format("%s.file", path.text).text, "%s", text_of(file));
    cir_state_list(lister, cir_path_format("%s.started", path.text).text, "%s",
                   text_of(playback->started));
    for (uint32_t i = 0; i < CIR_COUNT(step_lists); i++) {
        list_steps(lister, path.text, &step_lists[i], steps_of(playback, &step_lists[i]));
    }
    list_shapes(lister, path.text, "shapes", &playback->shapes);
    list_shapes(lister, path.text, "posed_shapes", &playback->posed_shapes);
}

static bool list_poses(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    SavedPose saved;
    CirStateReader bytes;
    bool is_read = read_pose(reader, &saved, &bytes, error);
    while (is_read && !cir_entity_is_null(saved.entity)) {
        cir_state_list(lister, cir_path_format("animators[%u].pose", saved.entity.index).text,
                       "the hash %016llx", (unsigned long long)cir_hash(bytes.bytes, bytes.size));
        is_read = read_pose(reader, &saved, &bytes, error);
    }
    return is_read;
}

bool cir_animators_list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    CirHeap heap = {0};
    CirPlayback playback = {0};

    CirEntity entity;
    bool is_read = cir_state_read(reader, &entity, sizeof entity, error);
    while (is_read && !cir_entity_is_null(entity)) {
        CirName file;
        is_read = read_playback(reader, &heap, &file, &playback, error);
        if (is_read) {
            list_playback(lister, entity, file, &playback);
            is_read = cir_state_read(reader, &entity, sizeof entity, error);
        }
    }

    cir_playback_free(&heap, &playback);
    return is_read && list_poses(reader, lister, error);
}
