// compile/shader/glsl_tokens.h: finds where a program's names were declared.
//
// SPIR-V keeps no lines for variables. This reads the preprocessor's output instead, so includes,
// macros and branches that were left out are all accounted for.
#pragma once

#include "base/array.h"
#include "compile/shader/glsl_files.h"

// A name, a brace or a semicolon. Nothing else is needed to tell declarations apart.
typedef struct CirGlslToken {
    const char *text;
    uint32_t length;
    uint32_t line;
    const CirGlslFile *file;
    int32_t braces; // How many are open. A brace itself counts as outside.
    int32_t parentheses;
} CirGlslToken;

typedef struct CirGlslTokens {
    const CirGlslFiles *files;
    CIR_ARRAY(CirGlslToken) list; // On the job's heap, and pointing into the text that was scanned.
} CirGlslTokens;

// Reports running out of memory.
bool cir_glsl_tokens_scan(CirGlslTokens *tokens, const CirGlslFiles *files, const char *text);

void cir_glsl_tokens_free(CirGlslTokens *tokens);

// Each of these gives NULL if it finds nothing, and accepts NULL for a token.

// The name of a global variable or of a block's type.
const CirGlslToken *cir_glsl_find_global(const CirGlslTokens *tokens, const char *name);

const CirGlslToken *cir_glsl_find_member(const CirGlslTokens *tokens, const CirGlslToken *block,
                                         const char *name);

// The first name that starts with any of `prefixes`, which have spaces between them.
const CirGlslToken *cir_glsl_find_use(const CirGlslTokens *tokens, const char *prefixes);

// Whether the declaration of a global says `layout(location = ...)`.
bool cir_glsl_has_location(const CirGlslTokens *tokens, const CirGlslToken *global);

// The last token of the first included file that starts between declarations and ends within one.
const CirGlslToken *cir_glsl_find_unfinished_include(const CirGlslTokens *tokens);

// For no token, gives the main file as a whole.
CirPosition cir_glsl_token_position(const CirGlslTokens *tokens, const CirGlslToken *token);
