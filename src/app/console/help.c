#include "app/console/help.h"

#include <ctype.h>
#include <string.h>

#include "app/console/vocabulary.h"
#include "app/socket/methods.h"

enum {
    USAGE_COLUMNS = 26
};

static void write_usage(CirBuffer *text, const CirVocabulary *word)
{
    cir_buffer_write_text(text, word->name);
    if (word->function == NULL) {
        cir_buffer_write_text(text, " = ");
        cir_method_write_value(text, word->variable->desc.initial.type, &word->variable->value);
        return;
    }

    for (uint32_t i = 0; i < word->function->parameter_count; i++) {
        const CirParameter *parameter = &word->function->parameters[i];
        cir_buffer_write_text(text, parameter->optional ? " [" : " ");
        for (const char *letter = parameter->name; *letter != '\0'; letter++) {
            cir_buffer_format(text, "%c", toupper((unsigned char)*letter));
        }
        cir_buffer_write_text(text, parameter->optional ? "]" : "");
    }
}

static void write_row(CirBuffer *text, const CirVocabulary *word)
{
    const size_t start = text->size;
    write_usage(text, word);

    const int padding = CIR_MAX(USAGE_COLUMNS - (int)(text->size - start), 0);
    cir_buffer_format(text, "%*s  %s\n", padding, "",
                      word->function != NULL ? word->function->doc : word->variable->desc.doc);
}

static void write_function_details(CirBuffer *text, const CirFunction *function)
{
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const CirParameter *parameter = &function->parameters[i];
        cir_buffer_format(text, "  %s (%s): %s\n", parameter->name, parameter->type->name,
                          parameter->doc);
    }
}

static void write_variable_details(CirBuffer *text, const CirVariableDesc *desc)
{
    const CirType *type = desc->initial.type;
    cir_buffer_format(text, "  %s", type->name);
    if (desc->min != desc->max) {
        cir_buffer_format(text, ", from %g to %g", desc->min, desc->max);
    }
    for (uint32_t i = 0; type->kind == CIR_KIND_ENUM && type->choices[i] != NULL; i++) {
        cir_buffer_format(text, "%s%s", i == 0 ? ": " : ", ", type->choices[i]);
    }

    cir_buffer_write_text(text, "; starts as ");
    cir_method_write_value(text, type, &desc->initial.as);
    cir_buffer_write_text(text, desc->is_state ? "; part of the game's state\n" : "\n");
}

static void write_commands(const CirContext *context, CirBuffer *text)
{
    for (CirVocabulary word = {0}; cir_vocabulary_next(context, &word) && word.is_command;) {
        write_row(text, &word);
    }
    cir_buffer_write_text(text, "Also any function (`entity.position crate`), any variable, and "
                                "Lua (`state.score + 1`).\n"
                                "`help entity.` lists a group. Tab completes.\n");
}

bool cir_help_write(const CirContext *context, const char *topic, CirBuffer *text, CirError *error)
{
    if (topic[0] == '\0') {
        write_commands(context, text);
        return true;
    }

    bool is_known = false;
    for (CirVocabulary word = {0}; cir_vocabulary_next(context, &word);) {
        if (strncmp(word.name, topic, strlen(topic)) != 0) {
            continue;
        }

        is_known = true;
        write_row(text, &word);
        if (strcmp(word.name, topic) == 0 && word.function != NULL) {
            write_function_details(text, word.function);
        } else if (strcmp(word.name, topic) == 0) {
            write_variable_details(text, &word.variable->desc);
        }
    }
    return is_known || cir_vocabulary_refuse(context, topic, error);
}
