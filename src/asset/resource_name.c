#include "asset/resource_name.h"

#include <string.h>

#include "base/name.h"

CirPath cir_resource_name_path(const char *name)
{
    return cir_path_format("%.*s", (int)strcspn(name, "?|"), name);
}

CirPath cir_resource_name_options(const char *name)
{
    const char *mark = name + strcspn(name, "?|");
    const char *options = *mark == '?' ? mark + 1 : mark;
    return cir_path_format("%.*s", (int)strcspn(options, "|"), options);
}

const char *cir_resource_name_part(const char *name)
{
    const char *mark = strchr(name, '|');
    return mark == NULL ? "" : mark + 1;
}

CirPath cir_resource_name_unit(const char *name)
{
    return cir_path_format("%.*s", (int)strcspn(name, "|"), name);
}

bool cir_extensions_match(const char *const *extensions, const char *path)
{
    for (; extensions != NULL && *extensions != NULL; extensions++) {
        const bool matches = (*extensions)[0] == '.'
                                 ? cir_path_has_extension(path, *extensions)
                                 : strcmp(cir_path_file_name(path), *extensions) == 0;
        if (matches) {
            return true;
        }
    }
    return false;
}

const CirResourceType *cir_resource_type_of_path(const CirRegistry *registry, const char *path)
{
    for (uint32_t i = 0;; i++) {
        const CirResourceType *type = cir_registry_resource_type(registry, i);
        if (type == NULL || cir_extensions_match(type->extensions, path)) {
            return type;
        }
    }
}

const CirResourceType *cir_resource_type_named(const CirRegistry *registry, CirName name)
{
    for (uint32_t i = 0;; i++) {
        const CirResourceType *type = cir_registry_resource_type(registry, i);
        if (type == NULL || cir_name_hash(type->name) == name) {
            return type;
        }
    }
}
