#include "example/wg-heights.h"

#include "base/wg-reader.h"
#include "core/wg-file-node.h"

#include <glib/gi18n.h>

/* The capability, by which the view knows a node that it can show. */
WG_DEFINE_CAPABILITY (WgImage, heights, wg_image_unref)

/* The parser. Each read that has a name becomes a field that knows its bytes. */
static WgImage *
read_heights (const WgLocation *file, WgField *fields, GError **error)
{
  g_auto (WgReader) reader;

  wg_reader_init (&reader, file, fields);
  wg_read_span (&reader, "Signature", 4);

  int width = wg_read_u16 (&reader, "Width");
  int height = wg_read_u16 (&reader, "Height");
  wg_reader_check_count (&reader, "Heights", (gint64) width * height, 1, G_MAXINT);
  if (!wg_reader_finish (&reader, error) || !wg_image_check_size (width, height, 4, error))
    return NULL;

  g_autoptr (WgImage) heights = wg_image_new_indexed (width, height, NULL);
  wg_read_bytes (&reader, "Heights", wg_image_count_texels (heights), heights->indices);
  return wg_reader_finish (&reader, error) ? g_steal_pointer (&heights) : NULL;
}

/* The node, which is the file's row in the tree. */
G_DECLARE_FINAL_TYPE (WgHeightsNode, wg_heights_node, WG, HEIGHTS_NODE, WgFileNode)

struct _WgHeightsNode
{
  WgFileNode parent_instance;
};

G_DEFINE_FINAL_TYPE (WgHeightsNode, wg_heights_node, WG_TYPE_FILE_NODE)

static void
inspect (WgNode *node, WgInspection *inspection)
{
  g_autoptr (GError) error = NULL;

  wg_file_node_show_bytes (node, inspection);
  wg_inspection_set_heights (inspection,
                             read_heights (&inspection->bytes, inspection->fields, &error));
  if (error != NULL)
    wg_node_report (node, inspection->problems, error);
}

static void
wg_heights_node_class_init (WgHeightsNodeClass *class)
{
  WG_NODE_CLASS (class)->inspect = inspect;
}

static void
wg_heights_node_init (WgHeightsNode *self)
{
}

/* The format: which files are ours, and how to open one. */
static WgMatch
match_file (const WgCandidate *file)
{
  return wg_file_head_starts_with (&file->head, "HMAP") ? WG_MATCH_SIGNATURE : WG_MATCH_NONE;
}

static WgNode *
open_file (WgNodeInfo *info, WgSource *source, WgContext *context, GError **error)
{
  info->kind = _ ("Height map");
  info->icon = "image-x-generic-symbolic";
  return wg_file_node_new (wg_heights_node_get_type (), info, source);
}

static const WgFormat format = { .match = match_file, .open = open_file, .extension = "hmap" };

/* The view. It loads on a worker, and draws with no call to GL or GTK. */
static gboolean
has_heights (WgNode *node, const WgInspection *inspection)
{
  return wg_inspection_get_heights (inspection) != NULL;
}

/* Each point is 128 plus its rise over the point to its left. */
static gpointer
load_slopes (const WgRequest *request, GError **error)
{
  const WgImage *heights = wg_inspection_get_heights (request->inspection);
  WgImage *slopes = wg_image_new_indexed (heights->width, heights->height, NULL);

  for (gsize i = 0; i < wg_image_count_texels (heights); i++)
    {
      int rise = i % heights->width > 0 ? heights->indices[i] - heights->indices[i - 1] : 0;

      slopes->indices[i] = CLAMP (128 + rise, 0, 255);
    }
  return slopes;
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  WgImage *slopes = (WgImage *) subject;

  wg_view_add_image (canvas, wg_canvas_get_area (canvas), 0, slopes, slopes->width, slopes->height,
                     settings, WG_NO_INDEX);
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgImage *slopes = subject;

  if (spot.panel == 0 && spot.x < slopes->width && spot.y < slopes->height)
    wg_probe_add (line, _ ("Rise"), "%+d", slopes->indices[spot.y * slopes->width + spot.x] - 128);
}

static const WgViewType slopes_view = {
  .name = "slopes",
  .title = N_ ("Slopes"),
  .icon = "image-x-generic-symbolic",
  .rank = WG_RANK_PICTURE,
  .accepts = has_heights,
  .load = load_slopes,
  .free = (GDestroyNotify) wg_image_unref,
  .view = &(const WgView){ "slopes", compose, probe },
};

const WgSubject wg_heights_subject = {
  .formats = WG_FORMATS (&format),
  .views = WG_VIEWS (&slopes_view),
};
