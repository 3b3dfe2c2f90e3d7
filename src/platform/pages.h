// platform/pages.h: the memory behind a mapped file. Threads: any.
#pragma once

#include "platform/files.h"

// Takes the pages that have been touched out of this process's memory. The mapping stays readable,
// and a page that is touched again comes back from the system's cache of files, or from the disk.
void cir_mapping_drop_pages(const CirMapping *mapping);
