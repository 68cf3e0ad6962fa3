#include "packs/ui/wg-compare-page.h"

#include "base/wg-job.h"
#include "packs/ui/wg-compare-pane.h"
#include "packs/wg-pair-finder.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-texture-chooser.h"
#include "shell/widgets/wg-widgets.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

struct _WgComparePage
{
  WgPage parent_instance;
  WgComparePane *pane;
  GtkWidget *choosers;
  GtkMenuButton *against_button, *picker_button;
  WgTextureChooser *picker;

  gboolean compressed;
  WgAddress *other; /* the user's pick, or NULL */
  gboolean keep_place;
  GCancellable *loading, *opening;
};

G_DEFINE_FINAL_TYPE (WgComparePage, wg_compare_page, WG_TYPE_PAGE)

/* For loading a pairing, and for opening a file. */
typedef struct
{
  WgDocument *document;
  WgNode *node;
  WgAddress *other;
  gboolean compressed;
  WgPairing *pairing;
} Task;

static void
task_clear (gpointer data)
{
  Task *task = data;

  g_clear_pointer (&task->pairing, wg_pairing_free);
  g_clear_pointer (&task->other, wg_address_free);
  g_clear_object (&task->node);
  g_object_unref (task->document);
}

static void
start_task (WgComparePage *self, const WgJobType *type, GCancellable **slot, Task task)
{
  task.document = g_object_ref (wg_selection_get_document (wg_page_get_selection (self)));
  wg_job_start (type, self, slot, g_memdup2 (&task, sizeof task));
}

static void
load_run (gpointer data, WgJob *job)
{
  Task *task = data;

  task->pairing = task->other != NULL
                      ? wg_pair_with_other (task->document, task->node, task->other)
                      : wg_pair_with_counterpart (task->document, task->node, task->compressed);
}

static void
load_done (gpointer owner, gpointer data, const GError *error)
{
  WgComparePage *self = owner;

  wg_compare_pane_show (self->pane, g_steal_pointer (&((Task *) data)->pairing), self->keep_place);
  self->keep_place = TRUE;
  wg_page_set_busy (self, FALSE);
}

static void
load (WgComparePage *self)
{
  static const WgJobType type = { load_run, load_done, task_clear };

  wg_page_set_busy (self, TRUE);
  start_task (self, &type, &self->loading,
              (Task){ .node = g_object_ref (wg_selection_get_node (wg_page_get_selection (self))),
                      .other = self->other != NULL
                                   ? wg_address_new (self->other->file, self->other->key)
                                   : NULL,
                      .compressed = self->compressed });
}

/* Takes ownership of `other`. */
static void
choose (WgComparePage *self, gboolean compressed, WgAddress *other)
{
  GAction *action = g_action_map_lookup_action (
      wg_workspace_get_actions (wg_page_get_workspace (self)), "compare-against");
  gboolean is_file =
      wg_node_has_flag (wg_selection_get_node (wg_page_get_selection (self)), WG_NODE_FILE);

  g_clear_pointer (&self->other, wg_address_free);
  self->other = other;
  self->compressed = compressed;
  self->keep_place = FALSE;
  gtk_menu_button_set_label (self->against_button, other != NULL ? _ ("With Your Choice")
                                                   : compressed  ? _ ("With Its Compressed Mips")
                                                   : is_file     ? _ ("With Its Original")
                                                                 : _ ("With Its Replacement"));
  g_simple_action_set_state (G_SIMPLE_ACTION (action),
                             g_variant_new_string (other != NULL ? ""
                                                   : compressed  ? "compressed"
                                                                 : "replacement"));
  load (self);
}

static void
on_against (GSimpleAction *action, GVariant *state, gpointer self)
{
  choose (self, g_str_equal (g_variant_get_string (state, NULL), "compressed"), NULL);
}

static void
on_picked (WgComparePage *self, WgNode *node)
{
  choose (self, FALSE, wg_node_dup_address (node));
}

static void
on_pick (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgComparePage *self = data;

  wg_texture_chooser_set_query (
      self->picker, wg_node_get_info (wg_selection_get_node (wg_page_get_selection (self)))->name);
  gtk_menu_button_popup (self->picker_button);
}

static void
open_run (gpointer data, WgJob *job)
{
  Task *task = data;
  g_autoptr (WgNode) own = task->node;

  task->node = g_object_ref (wg_document_open (task->document, task->other->file));

  WgAddress *namesake = wg_node_has_flag (task->node, WG_NODE_HAS_CHILDREN)
                            ? wg_pair_find_namesake (own, task->node)
                            : NULL;
  if (namesake == NULL)
    return;
  wg_address_free (task->other);
  task->other = namesake;
}

/* A package holds many textures, so it joins the tree. Unless one has the same path, the user
 * picks one by name. */
static void
open_done (gpointer self, gpointer data, const GError *error)
{
  Task *task = data;

  wg_document_publish (task->document);
  if (wg_node_has_flag (task->node, WG_NODE_HAS_CHILDREN) && task->other->key == NULL)
    on_pick (NULL, NULL, self);
  else
    choose (self, FALSE, g_steal_pointer (&task->other));
}

static void
compare_with_file (gpointer self, const char *path)
{
  static const WgJobType type = { open_run, open_done, task_clear };

  start_task (self, &type, &WG_COMPARE_PAGE (self)->opening,
              (Task){ .node = g_object_ref (wg_selection_get_node (wg_page_get_selection (self))),
                      .other = wg_address_new (path, NULL) });
}

static void
on_choose (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_compat_choose (self, WG_CHOOSE_FILE, _ ("Compare With"), NULL, compare_with_file);
}

static void
on_compare_with (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  compare_with_file (self, g_variant_get_string (parameter, NULL));
}

/* A new document, so that every other view sees the new file too. */
static void
on_file_changed (WgComparePage *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    wg_selection_reload (wg_page_get_selection (self));
}

static void
set_up (WgPage *page)
{
  static const GActionEntry actions[] = {
    { "compare-against", NULL, "s", "'replacement'", on_against },
    { "compare-pick", on_pick },
    { "compare-choose", on_choose },
    { "compare-with", on_compare_with, "s" },
  };
  WgComparePage *self = WG_COMPARE_PAGE (page);

  wg_workspace_add_document_actions (wg_page_get_workspace (page), actions, G_N_ELEMENTS (actions),
                                     self);

  wg_compare_pane_attach (self->pane, wg_page_get_workspace (page), self->choosers);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  if (is_new)
    choose (WG_COMPARE_PAGE (page), FALSE, NULL);
  else
    load (WG_COMPARE_PAGE (page));
}

static void
leave (WgPage *page)
{
  wg_job_cancel (&WG_COMPARE_PAGE (page)->loading);
  wg_job_cancel (&WG_COMPARE_PAGE (page)->opening);
}

static WgViewport *
get_viewport (WgPage *page)
{
  return wg_compare_pane_get_viewport (WG_COMPARE_PAGE (page)->pane);
}

static WgImage *
dup_image (WgPage *page)
{
  return wg_compare_pane_dup_image (WG_COMPARE_PAGE (page)->pane);
}

static void
wg_compare_page_dispose (GObject *object)
{
  leave (WG_PAGE (object));
  g_clear_pointer (&WG_COMPARE_PAGE (object)->other, wg_address_free);
  G_OBJECT_CLASS (wg_compare_page_parent_class)->dispose (object);
}

static void
wg_compare_page_class_init (WgComparePageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  WgPageClass *page_class = WG_PAGE_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_compare_page_dispose;
  page_class->set_up = set_up;
  page_class->show_node = show_node;
  page_class->leave = leave;
  page_class->get_viewport = get_viewport;
  page_class->dup_image = dup_image;
  g_type_ensure (WG_TYPE_COMPARE_PANE);
  g_type_ensure (WG_TYPE_TEXTURE_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("compare-page"));
  gtk_widget_class_bind_template_child (widget_class, WgComparePage, pane);
  gtk_widget_class_bind_template_child (widget_class, WgComparePage, choosers);
  gtk_widget_class_bind_template_child (widget_class, WgComparePage, against_button);
  gtk_widget_class_bind_template_child (widget_class, WgComparePage, picker_button);
  gtk_widget_class_bind_template_child (widget_class, WgComparePage, picker);
  gtk_widget_class_bind_template_callback (widget_class, on_file_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
}

static void
wg_compare_page_init (WgComparePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static gboolean
can_show (WgSelection *selection)
{
  const WgPicture *picture = wg_selection_get_picture (selection);

  return picture != NULL && picture->texture->n_mips > 0 &&
         !wg_node_has_flag (wg_selection_get_node (selection), WG_NODE_COMPUTED);
}

const WgPageInfo wg_compare_page_info = { "compare",
                                          N_ ("Compare"),
                                          "wg-compare-symbolic",
                                          WG_LAYOUT_WIDE,
                                          wg_compare_page_get_type,
                                          can_show,
                                          .rank = WG_RANK_TOOL + 10 };
