// script/cplus/arithmetic.h: what each operation of C+ means, where that is not one C operator.
//
// The interpreter, the constant folder and native code all use these, so they cannot differ. Native
// code embeds this file's text, so it includes only the C library. It needs -ffp-contract=off, and
// the engine's own sinf, cosf and atan2f.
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

// A vector of no length gives zero.
static inline CirCplusVector cir_cplus_normalize_vector(CirCplusVector vector)
{
    const float length = cir_cplus_length_vector(vector);
    return length == 0 ? (CirCplusVector){0, 0, 0} : cir_cplus_divide_vector(vector, length);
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
