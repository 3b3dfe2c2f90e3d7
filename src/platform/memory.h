// platform/memory.h: tuning of the C library's allocator, for the whole process.
#pragma once

// Stops freed memory from going back to the system at once. A software rasteriser frees its
// triangle bins after every frame, and faulting those pages in again nearly doubles a frame's time.
void cir_memory_keep_freed_pages(void);
