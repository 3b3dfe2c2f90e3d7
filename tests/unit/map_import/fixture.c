#include "fixture.h"

#include <stdlib.h>
#include <string.h>

#include "base/name.h"
#include "compile/map/compiler.h"
#include "compile/map/vbsp/vbsp.h"
#include "compile/texture/texture_compiler.h"
#include "support/map_text.h"
#include "world/level.h"

// A compiler is given no context.
static Fixture *current;

static bool compile_import(CirCompileJob *job)
{
    CirArena *own_arena = job->arena;
    job->arena = &current->arena;
    current->map = (CirMapImport){job};

    CirSource source;
    const bool is_read =
        cir_job_read_settings(job, &cir_map_settings_type, &current->map.settings) &&
        cir_job_read_bytes(job, job->path, CIR_NOWHERE, &source) &&
        (cir_map_is_vbsp(source) ? cir_map_import_vbsp(&current->map, source)
                                 : cir_map_read_source(&current->map, &current->sets));
    job->arena = own_arena;
    current->map.job = NULL;
    return is_read && cir_job_emit(job, &(CirLevelData){0});
}

static const CirCompiler import_compiler = {
    .type = &cir_level_resource,
    .extensions = CIR_EXTENSIONS(".map", ".bsp"),
    .compile = compile_import,
};

int fixture_set_up(void **state)
{
    static const CirCompiler *const compilers[] = {&import_compiler, &cir_texture_compiler, NULL};
    static Fixture fixture;
    static CirHeap heap;
    fixture = (Fixture){
        .project = cir_test_project_create(&(CirTestProjectDesc){.compilers = compilers}),
        .file.heap = &heap,
        .arena.heap = &heap,
    };
    current = &fixture;
    *state = &fixture;
    return 0;
}

int fixture_tear_down(void **state)
{
    Fixture *fixture = *state;
    cir_buffer_free(&fixture->file);
    cir_arena_free(&fixture->arena);
    cir_test_project_destroy(fixture->project);
    return 0;
}

// Each has a name of its own, so that none comes from the cache.
bool try_prefix(Fixture *fixture, size_t size)
{
    static uint32_t count;
    if (fixture->path.text[0] != '\0') {
        cir_test_project_remove(fixture->project, fixture->path.text);
    }

    const bool is_compiled = strncmp(cir_buffer_text(&fixture->file), "VBSP", 4) == 0;
    fixture->path = cir_path_format("maps/%u.%s", count++, is_compiled ? "bsp" : "map");
    cir_arena_reset(&fixture->arena);
    cir_test_project_write_bytes(fixture->project, fixture->path.text, fixture->file.bytes, size);
    if (fixture->settings != NULL) {
        const CirPath path = cir_path_format("%s.import", fixture->path.text);
        cir_test_project_write(fixture->project, path.text, fixture->settings);
    }

    const bool is_read = cir_test_project_compile(fixture->project, fixture->path.text) != NULL;
    assert_int_equal(fixture->project->diagnostics.sink.error_count, !is_read);
    return is_read;
}

static const CirError *first_error(const Fixture *fixture)
{
    const CirTestDiagnostics *diagnostics = &fixture->project->diagnostics;
    uint32_t index = 0;
    while (index + 1 < diagnostics->kept_count && diagnostics->kept[index].is_warning) {
        index++;
    }
    return &diagnostics->kept[index];
}

const CirMapImport *read_map(Fixture *fixture)
{
    if (!try_prefix(fixture, fixture->file.size)) {
        fail_msg("line %u: %s", first_error(fixture)->place.line, first_error(fixture)->message);
    }
    cir_buffer_clear(&fixture->file);
    return &fixture->map;
}

const CirError *read_error(Fixture *fixture, const char *mentions)
{
    assert_false(try_prefix(fixture, fixture->file.size));
    assert_contains(first_error(fixture)->message, mentions);
    cir_buffer_clear(&fixture->file);
    return first_error(fixture);
}

void write_boxes(Fixture *fixture, const char *keys, ...)
{
    cir_buffer_format(&fixture->file, "{\n\"classname\" \"worldspawn\"\n%s\n", keys);
    va_list names;
    va_start(names, keys);
    for (const char *name = va_arg(names, const char *); name != NULL;
         name = va_arg(names, const char *)) {
        cir_test_map_box(&fixture->file, CIR_TEST_BOX(0, 0, 0, 64, 64, 64), name);
    }
    va_end(names);
    cir_test_map_end(&fixture->file);
}

static const void *compile_name(Fixture *fixture, const char *name)
{
    const void *data = cir_test_project_compile(fixture->project, name);
    assert_non_null(data);
    return data;
}

const void *part_of(Fixture *fixture, const char *part)
{
    return compile_name(fixture, cir_path_format("%s|%s", fixture->path.text, part).text);
}

const CirMapMaterial *material_named(const Fixture *fixture, const char *name)
{
    uint32_t index = 0;
    while (strcmp(fixture->map.materials[index].name, name) != 0) {
        index++;
        assert_true(index < fixture->map.material_count);
    }
    return &fixture->map.materials[index];
}

const CirMaterial *compiled_material(Fixture *fixture, const char *name)
{
    return compile_name(fixture, cir_name_text(material_named(fixture, name)->resource));
}

const CirTexture *texture_in_slot(Fixture *fixture, const CirMaterial *material, const char *slot)
{
    const CirMaterialTexture *use = cir_material_find_texture(material, cir_name(slot));
    assert_non_null(use);
    return compile_name(fixture, cir_name_text(use->texture));
}

const CirLiteral *parameter_of(const CirMaterial *material, const char *key)
{
    uint32_t index = 0;
    while (CIR_ITEMS(material->parameters)[index].key.name != cir_name(key)) {
        index++;
        assert_true(index < material->parameters.count);
    }
    return &CIR_ITEMS(material->parameters)[index].value;
}

uint32_t texel_at(const CirTexture *texture, uint32_t x, uint32_t y)
{
    const uint8_t *bytes = &CIR_ITEMS(texture->pixels)[((size_t)y * texture->width + x) * 4];
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

void put(CirBuffer *file, uint64_t value, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        cir_buffer_write(file, &(uint8_t){(uint8_t)(value >> (8 * i))}, 1);
    }
}

uint32_t next_random(uint32_t *state)
{
    *state = *state * 1664525u + 1013904223u;
    return *state >> 8;
}

uint32_t round_count(uint32_t short_count)
{
    const char *is_long = getenv("CIRRATE_TEST_LONG");
    return is_long != NULL && is_long[0] != '\0' ? short_count * 30 : short_count;
}
