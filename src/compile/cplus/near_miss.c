#include "compile/cplus/near_miss.h"

#include "base/suggest.h"

#include <ctype.h>
#include <string.h>

enum {
    SHORTEST_NAME = 4
};

static bool is_ending(const char *rest)
{
    return strcmp(rest, "d") == 0 || strcmp(rest, "s") == 0;
}

static bool go_together(const char *left, const char *right)
{
    while (*left != '\0' && *left == *right) {
        left++;
        right++;
    }
    return isdigit((unsigned char)*left) || isdigit((unsigned char)*right) ||
           (*left == '\0' && is_ending(right)) || (*right == '\0' && is_ending(left));
}

// Of names as short as `won` and `win`, one other letter makes another word.
static bool are_short_words(const char *called, const char *defined)
{
    const size_t group = strcspn(called, ":") + strlen("::");
    return strncmp(called, defined, group) == 0 && strlen(called) < group + SHORTEST_NAME &&
           strlen(defined) < group + SHORTEST_NAME;
}

bool cir_cplus_is_near_miss(const char *called, const char *defined)
{
    const size_t length = strlen(called);
    if (strlen(defined) + 1 < length || strlen(defined) > length + 1 ||
        strcmp(called, defined) == 0 || go_together(called, defined) ||
        are_short_words(called, defined)) {
        return false;
    }

    CirSuggestion suggestion = {.typed = called};
    cir_suggestion_offer(&suggestion, defined);
    return suggestion.distance <= 1;
}
