// The C library's transcendental functions differ between systems in their last bits, which would
// break replays. The program defines them itself, over SLEEF's forms that give the same bits on
// every processor, and exports them so that cglm, Lua and other libraries call these too.
// cmake/flags.cmake has the same list.
#include <math.h>
#include <sleef.h>

// The linker is told to look for this, which brings the file in ahead of libm.
extern const int cir_repeatable_math_linked;
const int cir_repeatable_math_linked = 1;

// SLEEF names each form by its largest error: u10 is 1.0 units in the last place.
#define DEFINE_UNARY(name, float_error)                                                            \
    double name(double x)                                                                          \
    {                                                                                              \
        return Sleef_cinz_##name##d1_u10purec(x);                                                  \
    }                                                                                              \
    float name##f(float x)                                                                         \
    {                                                                                              \
        return Sleef_cinz_##name##f1_##float_error##purec(x);                                      \
    }

#define DEFINE_BINARY(name)                                                                        \
    double name(double x, double y)                                                                \
    {                                                                                              \
        return Sleef_cinz_##name##d1_u10purec(x, y);                                               \
    }                                                                                              \
    float name##f(float x, float y)                                                                \
    {                                                                                              \
        return Sleef_cinz_##name##f1_u10purec(x, y);                                               \
    }

// Every rotation calls these two, and the coarser form is three times as fast.
DEFINE_UNARY(sin, u35)
DEFINE_UNARY(cos, u35)

DEFINE_UNARY(tan, u10)
DEFINE_UNARY(asin, u10)
DEFINE_UNARY(acos, u10)
DEFINE_UNARY(atan, u10)
DEFINE_UNARY(exp, u10)
DEFINE_UNARY(exp2, u10)
DEFINE_UNARY(log, u10)
DEFINE_UNARY(log2, u10)
DEFINE_UNARY(log10, u10)
DEFINE_BINARY(atan2)
DEFINE_BINARY(pow)

// Compilers merge a sine and a cosine into these, so they must agree with the two apart.
void sincos(double x, double *sine, double *cosine);
void sincosf(float x, float *sine, float *cosine);

void sincos(double x, double *sine, double *cosine)
{
    *sine = sin(x);
    *cosine = cos(x);
}

void sincosf(float x, float *sine, float *cosine)
{
    *sine = sinf(x);
    *cosine = cosf(x);
}
