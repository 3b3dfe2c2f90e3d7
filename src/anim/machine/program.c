#include "anim/machine/program.h"

#include <math.h>

// Below this share of moving clips, a state that matches speed eases back to its own pace. So a
// character that has all but stopped does not breathe at the pace of its walk.
#define LEAST_MOVING_SHARE 0.05f

// The most that matching speed hurries a mix's quickest clip.
#define MOST_HURRY 4.0f

#define MOST_CYCLES_IN_A_TICK 16.0f

typedef struct Writer {
    const CirAnimationSet *set;
    const CirFormulaInputs *inputs;
    CirPoseProgram *program;
    float seconds;
    float written; // The weight of the layer's samples so far.
    bool is_seen;
} Writer;

// The phases that a tick goes between. For a cycle, `to` may lie past either end.
typedef struct Span {
    float from;
    float to;
} Span;

static const CirAnimationClip *clip_of(const CirAnimationSet *set, const CirBlendPoint *point)
{
    return &CIR_ITEMS(set->clips)[point->clip];
}

// Clips of no length are poses, which have no say in it. 0 if all are.
static float cycle_seconds(const CirAnimationSet *set, const CirMix *mix)
{
    float seconds = 0;
    float share = 0;
    for (uint32_t i = 0; i < mix->count; i++) {
        const float duration = clip_of(set, mix->points[i])->duration;
        seconds += mix->weights[i] * duration;
        share += duration > 0 ? mix->weights[i] : 0;
    }
    return share > 0 ? seconds / share : 0;
}

// Clips in phase cover the mix of their strides in each cycle, which is not the mix of their
// speeds. So the cycles in a second are the speed that is asked for, over that stride.
static float matched_pace(const CirAnimationSet *set, const CirMix *mix, CirVec2 velocity,
                          float own_pace)
{
    CirVec2 stride = {{0}};
    float moving_share = 0;
    float quickest = INFINITY;
    for (uint32_t i = 0; i < mix->count; i++) {
        const CirVec2 at = mix->points[i]->at;
        const float duration = clip_of(set, mix->points[i])->duration;
        if (duration > 0 && (at.x != 0 || at.y != 0)) {
            stride.x += mix->weights[i] * duration * at.x;
            stride.y += mix->weights[i] * duration * at.y;
            moving_share += mix->weights[i];
            quickest = CIR_MIN(quickest, duration);
        }
    }

    const float length = sqrtf(stride.x * stride.x + stride.y * stride.y);
    if (length == 0) {
        return own_pace;
    }

    const float speed = sqrtf(velocity.x * velocity.x + velocity.y * velocity.y);
    const float pace = CIR_MIN(speed / length, MOST_HURRY / quickest);
    return own_pace + (pace - own_pace) * CIR_MIN(moving_share / LEAST_MOVING_SHARE, 1);
}

static float cycles_in_tick(const Writer *writer, const CirMachineState *state, const CirMix *mix,
                            CirVec2 at, float cycle)
{
    const float own_pace = cir_formula_limit(1 / cycle);
    const float pace = state->match_speed ? matched_pace(writer->set, mix, at, own_pace) : own_pace;
    const float rate = cir_formula_evaluate(&state->rate, writer->inputs, 1);
    const float cycles = cir_formula_limit(pace) * rate * writer->seconds;
    return CIR_MAX(-MOST_CYCLES_IN_A_TICK, CIR_MIN(cycles, MOST_CYCLES_IN_A_TICK));
}

static uint32_t point_number(const CirBlendSpace *space, const CirBlendPoint *point)
{
    return 1 + (uint32_t)(point - CIR_ITEMS(space->points));
}

// The heaviest point that has events, unless `kept` is still in the mix. Clips have their footsteps
// at different phases, so a change within a cycle could pass over both, or raise both.
static uint32_t choose_leader(const CirAnimationSet *set, const CirBlendSpace *space,
                              const CirMix *mix, uint32_t kept)
{
    uint32_t leader = 0;
    float heaviest = 0;
    for (uint32_t i = 0; i < mix->count; i++) {
        const uint32_t number = point_number(space, mix->points[i]);
        if (number == kept) {
            return kept;
        }
        if (clip_of(set, mix->points[i])->events.count > 0 && mix->weights[i] > heaviest) {
            leader = number;
            heaviest = mix->weights[i];
        }
    }
    return leader;
}

// Says whether the voice has reached an end.
static bool advance(CirVoice *voice, bool loops, float cycles, Span *span)
{
    const float to = voice->phase + cycles;
    *span = (Span){voice->phase, loops ? to : CIR_MAX(0, CIR_MIN(to, 1))};
    voice->phase = loops ? to - floorf(to) : span->to;
    return cycles >= 0 ? to >= 1 : to <= 0;
}

static CirPoseStep sample_step(const CirAnimationSet *set, const CirBlendPoint *point, bool loops,
                               Span span)
{
    const float duration = clip_of(set, point)->duration;
    const float from = point->offset + (point->reverse ? 1 - span.from : span.from);
    const float to = point->offset + (point->reverse ? 1 - span.to : span.to);
    return (CirPoseStep){CIR_POSE_SAMPLE, point->clip, .time = to * duration,
                         .previous_time = from * duration,
                         .looping = loops ? CIR_LOOP_REPEAT : CIR_LOOP_ONCE};
}

// A state that is one clip of no length passes all of it in its first tick, as animation.play does,
// so that the clip's events and its end are raised.
static void pass_instant(CirPoseStep *sample, const CirAnimationClip *clip)
{
    if (clip->duration == 0) {
        sample->time = 1;
    }
}

static void add_step(CirPoseProgram *program, CirPoseStep step)
{
    program->steps[program->count++] = step;
}

// Each sample joins the mean of those before it, so the stack holds three poses at most.
static void write_sample(Writer *writer, CirPoseStep sample, float weight)
{
    if (weight == 0) {
        return;
    }

    const bool is_first = writer->written == 0;
    writer->written += weight;
    add_step(writer->program, sample);
    if (!is_first) {
        add_step(writer->program,
                 (CirPoseStep){CIR_POSE_BLEND, .weight = weight / writer->written});
    }
}

// Says whether it has reached an end.
static bool play_voice(Writer *writer, CirLayerPlay *play, uint32_t index,
                       const CirMachineLayer *layer)
{
    CirVoice *voice = &play->voices[index];
    const CirMachineState *state = &CIR_ITEMS(layer->states)[voice->state];
    const CirVec2 at = {{cir_formula_evaluate(&state->x, writer->inputs, 0),
                         cir_formula_evaluate(&state->y, writer->inputs, 0)}};
    const CirMix mix = cir_blend_space_mix(&state->space, at);
    const float cycle = cycle_seconds(writer->set, &mix);
    const float cycles = cycle > 0 ? cycles_in_tick(writer, state, &mix, at, cycle) : 0;

    // What is played backwards starts from its end.
    const bool is_new = index == play->current && play->is_new;
    if (is_new && cycles < 0 && voice->phase == 0) {
        voice->phase = 1;
    }

    Span span;
    const bool has_ended = advance(voice, state->loops, cycles, &span);
    const uint32_t kept = has_ended && state->loops ? 0 : voice->leader;
    voice->leader = choose_leader(writer->set, &state->space, &mix, kept);

    for (uint32_t i = 0; writer->is_seen && i < mix.count; i++) {
        CirPoseStep sample = sample_step(writer->set, mix.points[i], state->loops, span);
        sample.is_following =
            voice->leader != 0 && voice->leader != point_number(&state->space, mix.points[i]);
        sample.is_leaving = index != play->current;
        if (is_new && writer->seconds != 0 && state->space.points.count == 1) {
            pass_instant(&sample, clip_of(writer->set, mix.points[i]));
        }
        write_sample(writer, sample, voice->weight * mix.weights[i]);
    }
    return has_ended || cycle == 0;
}

// Whether nothing below the layer can be seen.
static bool hides_all(const CirLayerPlay *play, const CirMachineLayer *layer, float weight)
{
    bool is_whole = weight == 1 && layer->mask == 0 && !layer->additive;
    for (uint32_t i = 0; i < play->voice_count; i++) {
        is_whole &= CIR_ITEMS(layer->states)[play->voices[i].state].space.points.count > 0;
    }
    return is_whole;
}

void cir_layer_play(CirLayerPlay *play, const CirMachineLayer *layer, const CirAnimationSet *set,
                    const CirFormulaInputs *inputs, float seconds, CirPoseProgram *program)
{
    const float weight = CIR_MIN(cir_formula_evaluate(&layer->weight, inputs, 1), 1);
    const bool is_alone = hides_all(play, layer, weight);
    if (is_alone) {
        program->count = 0;
    } else if (program->count == 0) {
        add_step(program, (CirPoseStep){.operation = CIR_POSE_REST});
    }

    Writer writer = {set, inputs, program, seconds, .is_seen = weight > 0};
    for (uint32_t i = 0; i < play->voice_count; i++) {
        const bool has_ended = play_voice(&writer, play, i, layer);
        if (i == play->current && seconds != 0) {
            play->has_ended = has_ended;
        }
    }

    if (!is_alone && writer.written > 0) {
        add_step(program, (CirPoseStep){layer->additive ? CIR_POSE_ADD : CIR_POSE_BLEND,
                                        .weight = weight * CIR_MIN(writer.written, 1),
                                        .weight_set = layer->mask});
    }
}
