#include "bsp/ui/wg-byte-image-page.h"

#include "base/wg-job.h"
#include "bsp/wg-map-content.h"
#include "bsp/wg-map-texture.h"
#include "core/pictures/wg-picture-views.h"
#include "image/wg-byte-texture.h"
#include "shell/wg-settings.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/widgets/wg-zoom-button.h"

#include <glib/gi18n.h>
#include <inttypes.h>

struct _WgByteImagePage
{
  WgPage parent_instance;
  GtkDropDown *format;
  GtkSpinButton *width, *skip;
  GtkLabel *extent;
  GtkToggleButton *alpha;
  WgZoomButton *zoom_button;
  WgViewport *viewport;
  WgProbeBar *probe;

  gboolean is_shown;
  WgPicture *picture;
  WgViewSettings settings;
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (WgByteImagePage, wg_byte_image_page, WG_TYPE_PAGE)

typedef struct
{
  WgTexture *texture;
  WgPicture *picture;
} Load;

static void
update (WgPage *page)
{
  WgByteImagePage *self = WG_BYTE_IMAGE_PAGE (page);
  WgSpot *texel = &self->settings.texel;
  const WgViewSettings *shared = wg_workspace_get_settings (wg_page_get_workspace (page));

  self->settings = (WgViewSettings){
    .checker = shared->checker, .grid = shared->grid, .smooth = shared->smooth, .entry = WG_NO_INDEX
  };
  self->settings.mask = gtk_toggle_button_get_active (self->alpha);
  if (self->picture == NULL ||
      !wg_texture_find_texel (self->picture->texture,
                              &wg_selection_get_place (wg_page_get_selection (page))->bytes,
                              &texel->panel, &texel->x, &texel->y))
    *texel = WG_NO_SPOT;
  wg_viewport_pin (self->viewport, *texel);
}

/* Takes ownership of `picture`. */
static void
show_picture (WgByteImagePage *self, WgPicture *picture, const char *remark, const GError *error)
{
  g_autoptr (WgPicture) old = self->picture;

  self->picture = picture;
  wg_viewport_show (self->viewport, &wg_texture_view, picture, &self->settings);
  gtk_label_set_text (self->extent, remark);
  wg_page_set_problem (self, error != NULL ? error->message : NULL);
  wg_page_set_busy (self, FALSE);
}

static void
load_run (gpointer data, WgJob *job)
{
  Load *load = data;

  load->picture = wg_picture_load (load->texture, NULL, &job->error);
}

static void
load_done (gpointer owner, gpointer data, const GError *error)
{
  WgByteImagePage *self = owner;
  Load *load = data;
  const WgLocation *all = &wg_selection_get_inspection (wg_page_get_selection (self))->bytes,
                   *shown = &load->texture->mips[0].data;
  guint64 rest = all->offset + all->size - shown->offset - shown->size;
  g_autofree char *remark =
      rest > 0
          ? g_strdup_printf (_ ("%d rows, and %" PRIu64 " bytes more"), load->texture->height, rest)
          : g_strdup_printf (ngettext ("%d row", "%d rows", load->texture->height),
                             load->texture->height);

  show_picture (self, g_steal_pointer (&load->picture), error == NULL ? remark : "", error);
  update (owner);
}

static void
load_clear (gpointer data)
{
  Load *load = data;

  g_clear_pointer (&load->picture, wg_picture_unref);
  wg_texture_unref (load->texture);
}

static void
load (WgByteImagePage *self)
{
  static const WgJobType type = { load_run, load_done, load_clear };

  if (!self->is_shown)
    return;

  const WgLocation *bytes = &wg_selection_get_inspection (wg_page_get_selection (self))->bytes;
  guint64 skip = gtk_spin_button_get_value (self->skip);
  g_autoptr (GError) error = NULL;
  WgTexture *texture = wg_byte_texture_open (
      &(WgLocation){ bytes->source, bytes->offset + skip, bytes->size - skip }, NULL,
      &wg_byte_formats[gtk_drop_down_get_selected (self->format)],
      gtk_spin_button_get_value_as_int (self->width), WG_MAX_BYTE_IMAGE_TEXELS, &error);
  wg_job_cancel (&self->loading);
  wg_page_set_busy (self, TRUE);
  if (texture != NULL)
    wg_job_start (&type, self, &self->loading, g_memdup2 (&(Load){ texture }, sizeof (Load)));
  else
    show_picture (self, NULL, "", error);
}

static void
on_picked (WgByteImagePage *self, const WgSpot *spot)
{
  WgLocation bytes = spot->panel != WG_NO_PANEL
                         ? wg_texture_locate_texel (self->picture->texture, 0, spot->x, spot->y)
                         : (WgLocation){ NULL };

  wg_selection_select_bytes (wg_page_get_selection (self), bytes.source != NULL ? &bytes : NULL);
}

static void
on_nudged (WgByteImagePage *self, int dx, int dy)
{
  WgSpot spot = wg_spot_nudge (self->settings.texel, 0, self->picture->mips[0], dx, dy);

  on_picked (self, &spot);
  wg_viewport_reveal (self->viewport, spot);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgByteImagePage *self = WG_BYTE_IMAGE_PAGE (page);
  guint64 size = wg_selection_get_inspection (wg_page_get_selection (page))->bytes.size;

  gtk_spin_button_set_range (self->skip, 0, size);
  if (is_new)
    {
      /* The power of two that comes nearest to a square. */
      guint64 n_texels =
          MIN (size / wg_byte_formats[gtk_drop_down_get_selected (self->format)].bytes,
               WG_MAX_BYTE_IMAGE_TEXELS);

      gtk_spin_button_set_value (self->width, 1 << g_bit_storage (n_texels) / 2);
      gtk_spin_button_set_value (self->skip, 0);
      wg_viewport_set_zoom (self->viewport, 0);
    }
  self->is_shown = TRUE;
  load (self);
}

static void
leave (WgPage *page)
{
  WgByteImagePage *self = WG_BYTE_IMAGE_PAGE (page);

  self->is_shown = FALSE;
  wg_job_cancel (&self->loading);
  show_picture (self, NULL, "", NULL);
}

static WgViewport *
get_viewport (WgPage *page)
{
  return WG_BYTE_IMAGE_PAGE (page)->viewport;
}

static WgImage *
dup_image (WgPage *page)
{
  WgByteImagePage *self = WG_BYTE_IMAGE_PAGE (page);

  return self->picture != NULL ? wg_texture_apply_mask (self->picture->texture,
                                                        self->picture->mips[0], self->settings.mask)
                               : NULL;
}

static void
wg_byte_image_page_class_init (WgByteImagePageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  WgPageClass *page_class = WG_PAGE_CLASS (class);

  page_class->dup_image = dup_image;
  page_class->get_viewport = get_viewport;
  page_class->leave = leave;
  page_class->show_node = show_node;
  page_class->update = update;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("byte-image-page"));
  gtk_widget_class_bind_template_child (widget_class, WgByteImagePage, format);
  gtk_widget_class_bind_template_child (widget_class, WgByteImagePage, width);
  gtk_widget_class_bind_template_child (widget_class, WgByteImagePage, skip);
  gtk_widget_class_bind_template_child (widget_class, WgByteImagePage, extent);
  gtk_widget_class_bind_template_child (widget_class, WgByteImagePage, alpha);
  gtk_widget_class_bind_template_child (widget_class, WgByteImagePage, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, WgByteImagePage, viewport);
  gtk_widget_class_bind_template_child (widget_class, WgByteImagePage, probe);
  gtk_widget_class_bind_template_callback (widget_class, load);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_nudged);
}

static void
wg_byte_image_page_init (WgByteImagePage *self)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (const WgByteFormat *format = wg_byte_formats; format->name != NULL; format++)
    gtk_string_list_append (names, format->name);
  gtk_drop_down_set_model (self->format, G_LIST_MODEL (names));
  wg_settings_remember_property (self->format, "selected", "byte-image-format");
  wg_zoom_button_follow (self->zoom_button, self->viewport);
  wg_probe_bar_follow (
      self->probe, self->viewport,
      _ ("The format and the width are your guess. Click a texel to find its bytes."));
}

static gboolean
can_show (WgSelection *selection)
{
  return wg_inspection_has_map_bytes (wg_selection_get_inspection (selection));
}

const WgPageInfo wg_byte_image_page_info = { "image",
                                             N_ ("Image"),
                                             "image-x-generic-symbolic",
                                             WG_LAYOUT_WIDE,
                                             wg_byte_image_page_get_type,
                                             can_show,
                                             .rank = WG_RANK_DATA + 20 };
