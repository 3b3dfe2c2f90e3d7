// script/cplus/arithmetic.h: what each operation of C+ means, where that is not one C operator.
//
// The interpreter, the constant folder and native code all use these, so they cannot differ. Native
// code embeds this file's text, so it includes only the C library. It needs -ffp-contract=off, and
// the engine's own sinf, powf and the like.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// Ints wrap, which C promises only of unsigned ones.

static inline int32_t cir_cplus_add_int(int32_t left, int32_t right)
{
    return (int32_t)((uint32_t)left + (uint32_t)right);
}

static inline int32_t cir_cplus_subtract_int(int32_t left, int32_t right)
{
    return (int32_t)((uint32_t)left - (uint32_t)right);
}

static inline int32_t cir_cplus_multiply_int(int32_t left, int32_t right)
{
    return (int32_t)((uint32_t)left * (uint32_t)right);
}

static inline int32_t cir_cplus_negate_int(int32_t value)
{
    return cir_cplus_subtract_int(0, value);
}

// The divisor is not 0. The least int over -1 would trap, so it wraps to itself.
static inline int32_t cir_cplus_divide_int(int32_t dividend, int32_t divisor)
{
    return divisor == -1 ? cir_cplus_negate_int(dividend) : dividend / divisor;
}

static inline int32_t cir_cplus_remainder_int(int32_t dividend, int32_t divisor)
{
    return divisor == -1 ? 0 : dividend % divisor;
}

static inline int32_t cir_cplus_shift_left_int(int32_t value, int32_t count)
{
    return (int32_t)((uint32_t)value << (count & 31));
}

static inline int32_t cir_cplus_shift_right_int(int32_t value, int32_t count)
{
    return value >> (count & 31);
}

static inline int32_t cir_cplus_min_int(int32_t left, int32_t right)
{
    return left < right ? left : right;
}

static inline int32_t cir_cplus_max_int(int32_t left, int32_t right)
{
    return left > right ? left : right;
}

static inline int32_t cir_cplus_abs_int(int32_t value)
{
    return value < 0 ? cir_cplus_negate_int(value) : value;
}

// A NaN loses to a number, as with fminf. Of 0 and -0, where fminf may give either, the right wins.
static inline float cir_cplus_min_float(float left, float right)
{
    return left < right || isnan(right) ? left : right;
}

static inline float cir_cplus_max_float(float left, float right)
{
    return left > right || isnan(right) ? left : right;
}

static inline int32_t cir_cplus_clamp_int(int32_t value, int32_t low, int32_t high)
{
    return cir_cplus_min_int(cir_cplus_max_int(value, low), high);
}

static inline float cir_cplus_clamp_float(float value, float low, float high)
{
    return cir_cplus_min_float(cir_cplus_max_float(value, low), high);
}

// This form gives each end exactly.
static inline float cir_cplus_lerp_float(float from, float to, float part)
{
    return from * (1 - part) + to * part;
}

// Truncates and saturates. NaN gives 0.
static inline int32_t cir_cplus_float_to_int(float value)
{
    const float limit = 2147483648.0F;
    if (fabsf(value) < limit) {
        return (int32_t)value;
    }
    if (isnan(value)) {
        return 0;
    }
    return value > 0 ? INT32_MAX : INT32_MIN;
}

typedef struct CirCplusVector {
    float x, y, z;
} CirCplusVector;

static inline CirCplusVector cir_cplus_add_vector(CirCplusVector left, CirCplusVector right)
{
    return (CirCplusVector){left.x + right.x, left.y + right.y, left.z + right.z};
}

static inline CirCplusVector cir_cplus_subtract_vector(CirCplusVector left, CirCplusVector right)
{
    return (CirCplusVector){left.x - right.x, left.y - right.y, left.z - right.z};
}

static inline CirCplusVector cir_cplus_multiply_vector(CirCplusVector vector, float factor)
{
    return (CirCplusVector){vector.x * factor, vector.y * factor, vector.z * factor};
}

static inline CirCplusVector cir_cplus_divide_vector(CirCplusVector vector, float divisor)
{
    return (CirCplusVector){vector.x / divisor, vector.y / divisor, vector.z / divisor};
}

static inline CirCplusVector cir_cplus_negate_vector(CirCplusVector vector)
{
    return (CirCplusVector){-vector.x, -vector.y, -vector.z};
}

static inline CirCplusVector cir_cplus_cross_vector(CirCplusVector left, CirCplusVector right)
{
    return (CirCplusVector){left.y * right.z - left.z * right.y,
                            left.z * right.x - left.x * right.z,
                            left.x * right.y - left.y * right.x};
}

static inline float cir_cplus_dot_vector(CirCplusVector left, CirCplusVector right)
{
    return left.x * right.x + left.y * right.y + left.z * right.z;
}

static inline float cir_cplus_length_vector(CirCplusVector vector)
{
    return sqrtf(cir_cplus_dot_vector(vector, vector));
}

static inline float cir_cplus_distance_vector(CirCplusVector left, CirCplusVector right)
{
    return cir_cplus_length_vector(cir_cplus_subtract_vector(left, right));
}

static inline CirCplusVector cir_cplus_lerp_vector(CirCplusVector from, CirCplusVector to,
                                                   float part)
{
    return (CirCplusVector){cir_cplus_lerp_float(from.x, to.x, part),
                            cir_cplus_lerp_float(from.y, to.y, part),
                            cir_cplus_lerp_float(from.z, to.z, part)};
}

// The zero vector gives zero. One whose square a float cannot hold is first scaled, exactly.
static inline CirCplusVector cir_cplus_normalize_vector(CirCplusVector vector)
{
    const float length = cir_cplus_length_vector(vector);
    if (length > 0x1p-60F && length < INFINITY) {
        return cir_cplus_divide_vector(vector, length);
    }

    const CirCplusVector scaled =
        cir_cplus_multiply_vector(vector, length < 1 ? 0x1p100F : 0x1p-100F);
    const float scaled_length = cir_cplus_length_vector(scaled);
    return scaled_length == 0 ? (CirCplusVector){0, 0, 0}
                              : cir_cplus_divide_vector(scaled, scaled_length);
}

static inline bool cir_cplus_equal_vector(CirCplusVector left, CirCplusVector right)
{
    return left.x == right.x && left.y == right.y && left.z == right.z;
}

// A string that is written has this much room. One that is read ends at its first zero byte, or
// else one byte short of this, so even a damaged one is safe. Results may overlap inputs.
enum {
    CIR_CPLUS_STRING_SIZE = 256
};

static inline int32_t cir_cplus_length_string(const char *string)
{
    const char *end = memchr(string, 0, CIR_CPLUS_STRING_SIZE - 1);
    return end == NULL ? CIR_CPLUS_STRING_SIZE - 1 : (int32_t)(end - string);
}

static inline void cir_cplus_copy_string(char *result, const char *string)
{
    const size_t length = (size_t)cir_cplus_length_string(string);
    memmove(result, string, length);
    result[length] = '\0';
}

static inline bool cir_cplus_equal_string(const char *left, const char *right)
{
    return strncmp(left, right, CIR_CPLUS_STRING_SIZE - 1) == 0;
}

// False, with nothing written, if the two would not fit.
static inline bool cir_cplus_add_string(char *result, const char *left, const char *right)
{
    const size_t left_length = (size_t)cir_cplus_length_string(left);
    const size_t right_length = (size_t)cir_cplus_length_string(right);
    if (left_length + right_length >= CIR_CPLUS_STRING_SIZE) {
        return false;
    }

    char joined[CIR_CPLUS_STRING_SIZE];
    memcpy(joined, left, left_length);
    memcpy(joined + left_length, right, right_length);
    joined[left_length + right_length] = '\0';
    memcpy(result, joined, left_length + right_length + 1);
    return true;
}

// The nearest place at or before `offset` that is within the string and splits no character.
static inline size_t cir_cplus_cut_string(const char *string, int64_t offset)
{
    const int32_t length = cir_cplus_length_string(string);
    if (offset >= length) {
        return (size_t)length;
    }

    while (offset > 0 && (string[offset] & 0xC0) == 0x80) {
        offset--;
    }
    return offset < 0 ? 0 : (size_t)offset;
}

static inline void cir_cplus_slice_string(char *result, const char *string, int32_t first,
                                          int32_t count)
{
    const size_t begin = cir_cplus_cut_string(string, first);
    const size_t end = cir_cplus_cut_string(string, (int64_t)first + cir_cplus_max_int(count, 0));
    memmove(result, string + begin, end - begin);
    result[end - begin] = '\0';
}

// The text of a value, for `print` and for `(string)`.

static inline void cir_cplus_int_to_string(char *result, int32_t value)
{
    snprintf(result, CIR_CPLUS_STRING_SIZE, "%d", (int)value);
}

// A NaN's sign depends on the processor and on the order of operands, so it must never show.
static inline double cir_cplus_printable_float(float value)
{
    return isnan(value) ? (double)NAN : (double)value;
}

static inline void cir_cplus_float_to_string(char *result, float value)
{
    snprintf(result, CIR_CPLUS_STRING_SIZE, "%g", cir_cplus_printable_float(value));
}

static inline void cir_cplus_vector_to_string(char *result, CirCplusVector vector)
{
    snprintf(result, CIR_CPLUS_STRING_SIZE, "%g %g %g", cir_cplus_printable_float(vector.x),
             cir_cplus_printable_float(vector.y), cir_cplus_printable_float(vector.z));
}
