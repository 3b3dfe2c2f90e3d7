#include "script/cplus/binding/sjson_argument.h"

#include "base/schema_read.h"

#include <string.h>

bool cir_cplus_takes_sjson(const CirCplusParameter *parameter)
{
    return parameter->schema->kind == CIR_KIND_TREE || parameter->schema->kind == CIR_KIND_STRUCT;
}

static void keep_first_error(void *context, const CirError *error)
{
    CirError *first = context;
    if (first->code == CIR_OK && !error->is_warning) {
        *first = *error;
    }
}

static const CirNode *parse(CirReader *reader, const char *text)
{
    const CirSource source = {.path = "", .bytes = text, .size = strlen(text)};
    const bool is_list = text[strspn(text, " \t\r\n")] == '[';
    return is_list ? cir_sjson_parse_value(reader->arena, source, reader->diagnostics)
                   : cir_sjson_parse(reader->arena, source, reader->diagnostics);
}

static const void *read_record(CirReader *reader, const CirType *schema, const CirNode *tree)
{
    void *record = cir_arena_push(reader->arena, schema->size);
    if (record == NULL) {
        (void)cir_report_memory(reader->diagnostics);
        return NULL;
    }
    return cir_schema_read(reader, schema, tree, record) ? record : NULL;
}

bool cir_cplus_read_sjson(const CirCplusParameter *parameter, const char *text, CirArena *arena,
                          CirScalar *value, CirError *error)
{
    CirError first = {0};
    CirDiagnostics diagnostics = {.receive = keep_first_error, .context = &first};
    CirReader reader = {.arena = arena, .diagnostics = &diagnostics};

    const bool is_table = parameter->schema->kind == CIR_KIND_TREE;
    const CirNode *tree = parse(&reader, text);
    if (is_table) {
        value->tree = tree;
    } else if (tree != NULL) {
        value->record = read_record(&reader, parameter->schema, tree);
    }
    if (first.code == CIR_OK) {
        return true;
    }

    const bool looks_plain = is_table && strpbrk(text, "=:[{") == NULL;
    if (looks_plain) {
        return cir_fail(error, first.code, CIR_NOWHERE,
                        "a string for \"%s\" is read as SJSON, such as \"size = 2\"; to give the "
                        "text itself, write any.from(\"%s\")",
                        parameter->name, text);
    }
    return cir_fail(error, first.code, CIR_NOWHERE, "in the SJSON for \"%s\", at column %u: %s",
                    parameter->name, first.place.column, first.message);
}
