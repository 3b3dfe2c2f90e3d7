// compile/cplus/syntax/foreign.h: what to tell someone who types C that C+ lacks.
#pragma once

// Each gives what to do in place of the word, or NULL if it has nothing to say of it.
const char *cir_cplus_foreign_keyword(const char *word);
const char *cir_cplus_foreign_name(const char *word); // From C's library, so it is not reserved.
