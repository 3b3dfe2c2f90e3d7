#include "compile/model/assimp/fbx_shapes.h"

#include <string.h>

#define BINARY_MAGIC "Kaydara FBX Binary"

enum {
    VERSION_OFFSET = 23,
    HEADER_SIZE = 27,
    FIRST_WIDE_VERSION = 7500, // From this on, a record's three numbers have 64 bits.
    DEEPEST = 32,
    ARRAY_HEADER_SIZE = 13, // A letter for its type, its count, its encoding and its size.
    MOST_NUMBERS = 3 << 22,
};

typedef struct Mender {
    CirSource source;
    size_t number_size;
    CirBuffer copy;
    size_t added_count; // Of numbers.
} Mender;

// Of a binary file. It starts with its end, its count of properties and their size, and its name.
typedef struct Record {
    size_t start;
    size_t name;
    size_t properties;
    size_t children;
    size_t end;
} Record;

static uint64_t read_number(const Mender *mender, size_t at, size_t size)
{
    uint64_t number = 0;
    memcpy(&number, mender->source.bytes + at, size);
    return number;
}

// False for the empty record that ends a list, and for one that does not lie before `limit`.
static bool read_record(const Mender *mender, size_t at, size_t limit, Record *record)
{
    const size_t name = at + 3 * mender->number_size + 1;
    if (name > limit) {
        return false;
    }

    const uint64_t end = read_number(mender, at, mender->number_size);
    const uint64_t size = read_number(mender, at + 2 * mender->number_size, mender->number_size);
    const size_t properties = name + read_number(mender, name - 1, 1);
    *record = (Record){at, name, properties, properties + size, end};
    return end <= limit && properties <= end && size <= end - properties;
}

static bool is_named(const Mender *mender, const Record *record, const char *name)
{
    return record->properties - record->name == strlen(name) &&
           memcmp(mender->source.bytes + record->name, name, strlen(name)) == 0;
}

static bool find_child(const Mender *mender, const Record *parent, const char *name, Record *child)
{
    for (size_t at = parent->children; read_record(mender, at, parent->end, child);
         at = child->end) {
        if (is_named(mender, child, name)) {
            return true;
        }
    }
    return false;
}

// How many numbers the record's normals need, if it is a shape that has none. Otherwise 0.
static uint32_t count_missing(const Mender *mender, const Record *record)
{
    Record child;
    if (!is_named(mender, record, "Geometry") || find_child(mender, record, "Normals", &child) ||
        !find_child(mender, record, "Indexes", &child) ||
        !find_child(mender, record, "Vertices", &child) ||
        child.children - child.properties < ARRAY_HEADER_SIZE) {
        return 0;
    }

    const uint64_t count = read_number(mender, child.properties + 1, sizeof(uint32_t));
    return mender->added_count + count <= MOST_NUMBERS ? (uint32_t)count : 0;
}

static void write_normals(Mender *mender, uint32_t count)
{
    static const char name[] = "\007Normals";
    const uint32_t array[] = {count, 0, count * (uint32_t)sizeof(float)};
    const uint64_t size = ARRAY_HEADER_SIZE + array[2];
    const uint64_t numbers[] = {mender->copy.size + 3 * mender->number_size + strlen(name) + size,
                                1, size};

    for (uint32_t i = 0; i < CIR_COUNT(numbers); i++) {
        cir_buffer_write(&mender->copy, &numbers[i], mender->number_size);
    }
    cir_buffer_write_text(&mender->copy, name);
    cir_buffer_write_text(&mender->copy, "f");
    cir_buffer_write(&mender->copy, array, sizeof array);
    cir_buffer_extend(&mender->copy, array[2]);
    mender->added_count += count;
}

// Copies a list of records and whatever follows them, with each record's end moved along.
static void copy_records(Mender *mender, size_t at, size_t limit, uint32_t depth)
{
    const char *bytes = mender->source.bytes;
    for (Record record; depth < DEEPEST && read_record(mender, at, limit, &record);
         at = record.end) {
        const size_t start = mender->copy.size;
        cir_buffer_write(&mender->copy, bytes + record.start, record.children - record.start);

        const uint32_t missing = count_missing(mender, &record);
        if (missing > 0) {
            write_normals(mender, missing);
        }
        copy_records(mender, record.children, record.end, depth + 1);

        const uint64_t end = mender->copy.size;
        if (!mender->copy.failed) {
            memcpy(mender->copy.bytes + start, &end, mender->number_size);
        }
    }
    cir_buffer_write(&mender->copy, bytes + at, limit - at);
}

static void mend_binary(Mender *mender)
{
    const uint64_t version = read_number(mender, VERSION_OFFSET, sizeof(uint32_t));
    mender->number_size = version >= FIRST_WIDE_VERSION ? sizeof(uint64_t) : sizeof(uint32_t);
    cir_buffer_write(&mender->copy, mender->source.bytes, HEADER_SIZE);
    copy_records(mender, HEADER_SIZE, mender->source.size, 0);
}

// The brace that closes the one before `text`, or else the end.
static const char *find_closing(const char *text)
{
    for (size_t depth = 1; *text != '\0'; text++) {
        depth += *text == '{';
        if (*text == '}' && --depth == 0) {
            break;
        }
    }
    return text;
}

static const char *find_before(const char *text, const char *end, const char *word)
{
    for (const size_t length = strlen(word); (size_t)(end - text) >= length; text++) {
        if (memcmp(text, word, length) == 0) {
            return text;
        }
    }
    return NULL;
}

// Writes an array of zeros that is as long as the first one after `vertices`.
static void write_text_normals(Mender *mender, const char *vertices)
{
    size_t count = 1;
    for (; *vertices != '}' && *vertices != '\0'; vertices++) {
        count += *vertices == ',';
    }

    cir_buffer_format(&mender->copy, " Normals: *%zu { a: 0", count);
    for (size_t i = 1; i < count; i++) {
        cir_buffer_write_text(&mender->copy, ",0");
    }
    cir_buffer_write_text(&mender->copy, " } ");
    mender->added_count += count;
}

static void mend_text(Mender *mender)
{
    static const char opening[] = "\"Shape\" {";
    const char *rest = mender->source.bytes;
    for (const char *shape = strstr(rest, opening); shape != NULL; shape = strstr(rest, opening)) {
        const char *end = find_closing(shape + strlen(opening));
        const char *vertices = find_before(shape, end, "Vertices:");
        cir_buffer_write(&mender->copy, rest, (size_t)(end - rest));
        if (vertices != NULL && find_before(shape, end, "Normals:") == NULL) {
            write_text_normals(mender, vertices);
        }
        rest = end;
    }
    cir_buffer_write_text(&mender->copy, rest);
}

bool cir_fbx_add_shape_normals(CirImport *scene, CirSource *source)
{
    if (!cir_path_has_extension(source->path, ".fbx") || source->size < HEADER_SIZE) {
        return true;
    }

    Mender mender = {*source, .copy.heap = scene->job->heap};
    if (strncmp(source->bytes, BINARY_MAGIC, strlen(BINARY_MAGIC)) == 0) {
        mend_binary(&mender);
    } else {
        mend_text(&mender);
    }

    if (mender.added_count > 0 && !mender.copy.failed) {
        source->bytes = cir_arena_copy(scene->job->arena, mender.copy.bytes, mender.copy.size);
        source->size = mender.copy.size;
    }
    const bool has_failed = mender.copy.failed || source->bytes == NULL;
    cir_buffer_free(&mender.copy);
    return !has_failed || cir_import_fail(scene, CIR_ERROR_MEMORY, "out of memory");
}
