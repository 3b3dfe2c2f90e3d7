// Warns of a leak, and writes the point file that editors draw it from.
#include "compile/map/emit/steps.h"

static bool write_point_file(const CirMapImport *map, CirPath *written)
{
    CirCompileJob *job = map->job;
    CirBuffer text = {.heap = job->heap};
    for (uint32_t i = 0; i < map->leak_count; i++) {
        const CirVec3 point = map->leak[i];
        cir_buffer_format(&text, "%.3f %.3f %.3f\n", point.x, point.y, point.z);
    }

    const char *file = cir_path_file_name(job->path);
    const int stem_length = (int)(cir_path_extension(file) - file);
    const CirPath name = cir_path_format("%.*s.pts", stem_length, file);
    const bool is_written =
        !text.failed && cir_job_write_aside(job, name.text, text.bytes, text.size, written);
    cir_buffer_free(&text);
    return is_written;
}

void cir_map_report_leak(const CirMapImport *map)
{
    const CirMapEntity *entity = &map->entities[map->leak_entity];
    const char *class_name = cir_map_entity_value(entity, "classname");
    const CirVec3 start = map->leak[0];

    CirPath path;
    const bool has_file = write_point_file(map, &path);
    cir_warn(
        map->job->diagnostics, CIR_ERROR_VALUE, (CirPosition){map->job->path, entity->place},
        "the map leaks: the outside can be reached from the \"%s\" at (%g %g %g); close the gap "
        "along the line that the game draws%s%s",
        class_name != NULL ? class_name : "entity", start.x, start.y, start.z,
        has_file ? ", which is also in the point file " : "", has_file ? path.text : "");
}
