#include "bsp/ui/wg-lightmap-page.h"

#include "base/wg-job.h"
#include "bsp/wg-lightmap-view.h"
#include "bsp/wg-map-content.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/widgets/wg-zoom-button.h"

#include <glib/gi18n.h>
#include <math.h>

/* The list of brightnesses doubles from each item to the next, and has 1 at this one. */
#define PLAIN_GAIN_ITEM 2

struct _WgLightmapPage
{
  WgPage parent_instance;
  GtkWidget *pages;
  GtkSpinButton *page;
  GtkLabel *last_page, *description;
  GtkDropDown *gain;
  GtkButton *record;
  WgZoomButton *zoom_button;
  WgViewport *viewport;
  WgProbeBar *probe;

  gboolean is_shown;
  WgLightmapPicture *shown;
  const WgAtlasPlace *place; /* the selected one, or NULL */
  WgViewSettings settings;
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (WgLightmapPage, wg_lightmap_page, WG_TYPE_PAGE)

typedef struct
{
  WgInspection *inspection;
  const char *name;
  WgLightAtlas *atlas; /* NULL until the first page has been loaded */
  guint page;
  float gain;
  WgProblems *warnings;
  WgLightmapPicture *picture;
} Load;

static const WgAtlasPlace *
find_selected (WgLightmapPage *self, WgSpot *texel)
{
  const WgLocation *bytes = &wg_selection_get_place (wg_page_get_selection (self))->bytes;

  return self->shown != NULL ? wg_light_atlas_find (self->shown->atlas, bytes, &texel->x, &texel->y)
                             : NULL;
}

static void
pin (WgLightmapPage *self)
{
  const WgViewSettings *shared = wg_workspace_get_settings (wg_page_get_workspace (self));

  self->settings = (WgViewSettings){
    .checker = shared->checker, .grid = shared->grid, .smooth = shared->smooth, .entry = WG_NO_INDEX
  };
  self->place = find_selected (self, &self->settings.texel);
  if (self->place == NULL || self->place->page != self->shown->page)
    {
      self->place = NULL;
      self->settings.texel = WG_NO_SPOT;
    }
  wg_viewport_pin (self->viewport, self->settings.texel);

  gboolean has_record = self->place != NULL && self->shown->atlas->list->record_lump != WG_NO_LUMP;
  g_autofree char *label =
      has_record ? g_strdup_printf (self->shown->atlas->list->has_pages ? _ ("Go to Header %d")
                                                                        : _ ("Go to Face %d"),
                                    self->place->block->record)
                 : NULL;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "lightmaps.show-record", has_record);
  if (label != NULL)
    gtk_button_set_label (self->record, label);
}

/* Bytes that are selected elsewhere turn to their page. */
static void
update (WgPage *page)
{
  WgLightmapPage *self = WG_LIGHTMAP_PAGE (page);
  const WgAtlasPlace *place = find_selected (self, &(WgSpot){ 0 });

  pin (self);
  if (place != NULL)
    gtk_spin_button_set_value (self->page, place->page);
}

/* Takes ownership of `picture`, which may be NULL. */
static void
show_picture (WgLightmapPage *self, WgLightmapPicture *picture, const GError *error)
{
  g_autoptr (WgLightmapPicture) old = self->shown;
  g_autofree char *description =
      picture != NULL ? wg_light_atlas_describe_page (picture->atlas, picture->page) : NULL;
  guint n_pages = picture != NULL ? picture->atlas->pages->len : 1;
  g_autofree char *last = g_strdup_printf (_ ("(0 to %u)"), n_pages - 1);

  self->shown = picture;
  wg_viewport_show (self->viewport, wg_lightmap_view_type.view, picture, &self->settings);
  gtk_label_set_text (self->description, description ?: "");
  gtk_label_set_text (self->last_page, last);
  gtk_widget_set_visible (self->pages, n_pages > 1);
  if (picture != NULL)
    gtk_spin_button_set_range (self->page, 0, n_pages - 1);
  wg_page_set_problem (self, error != NULL ? error->message : NULL);
  wg_page_set_busy (self, FALSE);
  pin (self);
}

static void
load_run (gpointer data, WgJob *job)
{
  Load *load = data;
  const WgMapContent *map = wg_map_content_get (load->inspection);

  if (load->atlas == NULL)
    load->atlas = wg_light_atlas_load (map->bsp, load->name, &load->inspection->bytes,
                                       load->warnings, &job->error);
  if (load->atlas != NULL)
    load->picture = wg_lightmap_picture_load (
        load->atlas, MIN (load->page, load->atlas->pages->len - 1), load->gain, &job->error);
}

static void
load_done (gpointer owner, gpointer data, const GError *error)
{
  WgLightmapPage *self = owner;
  Load *load = data;
  g_autoptr (GPtrArray) warnings = wg_problems_list (load->warnings);
  gboolean is_first = self->shown == NULL;

  show_picture (self, g_steal_pointer (&load->picture), error);
  if (!is_first)
    return;
  wg_page_set_warning (self,
                       warnings->len > 0 ? ((WgProblem *) warnings->pdata[0])->message : NULL);
  update (owner);
}

static void
load_clear (gpointer data)
{
  Load *load = data;

  g_clear_pointer (&load->picture, wg_lightmap_picture_free);
  g_clear_pointer (&load->atlas, wg_light_atlas_unref);
  wg_problems_unref (load->warnings);
  wg_inspection_unref (load->inspection);
}

static void
load (WgLightmapPage *self)
{
  static const WgJobType type = { load_run, load_done, load_clear };

  if (!self->is_shown)
    return;

  WgSelection *selection = wg_page_get_selection (self);
  WgInspection *inspection = wg_inspection_ref (wg_selection_get_inspection (selection));
  Load job = { inspection,
               wg_lightmap_get_lump_name (wg_selection_get_node (selection), inspection),
               self->shown != NULL ? wg_light_atlas_ref (self->shown->atlas) : NULL,
               gtk_spin_button_get_value_as_int (self->page),
               ldexpf (1, (int) gtk_drop_down_get_selected (self->gain) - PLAIN_GAIN_ITEM),
               wg_problems_new () };
  wg_page_set_busy (self, TRUE);
  wg_job_start (&type, self, &self->loading, g_memdup2 (&job, sizeof job));
}

static void
on_picked (WgLightmapPage *self, const WgSpot *spot)
{
  WgLocation bytes;
  gboolean is_sample = self->shown != NULL && spot->panel == 0 &&
                       wg_light_atlas_locate (self->shown->atlas, self->shown->page, spot->x,
                                              spot->y, &bytes) != NULL;

  wg_selection_select_bytes (wg_page_get_selection (self), is_sample ? &bytes : NULL);
}

/* A step passes over the gaps between blocks, and over texels that share their bytes. */
static void
on_nudged (WgLightmapPage *self, int dx, int dy)
{
  const WgLocation *selected = &wg_selection_get_place (wg_page_get_selection (self))->bytes;
  WgSpot spot = self->settings.texel, before;
  WgLocation bytes;

  do
    {
      spot = wg_spot_nudge (before = spot, 0, self->shown->picture->mips[0], dx, dy);
      if (spot.panel == before.panel && spot.x == before.x && spot.y == before.y)
        return;
    }
  while (wg_light_atlas_locate (self->shown->atlas, self->shown->page, spot.x, spot.y, &bytes) ==
             NULL ||
         (self->place != NULL && bytes.offset == selected->offset));
  on_picked (self, &spot);
  wg_viewport_reveal (self->viewport, spot);
}

static void
show_record (GtkWidget *page, const char *action, GVariant *parameter)
{
  WgLightmapPage *self = WG_LIGHTMAP_PAGE (page);
  WgSelection *selection = wg_page_get_selection (self);
  g_autoptr (WgAddress) address =
      wg_map_make_address (wg_map_content_get (wg_selection_get_inspection (selection))->bsp,
                           self->shown->atlas->list->record_lump, self->place->block->record);

  wg_selection_go_to_address (selection, address);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgLightmapPage *self = WG_LIGHTMAP_PAGE (page);

  if (is_new)
    {
      gtk_spin_button_set_value (self->page, 0);
      wg_viewport_set_zoom (self->viewport, 0);
    }
  self->is_shown = TRUE;
  load (self);
}

static void
leave (WgPage *page)
{
  WgLightmapPage *self = WG_LIGHTMAP_PAGE (page);

  self->is_shown = FALSE;
  wg_job_cancel (&self->loading);
  show_picture (self, NULL, NULL);
  wg_page_set_warning (self, NULL);
}

static WgViewport *
get_viewport (WgPage *page)
{
  return WG_LIGHTMAP_PAGE (page)->viewport;
}

static WgImage *
dup_image (WgPage *page)
{
  WgLightmapPage *self = WG_LIGHTMAP_PAGE (page);

  return self->shown != NULL ? wg_image_ref (self->shown->picture->mips[0]) : NULL;
}

static void
wg_lightmap_page_class_init (WgLightmapPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  WgPageClass *page_class = WG_PAGE_CLASS (class);

  page_class->dup_image = dup_image;
  page_class->get_viewport = get_viewport;
  page_class->leave = leave;
  page_class->show_node = show_node;
  page_class->update = update;
  gtk_widget_class_install_action (widget_class, "lightmaps.show-record", NULL, show_record);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("lightmap-page"));
  gtk_widget_class_bind_template_child (widget_class, WgLightmapPage, pages);
  gtk_widget_class_bind_template_child (widget_class, WgLightmapPage, page);
  gtk_widget_class_bind_template_child (widget_class, WgLightmapPage, last_page);
  gtk_widget_class_bind_template_child (widget_class, WgLightmapPage, description);
  gtk_widget_class_bind_template_child (widget_class, WgLightmapPage, gain);
  gtk_widget_class_bind_template_child (widget_class, WgLightmapPage, record);
  gtk_widget_class_bind_template_child (widget_class, WgLightmapPage, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, WgLightmapPage, viewport);
  gtk_widget_class_bind_template_child (widget_class, WgLightmapPage, probe);
  gtk_widget_class_bind_template_callback (widget_class, load);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_nudged);
}

static void
wg_lightmap_page_init (WgLightmapPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "lightmaps.show-record", FALSE);
  wg_zoom_button_follow (self->zoom_button, self->viewport);
  wg_probe_bar_follow (self->probe, self->viewport, _ ("Click a sample to find its bytes."));
}

const WgPageInfo wg_lightmap_page_info = { .layout = WG_LAYOUT_WIDE,
                                           .get_type = wg_lightmap_page_get_type,
                                           .view = &wg_lightmap_view_type };
