// compile/model/gltf/document.h: the bytes of a glTF file: its container, buffers and images.
//
// tinygltf reads the structure of a document well, but finds side files in its own way, cannot
// place an error on a line, and refuses a whole file for some valid uses of extensions. So the
// bytes are read here, through the job, and tinygltf is given the JSON that remains.
#pragma once

#include "compile/model/import.h"

typedef struct CirGltfBytes {
    const uint8_t *bytes;
    size_t size;
} CirGltfBytes;

typedef struct CirGltfDocument {
    CirImport *scene;
    const CirNode *root;
    bool is_binary;
    CirGltfBytes binary_chunk;
    CirGltfBytes *views; // What each buffer view holds, decompressed.
    uint32_t view_count;
} CirGltfDocument;

// Reads the job's file, and fills the scene's images. Checks the version and required extensions.
bool cir_gltf_open(CirImport *scene, CirGltfDocument *document);

// Writes the JSON for tinygltf. Takes out of the document's tree what it leaves out.
void cir_gltf_write_structure(const CirGltfDocument *document, CirBuffer *json);

// Where a value is in a .gltf file. A .glb file has no lines.
CirPosition cir_gltf_position(const CirGltfDocument *document, const CirNode *node);

// buffers.c: fills `views`, and the scene's images.
bool cir_gltf_read_buffers(CirGltfDocument *document);
