/* A world of Nova3DVisualiser: its JSON, complete and valid, and what we use of that as plain
 * values. Worlds and objects are counted and never change. An edit gives a new world, which shares
 * the objects that it did not touch, so equal pointers mean no change. */
#pragma once

#include "base/json/wg-json-tree.h"
#include "image/wg-image.h"

#define WG_NOVA_PLATFORM_ID 0
#define WG_NOVA_ALL_FACES (-1)

typedef enum
{
  WG_NOVA_CUBE,
  WG_NOVA_RAMP,
  WG_NOVA_PYRAMID,
  WG_NOVA_CYLINDER,
  WG_NOVA_CONE,
  WG_NOVA_SPHERE,
  WG_NOVA_FLAT_PICTURE,
  WG_NOVA_MESH, /* the last that can wear a texture */
  WG_NOVA_LIGHT,
  WG_NOVA_CAMERA,
  WG_NOVA_PLATFORM,
  WG_NOVA_UNKNOWN,
} WgNovaType;

typedef enum
{
  WG_NOVA_NEAREST,
  WG_NOVA_BILINEAR,
  WG_NOVA_MIPMAPPED,
} WgNovaFilter;

typedef enum
{
  WG_NOVA_ANCHOR_BOTTOM,
  WG_NOVA_ANCHOR_CENTRE,
  WG_NOVA_ANCHOR_ORIGIN,
} WgNovaAnchor;

/* The values are as Nova corrects them. The platform is one of these too. */
typedef struct
{
  WgJsonValue *json;
  int id;
  WgNovaType type;
  char *label;      /* its name, or its type and id */
  char *texture;    /* trimmed; "" for none */
  const char *mesh; /* "" for none */
  float position[3];
  float rotation[3];
  float size[3]; /* what its unit shape is stretched by: its scale, radius or extents */
  WgColour colour;
  float fade;
  float texture_scale;
  int texture_face;
  WgNovaFilter filter;
  WgNovaAnchor anchor;
  gboolean is_hidden; /* a platform that is switched off */
  gboolean is_round;  /* a platform that is a circle */
} WgNovaObject;

typedef struct
{
  WgJsonValue *json; /* with an empty list for its "Objects" */
  WgSource *source;  /* where the values that have a size lie; may be NULL */
  WgNovaObject *platform;
  GPtrArray *objects;
} WgNovaWorld;

typedef enum
{
  /* In a file, an object's id is its place in the list. Over the network ids are as they are. */
  WG_NOVA_KEEP_IDS = 1 << 0,
  WG_NOVA_COMPACT = 1 << 1,
} WgNovaFlags;

/* Whether `source`, a JSON file met among others, has the top-level keys of a world. */
gboolean wg_nova_world_recognise (WgSource *source);
WgNovaWorld *wg_nova_world_read (WgSource *source,
                                 WgNovaFlags flags,
                                 WgProblems *problems,
                                 GError **error);
/* The platform alone. */
WgNovaWorld *wg_nova_world_new (void);
WgNovaWorld *wg_nova_world_ref (WgNovaWorld *world);
void wg_nova_world_unref (WgNovaWorld *world);

/* Borrowed, or NULL. */
WgNovaObject *wg_nova_world_find (const WgNovaWorld *world, int id);
/* One above that of every object and joint. */
int wg_nova_world_get_free_id (const WgNovaWorld *world);

/* Each takes ownership of its last argument, and returns a new world. `object` replaces the one
 * with its id, or else comes last. `key` is any top-level one but "Objects". */
WgNovaWorld *wg_nova_world_put (const WgNovaWorld *world, WgNovaObject *object);
WgNovaWorld *wg_nova_world_with (const WgNovaWorld *world, const char *key, WgJsonValue *value);
/* Its joints go with it, and cameras stop following it. */
WgNovaWorld *wg_nova_world_remove (const WgNovaWorld *world, int id);

/* Text that Nova loads. When objects are renumbered, so is whatever refers to them. */
char *wg_nova_world_write (const WgNovaWorld *world, WgNovaFlags flags);

/* From a JSON object, whose missing and faulty keys get their defaults. */
WgNovaObject *wg_nova_object_new (WgJsonValue *json);
/* The same for JSON that is complete already, which it takes over. */
WgNovaObject *wg_nova_object_adopt (WgJsonValue *json, gboolean is_platform);
WgNovaObject *wg_nova_object_new_of_type (WgNovaType type, int id);
/* Takes ownership of `value`. */
WgNovaObject *wg_nova_object_with (const WgNovaObject *object, const char *key, WgJsonValue *value);
WgNovaObject *wg_nova_object_ref (WgNovaObject *object);
void wg_nova_object_unref (WgNovaObject *object);
/* Its JSON as it is saved and sent. */
WgJsonValue *wg_nova_object_dup_json (const WgNovaObject *object);
/* If a platform's Shape or a mesh's Anchor is no keyword, gives `key` and the keywords, the default
 * first. Otherwise NULL. */
const char *const *wg_nova_object_check_keyword (const WgNovaObject *object, const char **key);
/* A light or a camera: it has no surface, and is shown as a small sign. */
gboolean wg_nova_object_is_marker (const WgNovaObject *object);
/* As in the file: "flatpicture". */
const char *wg_nova_type_get_keyword (WgNovaType type);
WgNovaType wg_nova_type_parse (const char *keyword);

WgJsonValue *wg_nova_vector_new (const float vector[3]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgNovaWorld, wg_nova_world_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgNovaObject, wg_nova_object_unref)
