#include "shell/widgets/wg-thumbnail.h"

#include "base/wg-job.h"
#include "shell/widgets/wg-viewport.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgThumbnail
{
  AdwBin parent_instance;
  GtkImage *image;
  int side;
  WgNode *shown; /* weak */
  char *caption;
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (WgThumbnail, wg_thumbnail, ADW_TYPE_BIN)

static guint loaded_signal;

typedef struct
{
  WgNode *node;
  int side;
  WgImage *image;
  char *caption;
  const char *stand_in;
} Load;

/* GTK would blur a small picture as it enlarged it. */
static WgImage *
enlarge (WgImage *image, int side)
{
  int factor = MAX (1, side / MAX (image->width, image->height));
  WgImage *large = wg_image_new_rgba (image->width * factor, image->height * factor);

  for (int y = 0; y < large->height; y++)
    for (int x = 0; x < large->width; x++)
      large->colours[y * large->width + x] = wg_image_get_colour (image, x / factor, y / factor);
  return large;
}

static void
load_run (gpointer data, WgJob *job)
{
  Load *load = data;
  g_autoptr (WgTexture) texture = wg_node_open_cover (load->node);
  g_autoptr (WgImage) small =
      texture != NULL ? wg_texture_load_thumbnail (texture, load->side, NULL) : NULL;

  if (small == NULL)
    return;
  load->image = enlarge (small, load->side);
  load->stand_in = texture->stand_in;
  if (wg_node_has_flag (load->node, WG_NODE_TEXTURE))
    {
      g_autofree char *size =
          g_strdup_printf ("%d × %d", texture->mips[0].width, texture->mips[0].height);
      const char *extra = texture->stand_in != NULL                         ? texture->stand_in
                          : texture->palette_error != NULL                  ? _ ("no palette")
                          : wg_node_has_flag (load->node, WG_NODE_COMPUTED) ? _ ("animated")
                          : texture->masked && texture->mask_index != WG_NO_INDEX ? _ ("masked")
                                                                                  : NULL;

      load->caption = g_strjoin (" · ", size, extra, NULL);
    }
}

static void
load_done (gpointer owner, gpointer data, const GError *error)
{
  WgThumbnail *self = owner;
  Load *load = data;
  g_autoptr (GdkTexture) texture =
      load->image != NULL ? wg_viewport_make_texture (load->image) : NULL;

  gtk_image_set_pixel_size (self->image, texture != NULL ? self->side : self->side / 3);
  gtk_widget_set_opacity (GTK_WIDGET (self->image), texture != NULL ? 1 : 0.4);
  if (texture != NULL)
    gtk_image_set_from_paintable (self->image, GDK_PAINTABLE (texture));
  else
    gtk_image_set_from_icon_name (self->image, wg_node_is_damaged (load->node)
                                                   ? "dialog-warning-symbolic"
                                                   : wg_node_get_info (load->node)->icon);
  wg_widgets_set_class (GTK_WIDGET (self), "stand-in", load->stand_in != NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), load->stand_in);
  self->caption = g_steal_pointer (&load->caption);
  g_set_weak_pointer (&self->shown, load->node);
  wg_node_publish (load->node);
  g_signal_emit (self, loaded_signal, 0);
}

static void
load_clear (gpointer data)
{
  Load *load = data;

  g_clear_pointer (&load->image, wg_image_unref);
  g_object_unref (load->node);
  g_free (load->caption);
}

void
wg_thumbnail_set_node (WgThumbnail *self, WgNode *node)
{
  g_return_if_fail (WG_IS_THUMBNAIL (self));

  /* After the selection's own work, but ahead of drawing, which running water never stops. */
  static const WgJobType type = { load_run, load_done, load_clear, G_PRIORITY_HIGH_IDLE };

  wg_job_cancel (&self->loading);
  /* GTK unbinds and binds a row again merely for being selected. */
  if (node == NULL || node == self->shown)
    {
      g_signal_emit (self, loaded_signal, 0);
      return;
    }
  g_clear_weak_pointer (&self->shown);
  g_clear_pointer (&self->caption, g_free);
  gtk_image_clear (self->image);
  wg_job_start (&type, self, &self->loading,
                g_memdup2 (&(Load){ g_object_ref (node),
                                    self->side * gtk_widget_get_scale_factor (GTK_WIDGET (self)) },
                           sizeof (Load)));
}

const char *
wg_thumbnail_get_caption (WgThumbnail *self)
{
  g_return_val_if_fail (WG_IS_THUMBNAIL (self), NULL);

  return self->caption;
}

GtkWidget *
wg_thumbnail_new (int side)
{
  WgThumbnail *self =
      g_object_new (WG_TYPE_THUMBNAIL, "width-request", side, "height-request", side, "halign",
                    GTK_ALIGN_CENTER, "overflow", GTK_OVERFLOW_HIDDEN, NULL);

  self->side = side;
  return GTK_WIDGET (self);
}

static void
wg_thumbnail_dispose (GObject *object)
{
  wg_job_cancel (&WG_THUMBNAIL (object)->loading);
  g_clear_weak_pointer (&WG_THUMBNAIL (object)->shown);
  g_clear_pointer (&WG_THUMBNAIL (object)->caption, g_free);
  G_OBJECT_CLASS (wg_thumbnail_parent_class)->dispose (object);
}

static void
wg_thumbnail_class_init (WgThumbnailClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_thumbnail_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "thumbnail");
  loaded_signal = g_signal_new ("loaded", WG_TYPE_THUMBNAIL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void
wg_thumbnail_init (WgThumbnail *self)
{
  self->image =
      g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->image));
}
