#include "shell/pages/wg-gallery-page.h"

#include "base/wg-job.h"
#include "core/export/wg-bulk-export.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-thumbnail.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

#define CARD_SIDE 128
/* Building a card takes GTK about a millisecond, so they are added a few at a time. */
#define CARDS_A_TURN 12
#define CARDS_EVER_BUILT 256

struct _WgGalleryPage
{
  WgPage parent_instance;
  GtkLabel *summary;
  GtkWidget *export_button;
  GtkStack *stack;
  GtkGridView *grid;
  GListStore *cards;
  GPtrArray *nodes;
  WgNode *shown;
  guint filling;
  GCancellable *listing;
};

G_DEFINE_FINAL_TYPE (WgGalleryPage, wg_gallery_page, WG_TYPE_PAGE)

static void
on_thumbnail_loaded (WgThumbnail *thumbnail, GtkLabel *caption)
{
  if (wg_thumbnail_get_caption (thumbnail) != NULL)
    gtk_label_set_text (caption, wg_thumbnail_get_caption (thumbnail));
}

static GtkWidget *
add_line (GtkWidget *card, const char *classes)
{
  GtkWidget *label = wg_widgets_new_label (NULL, classes, 0.5F);

  gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_MIDDLE);
  gtk_box_append (GTK_BOX (card), label);
  return label;
}

static GtkWidget *
create_card (gpointer data)
{
  GtkWidget *card = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0),
            *thumbnail = wg_thumbnail_new (CARD_SIDE);

  gtk_box_append (GTK_BOX (card), thumbnail);
  add_line (card, "card-title");
  g_signal_connect (thumbnail, "loaded", G_CALLBACK (on_thumbnail_loaded),
                    add_line (card, "caption dim-label numeric"));
  return card;
}

static void
bind_card (GtkWidget *card, GtkListItem *item, gpointer data)
{
  WgNode *node = gtk_list_item_get_item (item);
  const WgNodeInfo *info = wg_node_get_info (node);
  GtkWidget *thumbnail = gtk_widget_get_first_child (card);
  g_autofree char *size =
      wg_node_has_flag (node, WG_NODE_FILE) && info->size >= 0 ? g_format_size (info->size) : NULL;
  g_autofree char *caption = g_strjoin (" · ", info->kind, size, NULL);

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (thumbnail)), info->name);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (card)), caption);
  wg_widgets_set_label (card, info->name);
  wg_thumbnail_set_node (WG_THUMBNAIL (thumbnail), node);
}

static void
unbind_card (GtkWidget *card, GtkListItem *item, gpointer data)
{
  wg_thumbnail_set_node (WG_THUMBNAIL (gtk_widget_get_first_child (card)), NULL);
}

static void
on_activate (WgGalleryPage *self, guint position)
{
  wg_selection_go_to_node (wg_page_get_selection (self), self->nodes->pdata[position]);
}

static gboolean
add_cards (gpointer data)
{
  WgGalleryPage *self = data;
  guint done = g_list_model_get_n_items (G_LIST_MODEL (self->cards)),
        left = self->nodes->len - done;
  guint count = done < CARDS_EVER_BUILT ? MIN (left, CARDS_A_TURN) : left;

  g_list_store_splice (self->cards, done, 0, self->nodes->pdata + done, count);
  if (count < left)
    return G_SOURCE_CONTINUE;
  self->filling = 0;
  return G_SOURCE_REMOVE;
}

static void
show_nodes (WgGalleryPage *self, GPtrArray *nodes, gboolean are_files)
{
  g_autofree char *summary =
      g_strdup_printf (are_files ? ngettext ("%u file", "%u files", nodes->len)
                                 : ngettext ("%u texture", "%u textures", nodes->len),
                       nodes->len);

  self->nodes = g_ptr_array_ref (nodes);
  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_visible (self->export_button, nodes->len > 0);
  gtk_stack_set_visible_child_name (self->stack, nodes->len > 0 ? "grid" : "empty");
  if (nodes->len > 0)
    self->filling = wg_widgets_add_feed (add_cards, self);
}

typedef struct
{
  WgNode *folder;
  GPtrArray *files;
} Listing;

static int
compare_kinds (gconstpointer a, gconstpointer b)
{
  const WgNodeInfo *first = wg_node_get_info (*(WgNode *const *) a),
                   *second = wg_node_get_info (*(WgNode *const *) b);

  return (second->prominence - first->prominence) ?: strcmp (first->kind, second->kind);
}

/* An archive lists every file, but those that we do not read would bury the rest. */
static void
drop_foreign_files (GPtrArray *files)
{
  guint n_kept = 0;

  for (guint i = 0; i < files->len; i++)
    if (!wg_node_has_flag (files->pdata[i], WG_NODE_FOREIGN))
      {
        gpointer file = files->pdata[i];

        files->pdata[i] = files->pdata[n_kept];
        files->pdata[n_kept++] = file;
      }
  if (n_kept > 0)
    g_ptr_array_set_size (files, n_kept);
}

static void
listing_run (gpointer data, WgJob *job)
{
  Listing *listing = data;

  wg_node_collect (listing->folder, WG_NODE_FILE, listing->files, job->cancellable);
  drop_foreign_files (listing->files);
  wg_bulk_drop_replacements (listing->files);
  g_ptr_array_sort (listing->files, compare_kinds);
}

static void
listing_done (gpointer self, gpointer data, const GError *error)
{
  show_nodes (self, ((Listing *) data)->files, TRUE);
}

static void
listing_clear (gpointer data)
{
  Listing *listing = data;

  g_ptr_array_unref (listing->files);
  g_object_unref (listing->folder);
}

static void
forget (WgGalleryPage *self)
{
  wg_job_cancel (&self->listing);
  g_clear_handle_id (&self->filling, g_source_remove);
  g_clear_pointer (&self->nodes, g_ptr_array_unref);
  g_clear_object (&self->shown);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  static const WgJobType type = { listing_run, listing_done, listing_clear };
  WgGalleryPage *self = WG_GALLERY_PAGE (page);
  WgSelection *selection = wg_page_get_selection (page);
  WgNode *node = wg_selection_get_node (selection);

  /* Coming back from a texture finds the gallery scrolled as it was left. */
  if (node == self->shown)
    return;

  forget (self);
  self->shown = g_object_ref (node);
  g_list_store_remove_all (self->cards);
  if (!wg_node_has_flag (node, WG_NODE_FOLDER))
    {
      show_nodes (self, wg_selection_get_textures (selection), FALSE);
      return;
    }
  gtk_label_set_text (self->summary, _ ("Looking for files…"));
  wg_job_start (
      &type, self, &self->listing,
      g_memdup2 (&(Listing){ g_object_ref (node), g_ptr_array_new_with_free_func (g_object_unref) },
                 sizeof (Listing)));
}

static void
wg_gallery_page_dispose (GObject *object)
{
  forget (WG_GALLERY_PAGE (object));
  G_OBJECT_CLASS (wg_gallery_page_parent_class)->dispose (object);
}

static void
wg_gallery_page_class_init (WgGalleryPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_gallery_page_dispose;
  WG_PAGE_CLASS (class)->show_node = show_node;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("gallery-page"));
  gtk_widget_class_bind_template_child (widget_class, WgGalleryPage, summary);
  gtk_widget_class_bind_template_child (widget_class, WgGalleryPage, export_button);
  gtk_widget_class_bind_template_child (widget_class, WgGalleryPage, stack);
  gtk_widget_class_bind_template_child (widget_class, WgGalleryPage, grid);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
wg_gallery_page_init (WgGalleryPage *self)
{
  static const WgRowType card = { create_card, bind_card, unbind_card };
  g_autoptr (GtkListItemFactory) factory = wg_widgets_new_factory (&card, self);

  gtk_widget_init_template (GTK_WIDGET (self));
  self->cards = g_list_store_new (WG_TYPE_NODE);
  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (self->cards));
  gtk_grid_view_set_factory (self->grid, factory);
  gtk_grid_view_set_model (self->grid, GTK_SELECTION_MODEL (model));
}

static gboolean
can_show (WgSelection *selection)
{
  return wg_node_has_flag (wg_selection_get_node (selection), WG_NODE_FOLDER) ||
         wg_selection_get_textures (selection)->len > 0;
}

const WgPageInfo wg_gallery_page_info = {
  "gallery", N_ ("Gallery"),         "view-grid-symbolic", WG_LAYOUT_WIDE, wg_gallery_page_get_type,
  can_show,  .rank = WG_RANK_GALLERY
};
