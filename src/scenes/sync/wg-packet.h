/* The twelve packets of Nova's protocol, to and from bytes. */
#pragma once

#include <glib.h>

#define WG_FRAME_HEADER_BYTES 12
#define WG_HOST_PEER_ID 1

typedef enum
{
  WG_PACKET_WORLD_REQUEST,
  WG_PACKET_SESSION,        /* token */
  WG_PACKET_WORLD_SYNC,     /* json, meshes, textures */
  WG_PACKET_TEXTURE_CHUNK,  /* name, index, total, data */
  WG_PACKET_MESH_CHUNK,     /* the same */
  WG_PACKET_WORLD_EDIT,     /* op, id, json, and a mesh's name and data */
  WG_PACKET_WORLD_SETTINGS, /* json, which is the platform's, and graphics */
  WG_PACKET_PLAYER_INFO,    /* id, name */
  WG_PACKET_PLAYER_LEFT,    /* id */
  WG_PACKET_CHAT,           /* text */
  WG_PACKET_TRANSFORM,      /* pose */
  WG_PACKET_PHYSICS_SYNC,   /* bodies */
  WG_PACKET_UNKNOWN,
} WgPacketType;

typedef enum
{
  WG_EDIT_MODIFY,
  WG_EDIT_SPAWN,
  WG_EDIT_DELETE,
  WG_EDIT_MODIFY_JOINT,
  WG_EDIT_ADD_JOINT,
  WG_EDIT_DELETE_JOINT,
} WgEditOp;

typedef struct
{
  char *name;
  GBytes *data;
} WgPacketFile;

typedef struct
{
  gint32 id;
  float motion[12]; /* position, velocity, rotation and spin */
} WgPacketBody;

/* A decoded packet owns its members, and its strings are valid UTF-8. One that is to be encoded may
 * borrow them, and NULL stands for empty. */
typedef struct
{
  WgPacketType type;
  gint32 sender;
  guint64 offset; /* of a decoded frame in its stream */
  gsize length;   /* of a decoded payload */

  guint64 token;
  guint8 op;
  gint32 id;
  gint32 index;
  gint32 total;
  char *name;
  char *json;
  char *graphics;
  char *text;
  GBytes *data;
  GArray *meshes; /* of WgPacketFile */
  GArray *textures;
  float pose[6];  /* position and rotation */
  GArray *bodies; /* of WgPacketBody */
} WgPacket;

/* The type that the first word of a frame stands for. */
WgPacketType wg_packet_type_from_wire (guint32 word);
const char *wg_packet_type_get_name (WgPacketType type);

/* Fills in the members of `packet`'s type, which must be known. Clear `packet` even if this fails.
 */
gboolean wg_packet_decode (WgPacket *packet, GBytes *payload, GError **error);
void wg_packet_clear (WgPacket *packet);
/* The whole frame. */
GBytes *wg_packet_encode (const WgPacket *packet);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgPacket, wg_packet_clear)
