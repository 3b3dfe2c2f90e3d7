#include "compile/map/entities/class.h"

#include "base/name.h"
#include "base/path.h"
#include "base/schema_type.h"
#include "base/text.h"
#include "compile/map/entities/class_check.h"
#include "world/level.h"

#include <string.h>

// What a map's value would be: 100, "0 90 0" or true.
static bool read_initial(CirReader *reader, const CirNode *node, void *value)
{
    if (node->kind == CIR_NODE_BOOL) {
        *(CirText *)value = cir_text_borrow(node->boolean ? "1" : "0");
        return true;
    }

    CirNode text = *node;
    text.kind = node->kind == CIR_NODE_NUMBER ? CIR_NODE_STRING : node->kind;
    return cir_schema_read(reader, &cir_type_text, &text, value);
}

static const CirType initial_type = {CIR_KIND_TEXT, "value", .size = sizeof(CirText),
                                     .read = read_initial};

static const CirType key_type_type = {CIR_ENUM("map_key_type", "number", "length", "text", "bool",
                                               "numbers", "offset", "direction", "color", "path",
                                               "map")};

static const CirField key_meaning_fields[] = {
    {CIR_FIELD(CirMapKeyMeaning, type, &key_type_type)},
    {CIR_FIELD_NAMED("positive", CirMapKeyMeaning, is_positive, &cir_type_bool)},
    {CIR_FIELD(CirMapKeyMeaning, field, &cir_type_text)},
    {CIR_FIELD_NAMED("default", CirMapKeyMeaning, initial, &initial_type)},
    {CIR_FIELD(CirMapKeyMeaning, doc, &cir_type_text)},
};
static const CirType key_meaning_type = {CIR_STRUCT("key", CirMapKeyMeaning, key_meaning_fields),
                                         .shorthand = "type", .check = cir_map_check_default};

static bool read_key_name(CirReader *reader, const CirNode *node, void *value)
{
    return cir_map_is_word(node->text)
               ? cir_schema_read(reader, &cir_type_text, node, value)
               : cir_reader_fail(reader, CIR_ERROR_VALUE, node,
                                 "\"%s\" cannot be a key; use only letters, digits, _ and -",
                                 node->text);
}

static const CirType key_name_type = {CIR_KIND_TEXT, "key", .size = sizeof(CirText),
                                      .read = read_key_name};

static const CirField key_fields[] = {
    {CIR_FIELD(CirMapKeyRule, name, &key_name_type)},
    {CIR_FIELD(CirMapKeyRule, meaning, &key_meaning_type)},
};
static const CirType key_type = {CIR_STRUCT("key", CirMapKeyRule, key_fields)};

static bool check_flag(const void *value, CirError *error)
{
    const uint32_t bit = ((const CirMapFlagMeaning *)value)->bit;
    return (bit & (bit - 1)) == 0 ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "the bit %u is no power of two; use 1, 2, 4, 8 and so on", bit);
}

static const CirField flag_meaning_fields[] = {
    {CIR_FIELD(CirMapFlagMeaning, bit, &cir_type_uint), .min = 1, .max = 1 << 23, .required = true},
    {CIR_FIELD(CirMapFlagMeaning, field, &cir_type_text)},
    {CIR_FIELD(CirMapFlagMeaning, doc, &cir_type_text)},
};
static const CirType flag_meaning_type = {
    CIR_STRUCT("flag", CirMapFlagMeaning, flag_meaning_fields),
    .shorthand = "bit",
    .check = check_flag,
};

static const CirField flag_fields[] = {
    {CIR_FIELD(CirMapFlagRule, name, &cir_type_text)},
    {CIR_FIELD(CirMapFlagRule, meaning, &flag_meaning_type)},
};
static const CirType flag_type = {CIR_STRUCT("flag", CirMapFlagRule, flag_fields)};

static const CirField class_fields[] = {
    {CIR_FIELD(CirMapClass, doc, &cir_type_text)},
    {CIR_FIELD(CirMapClass, color, &cir_type_vec3), .min = 0, .max = 1},
    {CIR_FIELD(CirMapClass, box_min, &cir_type_vec3), .min = -65536, .max = 65536},
    {CIR_FIELD(CirMapClass, box_max, &cir_type_vec3), .min = -65536, .max = 65536},
    {CIR_FIELD_NAMED("brushes", CirMapClass, has_brushes, &cir_type_bool)},
    {CIR_FIELD_NAMED("solid", CirMapClass, is_solid, &cir_type_bool)},
    {CIR_FIELD(CirMapClass, stands, &cir_type_bool)},
    {CIR_FIELD(CirMapClass, keeps_axes, &cir_type_bool)},
    {CIR_FIELD(CirMapClass, keys, CIR_LIST_OF(&key_type, .keyed = true))},
    {CIR_FIELD(CirMapClass, flags, CIR_LIST_OF(&flag_type, .keyed = true))},
};

const CirType cir_map_class_type = {
    CIR_STRUCT(CIR_MAP_CLASS_KEY, CirMapClass, class_fields),
    .defaults = &(const CirMapClass){.color = {{0.4f, 0.6f, 1}},
                                     .box_min = {{-8, -8, -8}},
                                     .box_max = {{8, 8, 8}},
                                     .is_solid = true},
};

// Both kinds of rule start with their name. One of `own` replaces an inherited one of that name.
static bool merge_rules(CirArena *arena, CirSpan inherited, CirSpan *own, size_t size)
{
    char *rules = cir_arena_push(arena, (inherited.count + own->count) * size);
    if (rules == NULL) {
        return false;
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < inherited.count + own->count; i++) {
        const char *rule = i < inherited.count
                               ? (const char *)inherited.pointer + i * size
                               : (const char *)own->pointer + (i - inherited.count) * size;
        const char *name = cir_text((const CirText *)rule);

        uint32_t place = 0;
        while (place < count &&
               strcmp(cir_text((const CirText *)(rules + place * size)), name) != 0) {
            place++;
        }
        memcpy(rules + place * size, rule, size);
        count = CIR_MAX(count, place + 1);
    }
    *own = (CirSpan){.pointer = rules, .count = count};
    return true;
}

static bool read_over(CirReader *reader, const CirNode *node, CirMapClass *declared)
{
    CirType type = cir_map_class_type;
    CirMapClass inherited = *declared;
    const CirSpan keys = declared->keys.span;
    const CirSpan flags = declared->flags.span;
    inherited.keys.span = inherited.flags.span = (CirSpan){0};
    type.defaults = &inherited;

    if (!cir_schema_read(reader, &type, node, declared)) {
        return false;
    }
    return (merge_rules(reader->arena, keys, &declared->keys.span, sizeof(CirMapKeyRule)) &&
            merge_rules(reader->arena, flags, &declared->flags.span, sizeof(CirMapFlagRule))) ||
           cir_report_memory(reader->diagnostics);
}

// The unit has been read already, so those that it starts from exist, and go round in no circle.
static bool read_declarations(CirCompileJob *job, const char *path, CirMapClass *declared)
{
    const CirNode *unit = cir_job_read_sjson(job, path, CIR_NOWHERE);
    const CirNode *base = cir_node_find(unit, "unit");
    CirName name = 0;
    if (base != NULL && !cir_path_is_map(base->text) &&
        !(cir_job_resolve(job, &cir_unit_resource, base->text, CIR_IN_FILE(path), &name) &&
          read_declarations(job, cir_name_text(name), declared))) {
        return false;
    }

    CirReader reader = cir_job_reader(job, path);
    const CirNode *node = cir_node_find(unit, CIR_MAP_CLASS_KEY);
    return unit != NULL && (node == NULL || (read_over(&reader, node, declared) &&
                                             cir_map_check_fields(job, &reader, node)));
}

const CirLevelEntity *cir_map_read_class(CirLevelCompilation *compilation, const char *path,
                                         CirPlace named_at, CirMapClass *declared)
{
    CirLevelReader level = cir_level_reader(compilation, compilation->job->path);
    CirName name = 0;
    const CirLevelData *unit =
        level.find_unit(&level, &(CirNode){CIR_NODE_STRING, named_at, .text = path}, &name);

    cir_type_initialize(&cir_map_class_type, declared);
    const bool valid = unit != NULL && read_declarations(compilation->job, path, declared);
    return valid ? CIR_ITEMS(unit->entities) : NULL;
}

const CirLevelComponent *cir_map_script_of(const CirLevelEntity *top)
{
    const CirLevelComponent *script = cir_level_entity_component(top, cir_name_hash("script"));
    return script != NULL ? script : cir_level_entity_component(top, cir_name_hash("cplus"));
}

bool cir_map_class_has_key(const CirMapClass *declared, const char *name)
{
    for (uint32_t i = 0; i < declared->keys.count; i++) {
        if (strcmp(cir_text(&CIR_ITEMS(declared->keys)[i].name), name) == 0) {
            return true;
        }
    }
    return false;
}

bool cir_map_is_word(const char *text)
{
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    return text[0] != '\0' && text[strspn(text, letters)] == '\0';
}

bool cir_map_class_is_light(const char *name)
{
    return strcmp(name, "light") == 0 || strncmp(name, "light_", strlen("light_")) == 0;
}

const char *cir_map_find_class(CirCompileJob *job, const char *name)
{
    // Anything else would be read as a folder, an option or a part.
    if (!cir_map_is_word(name)) {
        return NULL;
    }

    static const char *const folders[] = {CIR_PROJECT_CLASSES, CIR_CORE_CLASSES};
    for (uint32_t i = 0; i < CIR_COUNT(folders); i++) {
        const CirPath path = cir_path_format("%s/%s.unit", folders[i], name);
        if (cir_job_exists(job, path.text)) {
            return cir_arena_copy_string(job->arena, path.text);
        }
    }

    // Torches and lamps differ from a plain light only in a model that we do not have.
    const bool is_lamp = cir_map_class_is_light(name) && strcmp(name, "light") != 0;
    return is_lamp ? cir_map_find_class(job, "light") : NULL;
}
