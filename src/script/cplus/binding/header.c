// Writes the catalogue as C+ declarations, for editors: see catalogue.h.
#include "script/cplus/binding/catalogue.h"

#include "base/context.h"
#include "script/cplus/binding/classes.h"

#include <string.h>

enum {
    COMMENT_WIDTH = 92
};

// Breaks the lines between words.
static void write_comment(CirBuffer *text, const char *indent, const char *comment)
{
    while (*comment != '\0') {
        size_t length = strcspn(comment, " \n");
        while (comment[length] == ' ') {
            const size_t longer = length + 1 + strcspn(comment + length + 1, " \n");
            if (longer > COMMENT_WIDTH) {
                break;
            }
            length = longer;
        }

        cir_buffer_format(text, "%s// %.*s\n", indent, (int)length, comment);
        comment += length + strspn(comment + length, " \n");
    }
}

// What the parameter's type does not say.
static void describe_type(CirBuffer *comment, const CirType *schema)
{
    if (schema->kind == CIR_KIND_ENUM) {
        cir_buffer_write_text(comment, " One of:");
        for (const char *const *choice = schema->choices; *choice != NULL; choice++) {
            cir_buffer_format(comment, " \"%s\"", *choice);
        }
    } else if (schema->kind == CIR_KIND_ROTATION) {
        cir_buffer_write_text(comment, " Pitch, yaw and roll in degrees, or an exact rotation.");
    } else if (schema->kind == CIR_KIND_FLOATS && schema->size == sizeof(CirVec2)) {
        cir_buffer_write_text(comment, " Only x and y count.");
    }
}

static void describe_entry(CirBuffer *comment, const CirCplusEntry *entry)
{
    cir_buffer_write_text(comment, entry->doc == NULL ? "" : entry->doc);
    if (entry->function != NULL) {
        cir_buffer_format(comment, " (%s)", cir_access_name(entry->function->access));
    }

    for (uint32_t i = entry->is_method ? 1 : 0; i < entry->parameter_count; i++) {
        const CirCplusParameter *parameter = &entry->parameters[i];
        if (parameter->doc != NULL || parameter->schema->kind == CIR_KIND_ENUM) {
            cir_buffer_format(comment, "\n- %s:%s%s", parameter->name,
                              parameter->doc == NULL ? "" : " ",
                              parameter->doc == NULL ? "" : parameter->doc);
            describe_type(comment, parameter->schema);
        }
    }
}

static void write_entry(CirBuffer *text, const CirCplusEntry *entry)
{
    CirBuffer comment = {.heap = text->heap};
    describe_entry(&comment, entry);
    write_comment(text, "    ", cir_buffer_text(&comment));
    text->failed |= comment.failed;
    cir_buffer_free(&comment);

    cir_buffer_format(text, "    %s%s %s(", entry->is_method ? "" : "static ",
                      cir_cplus_type_text(entry->result).text, entry->member);
    const uint32_t first = entry->is_method ? 1 : 0;
    for (uint32_t i = first; i < entry->parameter_count; i++) {
        const CirCplusParameter *parameter = &entry->parameters[i];
        cir_buffer_format(
            text, "%s%s %s%s", i == first ? "" : ", ", cir_cplus_type_text(parameter->type).text,
            cir_cplus_word(parameter->name).text, parameter->is_optional ? " = {}" : "");
    }
    cir_buffer_write_text(text, ");\n");
}

static void write_class(CirBuffer *text, const CirCplusClass *owner)
{
    cir_buffer_write_text(text, "\n");
    write_comment(text, "", owner->doc == NULL ? "" : owner->doc);
    if (owner->is_passing) {
        write_comment(text, "", "A passing handle: it lasts until its thread next pauses.");
    }

    cir_buffer_format(text, "class %s {\n", owner->name);
    for (uint32_t i = 0; i < owner->entry_count; i++) {
        cir_buffer_write_text(text, i == 0 ? "" : "\n");
        write_entry(text, owner->entries[i]);
    }
    cir_buffer_write_text(text, "};\n");
}

void cir_cplus_write_header(const CirCplusCatalogue *catalogue, CirBuffer *text)
{
    write_comment(text, "",
                  "The engine's classes, for editors. Written by `cirrate reference cplus`.\n"
                  "A script needs no include to use them. `= {}` marks what may be left out.");
    cir_buffer_write_text(text, "\n");

    for (uint32_t i = 0; i < catalogue->class_count; i++) {
        if (catalogue->classes[i].is_type) {
            cir_buffer_format(text, "class %s;\n", catalogue->classes[i].name);
        }
    }
    for (uint32_t i = 0; i < catalogue->class_count; i++) {
        write_class(text, &catalogue->classes[i]);
    }
}
