// platform/pages.h: the memory behind a mapped file. Threads: any.
#pragma once

#include "platform/files.h"

// Takes the pages that have been touched out of this process's memory. The mapping stays readable,
// and a page that is touched again comes back from the system's cache of files, or from the disk.
void cir_mapping_drop_pages(const CirMapping *mapping);

// Touching one page may bring in megabytes around it. After this, touching the file's first page
// brings in only that, so a header can be read often while the rest stays dropped.
void cir_mapping_isolate_first_page(const CirMapping *mapping);
