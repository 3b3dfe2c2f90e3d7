#include "compile/render/environment_compiler.h"

#include "asset/environment.h"
#include "asset/resource_name.h"
#include "asset/texture.h"
#include "base/name.h"
#include "base/suggest.h"
#include "compile/render/known_settings.h"

#include <stdlib.h>
#include <string.h>

#define EXTEND_KEY "extend"
#define EXTENSION ".shading_environment"

enum {
    MAX_EXTEND_DEPTH = 16
};

typedef struct Build {
    CirCompileJob *job;
    CirKnownSettings known;
    bool knows_project;     // Listing a whole project is slow, so it waits until it is needed.
    const CirError *blamed; // The last of the configs' faults to be reported.
    CIR_ARRAY(CirEnvironmentValue) values;
    const char *chain[MAX_EXTEND_DEPTH]; // The files that are being read.
    uint32_t depth;
} Build;

// The first declaration that takes the value. NULL, with the reason in `error`, if none does.
static const CirSetting *find_setting(const Build *build, const char *name, const CirLiteral *value,
                                      CirError *error)
{
    bool is_declared = false;
    CirSuggestion suggestion = {.typed = name};
    cir_suggestion_offer(&suggestion, EXTEND_KEY);
    for (size_t i = 0; i < build->known.settings.count; i++) {
        const CirNamedSetting *named = &build->known.settings.items[i];
        cir_suggestion_offer(&suggestion, cir_name_text(named->key.name));
        if (named->key.name == cir_name_hash(name)) {
            is_declared = true;
            if (cir_setting_accepts(named, value, error)) {
                return &named->setting;
            }
        }
    }

    if (!is_declared) {
        cir_error_set(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                      "no render_config has a setting \"%s\"%s", name,
                      cir_suggestion_hint(&suggestion));
    }
    return NULL;
}

// The longest name of a number or a bool that, with an underscore, starts `name`.
static CirName find_effect(const Build *build, const char *name)
{
    CirName effect = 0;
    size_t longest = 0;
    for (size_t i = 0; i < build->known.settings.count; i++) {
        const CirNamedSetting *named = &build->known.settings.items[i];
        const char *text = cir_name_text(named->key.name);
        const size_t length = strlen(text);
        const bool is_strength =
            named->setting.value.count == 1 && named->setting.value.kind != CIR_LITERAL_WORD;
        if (is_strength && length > longest && strncmp(name, text, length) == 0 &&
            name[length] == '_') {
            effect = named->key.name;
            longest = length;
        }
    }
    return effect;
}

static bool resolve_image(Build *build, const CirSetting *setting, CirPosition position,
                          CirEnvironmentValue *entry)
{
    const CirName typed = cir_setting_texture(setting, entry->value.word);
    if (typed != 0 && !cir_job_resolve(build->job, &cir_texture_resource, cir_name_text(typed),
                                       position, &entry->image)) {
        return false;
    }
    entry->value.word = entry->image;
    return true;
}

// A value takes the place of any that was inherited.
static bool store(Build *build, const CirEnvironmentValue *entry)
{
    size_t at = 0;
    while (at < build->values.count && build->values.items[at].setting != entry->setting) {
        at++;
    }
    if (at == build->values.count && CIR_ARRAY_PUSH(build->job->heap, build->values) == NULL) {
        return cir_report_memory(build->job->diagnostics);
    }
    build->values.items[at] = *entry;
    return true;
}

// A config that cannot be read may well declare the setting, so it takes the blame. Its own job
// says the same words, which are then shown once.
static bool report_unaccepted(Build *build, CirReader *reader, const CirNode *key,
                              const CirError *error)
{
    const CirError *fault = cir_known_settings_fault(&build->known, cir_name_hash(key->text));
    if (fault == NULL || error->code != CIR_ERROR_UNKNOWN) {
        return cir_reader_fail(reader, error->code, key, "%s", error->message);
    }

    if (fault != build->blamed) {
        cir_diagnostics_add(build->job->diagnostics, fault);
        build->blamed = fault;
    }
    return false;
}

static bool read_value(Build *build, CirReader *reader, const CirNode *node)
{
    const char *name = node->key->text;
    CirEnvironmentValue entry = {0};
    if (!cir_schema_read(reader, &cir_type_name, node->key, &entry.setting) ||
        !cir_schema_read(reader, &cir_type_literal, node, &entry.value)) {
        return false;
    }

    CirError error;
    const CirSetting *setting = find_setting(build, name, &entry.value, &error);
    if (setting == NULL && !build->knows_project) {
        build->knows_project = true;
        return cir_known_settings_add(build->job, "", &build->known) &&
               read_value(build, reader, node);
    }
    if (setting == NULL) {
        return report_unaccepted(build, reader, node->key, &error);
    }

    entry.effect = find_effect(build, name);
    const CirPosition position = {reader->path, node->place};
    return (!cir_setting_is_texture(setting) || resolve_image(build, setting, position, &entry)) &&
           store(build, &entry);
}

static bool read_file(Build *build, const char *path);

static bool read_extended(Build *build, CirReader *reader, const CirNode *typed)
{
    CirName name;
    const CirType *path_type = CIR_RESOURCE_OF(&cir_shading_environment_resource);
    if (!cir_schema_read(reader, path_type, typed, &name)) {
        return false;
    }
    if (name == 0) {
        return true;
    }

    // A name in core/ may lack its extension.
    const CirPath file = cir_resource_name_path(cir_name_text(name));
    const bool has_extension = cir_path_has_extension(file.text, EXTENSION);
    const char *path =
        cir_arena_format(build->job->arena, "%s%s", file.text, has_extension ? "" : EXTENSION);
    if (path == NULL) {
        return cir_report_memory(build->job->diagnostics);
    }

    for (uint32_t i = 0; i < build->depth; i++) {
        if (strcmp(build->chain[i], path) == 0) {
            return cir_reader_fail(reader, CIR_ERROR_VALUE, typed,
                                   "\"%s\" would extend itself; remove this \"extend\"", path);
        }
    }
    if (build->depth == MAX_EXTEND_DEPTH) {
        return cir_reader_fail(reader, CIR_ERROR_LIMIT, typed,
                               "with \"%s\", environments extend each other more than %d deep; "
                               "merge some of them",
                               path, MAX_EXTEND_DEPTH);
    }
    return read_file(build, path);
}

static bool read_file(Build *build, const char *path)
{
    const CirNode *root = cir_job_read_sjson(build->job, path, CIR_NOWHERE);
    if (root == NULL) {
        return false;
    }

    CirReader reader = cir_job_reader(build->job, path);
    const CirNode *extended = cir_node_find(root, EXTEND_KEY);
    build->chain[build->depth++] = path;
    bool valid = extended == NULL || read_extended(build, &reader, extended);
    build->depth--;

    for (const CirNode *node = root->first_child; node != NULL; node = node->next) {
        valid &= strcmp(node->key->text, EXTEND_KEY) == 0 || read_value(build, &reader, node);
    }
    return valid;
}

static bool emit(Build *build)
{
    CirShadingEnvironment environment = {0};
    if (build->values.count > 0) {
        qsort(build->values.items, build->values.count, sizeof *build->values.items,
              cir_environment_value_compare);
        CIR_SET_ITEMS(environment.values, build->values.items, (uint32_t)build->values.count);
    }
    return cir_job_emit(build->job, &environment);
}

static bool compile_environment(CirCompileJob *job)
{
    Build build = {.job = job};
    const bool valid = cir_known_settings_add(job, "core/pipelines", &build.known) &&
                       read_file(&build, job->path) && emit(&build);

    cir_known_settings_free(job, &build.known);
    CIR_ARRAY_FREE(job->heap, build.values);
    return valid;
}

const CirCompiler cir_shading_environment_compiler = {
    .type = &cir_shading_environment_resource,
    .compile = compile_environment,
};
