#include "unreal/levels/ui/wg-used-by-panel.h"

#include "base/wg-job.h"
#include "shell/widgets/wg-table-view.h"
#include "shell/widgets/wg-widgets.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

typedef struct
{
  WgGame *game;
  WgExport texture;
  GArray *uses;
} Search;

struct _WgUsedByPanel
{
  GtkBox parent_instance;
  GtkLabel *summary;
  WgTableView *table;
  WgSelection *selection;
  Search search;
  GCancellable *searching;
};

G_DEFINE_FINAL_TYPE (WgUsedByPanel, wg_used_by_panel, GTK_TYPE_BOX)

static void
search_run (gpointer data, WgJob *job)
{
  Search *search = data;

  search->uses = wg_unreal_world_list_uses (search->game, &search->texture, job->cancellable);
}

static void
search_done (gpointer owner, gpointer data, const GError *error)
{
  WgUsedByPanel *self = owner;
  GArray *uses = self->search.uses = g_steal_pointer (&((Search *) data)->uses);
  g_autoptr (WgTable) table = wg_table_new_list ("s:map q:surface");
  g_autofree char *text =
      g_strdup_printf (ngettext ("%u surface in this game’s maps uses this texture.",
                                 "%u surfaces in this game’s maps use this texture.", uses->len),
                       uses->len);

  for (guint i = 0; i < uses->len; i++)
    {
      const WgTextureUse *use = &g_array_index (uses, WgTextureUse, i);

      wg_table_add_row (table, NULL);
      wg_table_add_text (table, wg_source_get_name (use->record.source), NULL);
      wg_table_add_number (table, use->surface, NULL);
    }
  gtk_label_set_text (self->summary, text);
  wg_table_view_show (self->table, table, FALSE);
}

static void
search_clear (gpointer data)
{
  Search *search = data;

  g_clear_pointer (&search->uses, g_array_unref);
  g_clear_pointer (&search->game, wg_game_unref);
}

static void
start_search (WgUsedByPanel *self)
{
  static const WgJobType type = { search_run, search_done, search_clear };

  if (self->search.game == NULL || self->search.uses != NULL || self->searching != NULL ||
      !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  wg_game_ref (self->search.game);
  wg_job_start (&type, self, &self->searching, g_memdup2 (&self->search, sizeof self->search));
}

void
wg_used_by_panel_show (WgUsedByPanel *self, WgSelection *selection, WgGame *game, WgExport texture)
{
  g_return_if_fail (WG_IS_USED_BY_PANEL (self));

  if (game == self->search.game && texture.package == self->search.texture.package &&
      texture.reference == self->search.texture.reference)
    return;
  wg_job_cancel (&self->searching);
  search_clear (&self->search);
  self->selection = selection;
  self->search =
      (Search){ game != NULL && texture.reference != 0 ? wg_game_ref (game) : NULL, texture };
  gtk_label_set_text (self->summary, self->search.game != NULL
                                         ? _ ("Searching the game’s maps…")
                                         : _ ("This surface names no texture."));
  wg_table_view_show (self->table, NULL, FALSE);
  start_search (self);
}

static void
on_picked (WgUsedByPanel *self, gint64 row)
{
  if (self->search.uses == NULL || (guint64) row >= self->search.uses->len)
    return;

  const WgTextureUse *use = &g_array_index (self->search.uses, WgTextureUse, row);
  g_autoptr (WgAddress) address = wg_export_make_address (&use->records);
  wg_selection_go_to_bytes (self->selection, address, use->record.offset, use->record.size);
}

static void
wg_used_by_panel_dispose (GObject *object)
{
  wg_job_cancel (&WG_USED_BY_PANEL (object)->searching);
  search_clear (&WG_USED_BY_PANEL (object)->search);
  G_OBJECT_CLASS (wg_used_by_panel_parent_class)->dispose (object);
}

static void
wg_used_by_panel_class_init (WgUsedByPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_used_by_panel_dispose;
  g_type_ensure (WG_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("used-by-panel"));
  gtk_widget_class_bind_template_child (widget_class, WgUsedByPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, WgUsedByPanel, table);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
}

static void
wg_used_by_panel_init (WgUsedByPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_after (self, "map", G_CALLBACK (start_search), NULL);
}
