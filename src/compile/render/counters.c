#include "compile/render/counters.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool read_factor(const char **text, const CirCounter *innermost, double *value)
{
    const char *start = *text + strspn(*text, " ");
    size_t length = 0;
    while (isalnum((unsigned char)start[length]) || start[length] == '_') {
        length++;
    }
    *text = start + length + strspn(start + length, " ");

    for (const CirCounter *counter = innermost; counter != NULL; counter = counter->outer) {
        if (strlen(counter->name) == length && strncmp(counter->name, start, length) == 0) {
            *value = counter->value;
            return length > 0;
        }
    }
    if (length == 1 && start[0] == 'n') {
        *value = innermost->count;
        return true;
    }
    *value = (double)strtoul(start, NULL, 10);
    return length > 0 && strspn(start, "0123456789") == length;
}

// From an opening brace to past its closing one.
static bool read_sum(const char **text, const CirCounter *counter, double *sum)
{
    *sum = 0;
    double product = 1;
    for ((*text)++; true; (*text)++) {
        double factor = 0;
        if (!read_factor(text, counter, &factor)) {
            return false;
        }

        const char mark = **text;
        product *= factor;
        if (mark == '*') {
            continue;
        }
        *sum += product;
        product = mark == '-' ? -1 : 1;
        if (mark != '+' && mark != '-') {
            *text += mark == '}';
            return mark == '}';
        }
    }
}

static void fill_string(CirConfigTree *tree, CirNode *node, const CirCounter *counter)
{
    for (const char *brace = strchr(node->text, '{'); brace; brace = strchr(node->text, '{')) {
        const char *rest = brace;
        double sum = 0;
        if (!read_sum(&rest, counter, &sum)) {
            cir_tree_fail(tree, CIR_ERROR_VALUE, node,
                          "cannot work out \"%s\"; braces hold %s, n and whole numbers, joined by "
                          "+, - and *",
                          node->text, counter->name);
            return;
        }

        const int start = (int)(brace - node->text);
        const char *filled =
            cir_arena_format(tree->job->arena, "%.*s%.0f%s", start, node->text, sum, rest);
        if (filled == NULL) {
            cir_report_memory(&tree->diagnostics);
            return;
        }
        if (start == 0 && *rest == '\0') {
            node->kind = CIR_NODE_NUMBER;
            node->number = sum;
        }
        node->text = filled;
        node->length = (uint32_t)strlen(filled);
    }
}

void cir_counters_fill(CirConfigTree *tree, CirNode *node, const CirCounter *counter)
{
    if (node == NULL || counter == NULL) {
        return;
    }

    if (node->kind == CIR_NODE_STRING) {
        fill_string(tree, node, counter);
    }
    for (CirNode *child = cir_tree_first(node); child != NULL; child = cir_tree_next(child)) {
        cir_counters_fill(tree, child, counter);
    }
}
