// The emitters. Each numbers its particles, and a particle's time and seed follow from its number.
#include "fx/particles/swarm.h"

#include "fx/particles/chance.h"

enum {
    RAY_COST = 8 // How many plain particles one that collides counts as.
};

// One emitter in one step.
typedef struct Emission {
    const CirPlaying *playing;
    CirPages *pages;
    CirPageList *list;
    uint32_t capacity;
    uint32_t seed;
    double from; // By the emitters' clock, as is the next.
    double to;
} Emission;

// False if there is no room.
static bool add_particle(const Emission *emission, uint64_t number, double time)
{
    const CirPlaying *playing = emission->playing;
    CirPage *page = emission->list->alive < emission->capacity
                        ? cir_pages_find_room(emission->pages, emission->list, playing->age)
                        : NULL;
    if (page == NULL) {
        return false;
    }

    const double age = playing->age + CIR_MAX(time - emission->from, 0) / playing->rate;
    page->arrays->birth[page->count] = (float)(age - page->opened);
    page->arrays->seed[page->count] = cir_scramble(emission->seed + (uint32_t)number);
    page->count++;
    emission->list->alive++;
    return true;
}

// How many of a series have come before a time. One that falls on it, but for rounding, has not.
static uint64_t count_before(double time, double start, double per_second)
{
    const double count = ceil((time - CIR_INSTANT - start) * per_second);
    return (uint64_t)fmin(fmax(count, 0), 0x1p62);
}

static double end_of_endless(const CirLoadedEffect *effect, bool is_standing)
{
    return is_standing ? INFINITY : effect->file->duration;
}

static double end_of_rate(const CirRateController *rate, double endless)
{
    return rate->duration > 0 ? (double)rate->start + rate->duration : endless;
}

static void emit_steadily(const Emission *emission, const CirRateController *rate, double endless)
{
    const double to = fmin(emission->to, end_of_rate(rate, endless));
    const uint64_t end = count_before(to, rate->start, rate->per_second);
    uint64_t number = count_before(emission->from, rate->start, rate->per_second);
    while (number < end &&
           add_particle(emission, number, rate->start + (double)number / rate->per_second)) {
        number++;
    }
}

static void emit_bursts(const Emission *emission, const CirBurstController *burst, double endless)
{
    const bool repeats = burst->every > 0;
    const double per_second = repeats ? 1.0 / burst->every : 1;
    const uint64_t allowed = repeats ? count_before(endless, burst->start, per_second) : 1;
    const uint64_t due = count_before(emission->to, burst->start, per_second);
    const uint64_t end = burst->count == 0 ? 0 : CIR_MIN(due, CIR_MAX(allowed, 1));

    for (uint64_t turn = count_before(emission->from, burst->start, per_second); turn < end;
         turn++) {
        const double time = burst->start + (double)turn * burst->every;
        for (uint32_t i = 0; i < burst->count; i++) {
            if (!add_particle(emission, turn * burst->count + i, time)) {
                return;
            }
        }
    }
}

void cir_playing_emit(CirPlaying *playing, CirPages *pages)
{
    const CirLoadedEffect *effect = playing->effect;
    const double endless = end_of_endless(effect, playing->is_standing);
    const double seconds = fmin(playing->step_seconds, fmax(playing->stop - playing->age, 0));
    Emission emission = {playing, pages, .from = playing->emitter_clock};
    playing->emitter_clock += seconds * playing->rate;
    emission.to = playing->emitter_clock;

    for (uint32_t i = 0; emission.to > emission.from && i < effect->system_count; i++) {
        const CirStack *stack = &effect->systems[i].stack;
        emission.list = &playing->lists[i];
        emission.capacity = effect->systems[i].values->capacity;

        for (uint32_t j = 0; j < stack->count; j++) {
            const uint32_t place = i * CIR_SYSTEM_MAX_CONTROLLERS + j;
            emission.seed = cir_scramble(cir_scramble(playing->seed) + place);
            if (stack->items[j].kind == CIR_CONTROLLER_RATE) {
                emit_steadily(&emission, stack->items[j].values, endless);
            } else if (stack->items[j].kind == CIR_CONTROLLER_BURST) {
                emit_bursts(&emission, stack->items[j].values, endless);
            }
        }
    }
}

static double last_birth_of(CirController controller, double endless)
{
    if (controller.kind == CIR_CONTROLLER_RATE) {
        return end_of_rate(controller.values, endless);
    }
    if (controller.kind == CIR_CONTROLLER_BURST) {
        const CirBurstController *burst = controller.values;
        return fmax(burst->start, burst->every > 0 ? endless : 0);
    }
    return 0;
}

double cir_effect_last_birth(const CirLoadedEffect *effect, bool is_standing)
{
    const double endless = end_of_endless(effect, is_standing);
    double last = 0;
    for (uint32_t i = 0; i < effect->system_count; i++) {
        const CirStack *stack = &effect->systems[i].stack;
        for (uint32_t j = 0; j < stack->count; j++) {
            last = fmax(last, last_birth_of(stack->items[j], endless));
        }
    }
    return last;
}

static double usual_count_of(CirController controller, double life)
{
    if (controller.kind == CIR_CONTROLLER_RATE) {
        return ((const CirRateController *)controller.values)->per_second * life;
    }
    if (controller.kind == CIR_CONTROLLER_BURST) {
        const CirBurstController *burst = controller.values;
        return burst->count * (burst->every > 0 ? ceil(life / burst->every) : 1);
    }
    return 0;
}

double cir_playing_step_cost(const CirPlaying *playing)
{
    const CirLoadedEffect *effect = playing->effect;
    double total = 0;
    for (uint32_t i = 0; i < effect->system_count; i++) {
        const CirLoadedSystem *system = &effect->systems[i];
        const double emitter_seconds = (double)system->values->life.high * playing->rate;
        double count = 0;
        for (uint32_t j = 0; j < system->stack.count; j++) {
            count += usual_count_of(system->stack.items[j], emitter_seconds);
        }
        total += fmin(count, system->values->capacity) * (system->collide != NULL ? RAY_COST : 1);
    }
    return total;
}
