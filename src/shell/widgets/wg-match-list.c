#include "shell/widgets/wg-match-list.h"

#include "base/wg-job.h"
#include "shell/widgets/wg-table-view.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgMatchList
{
  GtkBox parent_instance;
  GtkLabel *status;
  WgTableView *table;
  GPtrArray *matches;
  GCancellable *searching;
};

G_DEFINE_FINAL_TYPE (WgMatchList, wg_match_list, GTK_TYPE_BOX)

static guint followed_signal;

typedef struct
{
  const WgTextSearch *type;
  WgNode *node;
  char *phrase;
  GPtrArray *matches;
  char *scope;
} Search;

static void
search_run (gpointer data, WgJob *job)
{
  Search *search = data;

  search->scope =
      search->type->run (search->node, search->phrase, search->matches, job->cancellable);
}

static void
search_done (gpointer owner, gpointer data, const GError *error)
{
  WgMatchList *self = owner;
  Search *search = data;
  guint count = search->matches->len;
  g_autoptr (WgTable) table = wg_table_new_list ("s:name s:text");
  g_autofree char *found =
      count == 0 ? g_strdup (_ ("No line matches."))
      : count >= WG_MAX_TEXT_MATCHES
          ? g_strdup_printf (_ ("These are the first %u lines that match."), count)
          : g_strdup_printf (ngettext ("%u line matches.", "%u lines match.", count), count);
  g_autofree char *status = g_strjoin (" ", found, search->scope, NULL);

  for (guint i = 0; i < count; i++)
    {
      const WgRelation *match = search->matches->pdata[i];

      wg_table_add_row (table, NULL);
      wg_table_add_text (table, match->title, NULL);
      wg_table_add_text (table, match->subtitle, NULL);
    }
  self->matches = g_ptr_array_ref (search->matches);
  gtk_label_set_text (self->status, status);
  wg_table_view_show (self->table, count > 0 ? table : NULL, FALSE);
  wg_table_view_fit (self->table);
}

static void
search_clear (gpointer data)
{
  Search *search = data;

  g_ptr_array_unref (search->matches);
  g_object_unref (search->node);
  g_free (search->phrase);
  g_free (search->scope);
}

void
wg_match_list_clear (WgMatchList *self)
{
  g_return_if_fail (WG_IS_MATCH_LIST (self));

  wg_job_cancel (&self->searching);
  g_clear_pointer (&self->matches, g_ptr_array_unref);
  wg_table_view_show (self->table, NULL, FALSE);
  gtk_label_set_text (self->status, _ ("Type what to look for into Find."));
}

void
wg_match_list_search (WgMatchList *self,
                      const WgTextSearch *search,
                      WgNode *node,
                      const char *phrase)
{
  g_return_if_fail (WG_IS_MATCH_LIST (self) && search != NULL && WG_IS_NODE (node));

  static const WgJobType type = { search_run, search_done, search_clear };

  wg_match_list_clear (self);
  if (*phrase == '\0')
    return;
  gtk_label_set_text (self->status, _ ("Searching…"));
  wg_job_start (
      &type, self, &self->searching,
      g_memdup2 (&(Search){ search, g_object_ref (node), g_strdup (phrase), wg_relations_new () },
                 sizeof (Search)));
}

static void
on_picked (WgMatchList *self, gint64 row)
{
  if (self->matches != NULL && (guint64) row < self->matches->len)
    g_signal_emit (self, followed_signal, 0, ((WgRelation *) self->matches->pdata[row])->address);
}

static void
wg_match_list_dispose (GObject *object)
{
  wg_job_cancel (&WG_MATCH_LIST (object)->searching);
  g_clear_pointer (&WG_MATCH_LIST (object)->matches, g_ptr_array_unref);
  G_OBJECT_CLASS (wg_match_list_parent_class)->dispose (object);
}

static void
wg_match_list_class_init (WgMatchListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_match_list_dispose;
  followed_signal = g_signal_new ("followed", WG_TYPE_MATCH_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  g_type_ensure (WG_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("match-list"));
  gtk_widget_class_bind_template_child (widget_class, WgMatchList, status);
  gtk_widget_class_bind_template_child (widget_class, WgMatchList, table);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
}

static void
wg_match_list_init (WgMatchList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
