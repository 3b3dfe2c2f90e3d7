// Compiles a `.style` file: see compilers.h.
#include "base/array.h"
#include "base/schema_type.h"
#include "base/sort.h"
#include "compile/menu/compilers.h"
#include "compile/menu/selector.h"

#include <string.h>

enum {
    MOST_IMPORTED_RULES = 1 << 16
};

typedef struct Ranked {
    uint64_t weight;
    uint32_t order;
    CirStyleRule rule;
} Ranked;

typedef CIR_ARRAY(Ranked) RankedRules;

static int compare_ranks(const void *left, const void *right)
{
    const Ranked *first = left;
    const Ranked *second = right;
    if (first->weight != second->weight) {
        return first->weight < second->weight ? -1 : 1;
    }
    return (first->order > second->order) - (first->order < second->order);
}

static bool read_patch(CirReader *reader, const CirNode *object, CirStylePatch *patch)
{
    if (!cir_schema_read(reader, &cir_style_type, object, &patch->values)) {
        return false;
    }

    for (const CirNode *each = object->first_child; each != NULL; each = each->next) {
        cir_style_patch_mark(patch, cir_type_find_field(&cir_style_type, each->key->text));
    }
    return true;
}

// Adds a rule for each selector of the key.
static bool add_rules(CirCompileJob *job, const CirNode *object, RankedRules *rules)
{
    CirReader reader = cir_job_reader(job, job->path);
    CirStylePatch patch = {0};
    const bool is_valid = read_patch(&reader, object, &patch);

    const char *cursor = object->key->text;
    do {
        Ranked *ranked = CIR_ARRAY_PUSH(job->heap, *rules);
        if (ranked == NULL) {
            return cir_report_memory(job->diagnostics);
        }
        if (!cir_selector_read(&reader, object->key, &cursor, &ranked->rule)) {
            return false;
        }

        ranked->rule.patch = patch;
        ranked->weight = cir_selector_weight(&ranked->rule);
        ranked->order = rules->count;
    } while (*cursor++ == ',');
    return is_valid;
}

// Appends the rules of the files that are imported. They stay packed where they lie, so the lists
// in each copy are made to point there.
static bool add_imports(CirCompileJob *job, const CirNode *list, CirBuffer *rules)
{
    const CirType *paths_type = CIR_LIST_OF(CIR_RESOURCE_OF(&cir_style_resource), .words = true);
    CirReader reader = cir_job_reader(job, job->path);
    CIR_LIST(CirName) names = {0};
    if (!cir_schema_read(&reader, paths_type, list, &names)) {
        return false;
    }

    for (uint32_t i = 0; i < names.count; i++) {
        const CirName name = CIR_ITEMS(names)[i];
        const CirStyleSheet *sheet = cir_job_need(job, &cir_style_resource, name);
        if (sheet == NULL) {
            return name == 0 &&
                   cir_reader_fail(&reader, CIR_ERROR_VALUE, list, "an import needs a path");
        }
        if (rules->size / sizeof(CirStyleRule) + sheet->rules.count > MOST_IMPORTED_RULES) {
            return cir_reader_fail(&reader, CIR_ERROR_LIMIT, list,
                                   "a style may import only %d rules in all", MOST_IMPORTED_RULES);
        }

        for (uint32_t j = 0; j < sheet->rules.count; j++) {
            const CirStyleRule *packed = &CIR_ITEMS(sheet->rules)[j];
            CirStyleRule rule = *packed;
            CIR_SET_ITEMS(rule.steps, CIR_ITEMS(packed->steps), packed->steps.count);
            cir_buffer_write(rules, &rule, sizeof rule);
        }
    }
    return true;
}

static bool add_own(CirCompileJob *job, const CirNode *root, CirBuffer *rules)
{
    RankedRules own = {0};
    bool is_valid = true;
    for (const CirNode *each = root->first_child; each != NULL; each = each->next) {
        is_valid &= strcmp(each->key->text, "import") == 0 || add_rules(job, each, &own);
    }

    cir_sort(own.items, own.count, sizeof *own.items, compare_ranks);
    for (uint32_t i = 0; i < own.count; i++) {
        cir_buffer_write(rules, &own.items[i].rule, sizeof(CirStyleRule));
    }
    CIR_ARRAY_FREE(job->heap, own);
    return is_valid;
}

static bool compile_style(CirCompileJob *job)
{
    const CirNode *root = cir_job_read_sjson(job, job->path, CIR_NOWHERE);
    if (root == NULL) {
        return false;
    }

    CirBuffer rules = {.heap = job->heap};
    const CirNode *imports = cir_node_find(root, "import");
    bool is_valid = (imports == NULL || add_imports(job, imports, &rules)) &&
                    add_own(job, root, &rules) &&
                    (!rules.failed || cir_report_memory(job->diagnostics));
    if (is_valid) {
        CirStyleSheet sheet = {0};
        CIR_SET_ITEMS(sheet.rules, (const CirStyleRule *)rules.bytes,
                      (uint32_t)(rules.size / sizeof(CirStyleRule)));
        is_valid = cir_job_emit(job, &sheet);
    }

    cir_buffer_free(&rules);
    return is_valid;
}

static void inspect_style(const void *data, CirBuffer *json)
{
    const CirStyleSheet *sheet = data;
    cir_buffer_format(json, "\"rules\": %u", sheet->rules.count);
}

const CirCompiler cir_style_compiler = {
    .type = &cir_style_resource,
    .compile = compile_style,
    .inspect = inspect_style,
};
