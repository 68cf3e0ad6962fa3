#include "bsp/ui/wg-change-list.h"

#include "base/wg-job.h"
#include "base/wg-limits.h"
#include "bsp/wg-map-content.h"
#include "shell/widgets/wg-table-view.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

enum
{
  COLUMN_ROWS = 1, /* the old, then the new */
  COLUMN_NAME = 3,
  COLUMN_VALUES = 4, /* likewise */
};

/* It owns all but `lump`, which belongs to `diff`. */
typedef struct
{
  WgMapDiff *diff;
  const WgLumpChange *lump;
  WgRecordDiff *bytes; /* of a lump whose records are unknown */
  WgTable *table;
  gboolean is_cut;
} Listing;

struct _WgChangeList
{
  GtkBox parent_instance;
  GtkLabel *title, *status;
  WgTableView *changes, *sides;

  WgSelection *selection;
  Listing shown;
  char *message;
  int wanted_step;
  GCancellable *listing;
};

G_DEFINE_FINAL_TYPE (WgChangeList, wg_change_list, GTK_TYPE_BOX)

static guint ran_out_signal;

static const WgRecordDiff *
get_rows (const Listing *listing)
{
  return listing->lump != NULL ? listing->lump->rows ?: listing->bytes : NULL;
}

static void
add_values (WgTable *table, const WgCellChange *change)
{
  wg_table_add_text (table, change->column, NULL);
  for (int side = 0; side < 2; side++)
    {
      g_autofree char *text =
          change->values[side].kind != WG_VALUE_NONE ? wg_cell_change_format (change, side) : NULL;

      wg_table_add_text (table, text, NULL);
    }
}

static gboolean
add_change (const WgCellChange *change, gpointer data)
{
  Listing *listing = data;

  if ((listing->is_cut = listing->table->n_rows == WG_MAX_LISTED_ROWS))
    return FALSE;
  wg_table_add_row (listing->table, NULL);
  wg_table_add_text (listing->table, _ (wg_change_get_name (change->change)), NULL);
  wg_table_add_number (listing->table, change->rows[0], NULL);
  wg_table_add_number (listing->table, change->rows[1], NULL);
  add_values (listing->table, change);
  return TRUE;
}

static void
listing_run (gpointer data, WgJob *job)
{
  Listing *listing = data;

  listing->table = wg_table_new_list ("s:change q:old_row q:new_row s:column s:old s:new");
  if (listing->lump == NULL)
    wg_entity_diff_visit (listing->diff->entities, add_change, listing);
  else if (listing->lump->rows == NULL && listing->lump->change == WG_CHANGE_CHANGED)
    listing->bytes = wg_map_diff_compare_bytes (listing->diff, listing->lump, &job->error);
  if (get_rows (listing) != NULL)
    wg_record_diff_visit (get_rows (listing), add_change, listing, &job->error);
}

static void
listing_clear (gpointer data)
{
  Listing *listing = data;

  g_clear_pointer (&listing->table, wg_table_unref);
  g_clear_pointer (&listing->bytes, wg_record_diff_free);
  g_clear_pointer (&listing->diff, wg_map_diff_unref);
}

static void
update_status (WgChangeList *self)
{
  WgTableModel *model = wg_table_view_get_model (self->changes);
  g_autofree char *query = wg_table_model_describe (model);

  gtk_label_set_text (self->status, query ?: self->message);
  wg_widgets_set_class (GTK_WIDGET (self->status), "error",
                        wg_table_model_get_problem (model) != NULL);
}

/* Takes ownership of `message`. */
static void
set_message (WgChangeList *self, char *message)
{
  g_free (self->message);
  self->message = message;
  update_status (self);
}

static char *
describe_listing (const Listing *listing)
{
  g_autofree char *summary =
      listing->lump != NULL ? wg_lump_change_summarise (listing->lump) : NULL;
  GString *text = g_string_new (NULL);

  if (listing->is_cut)
    g_string_printf (text, _ ("Only the first %d changes are listed, which is the limit. "),
                     WG_MAX_LISTED_ROWS);
  if (listing->lump == NULL)
    g_string_append (
        text,
        _ ("Entities are matched by targetname, by class and origin, or by all but their place."));
  else if (listing->bytes != NULL)
    g_string_append (text, _ ("Its records are unknown, so each row is a byte. Remember a layout "
                              "for the lump, and compare again, to see records."));
  else
    g_string_append_printf (text, "%s: %s.", listing->lump->name, summary);
  return g_string_free (text, FALSE);
}

void
wg_change_list_step (WgChangeList *self, int direction)
{
  g_return_if_fail (WG_IS_CHANGE_LIST (self));

  self->wanted_step =
      self->listing != NULL || wg_table_model_is_busy (wg_table_view_get_model (self->changes))
          ? direction
          : 0;
  if (self->wanted_step == 0 && !wg_table_view_step (self->changes, direction))
    g_signal_emit (self, ran_out_signal, 0, direction);
}

static void
on_rows_changed (WgChangeList *self)
{
  update_status (self);
  if (self->wanted_step != 0)
    wg_change_list_step (self, self->wanted_step);
}

static void
listing_done (gpointer owner, gpointer data, const GError *error)
{
  WgChangeList *self = owner;
  gboolean steps = self->wanted_step != 0;

  self->shown = *(Listing *) data;
  *(Listing *) data = (Listing){ NULL };
  set_message (self, error != NULL ? g_strdup (error->message) : describe_listing (&self->shown));
  wg_table_view_show (self->changes, self->shown.table, FALSE);
  if (!steps)
    wg_table_view_step (self->changes, 1);
}

void
wg_change_list_show_message (WgChangeList *self, const char *text)
{
  g_return_if_fail (WG_IS_CHANGE_LIST (self) && text != NULL);

  self->wanted_step = 0;
  wg_job_cancel (&self->listing);
  wg_table_view_show (self->changes, NULL, FALSE);
  wg_table_view_show (self->sides, NULL, FALSE);
  listing_clear (&self->shown);
  gtk_label_set_text (self->title, "");
  set_message (self, g_strdup (text));
}

void
wg_change_list_show (WgChangeList *self,
                     WgSelection *selection,
                     WgMapDiff *diff,
                     const WgLumpChange *lump)
{
  static const WgJobType type = { listing_run, listing_done, listing_clear };

  g_return_if_fail (WG_IS_CHANGE_LIST (self) && diff != NULL);

  wg_change_list_show_message (self, _ ("Listing the changes…"));
  gtk_label_set_text (self->title, lump == NULL ? _ ("Entities")
                                   : lump->content == WG_LUMP_GAME && lump->rows != NULL
                                       ? _ ("Static Props")
                                       : lump->name);
  self->selection = selection;
  wg_job_start (&type, self, &self->listing,
                g_memdup2 (&(Listing){ wg_map_diff_ref (diff), lump }, sizeof (Listing)));
}

static gint64
get_row (WgCursor *change, int side)
{
  WgDatum row = wg_cursor_get (change, COLUMN_ROWS + side);

  return row.kind != WG_VALUE_NONE ? row.integer : WG_NO_ROW;
}

static gboolean
add_field (const WgCellChange *change, gpointer table)
{
  wg_table_add_row (table, NULL);
  add_values (table, change);
  return TRUE;
}

/* This reads two records, as the table itself does when it is drawn. */
static void
on_picked (WgChangeList *self, gint64 row)
{
  g_auto (WgCursor) change = { self->shown.table };
  g_autoptr (WgTable) sides = wg_table_new_list ("s:field s:old s:new");
  g_auto (WgCursor) field = { sides };

  wg_cursor_seek (&change, row, NULL);
  gint64 rows[] = { get_row (&change, 0), get_row (&change, 1) };
  if (self->shown.lump == NULL)
    wg_entity_diff_visit_keys (self->shown.diff->sides, rows, add_field, sides);
  else
    wg_record_diff_visit_row (get_rows (&self->shown), rows, add_field, sides, NULL);
  wg_table_view_show (self->sides, sides, FALSE);

  WgDatum name = wg_cursor_get (&change, COLUMN_NAME);
  for (gint64 i = 0; name.kind == WG_VALUE_TEXT && wg_cursor_seek (&field, i, NULL); i++)
    if (g_str_equal (wg_cursor_get (&field, 0).text, name.text))
      wg_table_view_select (self->sides, i, -1);
}

static WgAddress *
make_address (const Listing *listing, int side, gint64 row)
{
  const WgBsp *bsp = listing->diff->maps[side];

  if (listing->lump == NULL)
    return wg_map_make_entity_address (bsp, wg_entities_get (listing->diff->sides[side], row));

  const WgTable *table = get_rows (listing)->tables[side];
  WgLocation bytes = wg_table_locate_row (table, row);
  WgAddress *address =
      wg_map_make_part_address (bsp,
                                listing->lump->content == WG_LUMP_GAME && listing->bytes == NULL
                                    ? WG_STATIC_PROPS_ID
                                    : bsp->lumps[listing->lump->index[side]].name,
                                &bytes);
  address->page = table->layout != NULL ? "records" : "contents";
  return address;
}

/* The new side's columns lead into the other map, and the rest into this one. */
static void
on_followed (WgChangeList *self, gint64 row, int column)
{
  g_auto (WgCursor) change = { self->shown.table };

  on_picked (self, row);
  wg_cursor_seek (&change, row, NULL);
  int side = column == COLUMN_ROWS + 1 || column == COLUMN_VALUES + 1;
  if (get_row (&change, side) == WG_NO_ROW)
    side = !side;

  g_autoptr (WgAddress) address = get_row (&change, side) != WG_NO_ROW
                                      ? make_address (&self->shown, side, get_row (&change, side))
                                      : NULL;
  if (address != NULL)
    wg_selection_go_to_address (self->selection, address);
}

/* The last two columns of both tables are the old value and the new. */
static WgCellStyle
get_value_style (gpointer data, WgCursor *cursor, guint column, char **tooltip)
{
  guint old = cursor->table->columns->len - 2;
  WgDatum values[] = { wg_cursor_get (cursor, old), wg_cursor_get (cursor, old + 1) };

  if (column < old || values[column - old].kind == WG_VALUE_NONE ||
      (values[0].kind == values[1].kind && g_str_equal (values[0].text, values[1].text)))
    return WG_CELL_PLAIN;
  return column == old ? WG_CELL_REMOVED : WG_CELL_ADDED;
}

static WgCellStyle
get_change_style (gpointer data, WgCursor *cursor, guint column, char **tooltip)
{
  if ((column != COLUMN_ROWS && column != COLUMN_ROWS + 1) ||
      get_row (cursor, column - COLUMN_ROWS) == WG_NO_ROW)
    return get_value_style (data, cursor, column, tooltip);
  if (tooltip != NULL)
    *tooltip = g_strdup (column == COLUMN_ROWS ? _ ("Show it in this map")
                                               : _ ("Show it in the other map"));
  return WG_CELL_LINK;
}

static void
wg_change_list_finalize (GObject *object)
{
  WgChangeList *self = WG_CHANGE_LIST (object);

  g_clear_object (&self->listing);
  listing_clear (&self->shown);
  g_free (self->message);
  G_OBJECT_CLASS (wg_change_list_parent_class)->finalize (object);
}

static void
wg_change_list_class_init (WgChangeListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_change_list_finalize;
  ran_out_signal = g_signal_new ("ran-out", WG_TYPE_CHANGE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_INT);
  g_type_ensure (WG_TYPE_TABLE_MODEL);
  g_type_ensure (WG_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("change-list"));
  gtk_widget_class_bind_template_child (widget_class, WgChangeList, title);
  gtk_widget_class_bind_template_child (widget_class, WgChangeList, status);
  gtk_widget_class_bind_template_child (widget_class, WgChangeList, changes);
  gtk_widget_class_bind_template_child (widget_class, WgChangeList, sides);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_followed);
}

static void
wg_change_list_init (WgChangeList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  wg_table_view_fit (self->changes);
  wg_table_view_fit (self->sides);
  wg_table_view_set_style_func (self->changes, get_change_style, NULL);
  wg_table_view_set_style_func (self->sides, get_value_style, NULL);
  g_signal_connect_object (wg_table_view_get_model (self->changes), "changed",
                           G_CALLBACK (on_rows_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (wg_table_view_get_model (self->changes), "notify",
                           G_CALLBACK (update_status), self, G_CONNECT_SWAPPED);
}
