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
    {"NULL", "use none"},
    {"atan2f", "use atan2"},
    {"bool", "use int, with true and false"},
    {"cosf", "use cos"},
    {"fabs", "use abs"},
    {"fabsf", "use abs"},
    {"floorf", "use floor"},
    {"malloc", "use an array of a fixed size"},
    {"nil", "use none"},
    {"null", "use none"},
    {"nullptr", "use none"},
    {"printf", "use print, which takes any values"},
    {"puts", "use print"},
    {"sinf", "use sin"},
    {"sleep", "use wait, in a thread function"},
    {"sqrtf", "use sqrt"},
    {"strcmp", "compare strings with =="},
    {"strlen", "use length"},
    {"this", "use self"},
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
