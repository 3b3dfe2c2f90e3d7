#include "script/lua/pattern_class.h"

// A `]` that comes first is a member, so no set is empty.
static const char *skip_set(const CirLuaMatcher *matcher, const char *bracket)
{
    const char *end = matcher->pattern.end;
    const char *first = bracket + 1 < end && bracket[1] == '^' ? bracket + 2 : bracket + 1;
    for (const char *at = first; at < end; at++) {
        if (*at == ']' && at != first) {
            return at + 1;
        }
        if (*at == '%' && at + 1 < end) {
            at++;
        }
    }

    luaL_error(matcher->state, "malformed pattern (missing ']'); write %%[ for a bracket itself");
    return end;
}

CirLuaSlice cir_lua_class_read(const CirLuaMatcher *matcher, const char *at)
{
    if (*at == '[') {
        return (CirLuaSlice){at, skip_set(matcher, at)};
    }
    if (*at == '%' && at + 1 == matcher->pattern.end) {
        luaL_error(matcher->state, "malformed pattern (ends with '%%'); write %%%% for the sign");
    }
    return (CirLuaSlice){at, *at == '%' ? at + 2 : at + 1};
}

static bool is_between(char character, char low, char high)
{
    return (uint8_t)character >= (uint8_t)low && (uint8_t)character <= (uint8_t)high;
}

static bool is_letter(char character)
{
    return is_between(character, 'a', 'z') || is_between(character, 'A', 'Z');
}

static bool is_digit(char character)
{
    return is_between(character, '0', '9');
}

// `name` is what follows the `%`. A capital stands for all that its small letter does not.
static bool escape_has(char name, char character)
{
    const bool wanted = !is_between(name, 'A', 'Z');
    switch (wanted ? name : name - 'A' + 'a') {
    case 'a':
        return wanted == is_letter(character);
    case 'c':
        return wanted == (is_between(character, 0, 31) || character == 127);
    case 'd':
        return wanted == is_digit(character);
    case 'g':
        return wanted == is_between(character, '!', '~');
    case 'l':
        return wanted == is_between(character, 'a', 'z');
    case 'p':
        return wanted ==
               (is_between(character, '!', '~') && !is_letter(character) && !is_digit(character));
    case 's':
        return wanted == (character == ' ' || is_between(character, '\t', '\r'));
    case 'u':
        return wanted == is_between(character, 'A', 'Z');
    case 'w':
        return wanted == (is_letter(character) || is_digit(character));
    case 'x':
        return wanted == (is_digit(character) || is_between(character, 'a', 'f') ||
                          is_between(character, 'A', 'F'));
    case 'z': // From Lua 5.1, and still common in libraries.
        return wanted == (character == '\0');
    default:
        return name == character;
    }
}

static bool members_have(const char *at, const char *end, char character)
{
    bool is_member = false;
    while (at < end && !is_member) {
        if (*at == '%') {
            is_member = escape_has(at[1], character);
            at += 2;
        } else if (end - at > 2 && at[1] == '-') {
            is_member = is_between(character, at[0], at[2]);
            at += 3;
        } else {
            is_member = *at == character;
            at += 1;
        }
    }
    return is_member;
}

bool cir_lua_class_has(CirLuaSlice class, char character)
{
    switch (class.begin[0]) {
    case '.':
        return true;
    case '%':
        return escape_has(class.begin[1], character);
    case '[':
        return class.begin[1] == '^' ? !members_have(class.begin + 2, class.end - 1, character)
                                     : members_have(class.begin + 1, class.end - 1, character);
    default:
        return class.begin[0] == character;
    }
}
