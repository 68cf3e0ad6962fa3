#include "bsp/ui/wg-water-page.h"

#include "bsp/ui/wg-map-export.h"
#include "bsp/ui/wg-water-card.h"
#include "bsp/water/wg-water-view-types.h"
#include "bsp/wg-map-content.h"
#include "shell/wg-compat.h"
#include "shell/wg-save.h"
#include "shell/wg-settings.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/widgets/wg-zoom-button.h"

#include <glib/gi18n.h>

struct _WgWaterPage
{
  WgPage parent_instance;
  GtkMenuButton *colour_button;
  GtkLabel *colour_label;
  GtkWidget *layers_button, *button_3d;
  WgZoomButton *zoom_button;
  WgViewport *viewport, *inset;
  WgProbeBar *probe;
  WgWaterCard *card;

  WgWaterViewSettings scene; /* its water is NULL while the page is hidden */
  WgWaterViewSettings inset_scene;
  WgViewSettings settings;
};

G_DEFINE_FINAL_TYPE (WgWaterPage, wg_water_page, WG_TYPE_PAGE)

/* They are the window's actions, so that both pages share them. */
static const struct
{
  const char *name;
  gsize offset;
  int most; /* 1 for a switch */
} options[] = {
  { "water-colour", offsetof (WgWaterOptions, colouring), WG_COLOUR_BY_WAVES },
  { "water-3d", offsetof (WgWaterOptions, in_3d), 1 },
  { "water-bounds", offsetof (WgWaterOptions, bounds), 1 },
  { "water-grid", offsetof (WgWaterOptions, grid), 1 },
  { "water-centres", offsetof (WgWaterOptions, centres), 1 },
  { "water-origins", offsetof (WgWaterOptions, origins), 1 },
  { "water-wireframe", offsetof (WgWaterOptions, wireframe), 1 },
  { "wave-channel", offsetof (WgWaterOptions, channel), WG_CHANNEL_BLUE },
  { "wave-flip", offsetof (WgWaterOptions, v_from_last_row), 1 },
  { "wave-cells", offsetof (WgWaterOptions, cells), 1 },
  { "wave-use", offsetof (WgWaterOptions, cell_use), 1 },
};

static WgWaterMap *
get_water (WgSelection *selection)
{
  return wg_map_content_get (wg_selection_get_inspection (selection))->water;
}

static gboolean
shows_tiles (WgWaterPage *self)
{
  return wg_page_is (self, &wg_tile_map_page_info);
}

static void
read_options (WgWaterPage *self)
{
  GActionGroup *actions = G_ACTION_GROUP (wg_workspace_get_actions (wg_page_get_workspace (self)));

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_autoptr (GVariant) state = g_action_group_get_action_state (actions, options[i].name);
      int value =
          options[i].most == 1 ? g_variant_get_boolean (state) : g_variant_get_int32 (state);

      G_STRUCT_MEMBER (int, &self->scene.options, options[i].offset) =
          CLAMP (value, 0, options[i].most);
    }
}

/* The selection is bytes: a record of a tile or a body, or a texel of the sheet. */
static void
read_choice (WgWaterPage *self)
{
  const WgLocation *bytes = &wg_selection_get_place (wg_page_get_selection (self))->bytes;
  const WgWaterMap *water = self->scene.water;

  self->settings = WG_VIEW_SETTINGS_DEFAULT;
  self->scene.chosen = (WgWaterPlace){ -1, -1 };
  if (wg_water_map_find (water, bytes, &self->scene.chosen) || water->waves == NULL ||
      !wg_location_contains (&water->wave_data, bytes->source, bytes->offset))
    return;

  guint64 texel = (bytes->offset - water->wave_data.offset) / sizeof (WgColour);
  self->settings.texel =
      (WgSpot){ WG_PANEL_WAVES, texel % water->waves->width, texel / water->waves->width };
  g_autoptr (GArray) users =
      wg_water_view_list_tiles (&self->scene, self->settings.texel.x, self->settings.texel.y);
  if (users->len > 0)
    self->scene.chosen = g_array_index (users, WgWaterPlace, 0);
}

static void
update (WgPage *page)
{
  const char *colourings[] = { _ ("By Body"), _ ("By Vertex Colour"), _ ("By Height"),
                               _ ("With Waves") };
  WgWaterPage *self = WG_WATER_PAGE (page);

  if (self->scene.water == NULL)
    return;
  read_options (self);
  read_choice (self);
  self->inset_scene =
      (WgWaterViewSettings){ self->scene.water,
                             { .colouring = self->scene.options.colouring,
                               .small = TRUE,
                               .channel = self->scene.options.channel,
                               .v_from_last_row = self->scene.options.v_from_last_row },
                             self->scene.chosen };
  if (shows_tiles (self))
    self->inset_scene.options.cell_use = self->scene.options.cell_use;
  gtk_label_set_text (self->colour_label, colourings[self->scene.options.colouring]);
  wg_water_card_describe (self->card, &self->scene, self->settings.texel);
  wg_viewport_pin (self->viewport, shows_tiles (self) && self->scene.chosen.body >= 0
                                       ? (WgSpot){ WG_PANEL_TILES, self->scene.chosen.body,
                                                   self->scene.chosen.tile }
                                       : self->settings.texel);
  wg_viewport_refresh (self->inset);
  wg_probe_bar_set_hint (self->probe, !shows_tiles (self) ? _ ("Click a cell to find its tiles.")
                                      : self->scene.options.in_3d
                                          ? _ ("Click a tile. Drag to turn, with Shift to pan.")
                                          : _ ("Click a tile. Scroll to zoom, drag to pan."));
}

static void
on_picked (WgWaterPage *self, const WgSpot *spot)
{
  const WgWaterMap *water = self->scene.water;
  WgLocation bytes = { NULL };

  if (spot->panel == WG_PANEL_WAVES)
    bytes =
        (WgLocation){ water->wave_data.source,
                      water->wave_data.offset +
                          ((guint64) spot->y * water->waves->width + spot->x) * sizeof (WgColour),
                      sizeof (WgColour) };
  else if (spot->panel == WG_PANEL_TILES && spot->y < 0)
    bytes = wg_water_map_locate (water, WG_WATER_BODIES, spot->x);
  else if (spot->panel == WG_PANEL_TILES)
    bytes = wg_water_map_locate (water, WG_WATER_CENTERS,
                                 (guint64) water->bodies[spot->x].record.first_center + spot->y);
  /* The end of a sheet that was cut short has no bytes. */
  gboolean exists = bytes.source != NULL &&
                    (spot->panel != WG_PANEL_WAVES ||
                     wg_location_contains (&water->wave_data, bytes.source, bytes.offset));
  wg_selection_select_bytes (wg_page_get_selection (self), exists ? &bytes : NULL);
}

static void
on_nudged (WgWaterPage *self, int dx, int dy)
{
  const WgWaterMap *water = self->scene.water;

  if (shows_tiles (self))
    {
      WgWaterPlace next = wg_water_view_step (&self->scene, dx, dy);

      if (next.body >= 0)
        on_picked (self, &(WgSpot){ WG_PANEL_TILES, next.body, next.tile });
    }
  else
    {
      WgSpot texel = wg_spot_nudge (self->settings.texel, WG_PANEL_WAVES, water->waves, dx, dy);

      on_picked (self, &texel);
      wg_viewport_reveal (self->viewport, texel);
    }
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgWaterPage *self = WG_WATER_PAGE (page);

  self->scene.water = self->inset_scene.water = get_water (wg_page_get_selection (page));
  self->scene.chosen = self->inset_scene.chosen = (WgWaterPlace){ -1, -1 };
  wg_water_card_set_water (self->card, wg_page_get_selection (page), self->scene.water);
  wg_viewport_show (self->viewport, wg_page_get_info (page)->view->view, &self->scene,
                    &self->settings);
  wg_viewport_show (self->inset, shows_tiles (self) ? &wg_wave_sheet_view : &wg_tile_map_view,
                    &self->inset_scene, &self->settings);
  gtk_widget_set_visible (GTK_WIDGET (self->inset), self->scene.water->waves != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "water.export-waves",
                                 self->scene.water->waves != NULL);
  if (is_new)
    {
      wg_viewport_set_zoom (self->viewport, 0);
      wg_viewport_set_zoom (self->inset, 0);
    }
}

static void
leave (WgPage *page)
{
  WgWaterPage *self = WG_WATER_PAGE (page);

  self->scene.water = NULL;
  wg_water_card_set_water (self->card, NULL, NULL);
  wg_viewport_show (self->viewport, NULL, NULL, NULL);
  wg_viewport_show (self->inset, NULL, NULL, NULL);
}

static void
export_bodies_to (gpointer page, const char *path)
{
  if (get_water (wg_page_get_selection (page)) != NULL)
    wg_save_node (wg_page_get_workspace (page), &wg_water_obj_exporter, NULL, path);
}

static void
export_waves_to (gpointer page, const char *path)
{
  WgWaterMap *water = get_water (wg_page_get_selection (page));

  if (water != NULL && water->waves != NULL)
    wg_save_image (wg_page_get_workspace (page), wg_image_ref (water->waves), path);
}

static void
on_export (GtkWidget *page, const char *action, GVariant *parameter)
{
  gboolean waves = g_str_has_suffix (action, "waves");
  g_autofree char *name = wg_map_export_make_name (
      wg_page_get_workspace (page), waves ? "waves" : "water", waves ? ".png" : ".obj");

  if (parameter != NULL)
    export_bodies_to (page, g_variant_get_string (parameter, NULL));
  else
    wg_compat_choose (page, waves ? WG_CHOOSE_SAVE : WG_CHOOSE_SAVE_SEVERAL,
                      waves ? _ ("Export Wave Sheet") : _ ("Export Water Bodies"), name,
                      waves ? export_waves_to : export_bodies_to);
}

static void
follow_options (WgWaterPage *self)
{
  GActionMap *actions = wg_workspace_get_actions (wg_page_get_workspace (self));

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    {
      int value = G_STRUCT_MEMBER (int, &WG_WATER_OPTIONS_DEFAULT, options[i].offset);
      g_autoptr (GSimpleAction) action =
          options[i].most == 1
              ? g_simple_action_new_stateful (options[i].name, NULL, g_variant_new_boolean (value))
              : g_simple_action_new_stateful (options[i].name, G_VARIANT_TYPE_INT32,
                                              g_variant_new_int32 (value));

      if (g_action_map_lookup_action (actions, options[i].name) == NULL)
        {
          g_action_map_add_action (actions, G_ACTION (action));
          wg_settings_remember_actions (actions, options[i].name, NULL);
        }
      g_signal_connect_object (g_action_map_lookup_action (actions, options[i].name),
                               "notify::state", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
    }
}

static void
set_up (WgPage *page)
{
  WgWaterPage *self = WG_WATER_PAGE (page);

  follow_options (self);
  gtk_widget_set_visible (GTK_WIDGET (self->colour_button), shows_tiles (self));
  gtk_widget_set_visible (self->layers_button, shows_tiles (self));
  gtk_widget_set_visible (self->button_3d, shows_tiles (self));
  wg_widgets_set_label (self->viewport, _ (wg_page_get_info (page)->title));
  wg_widgets_set_label (self->inset, shows_tiles (self) ? _ ("Wave Sheet") : _ ("Tile Map"));
  wg_zoom_button_follow (self->zoom_button, self->viewport);
  wg_probe_bar_follow (self->probe, self->viewport, "");
}

static WgViewport *
get_viewport (WgPage *page)
{
  return WG_WATER_PAGE (page)->viewport;
}

static void
wg_water_page_class_init (WgWaterPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  WgPageClass *page_class = WG_PAGE_CLASS (class);

  page_class->get_viewport = get_viewport;
  page_class->leave = leave;
  page_class->set_up = set_up;
  page_class->show_node = show_node;
  page_class->update = update;
  g_type_ensure (WG_TYPE_WATER_CARD);
  gtk_widget_class_install_action (widget_class, "water.export", NULL, on_export);
  gtk_widget_class_install_action (widget_class, "water.export-to", "s", on_export);
  gtk_widget_class_install_action (widget_class, "water.export-waves", NULL, on_export);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("water-page"));
  gtk_widget_class_bind_template_child (widget_class, WgWaterPage, colour_button);
  gtk_widget_class_bind_template_child (widget_class, WgWaterPage, colour_label);
  gtk_widget_class_bind_template_child (widget_class, WgWaterPage, layers_button);
  gtk_widget_class_bind_template_child (widget_class, WgWaterPage, button_3d);
  gtk_widget_class_bind_template_child (widget_class, WgWaterPage, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, WgWaterPage, viewport);
  gtk_widget_class_bind_template_child (widget_class, WgWaterPage, inset);
  gtk_widget_class_bind_template_child (widget_class, WgWaterPage, probe);
  gtk_widget_class_bind_template_child (widget_class, WgWaterPage, card);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_nudged);
}

static void
wg_water_page_init (WgWaterPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static gboolean
has_water (WgSelection *selection)
{
  return get_water (selection) != NULL;
}

const WgPageInfo wg_tile_map_page_info = { .layout = WG_LAYOUT_WIDE,
                                           .get_type = wg_water_page_get_type,
                                           .view = &wg_tile_map_view_type,
                                           .can_show = has_water,
                                           .replaces = "texture" };
const WgPageInfo wg_wave_sheet_page_info = { .layout = WG_LAYOUT_WIDE,
                                             .get_type = wg_water_page_get_type,
                                             .view = &wg_wave_sheet_view_type };
