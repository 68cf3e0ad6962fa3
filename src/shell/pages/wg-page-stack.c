#include "shell/pages/wg-page-stack.h"

#include "bsp/ui/wg-byte-image-page.h"
#include "bsp/ui/wg-map-diff-page.h"
#include "bsp/ui/wg-overview-page.h"
#include "bsp/ui/wg-records-page.h"
#include "bsp/ui/wg-water-page.h"
#include "packs/ui/wg-audit-page.h"
#include "packs/ui/wg-compare-page.h"
#include "scenes/ui/wg-scene-page.h"
#include "scenes/ui/wg-shape-page.h"
#include "shell/pages/wg-details-page.h"
#include "shell/pages/wg-gallery-page.h"
#include "shell/pages/wg-picture-page.h"
#include "unreal/levels/ui/wg-level-page.h"
#include "unreal/levels/ui/wg-surface-page.h"
#include "unreal/water/ui/wg-sim-page.h"

#include <glib/gi18n.h>

/* A node opens on the first of these that can show it. The last can show anything. */
static const WgPageInfo *const pages[] = {
  &wg_scene_page_info,      &wg_level_page_info,      &wg_overview_page_info,
  &wg_wave_sheet_page_info, &wg_tile_map_page_info,   &wg_gallery_page_info,
  &wg_simulation_page_info, &wg_texture_page_info,    &wg_animation_page_info,
  &wg_mips_page_info,       &wg_palette_page_info,    &wg_contents_page_info,
  &wg_records_page_info,    &wg_byte_image_page_info, &wg_map_diff_page_info,
  &wg_compare_page_info,    &wg_audit_page_info,      &wg_surface_page_info,
  &wg_shape_page_info,      &wg_details_page_info,
};

const WgPageInfo *
wg_page_stack_get_info (guint index)
{
  return index < G_N_ELEMENTS (pages) ? pages[index] : NULL;
}

struct _WgPageStack
{
  AdwBin parent_instance;
  WgWorkspace *workspace;
  AdwViewStack *stack; /* of an AdwBin for each page, which is filled on first use */
  GtkWidget *switcher;
  GSimpleAction *action;
  WgPage *page;
  const WgPageInfo *first; /* the first that could show the last node */
  const WgInspection
      *shown; /* settings change for a new node before the page has been told of it */
  gboolean choosing;
};

G_DEFINE_FINAL_TYPE (WgPageStack, wg_page_stack, ADW_TYPE_BIN)

static guint page_changed_signal;

static AdwViewStackPage *
get_slot (WgPageStack *self, const char *name)
{
  GtkWidget *bin = adw_view_stack_get_child_by_name (self->stack, name);

  return bin != NULL ? adw_view_stack_get_page (self->stack, bin) : NULL;
}

static void
show_page (WgPageStack *self, const WgPageInfo *info)
{
  AdwBin *bin = ADW_BIN (adw_view_stack_get_child_by_name (self->stack, info->name));

  if (self->page != NULL)
    wg_page_leave (self->page);
  if (adw_bin_get_child (bin) == NULL)
    adw_bin_set_child (bin, GTK_WIDGET (wg_page_new (info, self->workspace)));
  self->page = WG_PAGE (adw_bin_get_child (bin));
  g_simple_action_set_state (self->action, g_variant_new_string (info->name));
  self->shown = wg_selection_get_inspection (wg_workspace_get_selection (self->workspace));
  wg_selection_note_page (wg_workspace_get_selection (self->workspace), info->name);
  wg_page_show_node (self->page);
  g_signal_emit (self, page_changed_signal, 0);
}

static void
on_switched (WgPageStack *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (pages) && !self->choosing && self->page != NULL; i++)
    if (g_strcmp0 (pages[i]->name, adw_view_stack_get_visible_child_name (self->stack)) == 0)
      show_page (self, pages[i]);
}

static void
on_change_state (WgPageStack *self, GVariant *state)
{
  AdwViewStackPage *slot = get_slot (self, g_variant_get_string (state, NULL));

  if (slot != NULL && adw_view_stack_page_get_visible (slot))
    adw_view_stack_set_visible_child (self->stack, adw_view_stack_page_get_child (slot));
}

static void
on_turn (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgPageStack *self = data;
  gsize count = G_N_ELEMENTS (pages), at = 0,
        step = g_str_has_prefix (g_action_get_name (G_ACTION (action)), "next") ? 1 : count - 1;

  while (pages[at] != wg_page_get_info (self->page))
    at++;
  for (gsize i = 1; i < count; i++)
    if (adw_view_stack_page_get_visible (get_slot (self, pages[(at + i * step) % count]->name)))
      {
        adw_view_stack_set_visible_child_name (self->stack, pages[(at + i * step) % count]->name);
        return;
      }
}

/* Going from one texture to the next keeps the page; going to another kind of thing does not. */
static void
follow_node (WgPageStack *self)
{
  WgSelection *selection = wg_workspace_get_selection (self->workspace);
  const WgPageInfo *first = NULL, *kept = NULL, *wanted = NULL;
  int n_offered = 0;
  glong longest_title = 0;

  self->choosing = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      gboolean offered = pages[i]->can_show (selection);

      adw_view_stack_page_set_visible (get_slot (self, pages[i]->name), offered);
      n_offered += offered;
      if (offered)
        longest_title = MAX (longest_title, g_utf8_strlen (_ (pages[i]->title), -1));
      if (offered && first == NULL)
        first = pages[i];
      if (offered && self->page != NULL && wg_page_get_info (self->page) == pages[i])
        kept = pages[i];
      if (offered && g_strcmp0 (pages[i]->name, wg_selection_get_wanted_page (selection)) == 0)
        wanted = pages[i];
    }

  const WgPageInfo *chosen = kept != NULL && first == self->first ? kept : first ?: &wg_details_page_info;
  chosen = wanted ?: chosen;
  self->first = first;
  adw_view_stack_set_visible_child_name (self->stack, chosen->name);
  gtk_widget_set_visible (self->switcher, n_offered > 1);
  /* Wide buttons are all as wide as the longest, and five of ten letters overfill the room in a
   * broad font. */
  adw_view_switcher_set_policy (ADW_VIEW_SWITCHER (self->switcher),
                                n_offered > 5 || n_offered * longest_title > 45
                                    ? ADW_VIEW_SWITCHER_POLICY_NARROW
                                    : ADW_VIEW_SWITCHER_POLICY_WIDE);
  /* Libadwaita 1.9's switcher can lose track of its active button, and Tab then passes it by. */
  g_autoptr (GtkSelectionModel) slots = adw_view_stack_get_pages (self->stack);
  gtk_selection_model_selection_changed (slots, 0, G_N_ELEMENTS (pages));
  self->choosing = FALSE;
  show_page (self, chosen);
}

static void
follow_settings (WgPageStack *self)
{
  if (self->page != NULL &&
      self->shown == wg_selection_get_inspection (wg_workspace_get_selection (self->workspace)))
    wg_page_update (self->page);
}

void
wg_page_stack_attach (WgPageStack *self, WgWorkspace *workspace, AdwViewSwitcher *switcher)
{
  static const GActionEntry turns[] = { { "next-page", on_turn }, { "previous-page", on_turn } };
  g_autoptr (GSimpleAction) action =
      g_simple_action_new_stateful ("page", G_VARIANT_TYPE_STRING, g_variant_new_string (""));

  self->workspace = workspace;
  self->switcher = GTK_WIDGET (switcher);
  self->action = action;
  adw_view_switcher_set_stack (switcher, self->stack);
  wg_workspace_add_document_actions (workspace, turns, G_N_ELEMENTS (turns), self);
  g_action_map_add_action (wg_workspace_get_actions (workspace), G_ACTION (action));
  g_signal_connect_object (action, "change-state", G_CALLBACK (on_change_state), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (wg_workspace_get_selection (workspace), "node-changed",
                           G_CALLBACK (follow_node), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (workspace, "settings-changed", G_CALLBACK (follow_settings), self,
                           G_CONNECT_SWAPPED);
}

WgPage *
wg_page_stack_get_page (WgPageStack *self)
{
  return self->page;
}

void
wg_page_stack_leave (WgPageStack *self)
{
  WgPage *page = g_steal_pointer (&self->page);

  if (page == NULL)
    return;
  wg_page_leave (page);
  /* Those out of sight may have work of their own, such as an audit. */
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    adw_bin_set_child (ADW_BIN (adw_view_stack_get_child_by_name (self->stack, pages[i]->name)),
                       NULL);
}

static void
wg_page_stack_dispose (GObject *object)
{
  wg_page_stack_leave (WG_PAGE_STACK (object));
  G_OBJECT_CLASS (wg_page_stack_parent_class)->dispose (object);
}

static void
wg_page_stack_class_init (WgPageStackClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_page_stack_dispose;
  page_changed_signal = g_signal_new ("page-changed", WG_TYPE_PAGE_STACK, G_SIGNAL_RUN_LAST, 0,
                                      NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
wg_page_stack_init (WgPageStack *self)
{
  self->stack =
      g_object_new (ADW_TYPE_VIEW_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    adw_view_stack_add_titled_with_icon (self->stack, adw_bin_new (), pages[i]->name,
                                         _ (pages[i]->title), pages[i]->icon);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
  g_signal_connect_swapped (self->stack, "notify::visible-child", G_CALLBACK (on_switched), self);
}
