// script-bench: the `script` kernels in C. Writes measure.py's marks.
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    SIEVE_SIZE = 1000000,
    BODIES = 64
};

typedef struct Vector {
    float x, y, z;
} Vector;

// Keeps the compiler from working an answer out.
static int hidden(int size)
{
    volatile int kept = size;
    return kept;
}

static int fib(int n)
{
    return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

static int ackermann(int m, int n)
{
    if (m == 0) {
        return n + 1;
    }
    return ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
}

static int loop(int count)
{
    int x = 1;
    for (int i = 0; i < count; i++) {
        x = (x * 31 + i) % 1000003;
    }
    return x;
}

static int sieve(int last)
{
    static char flags[SIEVE_SIZE + 1];
    int count = 0;

    for (int pass = 0; pass < 8; pass++) {
        for (int i = 2; i <= last; i++) {
            flags[i] = 1;
        }
        for (int i = 2; i <= last; i++) {
            if (flags[i]) {
                count++;
                for (int k = i + i; k <= last; k += i) {
                    flags[k] = 0;
                }
            }
        }
    }
    return count;
}

static int mandelbrot(int side)
{
    int total = 0;
    for (int py = 0; py < side; py++) {
        const float ci = (float)py * 3.0F / (float)side - 1.5F;
        for (int px = 0; px < side; px++) {
            const float cr = (float)px * 3.0F / (float)side - 2.0F;
            float x = 0;
            float y = 0;
            for (int n = 0; n < 100; n++) {
                const float xx = x * x;
                const float yy = y * y;
                if (xx + yy > 4.0F) {
                    break;
                }
                y = 2.0F * x * y + ci;
                x = xx - yy + cr;
                total++;
            }
        }
    }
    return total;
}

static Vector add_scaled(Vector start, Vector step, float scale)
{
    return (Vector){start.x + step.x * scale, start.y + step.y * scale, start.z + step.z * scale};
}

static float square_length(Vector vector)
{
    return vector.x * vector.x + vector.y * vector.y + vector.z * vector.z;
}

static float nbody(int steps)
{
    Vector positions[BODIES];
    Vector velocities[BODIES];
    for (int i = 0; i < BODIES; i++) {
        const int cell[] = {i % 4, i / 4 % 4, i / 16};
        positions[i] = (Vector){cell[0] - 1.5F, cell[1] - 1.5F, cell[2] - 1.5F};
        velocities[i] = (Vector){-0.5F * positions[i].y, 0.5F * positions[i].x, 0};
    }

    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < BODIES; i++) {
            Vector pull = {0, 0, 0};
            for (int j = 0; j < BODIES; j++) {
                const Vector offset = add_scaled(positions[j], positions[i], -1);
                const float square = square_length(offset) + 0.25F;
                pull = add_scaled(pull, offset, 0.1F / (square * sqrtf(square)));
            }
            velocities[i] = add_scaled(velocities[i], pull, 0.001F);
        }
        for (int i = 0; i < BODIES; i++) {
            positions[i] = add_scaled(positions[i], velocities[i], 0.001F);
        }
    }

    float sum = 0;
    for (int i = 0; i < BODIES; i++) {
        sum += square_length(positions[i]);
    }
    return sum;
}

// NaN if there is no such kernel.
static double run(const char *kernel)
{
    if (strcmp(kernel, "fib") == 0) {
        return fib(hidden(32));
    }
    if (strcmp(kernel, "ackermann") == 0) {
        return ackermann(hidden(3), hidden(9));
    }
    if (strcmp(kernel, "loop") == 0) {
        return loop(hidden(40000000));
    }
    if (strcmp(kernel, "sieve") == 0) {
        return sieve(hidden(SIEVE_SIZE));
    }
    if (strcmp(kernel, "mandelbrot") == 0) {
        return mandelbrot(hidden(800));
    }
    return strcmp(kernel, "nbody") == 0 ? nbody(hidden(1000)) : NAN;
}

int main(int argument_count, char **arguments)
{
    if (argument_count != 2) {
        fputs("usage: script-bench KERNEL\n", stderr);
        return 2;
    }

    fputs("@begin\n", stderr);
    const volatile double result = run(arguments[1]);
    fputs("@end steps=1\n", stderr);
    fprintf(stderr, "@check %f\n", result);
    return 0;
}
