#include "shell/widgets/wg-texture-chooser.h"

#include "base/wg-job.h"
#include "base/wg-text.h"
#include "core/wg-formats.h"
#include "core/wg-search.h"
#include "shell/wg-workspace.h"
#include "shell/widgets/wg-thumbnail.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

#define THUMBNAIL_SIDE 40

/* Every texture on offer. It is reference-counted, and lasts while the popover is up. */
typedef struct
{
  GPtrArray *textures;
  GPtrArray *opened; /* the files that are not in the window's tree */
} Offer;

struct _WgTextureChooser
{
  GtkPopover parent_instance;
  GtkEditable *search;
  GtkLabel *status;
  GtkListView *list;
  GtkWidget *buttons;
  GtkButton *none_button, *file_button;

  GListStore *matches; /* It belongs to the list. */
  const WgTextureScope *scope;
  gpointer scope_data;
  Offer *offer;
  char *query; /* of the matches, or NULL while they are being found */
  gboolean chooses_first;
  GCancellable *searching;
};

G_DEFINE_FINAL_TYPE (WgTextureChooser, wg_texture_chooser, GTK_TYPE_POPOVER)

enum
{
  PROP_NONE_LABEL = 1,
  PROP_FILE_ACTION,
};

static guint chosen_signal;

typedef struct
{
  WgDocument *document;
  const WgTextureScope *scope; /* or NULL */
  gpointer scope_data;
  Offer *offer;
  char *query;
  GPtrArray *found;
} Search;

static void
offer_clear (gpointer data)
{
  Offer *offer = data;

  for (guint i = 0; i < offer->opened->len; i++)
    wg_node_close (offer->opened->pdata[i]);
  g_ptr_array_unref (offer->textures);
  g_ptr_array_unref (offer->opened);
}

static void
offer_unref (Offer *offer)
{
  g_atomic_rc_box_release_full (offer, offer_clear);
}

static WgNode *
find_or_open (const Search *search, GPtrArray *roots, const char *path)
{
  WgNode *node = NULL;

  for (guint i = 0; node == NULL && i < roots->len; i++)
    node = wg_node_find_by_path (roots->pdata[i], path);
  if (node == NULL)
    g_ptr_array_add (search->offer->opened,
                     node = wg_formats_open (path, wg_document_get_context (search->document)));
  return node;
}

static void
fill_offer (const Search *search, GCancellable *cancellable)
{
  const WgTextureScope *scope = search->scope;
  g_autoptr (GPtrArray) roots = wg_document_list_roots (search->document);
  g_autoptr (GPtrArray) files =
      scope != NULL && scope->list_files != NULL ? scope->list_files (search->scope_data) : NULL;
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; files != NULL && i < files->len && !g_cancellable_is_cancelled (cancellable);
       i++)
    wg_node_collect (find_or_open (search, roots, files->pdata[i]), WG_NODE_TEXTURE, found,
                     cancellable);
  for (guint i = 0; i < roots->len; i++)
    wg_node_collect (roots->pdata[i], WG_NODE_TEXTURE, found, cancellable);
  for (guint i = 0; i < found->len; i++)
    if (g_hash_table_add (seen, found->pdata[i]) &&
        (scope == NULL || scope->accepts == NULL ||
         scope->accepts (search->scope_data, found->pdata[i])))
      g_ptr_array_add (search->offer->textures, g_object_ref (found->pdata[i]));
}

/* Returns the file that a texture is in, or the folder of one that is a file. */
static const char *
get_home (WgNode *node)
{
  WgNode *file = wg_node_get_file (node),
         *home = file != NULL && file != node ? file : wg_node_get_parent (node);

  return home != NULL ? wg_node_get_info (home)->name : NULL;
}

static gboolean
has_words (WgNode *node, char **words)
{
  const WgNodeInfo *info = wg_node_get_info (node);
  g_autofree char *text =
      g_strjoin (" ", info->name, info->kind, info->key ?: "", get_home (node), NULL);

  while (*words != NULL && wg_search_text_contains (text, *words))
    words++;
  return *words == NULL;
}

static void
search_run (gpointer data, WgJob *job)
{
  Search *search = data;
  g_autofree char *folded = g_utf8_casefold (search->query, -1);
  g_auto (GStrv) words = g_strsplit_set (folded, " \t.", -1);
  GPtrArray *others = g_ptr_array_new ();

  if (search->offer == NULL)
    {
      search->offer = g_atomic_rc_box_new (Offer);
      *search->offer = (Offer){ g_ptr_array_new_with_free_func (g_object_unref),
                                g_ptr_array_new_with_free_func (g_object_unref) };
      fill_offer (search, job->cancellable);
    }
  /* Enter chooses the first, so a texture of exactly that name leads. */
  for (guint i = 0; i < search->offer->textures->len; i++)
    {
      WgNode *node = search->offer->textures->pdata[i];

      if (wg_text_case_equal (wg_node_get_info (node)->name, search->query))
        g_ptr_array_add (search->found, node);
      else if (has_words (node, words))
        g_ptr_array_add (others, node);
    }
  g_ptr_array_extend_and_steal (search->found, others);
}

static void
choose (WgTextureChooser *self, WgNode *node)
{
  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit (self, chosen_signal, 0, node);
}

static void
on_row_activated (WgTextureChooser *self, guint position)
{
  g_autoptr (WgNode) node = g_list_model_get_item (G_LIST_MODEL (self->matches), position);

  if (node != NULL)
    choose (self, node);
}

static void
search_done (gpointer owner, gpointer data, const GError *error)
{
  WgTextureChooser *self = owner;
  Search *search = data;
  guint count = search->found->len;
  g_autofree char *status =
      count > 0 ? g_strdup_printf (ngettext ("%u texture", "%u textures", count), count)
      : search->offer->textures->len > 0
          ? g_strdup (_ ("No texture matches"))
          : g_strdup (_ ("No textures are open. Open a game or a folder of pictures."));

  gtk_label_set_text (self->status, status);
  g_list_store_remove_all (self->matches);
  g_list_store_splice (self->matches, 0, 0, search->found->pdata, count);
  g_clear_pointer (&self->offer, offer_unref);
  self->offer = g_steal_pointer (&search->offer);
  self->query = g_steal_pointer (&search->query);
  if (self->chooses_first)
    on_row_activated (self, 0);
  self->chooses_first = FALSE;
}

static void
search_clear (gpointer data)
{
  Search *search = data;

  g_ptr_array_unref (search->found);
  g_clear_pointer (&search->offer, offer_unref);
  if (search->scope != NULL)
    search->scope->unref (search->scope_data);
  g_object_unref (search->document);
  g_free (search->query);
}

static gboolean
is_up_to_date (WgTextureChooser *self)
{
  return g_strcmp0 (self->query, gtk_editable_get_text (self->search)) == 0;
}

static void
start_search (WgTextureChooser *self)
{
  static const WgJobType type = { search_run, search_done, search_clear };

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || is_up_to_date (self))
    return;

  WgDocument *document =
      wg_selection_get_document (wg_workspace_get_selection (wg_workspace_find (self)));
  if (document == NULL)
    return;

  Search search = { g_object_ref (document),
                    self->scope,
                    self->scope != NULL ? self->scope->ref (self->scope_data) : NULL,
                    self->offer != NULL ? g_atomic_rc_box_acquire (self->offer) : NULL,
                    g_strdup (gtk_editable_get_text (self->search)),
                    g_ptr_array_new () };
  if (self->offer == NULL)
    gtk_label_set_text (self->status, _ ("Searching…"));
  g_clear_pointer (&self->query, g_free);
  wg_job_start (&type, self, &self->searching, g_memdup2 (&search, sizeof search));
}

/* Enter may come before the matches for what was typed. */
static void
on_search_activated (WgTextureChooser *self)
{
  self->chooses_first = !is_up_to_date (self);
  if (self->chooses_first)
    start_search (self);
  else
    on_row_activated (self, 0);
}

static void
on_none (WgTextureChooser *self)
{
  choose (self, NULL);
}

static void
forget_offer (WgTextureChooser *self)
{
  wg_job_cancel (&self->searching);
  g_clear_pointer (&self->offer, offer_unref);
  g_clear_pointer (&self->query, g_free);
  self->chooses_first = FALSE;
}

static void
on_mapped (WgTextureChooser *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
  gtk_editable_select_region (self->search, 0, -1);
  start_search (self);
}

static void
on_closed (WgTextureChooser *self)
{
  forget_offer (self);
  g_list_store_remove_all (self->matches);
}

static void
forget_scope (WgTextureChooser *self)
{
  if (self->scope != NULL)
    self->scope->unref (self->scope_data);
  self->scope = NULL;
  self->scope_data = NULL;
}

void
wg_texture_chooser_set_scope (WgTextureChooser *self, const WgTextureScope *scope, gpointer data)
{
  g_return_if_fail (WG_IS_TEXTURE_CHOOSER (self) && scope != NULL);

  if (data == self->scope_data)
    return;
  forget_scope (self);
  self->scope = data != NULL ? scope : NULL;
  self->scope_data = data != NULL ? scope->ref (data) : NULL;
  on_closed (self);
  start_search (self);
}

void
wg_texture_chooser_set_query (WgTextureChooser *self, const char *query)
{
  g_return_if_fail (WG_IS_TEXTURE_CHOOSER (self) && query != NULL);

  gtk_editable_set_text (self->search, query);
  gtk_editable_select_region (self->search, 0, -1);
}

static GtkWidget *
create_row (gpointer data)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10),
            *lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_set_valign (lines, GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (lines), wg_widgets_new_label (NULL, NULL, 0));
  gtk_box_append (GTK_BOX (lines), wg_widgets_new_label (NULL, "caption dim-label", 0));
  gtk_box_append (GTK_BOX (row), wg_thumbnail_new (THUMBNAIL_SIDE));
  gtk_box_append (GTK_BOX (row), lines);
  return row;
}

static void
bind_row (GtkWidget *row, GtkListItem *item, gpointer data)
{
  WgNode *node = gtk_list_item_get_item (item);
  GtkWidget *lines = gtk_widget_get_last_child (row);
  g_autofree char *label = wg_node_dup_label (node),
                  *where = g_strjoin (" · ", wg_node_get_info (node)->kind, get_home (node), NULL);

  wg_thumbnail_set_node (WG_THUMBNAIL (gtk_widget_get_first_child (row)), node);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (lines)),
                      label ?: wg_node_get_info (node)->name);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (lines)), where);
}

static void
unbind_row (GtkWidget *row, GtkListItem *item, gpointer data)
{
  wg_thumbnail_set_node (WG_THUMBNAIL (gtk_widget_get_first_child (row)), NULL);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  WgTextureChooser *self = WG_TEXTURE_CHOOSER (object);

  g_object_set (id == PROP_NONE_LABEL ? self->none_button : self->file_button,
                id == PROP_NONE_LABEL ? "label" : "action-name", g_value_get_string (value),
                "visible", TRUE, NULL);
  gtk_widget_set_visible (self->buttons, TRUE);
}

static void
wg_texture_chooser_dispose (GObject *object)
{
  forget_offer (WG_TEXTURE_CHOOSER (object));
  forget_scope (WG_TEXTURE_CHOOSER (object));
  G_OBJECT_CLASS (wg_texture_chooser_parent_class)->dispose (object);
}

#define BIND(name) gtk_widget_class_bind_template_child (widget_class, WgTextureChooser, name)

static void
wg_texture_chooser_class_init (WgTextureChooserClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;

  object_class->set_property = set_property;
  object_class->dispose = wg_texture_chooser_dispose;
  g_object_class_install_property (object_class, PROP_NONE_LABEL,
                                   g_param_spec_string ("none-label", NULL, NULL, NULL, flags));
  g_object_class_install_property (object_class, PROP_FILE_ACTION,
                                   g_param_spec_string ("file-action", NULL, NULL, NULL, flags));
  chosen_signal = g_signal_new ("chosen", WG_TYPE_TEXTURE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, WG_TYPE_NODE);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("texture-chooser"));
  BIND (search);
  BIND (status);
  BIND (list);
  BIND (buttons);
  BIND (none_button);
  BIND (file_button);
  gtk_widget_class_bind_template_callback (widget_class, start_search);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_none);
  gtk_widget_class_bind_template_callback (widget_class, on_mapped);
  gtk_widget_class_bind_template_callback (widget_class, on_closed);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
wg_texture_chooser_init (WgTextureChooser *self)
{
  static const WgRowType row = { create_row, bind_row, unbind_row };
  g_autoptr (GtkListItemFactory) factory = wg_widgets_new_factory (&row, self);

  gtk_widget_init_template (GTK_WIDGET (self));
  self->matches = g_list_store_new (WG_TYPE_NODE);

  g_autoptr (GtkSingleSelection) rows = wg_widgets_new_selection (G_LIST_MODEL (self->matches));
  gtk_list_view_set_factory (self->list, factory);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (rows));
}
