// A pattern is a row of items with no alternatives, so the only choice is how much a repeat takes.
// Each repeat that could take another amount waits on a stack, and a failure goes back to the
// latest.
#include "script/lua/pattern.h"

#include "script/lua/pattern_class.h"

#include <string.h>

enum {
    MOST_CHOICES = 200,
    BYTES_PER_STEP = 4, // So a step costs an instruction.
    BYTES_BETWEEN_PAYMENTS = 256,
};

// All that going back must restore. Captures are simply written again.
typedef struct Cursor {
    const char *item;
    const char *text;
    uint32_t capture_count;
    uint32_t open_captures;
} Cursor;

typedef struct Choice {
    Cursor after; // With the amount that is being tried.
    CirLuaSlice class;
    const char *shortest; // How far it may shrink. NULL for `-`, which grows.
} Choice;

typedef struct Attempt {
    CirLuaMatcher *matcher;
    Cursor cursor;
    Choice *choices;
    uint32_t choice_count;
} Attempt;

static void pay(CirLuaMatcher *matcher, size_t bytes)
{
    matcher->unpaid_bytes += bytes;
    if (matcher->unpaid_bytes >= BYTES_BETWEEN_PAYMENTS) {
        cir_lua_charge_bytes(matcher->state, matcher->unpaid_bytes);
        matcher->unpaid_bytes = 0;
    }
}

static bool is_in_class(CirLuaMatcher *matcher, CirLuaSlice class, const char *text)
{
    pay(matcher, cir_lua_slice_size(class));
    return text < matcher->subject.end && cir_lua_class_has(class, *text);
}

// The byte of the pattern that is `offset` past the cursor, or 0 beyond the end.
static char peek(const Attempt *attempt, ptrdiff_t offset)
{
    const char *item = attempt->cursor.item;
    return (char)(attempt->matcher->pattern.end - item > offset ? item[offset] : 0);
}

static void keep_choice(Attempt *attempt, CirLuaSlice class, const char *shortest)
{
    if (attempt->choice_count == MOST_CHOICES) {
        luaL_error(attempt->matcher->state, "pattern too complex; it may have %d repeats",
                   MOST_CHOICES);
        return;
    }
    attempt->choices[attempt->choice_count++] = (Choice){attempt->cursor, class, shortest};
}

// False if no repeat has an amount left to try.
static bool go_back(Attempt *attempt)
{
    for (; attempt->choice_count > 0; attempt->choice_count--) {
        Choice *choice = &attempt->choices[attempt->choice_count - 1];
        const bool grows = choice->shortest == NULL;
        if (grows ? is_in_class(attempt->matcher, choice->class, choice->after.text)
                  : choice->after.text > choice->shortest) {
            choice->after.text += grows ? 1 : -1;
            attempt->cursor = choice->after;
            return true;
        }
    }
    return false;
}

// Each `take_` function moves the cursor past one item, or else gives false.
static bool take_longest(Attempt *attempt, CirLuaSlice class, size_t least, size_t most)
{
    const char *start = attempt->cursor.text;
    size_t count = 0;
    while (count < most && is_in_class(attempt->matcher, class, start + count)) {
        count++;
    }

    attempt->cursor.text += count;
    if (count > least) {
        keep_choice(attempt, class, start + least);
    }
    return count >= least;
}

static bool take_class(Attempt *attempt)
{
    const CirLuaSlice class = cir_lua_class_read(attempt->matcher, attempt->cursor.item);
    attempt->cursor.item = class.end;
    const char repeat = peek(attempt, 0);
    if (repeat != '*' && repeat != '+' && repeat != '?' && repeat != '-') {
        return take_longest(attempt, class, 1, 1);
    }

    attempt->cursor.item++;
    if (repeat != '-') {
        return take_longest(attempt, class, repeat == '+' ? 1 : 0, repeat == '?' ? 1 : SIZE_MAX);
    }
    if (is_in_class(attempt->matcher, class, attempt->cursor.text)) {
        keep_choice(attempt, class, NULL);
    }
    return true;
}

static bool take_opening(Attempt *attempt)
{
    Cursor *cursor = &attempt->cursor;
    if (cursor->capture_count == CIR_LUA_MOST_CAPTURES) {
        luaL_error(attempt->matcher->state, "too many captures; a pattern may have %d",
                   CIR_LUA_MOST_CAPTURES);
        return false;
    }

    const bool is_position = peek(attempt, 1) == ')';
    cursor->item += is_position ? 2 : 1;
    cursor->open_captures |= is_position ? 0 : 1U << cursor->capture_count;
    attempt->matcher->captures[cursor->capture_count++] = (CirLuaSlice){cursor->text, NULL};
    return true;
}

static bool take_closing(Attempt *attempt)
{
    Cursor *cursor = &attempt->cursor;
    if (cursor->open_captures == 0) {
        luaL_error(attempt->matcher->state,
                   "invalid pattern capture; write %%) for a parenthesis itself");
        return false;
    }

    const int innermost = 31 - __builtin_clz(cursor->open_captures);
    cursor->open_captures &= ~(1U << innermost);
    cursor->item++;
    attempt->matcher->captures[innermost].end = cursor->text;
    return true;
}

// %1 to %9
static bool take_copy(Attempt *attempt)
{
    CirLuaMatcher *matcher = attempt->matcher;
    Cursor *cursor = &attempt->cursor;
    const uint32_t index = (uint32_t)(peek(attempt, 1) - '1');
    if (index >= cursor->capture_count || (cursor->open_captures & 1U << index) != 0) {
        luaL_error(matcher->state, "invalid capture index %%%c in pattern", peek(attempt, 1));
        return false;
    }

    const CirLuaSlice capture = matcher->captures[index];
    if (capture.end == NULL || capture.end - capture.begin > matcher->subject.end - cursor->text) {
        return false;
    }

    const char *start = cursor->text;
    const size_t size = cir_lua_slice_size(capture);
    pay(matcher, size);
    cursor->item += 2;
    cursor->text += size;
    return memcmp(capture.begin, start, size) == 0;
}

// %bxy
static bool take_balanced(Attempt *attempt)
{
    CirLuaMatcher *matcher = attempt->matcher;
    Cursor *cursor = &attempt->cursor;
    if (matcher->pattern.end - cursor->item < 4) {
        luaL_error(matcher->state, "malformed pattern (missing arguments to '%%b')");
    }

    const char opening = peek(attempt, 2);
    const char closing = peek(attempt, 3);
    if (cursor->text == matcher->subject.end || *cursor->text != opening) {
        return false;
    }

    size_t depth = 1;
    for (cursor->text++; depth > 0 && cursor->text < matcher->subject.end; cursor->text++) {
        pay(matcher, 1);
        if (*cursor->text == closing) {
            depth--;
        } else if (*cursor->text == opening) {
            depth++;
        }
    }
    cursor->item += 4;
    return depth == 0;
}

// %f[set]. Both ends of the subject count as a zero byte.
static bool take_frontier(Attempt *attempt)
{
    CirLuaMatcher *matcher = attempt->matcher;
    if (peek(attempt, 2) != '[') {
        luaL_error(matcher->state, "missing '[' after '%%f' in pattern");
    }

    const CirLuaSlice set = cir_lua_class_read(matcher, attempt->cursor.item + 2);
    const char *text = attempt->cursor.text;
    const char before = (char)(text == matcher->subject.begin ? 0 : text[-1]);
    const char after = (char)(text == matcher->subject.end ? 0 : text[0]);
    pay(matcher, cir_lua_slice_size(set));
    attempt->cursor.item = set.end;
    return !cir_lua_class_has(set, before) && cir_lua_class_has(set, after);
}

static bool take_escape(Attempt *attempt)
{
    const char name = peek(attempt, 1);
    if (name == 'b') {
        return take_balanced(attempt);
    }
    if (name == 'f') {
        return take_frontier(attempt);
    }
    return name >= '0' && name <= '9' ? take_copy(attempt) : take_class(attempt);
}

// Anywhere but at the end of the pattern, it is an ordinary character.
static bool take_dollar(Attempt *attempt)
{
    if (attempt->cursor.item + 1 != attempt->matcher->pattern.end) {
        return take_class(attempt);
    }

    attempt->cursor.item++;
    return attempt->cursor.text == attempt->matcher->subject.end;
}

static bool take_item(Attempt *attempt)
{
    switch (*attempt->cursor.item) {
    case '(':
        return take_opening(attempt);
    case ')':
        return take_closing(attempt);
    case '%':
        return take_escape(attempt);
    case '$':
        return take_dollar(attempt);
    default:
        return take_class(attempt);
    }
}

bool cir_lua_match_at(CirLuaMatcher *matcher, const char *start)
{
    Choice choices[MOST_CHOICES];
    Attempt attempt = {matcher, {matcher->pattern.begin, start}, choices};
    while (attempt.cursor.item < matcher->pattern.end) {
        pay(matcher, BYTES_PER_STEP);
        if (!take_item(&attempt) && !go_back(&attempt)) {
            return false;
        }
    }

    pay(matcher, BYTES_PER_STEP);
    matcher->whole = (CirLuaSlice){start, attempt.cursor.text};
    matcher->capture_count = attempt.cursor.capture_count;
    matcher->open_captures = attempt.cursor.open_captures;
    return true;
}

void cir_lua_push_capture(const CirLuaMatcher *matcher, uint32_t index)
{
    lua_State *state = matcher->state;
    if ((matcher->open_captures & 1U << index) != 0) {
        luaL_error(state, "unfinished capture; write %%( for a parenthesis itself");
    }

    const CirLuaSlice capture =
        matcher->capture_count == 0 ? matcher->whole : matcher->captures[index];
    if (capture.end == NULL) {
        lua_pushinteger(state, capture.begin - matcher->subject.begin + 1);
    } else {
        cir_lua_charge_bytes(state, cir_lua_slice_size(capture));
        lua_pushlstring(state, capture.begin, cir_lua_slice_size(capture));
    }
}
