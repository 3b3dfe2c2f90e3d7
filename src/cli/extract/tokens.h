// cli/extract/tokens.h: cuts Lua or C+ into as much as is needed to find calls and their strings.
//
// It reports nothing: what is wrong with a script is for its compiler to say.
#pragma once

#include "base/arena.h"
#include "base/array.h"

typedef enum CirScriptTokenKind {
    CIR_SCRIPT_END,
    CIR_SCRIPT_WORD,
    CIR_SCRIPT_STRING, // With its escapes worked out.
    CIR_SCRIPT_SIGN,   // One byte, or Lua's `..`.
} CirScriptTokenKind;

typedef struct CirScriptToken {
    CirScriptTokenKind kind;
    const char *text;
    uint32_t line;
    const char *note; // What a comment on this line or the one above says after "Translators:".
} CirScriptToken;

typedef CIR_ARRAY(CirScriptToken) CirScriptTokens;

// Adds the tokens and an END. Their texts live in the arena. False when memory runs out.
bool cir_script_tokens_read(CirArena *arena, const char *text, bool is_lua,
                            CirScriptTokens *tokens);
