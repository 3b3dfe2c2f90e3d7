#include "world/levels/saved.h"

#include "world/state_stream.h"

typedef struct FileHeader {
    uint64_t outline_hash;
    uint32_t is_unit;
    uint32_t reserved;
} FileHeader;

// A hash is saved as a name that has no text. A mark's name takes its text along, so a property
// that an edit has since taken out can still be named to its system.
static const CirField header_fields[] = {
    {CIR_FIELD(CirSavedLevels, file_count, &cir_type_uint)},
    {CIR_FIELD(CirSavedLevels, last_instance, &cir_type_uint)},
};
static const CirType header_type = {CIR_STRUCT("header", CirSavedLevels, header_fields)};

static const CirField file_fields[] = {
    {CIR_FIELD(FileHeader, outline_hash, &cir_type_name)},
    {CIR_FIELD(FileHeader, is_unit, &cir_type_uint)},
};
static const CirType file_type = {CIR_STRUCT("file", FileHeader, file_fields)};

static const CirField entity_fields[] = {
    {CIR_FIELD(CirOutlineEntity, key, &cir_type_name)},
    {CIR_FIELD(CirOutlineEntity, unit, &cir_type_name)},
    {CIR_FIELD(CirOutlineEntity, content, &cir_type_name)},
    {CIR_FIELD(CirOutlineEntity, parent, &cir_type_uint)},
    {CIR_FIELD(CirOutlineEntity, descendant_count, &cir_type_uint)},
    {CIR_FIELD(CirOutlineEntity, first_mark, &cir_type_uint)},
    {CIR_FIELD(CirOutlineEntity, mark_count, &cir_type_uint)},
};
static const CirType entity_type = {CIR_STRUCT("entity", CirOutlineEntity, entity_fields)};

static const CirField mark_fields[] = {
    {CIR_FIELD(CirMark, name, &cir_type_name)},
    {CIR_FIELD(CirMark, owner, &cir_type_uint)},
    {CIR_FIELD(CirMark, value, &cir_type_uint)},
};
static const CirType mark_type = {CIR_STRUCT("mark", CirMark, mark_fields)};

static const CirField origin_fields[] = {
    {CIR_FIELD(CirOrigin, file, &cir_type_uint)},
    {CIR_FIELD(CirOrigin, index, &cir_type_uint)},
    {CIR_FIELD(CirOrigin, instance, &cir_type_uint)},
};
static const CirType origin_type = {CIR_STRUCT("origin", CirOrigin, origin_fields)};

static const CirField loaded_fields[] = {
    {CIR_FIELD(CirLoadedLevel, file, &cir_type_uint)},
    {CIR_FIELD(CirLoadedLevel, instance, &cir_type_uint)},
    {CIR_FIELD_NAMED("world", CirLoadedLevel, partition, &cir_type_uint)},
};
static const CirType loaded_type = {CIR_STRUCT("loaded", CirLoadedLevel, loaded_fields)};

static void save_file(const CirLevelFile *file, CirStateWriter *writer)
{
    const FileHeader header = {file->outline_hash, file->is_unit};
    cir_state_write_text(writer, cir_name_text(file->name));
    cir_table_write(writer, &file_type, (CirTable){&header, 1});

    // For a hash, the outline's own is enough.
    if (writer->buffer != NULL) {
        const CirOutline outline = cir_outline_view(&file->outline);
        cir_table_write(writer, &entity_type, (CirTable){outline.entities, outline.entity_count});
        cir_table_write(writer, &mark_type, (CirTable){outline.marks, outline.mark_count});
    }
}

void cir_levels_save(const CirLevels *levels, CirStateWriter *writer)
{
    const CirSavedLevels header = {levels->files.count, levels->last_instance};
    cir_tables_begin_writing(writer);
    cir_table_write(writer, &header_type, (CirTable){&header, 1});

    for (uint32_t i = 0; i < levels->files.count; i++) {
        save_file(&levels->files.items[i], writer);
    }

    cir_table_write(writer, &origin_type, (CirTable){levels->origins.items, levels->origins.count});
    cir_table_write(writer, &loaded_type, (CirTable){levels->loaded.items, levels->loaded.count});
    cir_labels_save(&levels->pins, writer);
}

bool cir_levels_read_header(CirTableReader *reader, CirSavedLevels *header, CirError *error)
{
    return cir_tables_begin_reading(reader, error) &&
           cir_table_read_one(reader, &header_type, header, error) &&
           (header->file_count <= reader->bytes->size || cir_state_fail_mismatch(error));
}

bool cir_levels_read_file(CirTableReader *reader, CirSavedLevelFile *file, CirError *error)
{
    FileHeader header;
    if (!cir_state_read_text(reader->bytes, &file->path, error) ||
        !cir_table_read_one(reader, &file_type, &header, error)) {
        return false;
    }

    file->is_unit = header.is_unit != 0;
    file->outline_hash = header.outline_hash;
    return cir_table_read(reader, &entity_type, &file->entities, error) &&
           cir_table_read(reader, &mark_type, &file->marks, error);
}

bool cir_levels_read_copies(CirTableReader *reader, CirTable *origins, CirTable *loaded,
                            CirError *error)
{
    return cir_table_read(reader, &origin_type, origins, error) &&
           cir_table_read(reader, &loaded_type, loaded, error);
}
