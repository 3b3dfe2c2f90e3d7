// platform/encoding.h: text from old tools, which do not say how they encode it.
#pragma once

#include "base/arena.h"
#include "base/source.h"

// Makes `source` UTF-8 with no byte-order mark, followed by a zero byte, in `arena`. It is read as
// UTF-16 if it has that mark, else as UTF-8, or failing that as Windows-1252 or Latin-1.
bool cir_encoding_to_utf8(CirArena *arena, CirSource *source, CirError *error);

// The same for text that says what it is in, such as "ISO-8859-2".
bool cir_encoding_convert(CirArena *arena, CirSource *source, const char *encoding,
                          CirError *error);
