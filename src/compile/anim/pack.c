#include "compile/anim/pack.h"

#include <math.h>
#include <stdlib.h>

enum {
    WORD_BITS = 31,
    MOST_BITS = 24,        // As many as a float has.
    WHOLE_LANES_WASTE = 4, // Bits a row that are worth spending to write four floats at once.
};

// A channel before it has a place in the rows.
typedef struct Field {
    CirSeries lanes[CIR_LANES];
    bool is_whole;
    bool is_placed;
    uint32_t bits;
    float step;
} Field;

// With fewer series than lanes, the last is repeated.
static Field make_field(const CirSeries *series, uint32_t count)
{
    Field field = {0};
    float range = 0;
    float slack = INFINITY;
    for (uint32_t lane = 0; lane < CIR_LANES; lane++) {
        field.lanes[lane] = series[CIR_MIN(lane, count - 1)];
        range = fmaxf(range, field.lanes[lane].high - field.lanes[lane].low);
        slack = fminf(slack, field.lanes[lane].slack);
    }

    do {
        field.bits++;
        field.step = range / (float)((1u << field.bits) - 1);
    } while (field.step > 2 * slack && field.bits < MOST_BITS);
    return field;
}

static bool makes_whole_lanes(const CirSeries *series, uint32_t count)
{
    if (count < CIR_LANES || series[0].target % CIR_LANES != 0 ||
        series[CIR_LANES - 1].target != series[0].target + CIR_LANES - 1) {
        return false;
    }

    uint32_t needed = 0;
    for (uint32_t lane = 0; lane < CIR_LANES; lane++) {
        needed += make_field(&series[lane], 1).bits;
    }
    return CIR_LANES * make_field(series, CIR_LANES).bits <= needed + WHOLE_LANES_WASTE;
}

static int compare_targets(const void *left, const void *right)
{
    return ((const CirSeries *)left)->target - ((const CirSeries *)right)->target;
}

// Puts together those that can share a step, and then those that need as many steps.
static int compare_needs(const void *left_item, const void *right_item)
{
    const CirSeries *left = left_item;
    const CirSeries *right = right_item;
    const float left_range = left->high - left->low;
    const float right_range = right->high - right->low;

    if (ilogbf(left->slack) != ilogbf(right->slack)) {
        return ilogbf(left->slack) < ilogbf(right->slack) ? -1 : 1;
    }
    if (left_range != right_range) {
        return left_range > right_range ? -1 : 1;
    }
    return compare_targets(left, right);
}

static uint32_t make_fields(CirSeries *series, uint32_t count, bool has_shapes, Field *fields)
{
    uint32_t field_count = 0;
    uint32_t loose_count = 0;
    qsort(series, count, sizeof *series, compare_targets);
    for (uint32_t i = 0; i < count;) {
        if (!has_shapes && makes_whole_lanes(&series[i], count - i)) {
            fields[field_count] = make_field(&series[i], CIR_LANES);
            fields[field_count++].is_whole = true;
            i += CIR_LANES;
        } else {
            series[loose_count++] = series[i++];
        }
    }

    qsort(series, loose_count, sizeof *series, compare_needs);
    for (uint32_t i = 0; i < loose_count; i += CIR_LANES) {
        fields[field_count++] = make_field(&series[i], loose_count - i);
    }
    return field_count;
}

static CirClipChannel make_channel(const Field *field, uint32_t shift)
{
    CirClipChannel channel = {
        .step = field->step / (float)(1u << shift),
        .mask = ((1u << field->bits) - 1) << shift,
    };
    for (uint32_t lane = 0; lane < CIR_LANES; lane++) {
        channel.low[lane] = field->lanes[lane].low;
        channel.targets[lane] = field->lanes[lane].target;
    }
    if (field->is_whole) {
        channel.targets[CIR_LANES - 1] = CIR_WHOLE_LANES;
    }
    return channel;
}

// Each word takes the widest fields that still fit. Lists them in that order, and counts the words.
static uint32_t place_fields(Field *fields, uint32_t count, const Field **order,
                             CirClipChannel *channels)
{
    uint32_t word_count = 0;
    for (uint32_t placed = 0; placed < count; word_count++) {
        uint32_t used = 0;
        for (uint32_t bits = MOST_BITS; bits > 0; bits--) {
            for (uint32_t i = 0; i < count && used + bits <= WORD_BITS; i++) {
                if (fields[i].bits == bits && !fields[i].is_placed) {
                    fields[i].is_placed = true;
                    order[placed] = &fields[i];
                    channels[placed++] = make_channel(&fields[i], used);
                    used += bits;
                }
            }
        }
    }
    return word_count;
}

// `words` is the field's word of the first row.
static void write_field(const Field *field, uint32_t mask, const CirClipStrand *strand,
                        CirLaneBits *words)
{
    const uint32_t shift = (uint32_t)__builtin_ctz(mask);
    const float most = (float)(mask >> shift);
    for (size_t row = 0; row < cir_strand_row_count(strand); row++) {
        for (uint32_t lane = 0; lane < CIR_LANES; lane++) {
            const CirSeries *series = &field->lanes[lane];
            const float steps = roundf((series->values[row] - series->low) / field->step);
            words[row * strand->row_words][lane] |= (uint32_t)fminf(fmaxf(steps, 0), most) << shift;
        }
    }
}

bool cir_strand_pack(CirSeries *series, uint32_t count, CirArena *scratch, CirArena *arena,
                     CirClipStrand *strand)
{
    const uint32_t most_fields = (count + CIR_LANES - 1) / CIR_LANES;
    Field *fields = CIR_ARENA_NEW(scratch, Field, most_fields);
    const Field **order = CIR_ARENA_NEW(scratch, const Field *, most_fields);
    CirClipChannel *channels = CIR_ARENA_NEW(arena, CirClipChannel, most_fields);
    if (fields == NULL || order == NULL || channels == NULL) {
        return false;
    }

    const uint32_t field_count = make_fields(series, count, strand->has_shapes, fields);
    strand->row_words = place_fields(fields, field_count, order, channels);
    const size_t size = sizeof(CirLaneBits) * cir_strand_row_count(strand) * strand->row_words;
    CirLaneBits *rows = size <= UINT32_MAX ? cir_arena_push(arena, size) : NULL;
    if (rows == NULL) {
        return false;
    }

    uint32_t words = 0;
    for (uint32_t i = 0; i < field_count; i++) {
        words += channels[i].mask & 1;
        write_field(order[i], channels[i].mask, strand, &rows[words - 1]);
    }
    CIR_SET_ITEMS(strand->rows, (uint8_t *)rows, (uint32_t)size);
    CIR_SET_ITEMS(strand->channels, (uint8_t *)channels, sizeof *channels * field_count);
    return true;
}
