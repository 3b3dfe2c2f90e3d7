#include "draw/sockets.h"

#include "asset/model.h"
#include "base/math.h"
#include "base/name.h"
#include "base/suggest.h"
#include "cirrate/api_table.h"
#include "cirrate/draw.h"
#include "cirrate/node.h"
#include "cirrate/transform.h"
#include "world/state.h"

#include <cglm/struct.h>
#include <string.h>

// A pose in the space of some entity.
typedef struct Place {
    uint32_t entity;
    CirVec3 position;
    CirQuat rotation;
    bool is_animated;
} Place;

typedef struct Member {
    CirNode key;
    CirNode list;
    CirNode numbers[4];
} Member;

// Nothing of it is state.
typedef struct Sockets {
    CirNodePoser *poser; // May be NULL.

    // The tree that entity.socket gives.
    CirNode root;
    Member members[3];
} Sockets;

const CirSystem cir_socket_system = {.name = "sockets", .size = sizeof(Sockets)};

void cir_sockets_set_poser(CirContext *context, CirNodePoser *poser)
{
    Sockets *sockets = cir_system_data(context, &cir_socket_system);
    sockets->poser = poser;
}

static CirName socket_name(const CirStore *sockets, uint32_t index)
{
    const CirSocket *socket = cir_store_find(sockets, index);
    return socket == NULL ? 0 : socket->name;
}

// Waits for it, since a tick never sees loading. NULL if the entity has none, or it is broken.
static const CirModel *model_of(const CirWorld *world, uint32_t index)
{
    CirAssets *assets = world->context->assets;
    const CirMesh *mesh = cir_store_find(cir_world_store(world, &cir_mesh_component), index);
    if (mesh == NULL || mesh->model == 0 || assets == NULL) {
        return NULL;
    }

    cir_assets_wait(assets, cir_assets_find(assets, mesh->model));
    return cir_assets_data(assets, &cir_model_resource, mesh->model);
}

static Place place_of_node(const CirWorld *world, const CirModel *model, uint32_t node_index,
                           uint32_t entity)
{
    Place place = {entity, .rotation = {{0, 0, 0, 1}}};
    const CirModelNode *nodes = CIR_ITEMS(model->nodes);

    const Sockets *sockets = cir_system_data(world->context, &cir_socket_system);
    const CirEntity owner = cir_entities_handle(&world->entities, entity);
    CirAffine matrix;
    if (sockets->poser != NULL &&
        sockets->poser(world->context, owner, nodes[node_index].name, &matrix)) {
        cir_affine_decompose(&matrix, &place.position, &place.rotation, &(CirVec3){0});
        place.is_animated = true;
        return place;
    }

    for (uint32_t i = node_index; i != CIR_MODEL_NONE; i = nodes[i].parent) {
        const CirAffine local =
            cir_affine_compose(nodes[i].position, nodes[i].rotation, nodes[i].scale);
        place.position = cir_affine_point(&local, place.position);
        place.rotation = glms_quat_mul(nodes[i].rotation, place.rotation);
    }
    return place;
}

static bool find_node(const CirWorld *world, uint32_t index, CirName name, Place *place,
                      CirSuggestion *suggestion)
{
    const CirModel *model = model_of(world, index);
    for (uint32_t i = 0; model != NULL && i < model->nodes.count; i++) {
        const CirName known = CIR_ITEMS(model->nodes)[i].name;
        if (known == name) {
            *place = place_of_node(world, model, i, index);
            return true;
        }
        if (suggestion != NULL && known != 0) {
            cir_suggestion_offer(suggestion, cir_name_text(known));
        }
    }
    return false;
}

// Looks at one entity's own sockets, and then at its model. `suggestion` may be NULL.
static bool find_on(const CirWorld *world, uint32_t index, CirName name, Place *place,
                    CirSuggestion *suggestion)
{
    const CirStore *sockets = cir_world_store(world, &cir_socket_component);
    const CirLinks *links = world->transforms.links;
    for (uint32_t i = links[index].first_child; i != 0; i = links[i].next_sibling) {
        const CirName known = socket_name(sockets, i);
        if (known == name) {
            *place = (Place){i, .rotation = {{0, 0, 0, 1}}};
            return true;
        }
        if (suggestion != NULL && known != 0) {
            cir_suggestion_offer(suggestion, cir_name_text(known));
        }
    }
    return find_node(world, index, name, place, suggestion);
}

// An entity's sockets include those of its parts, such as the muzzle on a turret's barrel.
static bool find(const CirWorld *world, uint32_t top, const char *text, Place *place,
                 CirSuggestion *suggestion)
{
    const CirName name = cir_name_hash(text);
    const CirLinks *links = world->transforms.links;
    for (uint32_t at = top; at != 0 && name != 0; at = cir_links_next_in_subtree(links, top, at)) {
        if (find_on(world, at, name, place, suggestion)) {
            return true;
        }
    }
    return false;
}

static bool find_or_fail(CirContext *context, CirEntity entity, const char *name, Place *place)
{
    if (!cir_world_check_entity(context, entity)) {
        return false;
    }
    if (find(context->world, entity.index, name, place, NULL)) {
        return true;
    }

    CirSuggestion suggestion = {.typed = name};
    find(context->world, entity.index, name, place, &suggestion);
    cir_call_fail(context, CIR_ERROR_UNKNOWN, "the entity \"%s\" has no socket \"%s\"%s",
                  cir_entity_name(context, entity), name, cir_suggestion_hint(&suggestion));
    return false;
}

bool cir_entity_socket_pose(CirContext *context, CirEntity entity, const char *name,
                            CirSocketPose *pose)
{
    Place place;
    if (!find_or_fail(context, entity, name, &place)) {
        return false;
    }

    CirTransforms *transforms = &context->world->transforms;
    const CirAffine matrix = cir_transforms_matrix(transforms, place.entity);
    const CirQuat above = cir_transforms_rotation(transforms, place.entity);

    pose->position = cir_affine_point(&matrix, place.position);
    pose->rotation = glms_quat_mul(above, place.rotation);
    pose->forward = glms_quat_rotatev(pose->rotation, (CirVec3){{0, 0, -1}});
    return true;
}

static const CirNode *fill_member(Member *member, const char *key, const float *numbers,
                                  uint32_t count, const CirNode *next)
{
    for (uint32_t i = 0; i < count; i++) {
        const CirNode *follower = i + 1 < count ? &member->numbers[i + 1] : NULL;
        member->numbers[i] = (CirNode){CIR_NODE_NUMBER, .number = numbers[i], .next = follower};
    }

    member->key = (CirNode){CIR_NODE_STRING, .text = key, .length = (uint32_t)strlen(key)};
    member->list = (CirNode){CIR_NODE_ARRAY, .child_count = count, .first_child = member->numbers,
                             .next = next, .key = &member->key};
    return &member->list;
}

static const CirNode *entity_socket(CirContext *context, CirEntity entity, const char *name)
{
    CirSocketPose pose;
    if (!cir_entity_socket_pose(context, entity, name, &pose)) {
        return NULL;
    }

    Sockets *tree = cir_system_data(context, &cir_socket_system);
    const CirNode *first = fill_member(&tree->members[2], "forward", pose.forward.raw, 3, NULL);
    first = fill_member(&tree->members[1], "rotation", pose.rotation.raw, 4, first);
    first = fill_member(&tree->members[0], "position", pose.position.raw, 3, first);

    tree->root = (CirNode){CIR_NODE_OBJECT, .child_count = 3, .first_child = first};
    return &tree->root;
}

static bool entity_has_socket(CirContext *context, CirEntity entity, const char *name)
{
    Place place;
    return cir_world_check_entity(context, entity) &&
           find(context->world, entity.index, name, &place, NULL);
}

static void entity_attach(CirContext *context, CirEntity entity, CirEntity owner, const char *name)
{
    Place place;
    if (!cir_world_check_movable(context, entity) || !find_or_fail(context, owner, name, &place)) {
        return;
    }

    const CirEntity parent = cir_entities_handle(&context->world->entities, place.entity);
    cir_entity_set_parent(context, entity, parent, true);
    if (!cir_entity_equals(cir_entity_parent(context, entity), parent)) {
        return;
    }

    cir_entity_set_local_position(context, entity, place.position);
    cir_entity_set_local_rotation(context, entity, place.rotation);
    cir_entity_jump(context, entity);

    if (place.is_animated) {
        const CirAttachment attachment = {cir_name(name), parent, .rotation = CIR_QUAT_IDENTITY};
        cir_component_set(context, &cir_attachment_component, entity, &attachment);
    } else {
        cir_component_remove(context, &cir_attachment_component, entity);
    }
}

bool cir_sockets_find_node(CirContext *context, CirEntity entity, CirName name, CirVec3 *position,
                           CirQuat *rotation, CirSuggestion *suggestion)
{
    Place place;
    if (!find_node(context->world, entity.index, name, &place, suggestion)) {
        return false;
    }

    *position = place.position;
    *rotation = place.rotation;
    return true;
}

CIR_API_DEFINE(cir_socket_api, CIR_SOCKET_API);
