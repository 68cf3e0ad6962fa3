#include "shell/pages/wg-page-stack.h"

#include "shell/wg-shell-registry.h"

#include <glib/gi18n.h>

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
  for (gsize i = 0; i < wg_shell_registry_count_pages () && !self->choosing && self->page != NULL;
       i++)
    if (g_strcmp0 (wg_shell_registry_get_page (i)->name,
                   adw_view_stack_get_visible_child_name (self->stack)) == 0)
      show_page (self, wg_shell_registry_get_page (i));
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
  gsize count = wg_shell_registry_count_pages (), at = 0,
        step = g_str_has_prefix (g_action_get_name (G_ACTION (action)), "next") ? 1 : count - 1;

  while (wg_shell_registry_get_page (at) != wg_page_get_info (self->page))
    at++;
  for (gsize i = 1; i < count; i++)
    if (adw_view_stack_page_get_visible (
            get_slot (self, wg_shell_registry_get_page ((at + i * step) % count)->name)))
      {
        adw_view_stack_set_visible_child_name (
            self->stack, wg_shell_registry_get_page ((at + i * step) % count)->name);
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
  for (gsize i = 0; i < wg_shell_registry_count_pages (); i++)
    {
      const WgPageInfo *page = wg_shell_registry_get_page (i);
      gboolean offered = wg_shell_registry_offers (page, selection);

      adw_view_stack_page_set_visible (get_slot (self, page->name), offered);
      n_offered += offered;
      if (offered)
        longest_title = MAX (longest_title, g_utf8_strlen (_ (page->title), -1));
      if (offered && first == NULL)
        first = page;
      if (offered && self->page != NULL && wg_page_get_info (self->page) == page)
        kept = page;
      if (offered && g_strcmp0 (page->name, wg_selection_get_wanted_page (selection)) == 0)
        wanted = page;
    }

  /* Details can show anything. */
  g_return_if_fail (first != NULL);

  const WgPageInfo *chosen = kept != NULL && first == self->first ? kept : first;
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
  gtk_selection_model_selection_changed (slots, 0, wg_shell_registry_count_pages ());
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
  for (gsize i = 0; i < wg_shell_registry_count_pages (); i++)
    adw_bin_set_child (ADW_BIN (adw_view_stack_get_child_by_name (
                           self->stack, wg_shell_registry_get_page (i)->name)),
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
  for (gsize i = 0; i < wg_shell_registry_count_pages (); i++)
    adw_view_stack_add_titled_with_icon (
        self->stack, adw_bin_new (), wg_shell_registry_get_page (i)->name,
        _ (wg_shell_registry_get_page (i)->title), wg_shell_registry_get_page (i)->icon);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
  g_signal_connect_swapped (self->stack, "notify::visible-child", G_CALLBACK (on_switched), self);
}
