// Orders the nodes so that one pass from first to last can place them all.
#include "compile/model/import.h"

// Gives each node its new index: its own turn, or just before its first descendant if that comes
// earlier. It walks with a list of its own, since a file may nest its nodes to any depth.
static bool find_places(CirImport *scene, uint32_t *places)
{
    const uint32_t count = scene->node_count;
    uint32_t *waiting = CIR_IMPORT_NEW(scene, uint32_t, count);
    if (waiting == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        places[i] = CIR_MODEL_NONE;
    }

    uint32_t next_place = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t waiting_count = 0;
        uint32_t node = i;
        while (node != CIR_MODEL_NONE && places[node] == CIR_MODEL_NONE) {
            if (waiting_count == count) {
                return cir_import_fail(scene, CIR_ERROR_FORMAT,
                                       "node \"%s\" is its own ancestor; nodes must form a tree",
                                       cir_name_text(scene->nodes[node].name));
            }
            waiting[waiting_count++] = node;
            node = scene->nodes[node].parent;
        }
        while (waiting_count > 0) {
            places[waiting[--waiting_count]] = next_place++;
        }
    }
    return true;
}

static void renumber_references(CirImport *scene, const uint32_t *places)
{
    for (uint32_t i = 0; i < scene->skin_count; i++) {
        for (uint32_t k = 0; k < scene->skins[i].joint_count; k++) {
            CirSkinJoint *joint = &scene->skins[i].joints[k];
            joint->node = places[joint->node];
        }
    }
    for (uint32_t i = 0; i < scene->clip_count; i++) {
        for (uint32_t k = 0; k < scene->clips[i].track_count; k++) {
            CirTrack *track = &scene->clips[i].tracks[k];
            track->node = places[track->node];
        }
    }
    for (uint32_t i = 0; i < scene->light_count; i++) {
        scene->lights[i].node = places[scene->lights[i].node];
    }
    for (uint32_t i = 0; i < scene->camera_count; i++) {
        scene->cameras[i].node = places[scene->cameras[i].node];
    }
}

bool cir_import_sort_nodes(CirImport *scene)
{
    uint32_t *places = CIR_IMPORT_NEW(scene, uint32_t, scene->node_count);
    CirImportNode *sorted = CIR_IMPORT_NEW(scene, CirImportNode, scene->node_count);
    if (places == NULL || sorted == NULL || !find_places(scene, places)) {
        return false;
    }

    for (uint32_t i = 0; i < scene->node_count; i++) {
        sorted[places[i]] = scene->nodes[i];
    }
    for (uint32_t i = 0; i < scene->node_count; i++) {
        CirImportNode *node = &sorted[i];
        if (node->parent != CIR_MODEL_NONE) {
            node->parent = places[node->parent];
            node->hidden = node->hidden || sorted[node->parent].hidden;
        }
    }

    scene->nodes = sorted;
    renumber_references(scene, places);
    return true;
}
