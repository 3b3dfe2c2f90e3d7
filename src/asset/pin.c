#include "asset/pin.h"

#include "asset/stock.h"

CirPin cir_assets_pin(CirAssets *assets, const CirResource *resource)
{
    cir_mutex_lock(&assets->mutex);
    CirSharedFile *file = resource->current->file;
    file->user_count++;
    cir_mutex_unlock(&assets->mutex);

    const CirMapping *mapping = &file->file.mapping;
    return (CirPin){
        .data = resource->data,
        .mapping = mapping->bytes == NULL ? NULL : mapping,
        .file = file,
    };
}

void cir_assets_unpin(CirAssets *assets, CirPin *pin)
{
    cir_mutex_lock(&assets->mutex);
    cir_stock_release_file(assets, pin->file);
    cir_mutex_unlock(&assets->mutex);
    *pin = (CirPin){0};
}
