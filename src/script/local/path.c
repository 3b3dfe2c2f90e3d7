#include "script/local/path.h"

#include "base/name.h"

#include <stdlib.h>
#include <string.h>

#define ROW "[row]"
#define PLAYER "[player]"

enum {
    MOST_DIGITS = 9
};

static CirValueStep *add_step(CirValuePath *path, CirValueStepKind kind, CirError *error)
{
    if (path->count == CIR_VALUE_PATH_MAX_STEPS) {
        cir_error_set(error, CIR_ERROR_LIMIT, CIR_NOWHERE, "it has more than %d steps",
                      CIR_VALUE_PATH_MAX_STEPS);
        return NULL;
    }

    CirValueStep *step = &path->steps[path->count++];
    *step = (CirValueStep){.kind = kind, .key = ""};
    return step;
}

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static bool is_of_key(char letter)
{
    return is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

// Each of these gives what follows the step, or NULL.

static const char *read_key(CirValuePath *path, const char *text, CirError *error)
{
    size_t length = 0;
    while (is_of_key(text[length])) {
        length++;
    }
    if (length == 0 || length >= CIR_VALUE_KEY_BYTES || is_digit(text[0])) {
        cir_error_set(error, CIR_ERROR_SYNTAX, CIR_NOWHERE,
                      "a dot must be followed by a name of up to %d letters, digits and "
                      "underscores; write an index as [1]",
                      CIR_VALUE_KEY_BYTES - 1);
        return NULL;
    }

    CirValueStep *step = add_step(path, CIR_STEP_KEY, error);
    if (step == NULL || !cir_name_intern(text, length, &step->name, error)) {
        return NULL;
    }
    step->key = cir_name_find(step->name);
    return text + length;
}

static const char *read_index(CirValuePath *path, const char *text, CirError *error)
{
    const size_t length = strspn(text, "0123456789");
    if (length == 0 || length > MOST_DIGITS || text[length] != ']') {
        cir_error_set(
            error, CIR_ERROR_SYNTAX, CIR_NOWHERE,
            "an index must be a whole number in brackets, as in [1], or [row] or [player]");
        return NULL;
    }

    CirValueStep *step = add_step(path, CIR_STEP_INDEX, error);
    if (step == NULL) {
        return NULL;
    }
    step->index = (uint32_t)strtoul(text, NULL, 10);
    return text + length + 1;
}

static const char *read_row(CirValuePath *path, const char *rest, int32_t row, CirError *error)
{
    if (row < 0) {
        cir_error_set(error, CIR_ERROR_VALUE, CIR_NOWHERE, "only what is in a list has a row");
        return NULL;
    }

    CirValueStep *step = add_step(path, CIR_STEP_ROW, error);
    if (step == NULL) {
        return NULL;
    }
    step->index = (uint32_t)row;
    return rest;
}

bool cir_value_path_extend(CirValuePath *path, const char *text, int32_t row, CirError *error)
{
    while (text != NULL && text[0] != '\0') {
        if (text[0] == '.') {
            text = read_key(path, text + 1, error);
        } else if (strncmp(text, ROW, strlen(ROW)) == 0) {
            text = read_row(path, text + strlen(ROW), row, error);
        } else if (strncmp(text, PLAYER, strlen(PLAYER)) == 0) {
            text = add_step(path, CIR_STEP_PLAYER, error) == NULL ? NULL : text + strlen(PLAYER);
        } else if (text[0] == '[') {
            text = read_index(path, text + 1, error);
        } else {
            return cir_fail(error, CIR_ERROR_SYNTAX, CIR_NOWHERE,
                            "expected only names and indices, not \"%.40s\"; work anything more "
                            "out in the menu's script",
                            text);
        }
    }
    return text != NULL;
}
