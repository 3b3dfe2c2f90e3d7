// Saves, restores and lists a layout.
#include "nav/layout.h"

#include "base/name.h"
#include "base/path.h"
#include "world/state_array.h"
#include "world/state_stream.h"

#include <inttypes.h>

void cir_nav_layout_save(const CirNavLayout *layout, CirStateWriter *writer)
{
    cir_state_write(writer, &layout->header, sizeof layout->header);
    cir_state_write(writer, &layout->volumes.count, sizeof layout->volumes.count);
    cir_state_write(writer, layout->volumes.items, layout->volumes.count * sizeof(CirNavVolume));
}

bool cir_nav_layout_restore(CirNavLayout *layout, CirHeap *heap, CirStateReader *reader,
                            CirError *error)
{
    uint32_t count = 0;
    if (!cir_state_read(reader, &layout->header, sizeof layout->header, error) ||
        !cir_state_read(reader, &count, sizeof count, error) ||
        !CIR_STATE_READ_ARRAY(reader, heap, layout->volumes, count, error)) {
        return false;
    }

    for (uint32_t i = 0; i < count; i++) {
        if (!cir_nav_volume_is_sound(&layout->volumes.items[i])) {
            return cir_state_fail_mismatch(error);
        }
    }
    cir_nav_layout_hash(layout);
    return true;
}

static void list_volume(CirStateLister *lister, const char *mesh, const CirNavVolume *volume)
{
    const char *component = cir_nav_role_component(volume->role)->type->name;
    const CirPath path = cir_path_format("%s.%s[%u]", mesh, component, volume->entity.index);
    cir_state_list(lister, path.text, "at [%.9g %.9g %.9g], with the hash %016" PRIx64,
                   volume->center.x, volume->center.y, volume->center.z,
                   cir_hash(volume, sizeof *volume));
}

bool cir_nav_layout_list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    CirNavLayoutHeader header;
    uint32_t count = 0;
    if (!cir_state_read(reader, &header, sizeof header, error) ||
        !cir_state_read(reader, &count, sizeof count, error)) {
        return false;
    }

    const CirPath mesh = cir_path_format("nav_mesh[%u]", header.entity.index);
    cir_state_list(lister, cir_path_format("%s.changes", mesh.text).text,
                   "%u pending from %u; behind: %u", header.pending_count, header.next_turn,
                   header.is_behind);

    for (uint32_t i = 0; i < count; i++) {
        CirNavVolume volume;
        if (!cir_state_read(reader, &volume, sizeof volume, error)) {
            return false;
        }
        if (!cir_nav_volume_is_sound(&volume)) {
            return cir_state_fail_mismatch(error);
        }
        list_volume(lister, mesh.text, &volume);
    }
    return true;
}
