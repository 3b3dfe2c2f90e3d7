// What C+ has built in, for C and C++: gcc reads this before a program of twin_programs.py.
#pragma once

#include <stdio.h>

#define thread
#define yield()
#define wait(seconds)
#define sqrt __builtin_sqrtf
#define floor __builtin_floorf

static int min(int a, int b)
{
    return a < b ? a : b;
}

static int max(int a, int b)
{
    return a > b ? a : b;
}

static int abs_int(int x)
{
    return x < 0 ? (int)(0U - (unsigned)x) : x;
}

static float abs_float(float x)
{
    return __builtin_fabsf(x);
}

static void put_int(int x, char end)
{
    printf("%d%c", x, end);
}

static void put_float(float x, char end)
{
    printf("%g%c", x, end);
}

static void put_text(const char *x, char end)
{
    printf("%s%c", x, end);
}

#define PRINT_1(a) put(a, '\n')
#define PRINT_2(a, b) (put(a, ' '), PRINT_1(b))
#define PRINT_3(a, b, c) (put(a, ' '), PRINT_2(b, c))
#define FOURTH(a, b, c, d, ...) d
#define print(...) FOURTH(__VA_ARGS__, PRINT_3, PRINT_2, PRINT_1, unused)(__VA_ARGS__)

#ifndef __cplusplus

#define abs(x) _Generic((x), float : abs_float, int : abs_int)(x)
#define put(x, end) _Generic((x), float : put_float, int : put_int, char * : put_text)(x, end)

#else

// clang-format off
static int abs(int x) { return abs_int(x); }
static float abs(float x) { return abs_float(x); }
static void put(int x, char end) { put_int(x, end); }
static void put(float x, char end) { put_float(x, end); }
static void put(const char *x, char end) { put_text(x, end); }

struct vector {
    float x = 0, y = 0, z = 0;
    vector() = default;
    vector(float x, float y, float z) : x(x), y(y), z(z) {}
};

static vector operator-(vector a) { return vector(-a.x, -a.y, -a.z); }
static vector operator+(vector a, vector b) { return vector(a.x + b.x, a.y + b.y, a.z + b.z); }
static vector operator-(vector a, vector b) { return vector(a.x - b.x, a.y - b.y, a.z - b.z); }
static vector operator*(vector a, float b) { return vector(a.x * b, a.y * b, a.z * b); }
static vector operator*(float a, vector b) { return b * a; }
static vector operator/(vector a, float b) { return vector(a.x / b, a.y / b, a.z / b); }
static void operator+=(vector &a, vector b) { a = a + b; }
static void operator-=(vector &a, vector b) { a = a - b; }
static void operator*=(vector &a, float b) { a = a * b; }
static void operator/=(vector &a, float b) { a = a / b; }
static float dot(vector a, vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
// clang-format on

static vector cross(vector a, vector b)
{
    return vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

#endif
