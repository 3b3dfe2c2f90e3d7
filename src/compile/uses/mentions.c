// Decides which strings of a text name files.
#include "compile/uses/survey_state.h"

#include "asset/resource_name.h"
#include "base/name.h"
#include "base/schema_type.h"
#include "base/text.h"
#include "cirrate/component.h"
#include "compile/driver/missing.h"
#include "compile/model/side_file.h"
#include "compile/uses/literals.h"

#define NATIVE_SOURCES ".c", ".cpp", ".h"
#define GLSL_SOURCES ".glsl", ".vert", ".frag", ".comp", ".tesc", ".tese"

typedef struct Reading {
    CirSurvey *survey;
    uint32_t file;
    const char *path;
    CirLiterals literals;
    CirLiteral literal; // The one in hand.
} Reading;

// A string whose middle is only known when a script runs, or a whole folder.
typedef struct Pattern {
    CirPath start;
    CirPath end;
    bool is_flat;     // It takes nothing from the folders below.
    const char *glob; // Decides alone, unless it is NULL.
} Pattern;

static CirSyntax syntax_of(const CirSurvey *survey, const char *path)
{
    const struct {
        CirSyntax syntax;
        const char *const *extensions;
    } known[] = {
        {CIR_SYNTAX_LUA, CIR_EXTENSIONS(".lua")},
        {CIR_SYNTAX_C, CIR_EXTENSIONS(".cplus", GLSL_SOURCES, NATIVE_SOURCES)},
        {CIR_SYNTAX_XML, CIR_EXTENSIONS(".menu")},
        {CIR_SYNTAX_MAP, CIR_EXTENSIONS(".map")},
        {CIR_SYNTAX_WAVEFRONT, CIR_EXTENSIONS(".obj", ".mtl")},
        {CIR_SYNTAX_NONE, CIR_EXTENSIONS(".po", ".bsp")},
        {CIR_SYNTAX_SJSON, CIR_EXTENSIONS(".import", ".gltf", ".shape", ".font", ".sound",
                                          ".procedural", ".view_texture", ".distance_field")},
    };
    for (uint32_t i = 0; i < CIR_COUNT(known); i++) {
        if (cir_extensions_match(known[i].extensions, path)) {
            return known[i].syntax;
        }
    }

    // Every other type, a plug-in's too, is written in SJSON.
    static const char *const media[] = {"model", "texture", "sound", "font"};
    const CirResourceType *type = cir_resource_type_of_path(survey->workshop->registry, path);
    for (uint32_t i = 0; type != NULL && i < CIR_COUNT(media); i++) {
        if (strcmp(type->name, media[i]) == 0) {
            return CIR_SYNTAX_NONE;
        }
    }
    return type == NULL ? CIR_SYNTAX_NONE : CIR_SYNTAX_SJSON;
}

static bool has_key(const Reading *reading, const char *key)
{
    return cir_literal_has_key(&reading->literals, &reading->literal, key);
}

static const char *bytes_of(const Reading *reading)
{
    return reading->literals.source.bytes + reading->literal.offset;
}

static CirPath decode(const Reading *reading, size_t length)
{
    return cir_literal_decode(&reading->literals, &reading->literal, length);
}

static CirUse use_of(const Reading *reading, CirSpelling spelling, size_t length)
{
    const CirLiteral *literal = &reading->literal;
    return (CirUse){reading->file,
                    CIR_NO_FILE,
                    spelling,
                    literal->place,
                    (uint32_t)literal->offset,
                    (uint32_t)length,
                    (uint32_t)literal->quote};
}

// Those that follow the string's first `length` bytes.
static CirText keep_options(const Reading *reading, size_t length)
{
    if (length == reading->literal.length) {
        return (CirText){0};
    }

    const CirPath options =
        cir_resource_name_options(decode(reading, reading->literal.length).text);
    const char *kept = cir_arena_copy_string(&reading->survey->arena, options.text);
    reading->survey->ran_out_of_memory |= kept == NULL;
    return cir_text_borrow(kept == NULL ? "" : kept);
}

// Adds the use, if there is such a file.
static bool try_path(Reading *reading, const char *path, CirSpelling spelling, size_t length)
{
    const bool is_beside = spelling == CIR_SPELT_BESIDE || spelling == CIR_SPELT_AS_URI;
    const CirPath whole = is_beside ? cir_path_join(cir_path_folder(reading->path).text, path)
                                    : cir_path_normalize(path);

    CirUse use = use_of(reading, spelling, length);
    use.used = cir_survey_find(reading->survey, whole.text);
    use.options = use.used == CIR_NO_FILE ? (CirText){0} : keep_options(reading, length);
    cir_survey_add_use(reading->survey, use);
    return use.used != CIR_NO_FILE;
}

// Once for each file that names it, since a level may do so thousands of times.
static void miss(Reading *reading, const char *typed, bool is_doubtful)
{
    CirSurvey *survey = reading->survey;
    const CirPath path = cir_path_normalize(typed);
    const uint64_t key = cir_hash_more(reading->file, path.text, strlen(path.text)) | 1U;
    if (reading->file >= survey->own_count || cir_map_find(&survey->reported, key) != NULL) {
        return;
    }
    survey->ran_out_of_memory |= !cir_map_put(&survey->reported, key, (CirMapValue){0});

    const CirPosition position = {reading->path, reading->literal.place};
    const CirError error = cir_explain_missing(&survey->view, NULL, path.text, position);
    cir_survey_add_missing(survey, (CirMissingFile){cir_text_borrow(path.text),
                                                    cir_text_borrow(error.message), reading->file,
                                                    position.place, is_doubtful});
}

static bool matches(const Pattern *pattern, const char *path)
{
    if (pattern->glob != NULL) {
        return cir_path_matches(pattern->glob, path);
    }

    const size_t length = strlen(path);
    const size_t start = strlen(pattern->start.text);
    const size_t end = strlen(pattern->end.text);
    return length > start + end && strncmp(path, pattern->start.text, start) == 0 &&
           strcmp(path + length - end, pattern->end.text) == 0 &&
           !(pattern->is_flat && strchr(path + start, '/') != NULL);
}

// Has a folder's built-in files join the survey, which otherwise knows only those that are named.
static void find_built_in(CirSurvey *survey, const char *folder)
{
    CirListing listing = {0};
    if (cir_path_within_core(folder) != NULL) {
        survey->ran_out_of_memory |=
            !cir_sources_list(&survey->view, &survey->arena, folder, &listing);
    }
    for (uint32_t i = 0; i < listing.count; i++) {
        cir_survey_find(survey, cir_path_append(folder, listing.entries[i].name).text);
    }
}

// `folder_length` bytes of the string spell the folder that the pattern starts in.
static bool add_matches(Reading *reading, const Pattern *pattern, size_t folder_length)
{
    CirSurvey *survey = reading->survey;
    CirUse use = use_of(reading, CIR_SPELT_IN_PART, folder_length);
    use.folder_length = (uint32_t)strlen(cir_path_folder(pattern->start.text).text);

    const CirPath folder = cir_path_folder(pattern->start.text);
    find_built_in(survey, folder.text);
    const bool is_built_in = cir_path_within_core(folder.text) != NULL;
    const uint32_t count = is_built_in ? survey->files.count : survey->own_count;

    bool has_match = false;
    for (use.used = 0; use.used < count; use.used++) {
        if (use.used != use.user && matches(pattern, cir_survey_path(survey, use.used))) {
            cir_survey_add_use(survey, use);
            has_match = true;
        }
    }
    return has_match;
}

static void read_folder(Reading *reading, bool is_flat)
{
    size_t length = reading->literal.length;
    while (length > 0 && bytes_of(reading)[length - 1] == '/') {
        length--;
    }

    const CirPath folder = cir_path_normalize(decode(reading, length).text);
    const Pattern pattern = {cir_path_format("%s/", folder.text), .is_flat = is_flat};
    if (!add_matches(reading, &pattern, length) && is_flat) {
        CirListing listing;
        CirSurvey *survey = reading->survey;
        cir_sources_list(&survey->view, &survey->arena, folder.text, &listing);
        if (listing.count == 0) {
            miss(reading, folder.text, false);
        }
    }
}

// The extension that a string of the same line ends the path with, or "".
static CirPath find_ending(const Reading *reading)
{
    CirLiterals literals = reading->literals;
    CirLiteral literal = reading->literal;
    while (literal.precedes_more && cir_literals_next(&literals, &literal) &&
           literal.follows_more) {
        if (!literal.precedes_more) {
            const CirPath text = cir_literal_decode(&literals, &literal, literal.length);
            const CirPath path = cir_resource_name_path(cir_path_format("a%s", text.text).text);
            return cir_path_format("%s", cir_path_extension(path.text));
        }
    }
    return (CirPath){""};
}

// `"materials/" .. name .. ".material"` and `"sounds/step%d.ogg"` use all that they could name.
static void read_pieces(Reading *reading, size_t length)
{
    const char *bytes = bytes_of(reading);
    const char *percent = memchr(bytes, '%', length);
    const size_t start_length = percent == NULL ? length : (size_t)(percent - bytes);

    Pattern pattern = {decode(reading, start_length)};
    pattern.end = reading->literal.precedes_more
                      ? find_ending(reading)
                      : cir_path_format("%s", cir_path_extension(decode(reading, length).text));
    if (!cir_survey_is_content(reading->survey, cir_path_format("a%s", pattern.end.text).text)) {
        pattern.end = (CirPath){""};
    }

    size_t folder_length = start_length;
    while (folder_length > 0 && bytes[--folder_length] != '/') {
    }
    if (folder_length > 0 || (start_length > 0 && pattern.end.text[0] != '\0')) {
        add_matches(reading, &pattern, folder_length);
    }
}

static void read_module(Reading *reading)
{
    const size_t length = reading->literal.length;
    CirPath path = decode(reading, length);
    CirSpelling spelling = CIR_SPELT_FROM_ROOT;

    const bool is_in_pieces = reading->literal.precedes_more;
    if (!cir_path_has_extension(path.text, ".lua")) {
        spelling = strchr(path.text, '/') == NULL ? CIR_SPELT_AS_MODULE : CIR_SPELT_AS_STEM;
        for (char *dot = strchr(path.text, '.'); dot != NULL; dot = strchr(dot, '.')) {
            *dot = '/';
        }
        path = cir_path_format("%s%s", path.text, is_in_pieces ? "" : ".lua");
    }

    // With no bytes to its folder, it keeps its files in use but is never rewritten.
    if (is_in_pieces) {
        add_matches(reading, &(Pattern){path, {".lua"}}, 0);
    } else if (!try_path(reading, path.text, spelling, length)) {
        miss(reading, path.text, false);
    }
}

static void read_include(Reading *reading)
{
    const size_t length = reading->literal.length;
    const CirPath path = decode(reading, length);
    if (!try_path(reading, path.text, CIR_SPELT_BESIDE, length) &&
        !try_path(reading, path.text, CIR_SPELT_FROM_ROOT, length)) {
        miss(reading, path.text, false);
    }
}

// Options come first, and a name may hold spaces. The importer reports what is missing.
static void read_statement(Reading *reading)
{
    CirLiteral *literal = &reading->literal;
    while (literal->length > 0 && !try_path(reading, decode(reading, literal->length).text,
                                            CIR_SPELT_BESIDE, literal->length)) {
        const size_t word = CIR_MIN(strcspn(bytes_of(reading), " \t") + 1, literal->length);
        literal->offset += word;
        literal->length -= word;
    }
}

// "mesh.material" and "render.shader" only look like files.
static bool is_field_or_variable(const CirRegistry *registry, const char *text)
{
    const char *extension = cir_path_extension(text);
    const size_t length = strcspn(text, ".");

    const CirComponentType *component;
    for (uint32_t i = 0; (component = cir_registry_component(registry, i)) != NULL; i++) {
        const CirType *type = component->type;
        if (strlen(type->name) == length && strncmp(type->name, text, length) == 0 &&
            (text + length != extension || cir_type_find_field(type, extension + 1) != NULL)) {
            return true;
        }
    }

    const CirVariableDesc *variable;
    for (uint32_t i = 0; (variable = cir_registry_variable(registry, i)) != NULL; i++) {
        if (strcmp(variable->name, text) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_words(const Reading *reading)
{
    // A map class's `field` may be such as "decal.material".
    static const char *const keys[] = {"name",  "id",    "tags", "text",
                                       "title", "label", "doc",  "field"};
    for (uint32_t i = 0; i < CIR_COUNT(keys); i++) {
        if (has_key(reading, keys[i])) {
            return true;
        }
    }
    return false;
}

static bool looks_like_content(const Reading *reading, const char *path, bool is_free_text)
{
    const char *extension = cir_path_extension(path);
    if (extension[0] == '\0') {
        return cir_path_within_core(path) != NULL;
    }

    // An axis is more likely than a DirectX model.
    const bool is_bare = strchr(path, '/') == NULL;
    return cir_survey_is_content(reading->survey, path) && extension != cir_path_file_name(path) &&
           !(is_bare && strcmp(extension, ".x") == 0) &&
           !(is_free_text && strpbrk(path, " :*") != NULL);
}

static void read_path(Reading *reading)
{
    const CirLiteral *literal = &reading->literal;
    const CirSyntax syntax = reading->literals.syntax;
    const bool is_code = syntax == CIR_SYNTAX_LUA || syntax == CIR_SYNTAX_C;
    const bool is_data = cir_path_has_extension(reading->path, ".sjson") &&
                         strcmp(reading->path, CIR_PROJECT_FILE) != 0;
    const bool is_free_text = is_code || is_data || literal->is_key;

    size_t length = 0;
    while (length < literal->length && strchr("?|", bytes_of(reading)[length]) == NULL) {
        length++;
    }

    const CirPath path = decode(reading, length);
    const bool is_bare = strchr(path.text, '/') == NULL;
    const bool has_extension = cir_path_extension(path.text)[0] != '\0';
    const bool is_whole = length < literal->length || !literal->precedes_more;
    const bool may_be_field = is_free_text || has_key(reading, "field"); // As in a map_class.
    if (literal->follows_more || (!is_free_text && is_words(reading)) ||
        (may_be_field && is_bare && has_extension &&
         is_field_or_variable(reading->survey->workshop->registry, path.text))) {
        return;
    }

    const bool may_be_file = has_extension || cir_path_within_core(path.text) != NULL;
    if (is_whole && may_be_file && try_path(reading, path.text, CIR_SPELT_FROM_ROOT, length)) {
        return;
    }
    if (is_code && (!is_whole || strchr(path.text, '%') != NULL)) {
        read_pieces(reading, length);
    } else if (syntax != CIR_SYNTAX_MAP && !literal->is_key &&
               looks_like_content(reading, path.text, is_free_text)) {
        miss(reading, path.text, is_free_text);
    }
}

// An item of the project's `include`: a file, a folder, or a pattern with stars.
static void read_included(Reading *reading)
{
    const size_t length = reading->literal.length;
    const CirPath typed = cir_path_normalize(decode(reading, length).text);
    const size_t start_length = strcspn(typed.text, "*");
    const size_t path_length = CIR_MIN(strcspn(bytes_of(reading), "?|"), length);

    Pattern pattern = {cir_path_format("%s/", typed.text)};
    size_t folder_length = length;
    if (typed.text[start_length] == '*') {
        pattern =
            (Pattern){cir_path_format("%.*s", (int)start_length, typed.text), .glob = typed.text};
        folder_length = strlen(cir_path_folder(pattern.start.text).text);
    } else if (try_path(reading, decode(reading, path_length).text, CIR_SPELT_FROM_ROOT,
                        path_length)) {
        return;
    }

    if (!add_matches(reading, &pattern, folder_length)) {
        miss(reading, typed.text, false);
    }
}

// A menu's handler names a file after a word of its own.
static void pass_handler(Reading *reading)
{
    static const char prefix[] = "open:";
    const size_t length = strlen(prefix);
    if (reading->literal.length >= length && strncmp(bytes_of(reading), prefix, length) == 0) {
        reading->literal.offset += length;
        reading->literal.length -= length;
    }
}

static void read_literal(Reading *reading)
{
    const CirSyntax syntax = reading->literals.syntax;
    const char *path = reading->path;
    const bool is_value = !reading->literal.is_key;

    if (syntax == CIR_SYNTAX_WAVEFRONT) {
        read_statement(reading);
    } else if (cir_path_has_extension(path, ".gltf")) {
        if (is_value && has_key(reading, "uri")) {
            const size_t length = reading->literal.length;
            try_path(reading, cir_uri_to_path(decode(reading, length).text).text, CIR_SPELT_AS_URI,
                     length);
        }
    } else if (syntax == CIR_SYNTAX_C && has_key(reading, "include")) {
        if (!cir_extensions_match(CIR_EXTENSIONS(NATIVE_SOURCES), path)) {
            read_include(reading);
        }
    } else if (syntax == CIR_SYNTAX_LUA && has_key(reading, "require")) {
        read_module(reading);
    } else if (is_value && has_key(reading, "folders") && cir_path_has_extension(path, ".atlas")) {
        read_folder(reading, true);
    } else if (is_value && has_key(reading, "include") && strcmp(path, CIR_PROJECT_FILE) == 0) {
        read_included(reading);
    } else if (is_value && has_key(reading, "mounts") && strcmp(path, CIR_PROJECT_FILE) == 0) {
        read_folder(reading, false);
        read_path(reading);
    } else {
        pass_handler(reading);
        read_path(reading);
    }
}

void cir_survey_read_text(CirSurvey *survey, uint32_t file)
{
    const char *path = cir_survey_path(survey, file);
    const CirSyntax syntax = syntax_of(survey, path);
    if (syntax == CIR_SYNTAX_NONE) {
        return;
    }

    CirBuffer bytes = {.heap = survey->workshop->heap};
    const CirFound found = cir_sources_probe(&survey->view, path);
    const bool is_text = found.layer != NULL && cir_sources_read(found, path, &bytes, NULL) &&
                         bytes.size <= UINT32_MAX && strlen(cir_buffer_text(&bytes)) == bytes.size;

    if (is_text) {
        const CirSource source = {path, cir_buffer_text(&bytes), bytes.size};
        survey->files.items[file].checksum = cir_hash(source.bytes, source.size);

        Reading reading = {survey, file, path, cir_literals_open(source, syntax)};
        while (cir_literals_next(&reading.literals, &reading.literal)) {
            read_literal(&reading);
        }
    } else {
        cir_survey_add_unread(survey, file);
    }
    cir_buffer_free(&bytes);
}
