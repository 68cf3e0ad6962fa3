#include "shell/pages/wg-picture-page.h"

#include "core/pictures/wg-picture-view-types.h"
#include "core/pictures/wg-picture-views.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/widgets/wg-zoom-button.h"

#include <glib/gi18n.h>

struct _WgPicturePage
{
  WgPage parent_instance;
  GtkMenuButton *mip_button, *channel_button;
  GtkWidget *options_button;
  GtkLabel *palette_label;
  WgZoomButton *zoom_button;
  WgViewport *viewport;
  WgProbeBar *probe;
  WgSpot revealed;
};

G_DEFINE_FINAL_TYPE (WgPicturePage, wg_picture_page, WG_TYPE_PAGE)

static const char *const channel_names[] = { N_ ("Colour"), N_ ("Red"),   N_ ("Green"),
                                             N_ ("Blue"),   N_ ("Alpha"), N_ ("Indices") };

static const WgView *
get_view (gpointer page)
{
  return wg_page_get_info (page)->view->view;
}

static const WgViewSettings *
get_settings (gpointer page)
{
  return wg_workspace_get_settings (wg_page_get_workspace (page));
}

static const WgPicture *
get_picture (gpointer page)
{
  return wg_selection_get_picture (wg_page_get_selection (page));
}

static WgSpot
get_pinned (WgPicturePage *self)
{
  const WgViewSettings *settings = get_settings (self);

  if (settings->light_entry)
    return (WgSpot){ WG_PANEL_PALETTE, settings->entry % WG_PALETTE_SIDE,
                     settings->entry / WG_PALETTE_SIDE };
  return settings->texel;
}

static void
select_spot (WgPicturePage *self, WgSpot spot)
{
  WgSelection *selection = wg_page_get_selection (self);

  if (spot.panel == WG_NO_PANEL)
    wg_selection_select_bytes (selection, NULL);
  else if (spot.panel == WG_PANEL_PALETTE)
    wg_selection_select_entry (selection, CLAMP (spot.y, 0, WG_PALETTE_SIDE - 1) * WG_PALETTE_SIDE +
                                              CLAMP (spot.x, 0, WG_PALETTE_SIDE - 1));
  else
    wg_selection_select_texel (selection, spot);
}

static void
on_picked (WgPicturePage *self, const WgSpot *spot)
{
  select_spot (self, *spot);
}

static void
on_nudged (WgPicturePage *self, int dx, int dy)
{
  WgSpot spot = get_pinned (self);
  int mip = wg_picture_views_get_mip (get_picture (self), get_settings (self));
  gboolean is_palette = get_view (self) == &wg_palette_view;

  if (is_palette && spot.panel == WG_PANEL_PALETTE)
    select_spot (self, (WgSpot){ spot.panel, spot.x + dx, spot.y + dy });
  else if (is_palette && spot.panel != mip)
    select_spot (self, (WgSpot){ WG_PANEL_PALETTE, 0, 0 });
  else
    select_spot (self, wg_spot_nudge (spot, mip, get_picture (self)->mips[mip], dx, dy));
}

static char *
describe_mip (const WgTexture *texture, int mip)
{
  return g_strdup_printf (_ ("Mip %d · %d × %d"), mip, texture->mips[mip].width,
                          texture->mips[mip].height);
}

static void
add_choice (GMenu *menu, const char *label, const char *action, int value)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "i", value);
  g_menu_append_item (menu, item);
}

/* Menus are built as they open: most textures are looked at and left. */
static void
fill_mip_menu (GtkMenuButton *button, gpointer self)
{
  const WgTexture *texture = get_picture (self)->texture;
  g_autoptr (GMenu) menu = g_menu_new ();

  for (int mip = 0; mip < texture->n_mips; mip++)
    {
      g_autofree char *label = describe_mip (texture, mip);
      add_choice (menu, label, "win.mip", mip);
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
fill_channel_menu (GtkMenuButton *button, gpointer self)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (int channel = 0;
       channel <=
       (get_picture (self)->mips[0]->indices != NULL ? WG_CHANNEL_INDEX : WG_CHANNEL_ALPHA);
       channel++)
    add_choice (menu,
                channel == WG_CHANNEL_INDEX ? _ ("Indices as Grey") : _ (channel_names[channel]),
                "win.channel", channel);
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
set_up (WgPage *page)
{
  WgPicturePage *self = WG_PICTURE_PAGE (page);
  const WgView *view = get_view (self);

  g_object_set (self->options_button, "switches",
                view != &wg_palette_view ? "grid checker smooth export-bleed" : "", NULL);
  gtk_menu_button_set_create_popup_func (self->mip_button, fill_mip_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->channel_button, fill_channel_menu, self, NULL);
  wg_widgets_set_label (self->viewport, _ (wg_page_get_info (page)->title));
  wg_zoom_button_follow (self->zoom_button, self->viewport);
  wg_probe_bar_follow (self->probe, self->viewport, "");
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgPicturePage *self = WG_PICTURE_PAGE (page);
  const WgPicture *picture = get_picture (self);
  g_autofree char *edited =
      wg_node_dup_edited_path (wg_selection_get_node (wg_page_get_selection (self)));

  wg_page_follow_file (page, edited);
  wg_viewport_show (self->viewport, get_view (self), picture, get_settings (self));
  wg_probe_bar_set_hint (
      self->probe, get_view (self) != &wg_palette_view
                       ? _ ("Click a texel to find its byte. Scroll to zoom, drag to pan.")
                   : picture->texture->n_mips > 0 ? _ ("Click a colour to light up its texels")
                                                  : _ ("Click a colour to find its bytes"));
  if (is_new)
    wg_viewport_set_zoom (self->viewport, 0);
  if (picture->texture->palette != NULL)
    gtk_label_set_text (self->palette_label, picture->texture->palette->name);
  else if (get_settings (self)->channel == WG_CHANNEL_INDEX && picture->mips[0]->indices == NULL)
    wg_workspace_set (wg_page_get_workspace (self), "channel", WG_CHANNEL_ALL);
}

static void
leave (WgPage *page)
{
  wg_viewport_show (WG_PICTURE_PAGE (page)->viewport, NULL, NULL, NULL);
}

static void
update (WgPage *page)
{
  WgPicturePage *self = WG_PICTURE_PAGE (page);
  const WgViewSettings *settings = get_settings (self);
  const WgPicture *picture = get_picture (self);
  g_autofree char *mip =
      describe_mip (picture->texture, wg_picture_views_get_mip (picture, settings));

  gtk_menu_button_set_label (self->mip_button, mip);
  gtk_menu_button_set_label (self->channel_button, _ (channel_names[settings->channel]));
  wg_viewport_pin (self->viewport, get_pinned (self));
  if (self->revealed.panel != settings->texel.panel || self->revealed.x != settings->texel.x ||
      self->revealed.y != settings->texel.y)
    wg_viewport_reveal (self->viewport, settings->texel);
  self->revealed = settings->texel;
}

static WgViewport *
get_viewport (WgPage *page)
{
  return WG_PICTURE_PAGE (page)->viewport;
}

static void
wg_picture_page_class_init (WgPicturePageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  WgPageClass *page_class = WG_PAGE_CLASS (class);

  page_class->set_up = set_up;
  page_class->show_node = show_node;
  page_class->leave = leave;
  page_class->update = update;
  page_class->get_viewport = get_viewport;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("picture-page"));
  wg_widgets_bind_expressions (widget_class);
  gtk_widget_class_bind_template_child (widget_class, WgPicturePage, mip_button);
  gtk_widget_class_bind_template_child (widget_class, WgPicturePage, channel_button);
  gtk_widget_class_bind_template_child (widget_class, WgPicturePage, options_button);
  gtk_widget_class_bind_template_child (widget_class, WgPicturePage, palette_label);
  gtk_widget_class_bind_template_child (widget_class, WgPicturePage, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, WgPicturePage, viewport);
  gtk_widget_class_bind_template_child (widget_class, WgPicturePage, probe);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_nudged);
}

static void
wg_picture_page_init (WgPicturePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static gboolean
has_chain (WgSelection *selection)
{
  return wg_selection_get_picture (selection)->texture->n_mips > 1;
}

const WgPageInfo wg_texture_page_info = { .layout = WG_LAYOUT_PICTURE,
                                          .get_type = wg_picture_page_get_type,
                                          .view = &wg_texture_view_type };
const WgPageInfo wg_mips_page_info = { .layout = WG_LAYOUT_PICTURE,
                                       .get_type = wg_picture_page_get_type,
                                       .view = &wg_mips_view_type,
                                       .can_show = has_chain };
const WgPageInfo wg_palette_page_info = { .layout = WG_LAYOUT_PICTURE,
                                          .get_type = wg_picture_page_get_type,
                                          .view = &wg_palette_view_type };
