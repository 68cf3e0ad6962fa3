#include "shell/pages/wg-page-stack.h"

#include "shell/wg-shell-registry.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgPageStack
{
  AdwBin parent_instance;
  WgWorkspace *workspace;
  GtkStack *stack; /* a page is added when it is first shown */
  GtkBox *tabs;
  GSimpleAction *action;
  GPtrArray *offered; /* the WgPageInfo of each page that can show the node, in order */
  WgPage *page;
  /* Settings change for a new node before the page has been told of it. */
  const WgInspection *shown;
};

G_DEFINE_FINAL_TYPE (WgPageStack, wg_page_stack, ADW_TYPE_BIN)

static guint page_changed_signal;

static const WgPageInfo *
find_offered (WgPageStack *self, const char *name)
{
  for (guint i = 0; i < self->offered->len; i++)
    if (g_strcmp0 (((const WgPageInfo *) self->offered->pdata[i])->name, name) == 0)
      return self->offered->pdata[i];
  return NULL;
}

static gboolean
has_tab (WgPageStack *self, const WgPageInfo *info)
{
  WgSelection *selection = wg_workspace_get_selection (self->workspace);

  return info == wg_page_get_info (self->page) ||
         (g_ptr_array_find (self->offered, info, NULL) &&
          (info->is_for_files == 0 || wg_selection_has_files (selection, info->is_for_files)));
}

static GtkWidget *
new_tab (const WgPageInfo *info)
{
  GtkWidget *tab =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "has-frame", FALSE, "focus-on-click", FALSE, "child",
                    wg_widgets_new_label (_ (info->title), NULL, 0.5F), NULL);

  wg_widgets_set_label (tab, _ (info->title));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (tab), "s", info->name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (tab), "win.page");
  g_object_set_data (G_OBJECT (tab), "page", (gpointer) info);
  return tab;
}

/* A tab that stays is left as it is, so that it keeps the focus. */
static void
update_tabs (WgPageStack *self)
{
  GtkWidget *previous = NULL, *next = gtk_widget_get_first_child (GTK_WIDGET (self->tabs));

  for (guint i = 0; i < wg_shell_registry_count_pages () && self->page != NULL; i++)
    {
      const WgPageInfo *info = wg_shell_registry_get_page (i);
      GtkWidget *tab =
          next != NULL && g_object_get_data (G_OBJECT (next), "page") == info ? next : NULL;

      if (tab != NULL)
        next = gtk_widget_get_next_sibling (tab);
      else if (has_tab (self, info))
        gtk_box_insert_child_after (self->tabs, tab = new_tab (info), previous);
      if (tab != NULL)
        gtk_widget_set_visible (previous = tab, has_tab (self, info));
    }
}

static void
show_page (WgPageStack *self, const WgPageInfo *info)
{
  WgSelection *selection = wg_workspace_get_selection (self->workspace);

  if (self->page != NULL)
    wg_page_leave (self->page);
  if (gtk_stack_get_child_by_name (self->stack, info->name) == NULL)
    gtk_stack_add_named (self->stack, GTK_WIDGET (wg_page_new (info, self->workspace)), info->name);
  self->page = WG_PAGE (gtk_stack_get_child_by_name (self->stack, info->name));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->page));
  g_simple_action_set_state (self->action, g_variant_new_string (info->name));
  update_tabs (self);
  self->shown = wg_selection_get_inspection (selection);
  wg_selection_note_page (selection, info->name);
  wg_page_show_node (self->page);
  g_signal_emit (self, page_changed_signal, 0);
}

static void
on_change_state (WgPageStack *self, GVariant *state)
{
  const WgPageInfo *info = find_offered (self, g_variant_get_string (state, NULL));

  if (info != NULL && self->page != NULL && info != wg_page_get_info (self->page))
    show_page (self, info);
}

static void
on_turn (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgPageStack *self = data;
  guint count = self->offered->len, at = 0;
  guint step = wg_action_is_named (action, "next-page") ? 1 : count - 1;

  g_ptr_array_find (self->offered, wg_page_get_info (self->page), &at);
  for (guint i = 1; i < count; i++)
    if (has_tab (self, self->offered->pdata[(at + i * step) % count]))
      {
        show_page (self, self->offered->pdata[(at + i * step) % count]);
        return;
      }
}

/* Going from one texture to the next keeps the page; going to another kind of thing does not. */
static void
follow_node (WgPageStack *self)
{
  WgSelection *selection = wg_workspace_get_selection (self->workspace);
  gconstpointer first_before = self->offered->len > 0 ? self->offered->pdata[0] : NULL;

  g_ptr_array_set_size (self->offered, 0);
  for (guint i = 0; i < wg_shell_registry_count_pages (); i++)
    if (wg_shell_registry_offers (wg_shell_registry_get_page (i), selection))
      g_ptr_array_add (self->offered, (gpointer) wg_shell_registry_get_page (i));

  /* Details can show anything. */
  g_return_if_fail (self->offered->len > 0);

  const WgPageInfo *chosen = find_offered (self, wg_selection_get_wanted_page (selection));
  if (chosen == NULL && self->page != NULL && self->offered->pdata[0] == first_before)
    chosen = find_offered (self, wg_page_get_info (self->page)->name);
  show_page (self, chosen ?: self->offered->pdata[0]);
}

static void
follow_settings (WgPageStack *self)
{
  if (self->page != NULL &&
      self->shown == wg_selection_get_inspection (wg_workspace_get_selection (self->workspace)))
    wg_page_update (self->page);
}

void
wg_page_stack_attach (WgPageStack *self, WgWorkspace *workspace, GtkBox *tabs)
{
  static const GActionEntry turns[] = { { "next-page", on_turn }, { "previous-page", on_turn } };

  g_return_if_fail (WG_IS_PAGE_STACK (self) && GTK_IS_BOX (tabs));

  WgSelection *selection = wg_workspace_get_selection (workspace);
  g_autoptr (GSimpleAction) action =
      g_simple_action_new_stateful ("page", G_VARIANT_TYPE_STRING, g_variant_new_string (""));

  self->workspace = workspace;
  self->tabs = tabs;
  self->action = action;
  wg_workspace_add_document_actions (workspace, turns, G_N_ELEMENTS (turns), self);
  g_action_map_add_action (wg_workspace_get_actions (workspace), G_ACTION (action));
  g_signal_connect_object (action, "change-state", G_CALLBACK (on_change_state), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "node-changed", G_CALLBACK (follow_node), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "files-found", G_CALLBACK (update_tabs), self,
                           G_CONNECT_SWAPPED);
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
  adw_bin_set_child (ADW_BIN (self), NULL);
}

static void
wg_page_stack_dispose (GObject *object)
{
  wg_page_stack_leave (WG_PAGE_STACK (object));
  G_OBJECT_CLASS (wg_page_stack_parent_class)->dispose (object);
}

static void
wg_page_stack_finalize (GObject *object)
{
  g_ptr_array_unref (WG_PAGE_STACK (object)->offered);
  G_OBJECT_CLASS (wg_page_stack_parent_class)->finalize (object);
}

static void
wg_page_stack_class_init (WgPageStackClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_page_stack_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_page_stack_finalize;
  page_changed_signal = g_signal_new ("page-changed", WG_TYPE_PAGE_STACK, G_SIGNAL_RUN_LAST, 0,
                                      NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
wg_page_stack_init (WgPageStack *self)
{
  self->offered = g_ptr_array_new ();
  self->stack = g_object_new (GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
}
