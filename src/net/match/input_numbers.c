// A number that has changed is sent in the shorter of two ways: as its difference from the last, or
// as how far it is from following another. It is all whole numbers, so both ends guess alike.
#include "net/match/input_numbers.h"

#include <stdlib.h>

// Whole pixels, and keys that move an axis by 1, give differences that end in zeros.
static const uint32_t shifts[] = {0, 4, 8, 16};

enum {
    SHIFT_BITS = 2,
    HIGHEST_ORDER = 24,
};

// One record on its way. Leaders come before their followers, so they are in `next` already.
typedef struct Change {
    const int32_t *last;
    const int32_t *next;
} Change;

// A place changes by as much as the mouse moves, while an axis is that much.
static bool is_place(uint32_t number)
{
    return number >= CIR_STEPS_POSITION && number < CIR_STEPS_WHEEL;
}

static int64_t base_of(Change change, uint32_t number)
{
    return is_place(number) ? change.last[number] : 0;
}

static int64_t amount_of(Change change, uint32_t number)
{
    return change.next[number] - base_of(change, number);
}

static int64_t lead_of(Change change, uint32_t number, uint32_t dimension)
{
    if (number < CIR_STEPS_POSITION) {
        return 0;
    }

    const bool is_point = number >= CIR_STEPS_POINT && number < CIR_STEPS_WHEEL;
    return amount_of(change, (is_point ? CIR_STEPS_POSITION : CIR_STEPS_MOTION) + dimension);
}

static int64_t guess(const CirNumberHabit *habit, Change change, uint32_t number,
                     uint32_t dimension)
{
    const CirRatio ratio = habit->ratios[dimension];
    const int64_t lead = lead_of(change, number, dimension);
    const int64_t amount = ratio.lead == 0 ? 0 : lead * ratio.amount / ratio.lead;
    const int64_t value = base_of(change, number) + amount;
    return CIR_MIN(CIR_MAX(value, -CIR_STEPS_LIMIT), CIR_STEPS_LIMIT);
}

// A ratio that has held is replaced only by one from a longer move, which rounding has hurt less.
static void learn_ratios(CirNumberHabit *habit, Change change, uint32_t number, bool has_followed)
{
    for (uint32_t dimension = 0; dimension < 2; dimension++) {
        CirRatio *ratio = &habit->ratios[dimension];
        const int64_t lead = lead_of(change, number, dimension);
        if (lead != 0 && (!has_followed || llabs(lead) >= llabs(ratio->lead))) {
            *ratio = (CirRatio){amount_of(change, number), lead};
        }
    }
}

static void learn_order(CirNumberHabit *habit, int64_t difference)
{
    const uint32_t length = CIR_MIN(cir_bit_length((uint64_t)llabs(difference)), HIGHEST_ORDER);
    habit->order = (habit->order + length + 1) / 2;
}

static uint32_t widest_shift(int64_t difference)
{
    uint32_t index = CIR_COUNT(shifts) - 1;
    while (difference % (1 << shifts[index]) != 0) {
        index--;
    }
    return index;
}

static void pack_number(CirNumberHabit *habit, CirBitWriter *writer, Change change, uint32_t number)
{
    const int64_t value = change.next[number];
    const int64_t misses[] = {value - guess(habit, change, number, 0),
                              value - guess(habit, change, number, 1)};
    const uint32_t dimension = llabs(misses[1]) < llabs(misses[0]);

    const uint32_t shift = widest_shift(value - change.last[number]);
    const int64_t difference = (value - change.last[number]) / (1 << shifts[shift]);

    const bool follows = 1 + cir_bits_of_signed(misses[dimension], 0) <=
                         SHIFT_BITS + cir_bits_of_signed(difference, habit->order);
    if (cir_bits_write_flag(writer, follows)) {
        cir_bits_write(writer, dimension, 1);
        cir_bits_write_signed(writer, misses[dimension], 0);
    } else {
        cir_bits_write(writer, shift, SHIFT_BITS);
        cir_bits_write_signed(writer, difference, habit->order);
        learn_order(habit, difference);
    }
    learn_ratios(habit, change, number, follows);
}

static int64_t unpack_difference(CirNumberHabit *habit, CirBitReader *reader)
{
    const uint32_t shift = shifts[cir_bits_read(reader, SHIFT_BITS)];
    const int64_t difference = cir_bits_read_signed(reader, habit->order);
    if (llabs(difference) > 2ll * CIR_STEPS_LIMIT) {
        reader->failed = true;
        return 0;
    }

    learn_order(habit, difference);
    return difference * (1 << shift);
}

static void unpack_number(CirInputCodec *codec, CirBitReader *reader, Change change,
                          uint32_t number)
{
    CirNumberHabit *habit = &codec->habits[number];
    const bool follows = cir_bits_read_flag(reader);

    int64_t value = 0;
    if (follows) {
        const uint32_t dimension = cir_bits_read_flag(reader);
        value = guess(habit, change, number, dimension) + cir_bits_read_signed(reader, 0);
    } else {
        value = change.last[number] + unpack_difference(habit, reader);
    }

    reader->failed |= llabs(value) > CIR_STEPS_LIMIT;
    codec->steps.values[number] = reader->failed ? 0 : (int32_t)value;
    learn_ratios(habit, change, number, follows);
}

void cir_input_pack_numbers(CirInputCodec *codec, CirBitWriter *writer, const CirInputSteps *steps)
{
    const Change change = {codec->steps.values, steps->values};
    uint32_t changed = 0;
    for (uint32_t i = 0; i < CIR_STEPS_COUNT; i++) {
        changed |= (uint32_t)(change.next[i] != change.last[i]) << i;
    }

    if (cir_bits_write_flag(writer, (changed & ~codec->used) != 0)) {
        codec->used |= changed;
        cir_bits_write(writer, codec->used, CIR_STEPS_COUNT);
    }
    for (uint32_t i = 0; i < CIR_STEPS_COUNT; i++) {
        if ((codec->used >> i & 1) && cir_bits_write_flag(writer, changed >> i & 1)) {
            pack_number(&codec->habits[i], writer, change, i);
        }
    }
    codec->steps = *steps;
}

void cir_input_unpack_numbers(CirInputCodec *codec, CirBitReader *reader)
{
    const CirInputSteps last = codec->steps;
    const Change change = {last.values, codec->steps.values};

    if (cir_bits_read_flag(reader)) {
        codec->used = (uint32_t)cir_bits_read(reader, CIR_STEPS_COUNT);
    }
    for (uint32_t i = 0; i < CIR_STEPS_COUNT; i++) {
        if ((codec->used >> i & 1) && cir_bits_read_flag(reader)) {
            unpack_number(codec, reader, change, i);
        }
    }
}
