// compile/map/source/parser.h: what the readers of a map's entities and of their shapes share.
#pragma once

#include "base/map.h"
#include "compile/map/source/parse.h"

typedef struct CirMapParser {
    CirCompileJob *job;
    CirMapScanner scanner;
    CirWrittenMap *written;
    CirMap name_indices;
    CIR_ARRAY(CirMapKey) keys; // Of the entity in hand.
} CirMapParser;

// parse_shape.c: reads a brush or a patch, from its opening brace.
bool cir_map_parse_shape(CirMapParser *parser);

// Says what the file would be cut off inside, if it ended now.
static inline void cir_map_parse_enter(CirMapParser *parser, const char *what, CirPlace place)
{
    parser->scanner.inside = what;
    parser->scanner.inside_line = place.line;
}

static inline bool cir_map_parse_fail(CirMapParser *parser, CirErrorCode code, CirPlace place,
                                      const char *message)
{
    const CirPosition position = {parser->job->path, place};
    return cir_report(parser->job->diagnostics, code, position, "%s", message);
}

static inline bool cir_map_parse_fail_later_format(CirMapParser *parser, CirPlace place)
{
    return cir_map_parse_fail(
        parser, CIR_ERROR_UNSUPPORTED, place,
        "this is a map for Doom 3 or a later game; save it in the Standard, Valve 220, "
        "Quake 2 or Quake 3 format");
}
