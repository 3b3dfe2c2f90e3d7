#include "compile/menu/xml.h"

#include "base/buffer.h"

#include <expat.h>
#include <limits.h>
#include <string.h>

#define SPACES " \t\r\n"

typedef struct Parsing {
    XML_Parser parser;
    CirArena *arena;
    CirDiagnostics *diagnostics;
    CirSource source;
    CirXmlLimits room; // What is left of each limit.
    CirXmlLimits limits;
    bool has_failed;

    CirXmlElement *root;
    CirXmlElement *open;
    CirXmlElement *last_closed; // The latest child of `open`, if it has any.
    CirBuffer content;

    // Places are asked for in order, so each is counted on from the last.
    size_t offset;
    CirPlace place;
} Parsing;

static CirPlace place_at(Parsing *parsing, size_t offset)
{
    if (offset < parsing->offset) {
        parsing->offset = 0;
        parsing->place = (CirPlace){1, 1};
    }

    const char *bytes = parsing->source.bytes;
    for (; parsing->offset < CIR_MIN(offset, parsing->source.size); parsing->offset++) {
        const char *byte = &bytes[parsing->offset];
        if (byte[0] == '\n' || (byte[0] == '\r' && byte[1] != '\n')) {
            parsing->place = (CirPlace){parsing->place.line + 1, 1};
        } else if (cir_byte_starts_character(byte[0])) {
            parsing->place.column++;
        }
    }
    return parsing->place;
}

static size_t present_offset(const Parsing *parsing)
{
    const XML_Index index = XML_GetCurrentByteIndex(parsing->parser);
    return index < 0 ? 0 : CIR_MIN((size_t)index, parsing->source.size);
}

static CirPosition present_position(Parsing *parsing)
{
    return (CirPosition){parsing->source.path, place_at(parsing, present_offset(parsing))};
}

// For after an error has been reported. expat may still make a call or two.
static void stop(Parsing *parsing)
{
    parsing->has_failed = true;
    XML_StopParser(parsing->parser, XML_FALSE);
}

static bool make_string(Parsing *parsing, const char *text, CirPlace place, CirNode *node)
{
    node->kind = CIR_NODE_STRING;
    node->place = place;
    node->length = (uint32_t)strlen(text);
    node->text = cir_arena_copy(parsing->arena, text, node->length);
    return node->text != NULL;
}

// expat does not say where attributes are, but it has checked the tag, so a simple scan finds them.
static bool read_attributes(Parsing *parsing, CirXmlElement *element, const char **pairs)
{
    const char *bytes = parsing->source.bytes;
    size_t offset = present_offset(parsing) + 1 + strlen(element->name);
    element->attributes = (CirNode){.kind = CIR_NODE_OBJECT, .place = element->place};

    const CirNode **link = &element->attributes.first_child;
    for (; pairs[0] != NULL; pairs += 2) {
        offset += strspn(bytes + offset, SPACES);
        const CirPlace name_place = place_at(parsing, offset);
        offset += strcspn(bytes + offset, "\"'");
        const CirPlace value_place = place_at(parsing, offset);
        const char quote[] = {bytes[offset], '\0'};
        offset += strcspn(bytes + offset + 1, quote) + 2;

        CirNode *nodes = CIR_ARENA_NEW(parsing->arena, CirNode, 2);
        if (nodes == NULL || !make_string(parsing, pairs[0], name_place, &nodes[0]) ||
            !make_string(parsing, pairs[1], value_place, &nodes[1])) {
            return false;
        }
        nodes[1].key = &nodes[0];
        *link = &nodes[1];
        link = &nodes[1].next;
        element->attributes.child_count++;
    }
    return true;
}

// Gives the open element the text that has gathered, unless it has some already.
static bool take_content(Parsing *parsing)
{
    CirBuffer *content = &parsing->content;
    if (content->failed) {
        return false;
    }
    if (content->size == 0) {
        return true;
    }

    if (content->bytes[content->size - 1] == ' ') {
        content->bytes[content->size - 1] = '\0';
    }
    CirNode *node = &parsing->open->content;
    const bool is_taken =
        node->length > 0 || make_string(parsing, cir_buffer_text(content), node->place, node);
    cir_buffer_clear(content);
    return is_taken;
}

static bool open_element(Parsing *parsing, const char *name, const char **pairs)
{
    const CirPosition position = present_position(parsing);
    if (parsing->room.depth == 0) {
        return cir_report(parsing->diagnostics, CIR_ERROR_LIMIT, position,
                          "elements may be nested only %u deep", parsing->limits.depth);
    }
    if (parsing->room.element_count == 0) {
        return cir_report(parsing->diagnostics, CIR_ERROR_LIMIT, position,
                          "a file may have only %u elements", parsing->limits.element_count);
    }

    CirXmlElement *element = CIR_ARENA_NEW(parsing->arena, CirXmlElement, 1);
    if (element == NULL || !take_content(parsing)) {
        return cir_report_memory(parsing->diagnostics);
    }
    element->name = cir_arena_copy_string(parsing->arena, name);
    element->place = position.place;
    if (element->name == NULL || !read_attributes(parsing, element, pairs)) {
        return cir_report_memory(parsing->diagnostics);
    }

    element->parent = parsing->open;
    if (parsing->open == NULL) {
        parsing->root = element;
    } else if (parsing->open->first_child == NULL) {
        parsing->open->first_child = element;
    } else {
        parsing->last_closed->next = element;
    }
    parsing->open = element;
    parsing->room.depth--;
    parsing->room.element_count--;
    return true;
}

static void on_start(void *context, const char *name, const char **pairs)
{
    Parsing *parsing = context;
    if (!parsing->has_failed && !open_element(parsing, name, pairs)) {
        stop(parsing);
    }
}

static void on_end(void *context, const char *name)
{
    (void)name;

    Parsing *parsing = context;
    if (parsing->has_failed) {
        return;
    }
    if (!take_content(parsing)) {
        (void)cir_report_memory(parsing->diagnostics);
        stop(parsing);
    }

    parsing->last_closed = parsing->open;
    parsing->open = parsing->open->parent;
    parsing->room.depth++;
}

static void on_text(void *context, const char *text, int length)
{
    Parsing *parsing = context;
    CirBuffer *content = &parsing->content;
    for (int i = 0; i < length && !parsing->has_failed; i++) {
        if (strchr(SPACES, text[i]) == NULL) {
            if (parsing->open->content.place.line == 0) {
                parsing->open->content.place =
                    place_at(parsing, present_offset(parsing) + (size_t)i);
            }
            cir_buffer_write(content, &text[i], 1);
        } else if (content->size > 0 && content->bytes[content->size - 1] != ' ') {
            cir_buffer_write(content, " ", 1);
        }
    }
}

// Without one there are no entities, so nothing expands and no other file is read.
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_subset)
{
    (void)name;
    (void)system_id;
    (void)public_id;
    (void)has_subset;

    Parsing *parsing = context;
    cir_diagnostics_error(parsing->diagnostics, CIR_ERROR_UNSUPPORTED, present_position(parsing),
                          "a DOCTYPE is not read here; remove it");
    stop(parsing);
}

static const char *advice_for(enum XML_Error code)
{
    switch (code) {
    case XML_ERROR_INVALID_TOKEN:
        return "this is not well-formed XML; put each value in straight quotes with a space after "
               "it, and write & as &amp; and < as &lt;";
    case XML_ERROR_UNDEFINED_ENTITY:
        return "XML has no such entity; type the character itself, or write & as &amp;";
    case XML_ERROR_DUPLICATE_ATTRIBUTE:
        return "the element has this attribute twice; remove one";
    case XML_ERROR_JUNK_AFTER_DOC_ELEMENT:
        return "this lies after the outermost element has closed; move it inside";
    case XML_ERROR_UNCLOSED_TOKEN:
        return "this tag or comment never ends; look for a missing quote or >";
    case XML_ERROR_MISPLACED_XML_PI:
        return "<?xml ...?> must be the very start of the file; move or remove it";
    case XML_ERROR_NO_ELEMENTS:
        return "the file has no elements";
    case XML_ERROR_SYNTAX:
        return "this is not XML; start the file with an element";
    default:
        return XML_ErrorString(code);
    }
}

static void report_syntax(Parsing *parsing)
{
    const enum XML_Error code = XML_GetErrorCode(parsing->parser);
    const CirXmlElement *open = parsing->open;
    if (code == XML_ERROR_TAG_MISMATCH && open != NULL) {
        cir_diagnostics_error(parsing->diagnostics, CIR_ERROR_SYNTAX, present_position(parsing),
                              "<%s> of line %u is still open; end it with </%s>, or with /> if it "
                              "holds nothing",
                              open->name, open->place.line, open->name);
    } else if (code == XML_ERROR_NO_ELEMENTS && open != NULL) {
        cir_diagnostics_error(parsing->diagnostics, CIR_ERROR_SYNTAX,
                              (CirPosition){parsing->source.path, open->place},
                              "<%s> is never closed; add </%s>", open->name, open->name);
    } else {
        cir_diagnostics_error(parsing->diagnostics, CIR_ERROR_SYNTAX, present_position(parsing),
                              "%s", advice_for(code));
    }
}

const CirXmlElement *cir_xml_parse(CirArena *arena, CirSource source, CirXmlLimits limits,
                                   CirDiagnostics *diagnostics)
{
    if (source.size > INT_MAX) {
        cir_diagnostics_error(diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(source.path),
                              "the file is too large");
        return NULL;
    }

    Parsing parsing = {
        .parser = XML_ParserCreate("UTF-8"),
        .arena = arena,
        .diagnostics = diagnostics,
        .source = source,
        .room = limits,
        .limits = limits,
        .content.heap = arena->heap,
        .place = {1, 1},
    };
    if (parsing.parser == NULL) {
        (void)cir_report_memory(diagnostics);
        return NULL;
    }

    XML_SetUserData(parsing.parser, &parsing);
    XML_SetElementHandler(parsing.parser, on_start, on_end);
    XML_SetCharacterDataHandler(parsing.parser, on_text);
    XML_SetStartDoctypeDeclHandler(parsing.parser, on_doctype);
    const bool is_parsed =
        XML_Parse(parsing.parser, source.bytes, (int)source.size, XML_TRUE) == XML_STATUS_OK;
    if (!is_parsed && !parsing.has_failed) {
        report_syntax(&parsing);
    }

    XML_ParserFree(parsing.parser);
    cir_buffer_free(&parsing.content);
    return is_parsed && !parsing.has_failed ? parsing.root : NULL;
}
