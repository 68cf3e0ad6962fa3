#include "bsp/ui/wg-water-card.h"

#include "base/wg-text.h"
#include "bsp/wg-map-content.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define MOST_SHARERS 12
#define LONGEST_TEXT 300
/* In a link, in place of a lump: the record is a centre to choose, not one to go to. */
#define CHOOSE (-1)

struct _WgWaterCard
{
  GtkBox parent_instance;
  GtkListView *list;
  GtkLabel *text;
  GtkSingleSelection *rows; /* belongs to the list */
  WgSelection *selection;
  const WgWaterMap *water;
  gboolean following;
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

static void
add_heading (GString *markup, const char *text)
{
  if (markup->len > 0)
    g_string_append (markup, "\n<span size='40%'> </span>\n");
  add (markup, "<b>%s</b>", text);
}

static void
add_link (GString *markup, int lump, guint64 record, const char *text)
{
  g_autofree char *number = g_strdup_printf ("#%" PRIu64, record),
                  *visible = wg_text_make_visible (text ?: number);

  add (markup, "<a href='%d:%" PRIu64 "'>%s</a>", lump, record, visible);
}

static void
add_point (GString *markup, int lump, guint64 record, const WgWaterPoint *point)
{
  add_link (g_string_append_c (markup, '\n'), lump, record, NULL);
  add (markup, "  %g %g %g\n<span alpha='72%%'>      uv %g %g · RGBA %08X</span>",
       point->position[0], point->position[1], point->position[2], point->uv[0], point->uv[1],
       GUINT32_SWAP_LE_BE (point->colour));
}

static void
describe_body (GString *markup, const WgWaterMap *water, const WgWaterBody *body)
{
  const WgEntity *entity = body->entity ?: body->nearest;
  g_autofree char *material = wg_text_make_visible (body->material ?: _ ("unknown"));

  add_heading (markup, _ ("Body"));
  add_link (g_string_append_c (markup, ' '), WG_WATER_BODIES, body->index, NULL);
  if (entity != NULL)
    {
      add (markup, "\n%s ",
           body->entity != NULL ? _ ("Entity, by hash:") : _ ("Nearest entity, a guess:"));
      add_link (markup, 0, entity - wg_entities_get (water->entities, 0),
                wg_entity_lookup (water->entities, entity, "targetname"));
    }
  add (markup, _ ("\nMaterial: %s"), material);
  for (guint i = 0; i < body->warnings->len; i++)
    add (markup, "\n⚠ %s", (const char *) body->warnings->pdata[i]);
}

static void
describe_tile (GString *markup, const WgWaterBody *body, int index)
{
  const WgWaterTile *tile = &g_array_index (body->tiles, WgWaterTile, index);

  add_heading (markup, _ ("Centre"));
  add_point (markup, WG_WATER_CENTERS, (guint64) body->record.first_center + index, &tile->centre);
  add_heading (markup, _ ("Vertices"));
  for (guint i = 0; i < tile->n_vertices; i++)
    add_point (markup, WG_WATER_VERTICES, (guint64) body->record.first_vertex + tile->vertices[i],
               &g_array_index (body->vertices, WgWaterPoint, tile->vertices[i]));
  add_heading (markup, _ ("Indices"));
  add (markup, _ (", from vertex %u\n"), body->record.first_vertex);
  for (guint i = 0; i < 3 * tile->n_triangles; i++)
    {
      const WgWaterTriangle *triangle =
          &g_array_index (body->triangles, WgWaterTriangle, tile->triangles[i / 3]);
      g_autofree char *value = g_strdup_printf ("%u", triangle->vertices[i % 3]);

      add_link (g_string_append (markup, i == 3  ? "  ·  "
                                         : i > 0 ? "  "
                                                 : ""),
                WG_WATER_INDICES,
                (guint64) body->record.first_index + triangle->first_index + i % 3, value);
    }
}

static void
describe_sharers (GString *markup, const WgWaterViewSettings *scene, int x, int y, guint least)
{
  g_autoptr (GArray) places = wg_water_view_list_tiles (scene, x, y);
  g_autofree char *heading = g_strdup_printf (_ ("Tiles that use this cell: %u"), places->len);

  if (places->len < least)
    return;
  add_heading (markup, heading);
  for (guint i = 0; i < MIN (places->len, MOST_SHARERS); i++)
    {
      WgWaterPlace place = g_array_index (places, WgWaterPlace, i);

      add_link (g_string_append (markup, i > 0 ? "  " : "\n"), CHOOSE,
                (guint64) scene->water->bodies[place.body].record.first_center + place.tile, NULL);
    }
  g_string_append (markup, places->len > MOST_SHARERS ? " …" : "");
}

/* This is where a made-up map says that it is one. */
static void
describe_map (GString *markup, const WgEntities *entities)
{
  const char *message = entities->list->len > 0
                            ? wg_entity_lookup (entities, wg_entities_get (entities, 0), "message")
                            : NULL;

  if (message == NULL)
    return;

  g_autofree char *start = g_strndup (message, LONGEST_TEXT),
                  *visible = wg_text_make_visible (start);
  add_heading (markup, _ ("The map says"));
  add (markup, "\n%s", visible);
}

void
wg_water_card_describe (WgWaterCard *self, const WgWaterViewSettings *scene, WgSpot texel)
{
  g_return_if_fail (WG_IS_WATER_CARD (self));

  const WgWaterBody *body =
      scene->chosen.body >= 0 ? &scene->water->bodies[scene->chosen.body] : NULL;
  const WgWaterTile *tile = wg_water_map_get_tile (scene->water, scene->chosen);
  g_autoptr (GString) markup = g_string_new (NULL);

  if (texel.panel != WG_NO_PANEL)
    describe_sharers (markup, scene, texel.x, texel.y, 0);
  if (body != NULL)
    describe_body (markup, scene->water, body);
  if (body != NULL && tile != NULL)
    {
      WgRect cell = wg_water_view_locate_cell (scene, tile);

      describe_tile (markup, body, scene->chosen.tile);
      if (texel.panel == WG_NO_PANEL)
        describe_sharers (markup, scene, cell.x + cell.width / 2, cell.y + cell.height / 2, 2);
    }
  else
    {
      describe_map (markup, scene->water->entities);
      add_heading (markup, _ ("Unknown about this format"));
      add (markup, "\n%s",
           _ ("What a vertex’s white or blue does, what green and blue mean in the wave sheet, "
              "which way v runs, whether tiles share or turn cells, and whether the records differ "
              "between seasons."));
    }
  gtk_label_set_markup (self->text, markup->str);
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

static WgAddress *
make_entity_address (WgWaterCard *self, guint index)
{
  const WgEntity *entity = wg_entities_get (self->water->entities, index);
  WgAddress *address =
      g_str_equal (entity->part, "lump")
          ? wg_map_content_make_address (
                wg_map_content_get (wg_selection_get_inspection (self->selection)), 0, WG_NO_ROW)
          : wg_address_new (wg_source_get_path (entity->location.source), NULL);

  address->offset = entity->location.offset;
  address->size = entity->location.size;
  return address;
}

/* The label must not be given new text while it handles the click. */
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
      lump == 0
          ? make_entity_address (self, index)
          : wg_map_content_make_address (
                wg_map_content_get (wg_selection_get_inspection (self->selection)), lump, index);
  address->page = lump == 0 ? "contents" : "records";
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

void
wg_water_card_set_water (WgWaterCard *self, WgSelection *selection, const WgWaterMap *water)
{
  g_return_if_fail (WG_IS_WATER_CARD (self));

  GtkStringList *rows = gtk_string_list_new (NULL);

  self->selection = selection;
  self->water = water;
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
wg_water_card_class_init (WgWaterCardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("water-card"));
  gtk_widget_class_bind_template_child (widget_class, WgWaterCard, list);
  gtk_widget_class_bind_template_child (widget_class, WgWaterCard, text);
  gtk_widget_class_bind_template_callback (widget_class, on_body_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_link);
}

static void
wg_water_card_init (WgWaterCard *self)
{
  static const WgRowType row = { create_row, bind_row };
  g_autoptr (GtkListItemFactory) factory = wg_widgets_new_factory (&row, self);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_view_set_factory (self->list, factory);
}
