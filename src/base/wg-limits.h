/* Every limit on what a file may ask of us. Each is far above what real files need. */
#pragma once

#define WG_MIB (1024L * 1024L)

/* Pictures */
#define WG_MAX_IMAGE_SIDE 32768
#define WG_MAX_IMAGE_TEXELS (128 * WG_MIB)
#define WG_MAX_MIPS 32
#define WG_MAX_PALETTE_COLOURS 65536
#define WG_MAX_PNG_CHUNKS 500000
#define WG_MAX_JPEG_SEGMENTS 10000
#define WG_MAX_JPEG_SCANS 100  /* each is a pass over the whole picture */
#define WG_MAX_VTF_IMAGES 4096 /* frames times faces times slices */
#define WG_MAX_VTF_RESOURCES 32

/* VMT files, gameinfo.txt and the places that a game searches */
#define WG_MAX_KEY_VALUES 200000
#define WG_MAX_KEY_VALUE_DEPTH 64
#define WG_MAX_VMT_INCLUDES 10 /* one within another */
#define WG_MAX_SEARCH_PLACES 2048
#define WG_MAX_STEAM_LIBRARIES 32

/* Unreal packages */
#define WG_MAX_TABLE_ENTRIES 2000000
#define WG_MAX_NAME_BYTES 1024
#define WG_MAX_STRING_BYTES (16 * WG_MIB)
#define WG_MAX_PROPERTIES 100000
#define WG_MAX_SEARCH_PATHS 1024 /* in an ini; each is a folder to list */
#define WG_MAX_OUTER_DEPTH 64
#define WG_MAX_OBJECT_PATH_BYTES 4096
#define WG_MAX_PACKAGE_PATH_BYTES (128 * WG_MIB) /* of all its objects' paths together */

/* Unreal classes, meshes, fonts and sounds */
#define WG_MAX_CLASS_DEPTH 64
#define WG_MAX_CLASS_MEMBERS 20000 /* of one class, struct or function */
#define WG_MAX_EXPRESSION_DEPTH 1000
#define WG_MAX_STRUCT_DEPTH 16
#define WG_MAX_VALUE_FIELDS 100000 /* in the declared values of one object */
#define WG_MAX_MESH_RECORDS 200000 /* triangles, wedges, points, weights, sequences or tracks */
#define WG_MAX_MESH_BYTES (128 * WG_MIB) /* of its frames' vertices, or of an animation's keys */
#define WG_MAX_BONES 4096
#define WG_MAX_MESH_SLOTS 256
#define WG_MAX_DRAWN_ACTORS 50000
#define WG_MAX_ACTOR_TRIANGLES 2000000 /* of all the meshes and movers of one level */
#define WG_MAX_GLB_BYTES (1024 * WG_MIB)
#define WG_MAX_GLYPHS 131072
#define WG_MAX_FONT_PAGES 4096
#define WG_MAX_FONT_BYTES (128 * WG_MIB) /* of its pages' pictures */

/* Text on the Text page */
#define WG_MAX_SHOWN_TEXT_BYTES (4 * WG_MIB)
#define WG_MAX_SHOWN_LINE_BYTES 32768
#define WG_MAX_TEXT_MATCHES 5000 /* of a search through many texts */

/* Pack audits. Larger pictures are averaged down to these sides as they are read. */
#define WG_MAX_AUDITED_SIDE 4096
#define WG_MAX_AUDITED_ORIGINAL_SIDE 2048
#define WG_AUDIT_WORKING_BYTES (128 * WG_MIB) /* pictures in hand, on all cores together */
#define WG_MAX_FOLDER_VISITS 8                /* of one folder, by way of links */
#define WG_MAX_REVIEW_FILE_BYTES (256 * WG_MIB)

/* Unreal levels */
#define WG_MAX_MODEL_RECORDS 4000000
#define WG_MAX_LEVEL_TRIANGLES 1000000
#define WG_MAX_COORDINATE 1e9F
#define WG_MAX_LIGHTMAP_SIDE 1022
#define WG_MAX_LIGHTMAP_LIGHTS 1024
#define WG_MAX_LIGHT_ATLASES 64
#define WG_MAX_LIGHT_SAMPLES (1024 * WG_MIB) /* texels times lights, in one level */
#define WG_MAX_MATERIALS 16384
#define WG_MAX_MATERIAL_BYTES (512 * WG_MIB) /* of all the pictures of one level */
#define WG_MAX_NAMED_PLACEHOLDERS 256
#define WG_MAX_MATERIAL_SIDE 2048 /* larger mips are not drawn on surfaces; every GL takes this */

/* Water, fire, ice and animations */
#define WG_MAX_SIM_SIDE 1024
#define WG_MAX_SIM_TEXTURES 256
#define WG_MAX_SIM_TEXELS (4 * WG_MIB) /* of all the textures on one timeline */
#define WG_MAX_SIM_STEP 10000000
#define WG_MAX_MARKED_STEPS 100000 /* where the window compares two builds */
#define WG_MAX_SPARKS 32768
#define WG_MAX_ANIMATION_FRAMES 1024
#define WG_MAX_ANIMATION_BYTES (256 * WG_MIB)
#define WG_CHECKPOINT_BYTES (48 * WG_MIB)
#define WG_MAX_STATE_FILE_BYTES (64 * WG_MIB)
#define WG_MAX_LIBRARY_BYTES (16 * WG_MIB) /* a game's Fire.dll, read to tell its build */

/* BSP maps */
#define WG_MAX_RECORD_BYTES WG_MIB
#define WG_MAX_COLUMNS 512
#define WG_MAX_FILTER_BYTES 4096
#define WG_MAX_FILTER_DEPTH 32
#define WG_MAX_SORTED_ROWS (64 * WG_MIB)
#define WG_MAX_SORTED_TEXT_BYTES (128 * WG_MIB) /* of the different texts in a sorted column */
#define WG_MAX_ALIGNED_ROWS (64 * WG_MIB)       /* past this, records are compared by position */
#define WG_MAX_GAME_LUMP_CHILDREN 1024
#define WG_MAX_MAP_TRIANGLES 20000000 /* of all its faces, and again of all that is drawn */
#define WG_MAX_LIGHT_BLOCKS 2000000
#define WG_MAX_LIGHT_PAGE_SIDE 8192
#define WG_MAX_ENTITY_BYTES (32 * WG_MIB)
#define WG_MAX_ENTITY_PAIRS 2000000
#define WG_MAX_KEY_REPEATS 1024 /* that a filter looks at, in one entity */
#define WG_MAX_PARTITIONS 64
#define WG_MAX_LISTED_ROWS 200000 /* entities, names, textures, files in a zip */
#define WG_MAX_MATERIAL_NAME_BYTES 1024
#define WG_MAX_LUMP_FIELDS 50000
#define WG_MAX_WATER_BODIES 1024
#define WG_MAX_WATER_RECORDS 1000000
#define WG_MAX_WATER_GRID_CELLS (4 * WG_MIB)
#define WG_MAX_BYTE_IMAGE_TEXELS (4 * WG_MIB)

/* Scenes */
#define WG_MAX_SCENE_OBJECTS 10000 /* and as many joints */
#define WG_MAX_JSON_VALUES 2000000
#define WG_MAX_OBJ_BYTES (64 * WG_MIB)
#define WG_MAX_SCENE_TRIANGLES 1000000            /* of one mesh, and of all objects together */
#define WG_MAX_SCENE_TEXTURE_BYTES (256 * WG_MIB) /* decoded, of all its textures together */
#define WG_MAX_UNDO_STEPS 200

/* Texture sync. The first six are Nova's own. */
#define WG_MAX_PAYLOAD_BYTES (64 * WG_MIB)
#define WG_MAX_PACKET_ITEMS 65536
#define WG_MAX_PEERS 16
#define WG_MAX_FILE_PARTS 16384
#define WG_MAX_UNFINISHED_FILES 32 /* textures and meshes apart */
#define WG_MAX_UNFINISHED_BYTES (256 * WG_MIB)
#define WG_MAX_SYNC_NAME_BYTES 200
#define WG_MAX_RECEIVED_BYTES (1024 * WG_MIB) /* a viewer's whole folder, unless the user says */
#define WG_MAX_RECEIVED_FILES 16384
#define WG_MAX_SYNC_WARNINGS 100
#define WG_MAX_PEER_PAYLOAD_BYTES 4096 /* a host skips longer frames unread */
#define WG_FRAMES_PER_SECOND 400       /* with the burst, under the 500 at which Nova drops them */
#define WG_FRAME_BURST 32
#define WG_SYNC_PATIENCE_SECONDS 30 /* for a peer that should speak or read, and does not */

/* Anything that is held in memory whole */
#define WG_MAX_UNPACKED_BYTES (512 * WG_MIB)
#define WG_MAX_TEXT_FILE_BYTES (16 * WG_MIB)

/* JSON of any kind */
#define WG_MAX_JSON_DEPTH 64

/* Archives. One compressed entry may unpack to WG_MAX_UNPACKED_BYTES, and a stored one has no
 * limit. All entries together may come to the expansion allowance plus the ratio times the
 * archive's size on the disk, and archives inside an archive share that. */
#define WG_MAX_ARCHIVE_ENTRIES 2000000
#define WG_MAX_ARCHIVE_NAME_BYTES (128 * WG_MIB) /* of all its entries' names together */
#define WG_MAX_ENTRY_NAME_BYTES 4096
#define WG_MAX_ENTRY_CHUNKS 65536
#define WG_MAX_CACHED_PACKAGES 50000 /* lines of a cache.ini; each is a file to open */
#define WG_MAX_ARCHIVE_DEPTH 8
#define WG_ARCHIVE_EXPANSION_ALLOWANCE (1024 * WG_MIB)
#define WG_MAX_ARCHIVE_EXPANSION_RATIO 2048
#define WG_MAX_ENTRIES_WITH_FIELDS 2000
#define WG_MAX_LZMA_DICTIONARY_BYTES (128 * WG_MIB)
#define WG_MAX_UZ_BYTES (256 * WG_MIB) /* Its size is known only once all of it is unpacked. */

/* Folders */
#define WG_MAX_FOLDER_DEPTH 32
#define WG_MAX_SEARCHED_FOLDERS 20000 /* for games, in one library or drive */

/* Caches */
#define WG_IMAGE_CACHE_BYTES (64 * WG_MIB)
#define WG_DIRECTORY_CACHE_BYTES (128 * WG_MIB) /* of archives */
#define WG_UNPACKED_CACHE_BYTES (64 * WG_MIB)
#define WG_DECODER_CACHE_BYTES (32 * WG_MIB) /* decoders paused in the middle of an entry */
#define WG_GL_CACHE_BYTES (32 * WG_MIB)      /* besides what the latest frames drew */
#define WG_CACHED_LABELS 512
