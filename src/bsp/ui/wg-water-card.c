#include "bsp/ui/wg-water-card.h"

#include "base/wg-text.h"
#include "bsp/wg-map-content.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define N_COLUMNS 4
#define MOST_SHARERS 12
#define LONGEST_TEXT 300
/* In a link, in place of a lump: the record is a centre to choose, not one to go to. */
#define CHOOSE (-1)
#define ENTITY (-2) /* the record is an entity's number */

struct _WgWaterCard
{
  GtkBox parent_instance;
  GtkListView *list;
  GtkGrid *grid;
  int n_lines;
  GtkSingleSelection *rows; /* belongs to the list */
  WgSelection *selection;
  const WgWaterMap *water;
  gboolean following;

  /* A tile is in another lump than the node's own, which going back would not find again. */
  char *left_map;
  WgWaterPlace left;
  guint arriving;
};

G_DEFINE_FINAL_TYPE (WgWaterCard, wg_water_card, GTK_TYPE_BOX)

static void add (GString *markup, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The format is markup, and what goes into it is text. */
static void
add (GString *markup, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *text = g_markup_vprintf_escaped (format, args);
  va_end (args);
  g_string_append (markup, text);
}

static gboolean on_link (WgWaterCard *self, const char *uri);

/* No cell asks for width, so that the card never makes its panel wider. */
static GtkLabel *
add_cell (WgWaterCard *self, const char *text, const char *classes, int column, int span)
{
  g_autofree char *visible = wg_text_make_visible (text);
  GtkWidget *label = wg_widgets_new_label (visible, classes, column > 0 && span == 1 ? 1 : 0);

  g_object_set (label, "hexpand", column > 0, "ellipsize",
                column == 0 && span == 1 ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, NULL);
  gtk_grid_attach (self->grid, label, column, self->n_lines, span, 1);
  self->n_lines += column + span == N_COLUMNS;
  return GTK_LABEL (label);
}

static void
add_paragraph (WgWaterCard *self, const char *text, const char *classes)
{
  g_object_set (add_cell (self, text, classes, 0, N_COLUMNS), "ellipsize", PANGO_ELLIPSIZE_NONE,
                "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 20, NULL);
}

static void
add_heading (WgWaterCard *self, const char *text, int span)
{
  gboolean is_first = self->n_lines == 0;

  gtk_widget_set_margin_top (GTK_WIDGET (add_cell (self, text, "heading", 0, span)),
                             is_first ? 0 : 8);
}

/* Without `text`, it shows the record's number. */
static void
add_link (WgWaterCard *self, int lump, guint64 record, const char *text, int column, int span)
{
  g_autofree char *number = g_strdup_printf ("#%" PRIu64, record);
  GtkLabel *label = add_cell (self, text ?: number, NULL, column, span);
  g_autofree char *markup = g_markup_printf_escaped ("<a href='%d:%" PRIu64 "'>%s</a>", lump,
                                                     record, gtk_label_get_text (label));

  gtk_label_set_markup (label, markup);
  g_signal_connect_swapped (label, "activate-link", G_CALLBACK (on_link), self);
}

static void
add_point (WgWaterCard *self, int lump, guint64 record, const WgWaterPoint *point)
{
  const float numbers[] = { point->position[0], point->position[1], point->position[2],
                            point->uv[0], point->uv[1] };
  g_autofree char *colour = g_strdup_printf ("%08X", GUINT32_SWAP_LE_BE (point->colour));

  add_link (self, lump, record, NULL, 0, 1);
  for (int i = 0; i < (int) G_N_ELEMENTS (numbers); i++)
    {
      g_autofree char *text = g_strdup_printf ("%g", numbers[i]);

      add_cell (self, text, i < 3 ? NULL : "dim-label", 1 + i % 3, 1);
    }
  add_cell (self, colour, "dim-label", N_COLUMNS - 1, 1);
}

static void
describe_body (WgWaterCard *self, const WgWaterBody *body)
{
  const WgEntities *entities = self->water->entities;
  const WgEntity *entity = body->entity ?: body->nearest;

  add_heading (self, _ ("Body"), 1);
  add_link (self, WG_WATER_BODIES, body->index, NULL, 1, N_COLUMNS - 1);
  if (entity != NULL)
    {
      add_cell (self, _ ("Entity"), "dim-label", 0, 1);
      add_link (self, ENTITY, entity - wg_entities_get (entities, 0),
                wg_entity_lookup (entities, entity, "targetname"), 1, N_COLUMNS - 1);
      add_cell (self, _ ("Found by"), "dim-label", 0, 1);
      add_cell (self,
                body->entity == NULL   ? _ ("nearest origin, a guess")
                : body->is_by_position ? _ ("position, a guess")
                                       : _ ("hash"),
                NULL, 1, N_COLUMNS - 1);
    }
  add_cell (self, _ ("Material"), "dim-label", 0, 1);
  gtk_label_set_ellipsize (add_cell (self, body->material ?: _ ("unknown"), NULL, 1, N_COLUMNS - 1),
                           PANGO_ELLIPSIZE_START);
  for (guint i = 0; i < body->warnings->len; i++)
    add_paragraph (self, body->warnings->pdata[i], "warning");
}

static void
describe_tile (WgWaterCard *self, const WgWaterBody *body, int index)
{
  static const char *const captions[] = { "x · u", "y · v", "z · RGBA" };
  const WgWaterTile *tile = &g_array_index (body->tiles, WgWaterTile, index);
  g_autofree char *base =
      g_strdup_printf (_ ("Triangles, from vertex %u"), body->record.first_vertex);

  add_heading (self, _ ("Centre"), 1);
  for (int i = 0; i < 3; i++)
    gtk_widget_set_valign (GTK_WIDGET (add_cell (self, captions[i], "dim-label", 1 + i, 1)),
                           GTK_ALIGN_END);
  add_point (self, WG_WATER_CENTERS, (guint64) body->record.first_center + index, &tile->centre);
  add_heading (self, _ ("Vertices"), N_COLUMNS);
  for (guint i = 0; i < tile->n_vertices; i++)
    add_point (self, WG_WATER_VERTICES, (guint64) body->record.first_vertex + tile->vertices[i],
               &g_array_index (body->vertices, WgWaterPoint, tile->vertices[i]));
  add_heading (self, base, N_COLUMNS);
  for (guint i = 0; i < 3 * tile->n_triangles; i++)
    {
      const WgWaterTriangle *triangle =
          &g_array_index (body->triangles, WgWaterTriangle, tile->triangles[i / 3]);
      g_autofree char *value = g_strdup_printf ("%u", triangle->vertices[i % 3]);

      add_link (self, WG_WATER_INDICES,
                (guint64) body->record.first_index + triangle->first_index + i % 3, value,
                1 + i % 3, 1);
    }
}

static void
describe_sharers (WgWaterCard *self, const WgWaterViewSettings *scene, int x, int y, guint least)
{
  g_autoptr (GArray) places = wg_water_view_list_tiles (scene, x, y);
  g_autofree char *heading = g_strdup_printf (_ ("Tiles that use this cell: %u"), places->len);
  guint count = MIN (places->len, MOST_SHARERS);

  if (places->len < least)
    return;
  add_heading (self, heading, N_COLUMNS);
  for (guint i = 0; i < count; i++)
    {
      WgWaterPlace place = g_array_index (places, WgWaterPlace, i);

      add_link (self, CHOOSE,
                (guint64) self->water->bodies[place.body].record.first_center + place.tile, NULL,
                i % N_COLUMNS, 1);
    }
  self->n_lines += count % N_COLUMNS != 0;
}

/* This is where a made-up map says that it is one. */
static void
describe_map (WgWaterCard *self)
{
  const WgEntities *entities = self->water->entities;
  const char *message = entities->list->len > 0
                            ? wg_entity_lookup (entities, wg_entities_get (entities, 0), "message")
                            : NULL;
  g_autofree char *start = message != NULL ? g_strndup (message, LONGEST_TEXT) : NULL;

  if (start != NULL)
    {
      add_heading (self, _ ("The map says"), N_COLUMNS);
      add_paragraph (self, start, NULL);
    }
  add_heading (self, _ ("Unknown about this format"), N_COLUMNS);
  add_paragraph (self,
                 _ ("What a vertex’s white or blue does, what green and blue mean in the wave "
                    "sheet, which way v runs, whether tiles share or turn cells, and whether the "
                    "records differ between seasons."),
                 NULL);
}

void
wg_water_card_describe (WgWaterCard *self, const WgWaterViewSettings *scene, WgSpot texel)
{
  g_return_if_fail (WG_IS_WATER_CARD (self) && scene != NULL && scene->water == self->water);

  const WgWaterBody *body =
      scene->chosen.body >= 0 ? &scene->water->bodies[scene->chosen.body] : NULL;
  const WgWaterTile *tile = wg_water_map_get_tile (scene->water, scene->chosen);

  /* A link must not be removed while it has the focus. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->grid)) != NULL)
    gtk_widget_child_focus (GTK_WIDGET (self->list), GTK_DIR_TAB_FORWARD);
  for (GtkWidget *cell; (cell = gtk_widget_get_first_child (GTK_WIDGET (self->grid))) != NULL;)
    gtk_grid_remove (self->grid, cell);
  self->n_lines = 0;
  if (texel.panel != WG_NO_PANEL)
    describe_sharers (self, scene, texel.x, texel.y, 0);
  if (body != NULL)
    describe_body (self, body);
  if (body != NULL && tile != NULL)
    {
      WgRect cell = wg_water_view_locate_cell (scene, tile);

      describe_tile (self, body, scene->chosen.tile);
      if (texel.panel == WG_NO_PANEL)
        describe_sharers (self, scene, cell.x + cell.width / 2, cell.y + cell.height / 2, 2);
    }
  else
    describe_map (self);
  if (self->arriving == 0)
    self->left = scene->chosen;
  self->following = TRUE;
  gtk_single_selection_set_selected (self->rows,
                                     body != NULL ? body->index : GTK_INVALID_LIST_POSITION);
  self->following = FALSE;
  if (body != NULL)
    wg_compat_scroll_to (GTK_WIDGET (self->list), body->index);
}

static void
choose (WgWaterCard *self, int lump, guint64 record)
{
  WgLocation bytes = wg_water_map_locate (self->water, lump, record);

  wg_selection_select_bytes (self->selection, &bytes);
}

static void
on_body_activated (WgWaterCard *self, guint position)
{
  choose (self, WG_WATER_BODIES, position);
}

static void
on_row_selected (WgWaterCard *self)
{
  if (!self->following &&
      gtk_single_selection_get_selected (self->rows) != GTK_INVALID_LIST_POSITION)
    on_body_activated (self, gtk_single_selection_get_selected (self->rows));
}

/* The label must not be destroyed while it handles the click. */
static gboolean
follow_link (gpointer data)
{
  WgWaterCard *self = data;
  char *record;
  int lump = g_ascii_strtoll (g_object_get_data (data, "link"), &record, 10);
  guint64 index = g_ascii_strtoull (record + 1, NULL, 10);

  if (self->water == NULL)
    return G_SOURCE_REMOVE;
  if (lump == CHOOSE)
    {
      choose (self, WG_WATER_CENTERS, index);
      return G_SOURCE_REMOVE;
    }

  g_autoptr (WgAddress) address =
      lump == ENTITY ? wg_map_make_entity_address (self->water->bsp,
                                                   wg_entities_get (self->water->entities, index))
                     : wg_map_make_address (self->water->bsp, lump, index);
  wg_selection_go_to_address (self->selection, address);
  return G_SOURCE_REMOVE;
}

static gboolean
on_link (WgWaterCard *self, const char *uri)
{
  g_object_set_data_full (G_OBJECT (self), "link", g_strdup (uri), g_free);
  g_idle_add_full (G_PRIORITY_HIGH, follow_link, g_object_ref (self), g_object_unref);
  return TRUE;
}

static char *
make_row (const WgWaterMap *water, const WgWaterBody *body)
{
  g_autofree char *name = wg_water_body_dup_label (water, body);
  GString *markup = g_string_new (NULL);

  add (markup, "<span foreground='#%06X'>■</span> %s  <span alpha='72%%'>",
       GUINT32_SWAP_LE_BE (wg_theme_get_series_colour (body->index)) >> 8, name);
  add (markup, ngettext ("%u tile, height %g", "%u tiles, height %g", body->tiles->len),
       body->tiles->len, body->record.height);
  g_string_append (markup, "</span>");
  if (body->warnings->len > 0)
    add (g_string_append (markup, "\n<b>⚠ "),
         ngettext ("%u warning", "%u warnings", body->warnings->len), body->warnings->len);
  return g_string_free (g_string_append (markup, body->warnings->len > 0 ? "</b>" : ""), FALSE);
}

/* By now a link has made its choice. Otherwise the tile that was left comes back. */
static gboolean
on_arrived (gpointer data)
{
  WgWaterCard *self = data;
  WgWaterPlace left = self->left;
  const WgLocation *bytes = &wg_selection_get_place (self->selection)->bytes;

  self->arriving = 0;
  if (bytes->source != NULL && !wg_water_map_find (self->water, bytes, &self->left))
    self->left = (WgWaterPlace){ -1, -1 };
  if (bytes->source != NULL || left.body < 0 || left.body >= (int) self->water->n_bodies)
    return G_SOURCE_REMOVE;
  if (left.tile < 0)
    choose (self, WG_WATER_BODIES, left.body);
  else if (left.tile < (int) self->water->bodies[left.body].tiles->len)
    choose (self, WG_WATER_CENTERS,
            (guint64) self->water->bodies[left.body].record.first_center + left.tile);
  return G_SOURCE_REMOVE;
}

static void
arrive (WgWaterCard *self)
{
  g_autofree char *before = self->left_map;

  self->left_map = g_strdup (wg_source_get_path (self->water->bsp->source));
  if (g_strcmp0 (before, self->left_map) != 0)
    self->left = (WgWaterPlace){ -1, -1 };
  self->arriving = g_idle_add_full (G_PRIORITY_HIGH_IDLE, on_arrived, self, NULL);
}

void
wg_water_card_set_water (WgWaterCard *self, WgSelection *selection, const WgWaterMap *water)
{
  g_return_if_fail (WG_IS_WATER_CARD (self));

  GtkStringList *rows = gtk_string_list_new (NULL);

  self->selection = selection;
  self->water = water;
  g_clear_handle_id (&self->arriving, g_source_remove);
  if (water != NULL)
    arrive (self);
  for (guint i = 0; water != NULL && i < water->n_bodies; i++)
    gtk_string_list_take (rows, make_row (water, &water->bodies[i]));
  g_autoptr (GtkSingleSelection) model = self->rows =
      wg_widgets_new_selection (G_LIST_MODEL (rows));
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (model));
  g_signal_connect_object (model, "selection-changed", G_CALLBACK (on_row_selected), self,
                           G_CONNECT_SWAPPED);
}

static GtkWidget *
create_row (gpointer data)
{
  return wg_widgets_new_label (NULL, NULL, 0);
}

static void
bind_row (GtkWidget *label, GtkListItem *item, gpointer data)
{
  gtk_label_set_markup (GTK_LABEL (label),
                        gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static void
wg_water_card_finalize (GObject *object)
{
  g_free (WG_WATER_CARD (object)->left_map);
  G_OBJECT_CLASS (wg_water_card_parent_class)->finalize (object);
}

static void
wg_water_card_class_init (WgWaterCardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_water_card_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("water-card"));
  gtk_widget_class_bind_template_child (widget_class, WgWaterCard, list);
  gtk_widget_class_bind_template_child (widget_class, WgWaterCard, grid);
  gtk_widget_class_bind_template_callback (widget_class, on_body_activated);
}

static void
wg_water_card_init (WgWaterCard *self)
{
  static const WgRowType row = { create_row, bind_row };
  g_autoptr (GtkListItemFactory) factory = wg_widgets_new_factory (&row, self);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_view_set_factory (self->list, factory);
}
