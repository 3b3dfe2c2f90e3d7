#include "compile/anim/compress.h"

#include <cglm/struct.h>
#include <string.h>

#include "compile/anim/keys.h"

// The share of a curve's error that rounding to a field's steps may use up.
#define ROUNDING_SHARE (0.95f - CIR_LINE_SHARE)

enum {
    WORD_BITS = 31,
    MOST_BITS = 24, // As many as a float has.
};

// Four joints or four shapes, which are read together and so share their key times.
typedef struct Band {
    bool has_shapes;
    uint32_t index; // Among the groups, or among the fours of shapes.
    uint32_t lanes; // How many it has.
    uint32_t first_curve;
    CirKeyTimes given;
    struct Band *next; // In its strand.
    bool is_placed;
} Band;

typedef struct Field {
    CirClipChannel channel;
    const CirLanes *values; // One for each key.
    uint32_t bits;
} Field;

typedef struct Packer {
    const CirClipDraft *draft;
    CirKeyTimes times;
    Field *fields;
    uint32_t field_count;
    uint32_t *turned;
    uint32_t turned_count;
} Packer;

static uint32_t curves_per_lane(const Band *band)
{
    return band->has_shapes ? 1 : CIR_JOINT_CURVES;
}

static void list_moving(const CirClipDraft *draft, const Band *band, CirCurveList *list)
{
    cir_keys_list_moving(draft, band->first_curve, band->lanes * curves_per_lane(band), list);
}

// What a channel holds if the clip leaves it alone.
static CirLanes untouched(const CirClipDraft *draft, const Band *band, uint32_t component)
{
    CirLanes value = {0};
    if (draft->is_additive) {
        const uint32_t rotation_w = offsetof(CirJointGroup, rotation[3]) / sizeof(CirLanes);
        return component >= rotation_w ? value + 1 : value;
    }
    if (!band->has_shapes) {
        const CirLanes *rest = (const CirLanes *)CIR_ITEMS(draft->skeleton->rest);
        return rest[band->index * CIR_GROUP_CHANNELS + component];
    }

    for (uint32_t lane = 0; lane < band->lanes; lane++) {
        value[lane] = CIR_ITEMS(draft->skeleton->shapes)[band->index * CIR_LANES + lane].rest;
    }
    return value;
}

// `values` has a run of keys for each component. A rotation takes the sign that is nearer to the
// key before, or at first to what is there already, so that playing need not ask.
static void sample_lane(const Packer *packer, const CirTrack *curve, uint32_t lane,
                        CirLanes *values)
{
    const size_t count = packer->times.count;
    CirVec4 before = {0};
    for (uint32_t i = 0; i < curve->width; i++) {
        before.raw[i] = values[i * count][lane];
    }

    for (uint32_t key = 0; key < count; key++) {
        CirVec4 value = cir_curve_at(curve, packer->times.items[key]);
        if (curve->target == CIR_TRACK_ROTATION && glms_vec4_dot(value, before) < 0) {
            value = glms_vec4_negate(value);
        }
        for (uint32_t i = 0; i < curve->width; i++) {
            values[i * count + key][lane] = value.raw[i];
        }
        before = value;
    }
}

// Adds no field if every key is within `slack` of `usual`. Gives whether it added one.
static bool add_field(Packer *packer, uint32_t target, const CirLanes *values, CirLanes usual,
                      float slack)
{
    Field field = {.channel.target = target, .values = values};
    CirLanes middle = {0};
    float range = 0;
    float departure = 0;
    for (uint32_t lane = 0; lane < CIR_LANES; lane++) {
        float low = values[0][lane];
        float high = low;
        for (uint32_t key = 1; key < packer->times.count; key++) {
            low = fminf(low, values[key][lane]);
            high = fmaxf(high, values[key][lane]);
        }
        field.channel.low[lane] = low;
        middle[lane] = low / 2 + high / 2;
        range = fmaxf(range, high - low);
        departure = fmaxf(departure, fmaxf(high - usual[lane], usual[lane] - low));
    }
    if (departure <= slack) {
        return false;
    }

    if (range <= 2 * slack) {
        field.channel.low = middle;
    } else {
        do {
            field.bits++;
            field.channel.step = range / (float)((1u << field.bits) - 1);
        } while (field.channel.step > 2 * slack && field.bits < MOST_BITS);
    }
    packer->fields[packer->field_count++] = field;
    return true;
}

// How far each component may be off, for the whole value to keep within the error. A rotation turns
// by twice as much as its quaternion moves.
static float component_slack(const CirTrack *curve, float error)
{
    const float whole = curve->target == CIR_TRACK_ROTATION ? error / 2 : error;
    return whole * ROUNDING_SHARE / sqrtf((float)curve->width);
}

// Adds a band's positions, rotations, scales or weights: the curve `part` of each lane.
static bool add_part(Packer *packer, const Band *band, uint32_t part, uint32_t first_component)
{
    const CirClipDraft *draft = packer->draft;
    const CirTrack *first = &draft->curves[band->first_curve + part];
    const size_t count = packer->times.count;
    CirLanes *values = CIR_ARENA_NEW(draft->arena, CirLanes, count * first->width);
    if (values == NULL) {
        return false;
    }
    for (size_t i = 0; i < count * first->width; i++) {
        values[i] = untouched(draft, band, first_component + (uint32_t)(i / count));
    }

    float error = INFINITY;
    for (uint32_t lane = 0; lane < band->lanes; lane++) {
        const uint32_t curve = band->first_curve + lane * curves_per_lane(band) + part;
        sample_lane(packer, &draft->curves[curve], lane, values);
        error = fminf(error, draft->errors[curve]);
    }

    bool is_changed = false;
    const uint32_t first_target = band->index * (band->has_shapes ? 1 : CIR_GROUP_CHANNELS);
    for (uint32_t i = 0; i < first->width; i++) {
        const uint32_t component = first_component + i;
        is_changed |= add_field(packer, first_target + component, &values[i * count],
                                untouched(draft, band, component), component_slack(first, error));
    }
    if (is_changed && first->target == CIR_TRACK_ROTATION) {
        packer->turned[packer->turned_count++] = band->index;
    }
    return true;
}

static bool add_band(Packer *packer, const Band *band)
{
    uint32_t component = 0;
    for (uint32_t part = 0; part < curves_per_lane(band); part++) {
        if (!add_part(packer, band, part, component)) {
            return false;
        }
        component += packer->draft->curves[band->first_curve + part].width;
    }
    return true;
}

// Gives each field a place in a row, and counts the row's words. Each word takes the widest fields
// that still fit.
static uint32_t place_fields(const Packer *packer)
{
    uint32_t word_count = 0;
    for (uint32_t used = 1; used > 0; word_count += used > 0) {
        used = 0;
        for (uint32_t bits = MOST_BITS; bits > 0; bits--) {
            for (uint32_t i = 0; i < packer->field_count && used + bits <= WORD_BITS; i++) {
                CirClipChannel *channel = &packer->fields[i].channel;
                if (packer->fields[i].bits == bits && channel->mask == 0) {
                    channel->word = word_count;
                    channel->mask = ((1u << bits) - 1) << used;
                    used += bits;
                }
            }
        }
    }
    return CIR_MAX(word_count, 1);
}

// Writes a field into each row, and gives its channel as it is played.
static CirClipChannel write_field(const Field *field, const CirClipStrand *strand,
                                  CirLaneBits *rows)
{
    CirClipChannel channel = field->channel;
    if (channel.mask == 0) {
        return channel;
    }

    const uint32_t shift = (uint32_t)__builtin_ctz(channel.mask);
    const float most = (float)(channel.mask >> shift);
    for (size_t key = 0; key < strand->times.count; key++) {
        const CirLanes steps = (field->values[key] - channel.low) / channel.step;
        for (uint32_t lane = 0; lane < CIR_LANES; lane++) {
            const uint32_t number = (uint32_t)fminf(fmaxf(roundf(steps[lane]), 0), most);
            rows[key * strand->row_words + channel.word][lane] |= number << shift;
        }
    }
    channel.step /= (float)(1u << shift);
    return channel;
}

static bool write_strand(const Packer *packer, CirArena *arena, CirClipStrand *strand)
{
    strand->row_words = place_fields(packer);
    const uint32_t count = packer->times.count;
    const size_t rows_size = sizeof(CirLaneBits) * count * strand->row_words;
    CirLaneBits *rows = rows_size <= UINT32_MAX ? cir_arena_push(arena, rows_size) : NULL;
    CirClipChannel *channels = CIR_ARENA_NEW(arena, CirClipChannel, packer->field_count);
    float *times = cir_arena_copy(arena, packer->times.items, sizeof(float) * count);
    uint32_t *turned =
        cir_arena_copy(arena, packer->turned, sizeof(uint32_t) * packer->turned_count);
    if (rows == NULL || channels == NULL || times == NULL || turned == NULL) {
        return false;
    }

    CIR_SET_ITEMS(strand->times, times, count);
    CIR_SET_ITEMS(strand->rows, (uint8_t *)rows, (uint32_t)rows_size);
    CIR_SET_ITEMS(strand->channels, (uint8_t *)channels, sizeof *channels * packer->field_count);
    CIR_SET_ITEMS(strand->turned, turned, packer->turned_count);
    for (uint32_t i = 0; i < packer->field_count; i++) {
        channels[i] = write_field(&packer->fields[i], strand, rows);
    }
    return true;
}

static bool make_strand(const CirClipDraft *draft, const Band *first, uint32_t band_count,
                        CirArena *arena, CirClipStrand *strand)
{
    const size_t most_curves = (size_t)band_count * CIR_LANES * CIR_JOINT_CURVES;
    CirCurveList moving = {CIR_ARENA_NEW(draft->arena, uint32_t, most_curves)};
    Packer packer = {
        .draft = draft,
        .times = first->given,
        .fields = CIR_ARENA_NEW(draft->arena, Field, band_count * CIR_GROUP_CHANNELS),
        .turned = CIR_ARENA_NEW(draft->arena, uint32_t, band_count),
    };
    if (moving.items == NULL || packer.fields == NULL || packer.turned == NULL) {
        return false;
    }

    for (const Band *band = first; band != NULL; band = band->next) {
        list_moving(draft, band, &moving);
    }
    bool is_made = cir_keys_fit(draft, moving, &packer.times);
    for (const Band *band = first; is_made && band != NULL; band = band->next) {
        is_made = add_band(&packer, band);
    }

    strand->has_shapes = first->has_shapes;
    return is_made && write_strand(&packer, arena, strand);
}

static bool make_band(const CirClipDraft *draft, uint32_t number, Band *band)
{
    const CirSkeleton *skeleton = draft->skeleton;
    const uint32_t group_count = cir_skeleton_group_count(skeleton);
    band->has_shapes = number >= group_count;
    band->index = band->has_shapes ? number - group_count : number;

    const uint32_t first = band->index * CIR_LANES;
    const uint32_t total = band->has_shapes ? skeleton->shapes.count : skeleton->joints.count;
    band->lanes = CIR_MIN(total - first, CIR_LANES);
    band->first_curve =
        band->has_shapes ? cir_shape_curve(skeleton, first) : cir_joint_curve(first, 0);

    uint32_t curves[CIR_LANES * CIR_JOINT_CURVES];
    CirCurveList moving = {curves};
    list_moving(draft, band, &moving);
    return cir_keys_given(draft, moving, &band->given);
}

// Chains to the first band all that have keys at the same times, and counts the chain.
static uint32_t gather_strand(Band *bands, uint32_t count)
{
    const CirKeyTimes times = bands->given;
    Band *last = bands;
    uint32_t length = 1;
    for (Band *band = bands + 1; band < bands + count; band++) {
        if (band->has_shapes == bands->has_shapes && band->given.count == times.count &&
            memcmp(band->given.items, times.items, sizeof(float) * times.count) == 0) {
            band->is_placed = true;
            last->next = band;
            last = band;
            length++;
        }
    }
    return length;
}

bool cir_clip_compress(const CirClipDraft *draft, CirArena *arena, CirAnimationClip *clip)
{
    const uint32_t count = cir_skeleton_group_count(draft->skeleton) +
                           (draft->skeleton->shapes.count + CIR_LANES - 1) / CIR_LANES;
    Band *bands = CIR_ARENA_NEW(draft->arena, Band, count);
    CirClipStrand *strands = CIR_ARENA_NEW(arena, CirClipStrand, count);
    bool is_made = bands != NULL && strands != NULL;
    for (uint32_t i = 0; is_made && i < count; i++) {
        is_made = make_band(draft, i, &bands[i]);
    }

    uint32_t strand_count = 0;
    for (uint32_t i = 0; is_made && i < count; i++) {
        if (!bands[i].is_placed) {
            const uint32_t band_count = gather_strand(&bands[i], count - i);
            is_made = make_strand(draft, &bands[i], band_count, arena, &strands[strand_count]);
            strand_count += strands[strand_count].channels.count > 0;
        }
    }
    CIR_SET_ITEMS(clip->strands, strands, strand_count);
    return is_made;
}
