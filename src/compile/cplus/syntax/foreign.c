#include "compile/cplus/syntax/foreign.h"

#include "cirrate/types.h"

#include <string.h>

typedef struct Advice {
    const char *word;
    const char *text;
} Advice;

static const Advice keywords[] = {
    {"auto", "write the type"},
    {"char", "use string for text, or int for one character"},
    {"double", "use float"},
    {"enum", "declare each value as a const int"},
    {"extern", "include the file that declares it"},
    {"goto", "use a loop, break or return"},
    {"inline", "leave it out"},
    {"long", "use int, which has 32 bits"},
    {"register", "leave it out"},
    {"short", "use int"},
    {"signed", "use int"},
    {"sizeof", "length(array) gives the number of items"},
    {"static", "use a global, of which each entity has its own"},
    {"struct", "use a variable or an array for each field"},
    {"typedef", "write the type itself"},
    {"union", "use a variable for each field"},
    {"unsigned", "use int, which wraps"},
    {"volatile", "leave it out"},
};

static const Advice names[] = {
    {"FLT_MAX", "write 3.4e38"},
    {"INT_MAX", "write 2147483647"},
    {"M_E", "use exp(1)"},
    {"M_PI", "use PI"},
    {"M_PI_2", "use PI / 2"},
    {"NULL", "use none"},
    {"RAND_MAX", "use random.integer(low, high), or random.number() for a float below 1"},
    {"acosf", "use acos"},
    {"asinf", "use asin"},
    {"atan2f", "use atan2"},
    {"atanf", "use atan"},
    {"bool", "use int, with true and false"},
    {"cbrt", "use pow(x, 1.0 / 3)"},
    {"ceilf", "use ceil"},
    {"cosf", "use cos"},
    {"cosh", "work it out from exp"},
    {"cout", "use print, which takes any values"},
    {"exp2", "use pow(2, x)"},
    {"expf", "use exp"},
    {"fabs", "use abs"},
    {"fabsf", "use abs"},
    {"floorf", "use floor"},
    {"fmax", "use max"},
    {"fmaxf", "use max"},
    {"fmin", "use min"},
    {"fminf", "use min"},
    {"fmodf", "use fmod"},
    {"fprintf", "use print, which takes any values"},
    {"hypot", "use length(vector(x, y, 0))"},
    {"itoa", "cast each value with (string), and join them with +"},
    {"len", "use length"},
    {"log10", "use log(x) / log(10)"},
    {"log2", "use log(x) / log(2)"},
    {"logf", "use log"},
    {"malloc", "use an array of a fixed size"},
    {"mix", "use lerp"},
    {"mod", "use % for ints, or fmod"},
    {"nil", "use none"},
    {"null", "use none"},
    {"nullptr", "use none"},
    {"pi", "use PI"},
    {"powf", "use pow"},
    {"printf", "use print, which takes any values"},
    {"println", "use print, which takes any values"},
    {"putchar", "use print, which takes any values"},
    {"puts", "use print"},
    {"rand", "use random.integer(low, high), or random.number() for a float below 1"},
    {"roundf", "use round"},
    {"sinf", "use sin"},
    {"sinh", "work it out from exp"},
    {"sleep", "use wait, in a thread function"},
    {"snprintf", "cast each value with (string), and join them with +"},
    {"sprintf", "cast each value with (string), and join them with +"},
    {"sqrtf", "use sqrt"},
    {"srand", "use random.seed"},
    {"strcat", "join strings with +"},
    {"strcmp", "compare strings with =="},
    {"strcpy", "assign a string with ="},
    {"strlen", "use length"},
    {"strncpy", "use substring(text, first, count)"},
    {"substr", "use substring(text, first, count)"},
    {"tanf", "use tan"},
    {"tanh", "work it out from exp"},
    {"this", "use self"},
    {"to_string", "cast each value with (string), and join them with +"},
    {"tostring", "cast each value with (string), and join them with +"},
    {"trunc", "cast with (int)"},
};

static const char *find(const Advice *table, uint32_t count, const char *word)
{
    for (uint32_t i = 0; i < count; i++) {
        if (table[i].word[0] == word[0] && strcmp(table[i].word, word) == 0) {
            return table[i].text;
        }
    }
    return NULL;
}

const char *cir_cplus_foreign_keyword(const char *word)
{
    return find(keywords, CIR_COUNT(keywords), word);
}

const char *cir_cplus_foreign_name(const char *word)
{
    return find(names, CIR_COUNT(names), word);
}
