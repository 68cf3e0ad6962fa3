#include "shell/panes/wg-hex-view.h"

#include "base/wg-field-map.h"
#include "shell/wg-compat.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <math.h>

#define COLUMNS 16
#define MARGIN 10
#define LINES_A_CLICK 3

struct _WgHexView
{
  GtkWidget parent_instance;
  WgSelection *selection;
  GtkAdjustment *adjustment;
  WgSource *source; /* kept alive by the selection */
  guint64 anchor;
  guint64 cursor;
  gboolean selecting;
  gint64 wanted_line; /* to be brought into sight at the next allocation, or -1 */
  double cell_width;
  int line_height;
};

G_DEFINE_FINAL_TYPE (WgHexView, wg_hex_view, GTK_TYPE_WIDGET)

/* Columns are counted in characters: the offset, the hex with a gap in its middle, the text. */
static int
count_offset_digits (WgHexView *self)
{
  return self->source == NULL
             ? 8
             : MAX (8, ((int) g_bit_storage (wg_source_get_size (self->source)) + 3) / 4);
}

static int
get_hex_column (WgHexView *self, int byte)
{
  return count_offset_digits (self) + 2 + 3 * byte + (byte >= COLUMNS / 2);
}

static int
get_text_column (WgHexView *self, int byte)
{
  return get_hex_column (self, COLUMNS) + 1 + byte;
}

static void
measure_font (WgHexView *self)
{
  g_autoptr (PangoLayout) layout =
      gtk_widget_create_pango_layout (GTK_WIDGET (self), "0000000000000000");
  int width, height;

  pango_layout_get_size (layout, &width, &height);
  self->cell_width = (double) width / PANGO_SCALE / 16;
  self->line_height = MAX (1, PANGO_PIXELS (height) + 2);
}

static void
add_box (WgHexView *self,
         GtkSnapshot *snapshot,
         const GdkRGBA *colour,
         double column,
         double columns,
         int y,
         int height)
{
  double left = round (MARGIN + column * self->cell_width),
         right = round (MARGIN + (column + columns) * self->cell_width);

  gtk_snapshot_append_color (snapshot, colour, &GRAPHENE_RECT_INIT (left, y, right - left, height));
}

static void
draw_byte_background (
    WgHexView *self, GtkSnapshot *snapshot, guint64 offset, int y, const GdkRGBA *text)
{
  static const GdkRGBA hues[] = { { 0.21F, 0.52F, 0.89F }, { 0.20F, 0.82F, 0.48F },
                                  { 0.96F, 0.76F, 0.07F }, { 0.75F, 0.38F, 0.80F },
                                  { 1, 0.47F, 0 },         { 0.13F, 0.73F, 0.80F } };
  static const GdkRGBA selected = { 0.11F, 0.44F, 0.85F, 1 };
  const WgFieldSpan *span =
      wg_field_map_find (wg_selection_get_field_map (self->selection), self->source, offset);
  gboolean is_selected =
      wg_location_contains (&wg_selection_get_place (self->selection)->bytes, self->source, offset);
  gboolean is_unknown = span != NULL && span->field->state == WG_FIELD_UNKNOWN;
  int byte = offset % COLUMNS, hex = get_hex_column (self, byte);
  GdkRGBA colour = *text;

  if (is_selected || (span != NULL && !is_unknown))
    {
      colour = is_selected ? selected : hues[span->group % G_N_ELEMENTS (hues)];
      if (!is_selected)
        colour.alpha = span->position % 2 ? 0.16F : 0.3F;
      add_box (self, snapshot, &colour, hex - 0.5, 3, y, self->line_height);
      add_box (self, snapshot, &colour, get_text_column (self, byte), 1, y, self->line_height);
      /* Where a field starts is shown by more than a change of colour. */
      if (!is_selected && span->field->location.offset == offset)
        add_box (self, snapshot, &(GdkRGBA){ text->red, text->green, text->blue, 0.45F }, hex - 0.5,
                 1 / self->cell_width, y + 2, self->line_height - 4);
    }
  else if (is_unknown)
    {
      colour.alpha = 0.3F;
      add_box (self, snapshot, &colour, hex, 2, y + self->line_height - 2, 1);
    }
  if (offset == self->cursor && gtk_widget_has_focus (GTK_WIDGET (self)))
    add_box (self, snapshot, text, hex - 0.5, 3, y + self->line_height - 2, 2);
}

static void
tint (PangoAttrList *attributes, PangoAttribute *attribute, int column, int columns)
{
  attribute->start_index = column;
  attribute->end_index = column + columns;
  pango_attr_list_change (attributes, attribute);
}

static void
draw_line (
    WgHexView *self, GtkSnapshot *snapshot, guint64 offset, const guint8 *bytes, int count, int y)
{
  const WgLocation *own = &wg_selection_get_inspection (self->selection)->bytes,
                   *selected = &wg_selection_get_place (self->selection)->bytes;
  GdkRGBA colour = wg_compat_get_colour (GTK_WIDGET (self));
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autofree char *text =
      g_strdup_printf ("%0*" PRIX64 "%*s", count_offset_digits (self), offset,
                       get_text_column (self, COLUMNS) - count_offset_digits (self), "");

  tint (attributes, pango_attr_foreground_alpha_new (0x9999), 0, count_offset_digits (self));
  for (int i = 0; i < count; i++)
    {
      int hex = get_hex_column (self, i), plain = get_text_column (self, i);
      gboolean is_selected = wg_location_contains (selected, self->source, offset + i);

      text[hex] = "0123456789ABCDEF"[bytes[i] >> 4];
      text[hex + 1] = "0123456789ABCDEF"[bytes[i] & 15];
      text[plain] = g_ascii_isprint (bytes[i]) ? bytes[i] : '.';
      draw_byte_background (self, snapshot, offset + i, y, &colour);
      /* The bytes of other objects are there to be seen, but stand back. */
      for (int part = 0;
           part < 2 && (is_selected || !wg_location_contains (own, self->source, offset + i));
           part++)
        tint (attributes,
              is_selected ? pango_attr_foreground_new (0xFFFF, 0xFFFF, 0xFFFF)
                          : pango_attr_foreground_alpha_new (0x8000),
              part ? plain : hex, part ? 1 : 2);
    }

  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("liga 0, calt 0"));
  pango_layout_set_attributes (layout, attributes);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (MARGIN, y + 1));
  gtk_snapshot_append_layout (snapshot, layout, &colour);
  gtk_snapshot_restore (snapshot);
}

static void
draw_message (WgHexView *self, GtkSnapshot *snapshot, const char *message)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), message);
  GdkRGBA colour = wg_compat_get_colour (GTK_WIDGET (self));

  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (MARGIN, MARGIN));
  gtk_snapshot_append_layout (snapshot, layout, &colour);
}

static guint64
get_first_offset (WgHexView *self)
{
  return (guint64) gtk_adjustment_get_value (self->adjustment) * COLUMNS;
}

static void
wg_hex_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  WgHexView *self = WG_HEX_VIEW (widget);
  g_autoptr (GError) error = NULL;

  if (self->source == NULL)
    {
      draw_message (self, snapshot, _ ("This has no bytes of its own."));
      return;
    }

  guint64 size = wg_source_get_size (self->source), first = MIN (size, get_first_offset (self));
  int count = MIN (size - first,
                   (guint64) (gtk_widget_get_height (widget) / self->line_height + 1) * COLUMNS);
  g_autofree guint8 *bytes = g_malloc (count + 1);
  if (!wg_source_read (self->source, first, count, bytes, &error))
    {
      draw_message (self, snapshot, error->message);
      return;
    }
  for (int done = 0; done < count; done += COLUMNS)
    draw_line (self, snapshot, first + done, bytes + done, MIN (COLUMNS, count - done),
               done / COLUMNS * self->line_height);
}

static void
wg_hex_view_measure (GtkWidget *widget,
                     GtkOrientation orientation,
                     int for_size,
                     int *minimum,
                     int *natural,
                     int *minimum_baseline,
                     int *natural_baseline)
{
  WgHexView *self = WG_HEX_VIEW (widget);

  measure_font (self);
  *minimum = 2 * self->line_height;
  *natural = orientation == GTK_ORIENTATION_VERTICAL
                 ? *minimum
                 : (int) ceil (2 * MARGIN + get_text_column (self, COLUMNS) * self->cell_width);
}

static void
wg_hex_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  WgHexView *self = WG_HEX_VIEW (widget);
  guint64 n_lines =
      self->source != NULL ? (wg_source_get_size (self->source) + COLUMNS - 1) / COLUMNS : 0;
  int page = MAX (1, height / self->line_height);
  double top = floor (gtk_adjustment_get_value (self->adjustment)),
         wanted = (double) self->wanted_line;

  /* Just past the edge scrolls by a line; anywhere else goes near the top, with a little before. */
  if (wanted == top + page || (wanted >= 0 && wanted == top - 1))
    top += wanted < top ? -1 : 1;
  else if (wanted >= 0 && (wanted < top || wanted > top + page))
    top = MAX (0, wanted - (page > 4));
  self->wanted_line = -1;
  gtk_adjustment_configure (self->adjustment, top, 0, MAX ((double) n_lines, page), 1, page, page);
}

static void
bring_into_sight (WgHexView *self, guint64 offset)
{
  self->wanted_line = offset / COLUMNS;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
follow_place (WgHexView *self)
{
  const WgLocation *bytes = &wg_selection_get_place (self->selection)->bytes;

  if (bytes->source != NULL && !self->selecting)
    {
      self->source = bytes->source;
      self->anchor = self->cursor = bytes->offset;
    }
  bring_into_sight (self, self->cursor);
}

static void
follow_node (WgHexView *self)
{
  const WgInspection *inspection = wg_selection_get_inspection (self->selection);
  WgLocation start = inspection->places->len > 0
                         ? g_array_index (inspection->places, WgPlace, 0).location
                         : inspection->bytes;

  self->source = start.source;
  self->anchor = self->cursor = start.offset;
  /* The next allocation gives the true range. Until then the scrollbar can still be dragged. */
  double top = floor ((double) start.offset / COLUMNS);
  gtk_adjustment_set_upper (self->adjustment,
                            top + gtk_adjustment_get_page_size (self->adjustment));
  gtk_adjustment_set_value (self->adjustment, top);
  gtk_widget_queue_resize (GTK_WIDGET (self));
  bring_into_sight (self, self->cursor);
}

static void
move_cursor (WgHexView *self, gint64 offset, gboolean extend)
{
  if (self->source == NULL || wg_source_get_size (self->source) == 0)
    return;

  self->cursor = CLAMP (offset, 0, (gint64) wg_source_get_size (self->source) - 1);
  if (!extend)
    self->anchor = self->cursor;

  guint64 first = MIN (self->anchor, self->cursor);
  self->selecting = TRUE;
  wg_selection_select_bytes (
      self->selection,
      &(WgLocation){ self->source, first, MAX (self->anchor, self->cursor) - first + 1 });
  self->selecting = FALSE;
}

static gint64
find_byte (WgHexView *self, double x, double y)
{
  double column = (x - MARGIN) / self->cell_width;
  int byte = 0;

  if (column >= get_text_column (self, 0) - 1)
    byte = CLAMP ((int) column - get_text_column (self, 0), 0, COLUMNS - 1);
  else
    while (byte < COLUMNS - 1 && column >= get_hex_column (self, byte) + 2.5)
      byte++;
  return (gint64) get_first_offset (self) + (gint64) floor (y / self->line_height) * COLUMNS + byte;
}

static void
on_drag_begin (WgHexView *self, double x, double y, GtkEventController *gesture)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  move_cursor (self, find_byte (self, x, y),
               gtk_event_controller_get_current_event_state (gesture) & GDK_SHIFT_MASK);
}

static void
on_drag_update (WgHexView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  if (gtk_gesture_drag_get_start_point (gesture, &x, &y))
    move_cursor (
        self,
        find_byte (self, x + dx, CLAMP (y + dy, -1, gtk_widget_get_height (GTK_WIDGET (self)))),
        TRUE);
}

static gboolean
on_scroll (WgHexView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  double lines = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                     ? dy * LINES_A_CLICK
                     : dy / self->line_height;

  gtk_adjustment_set_value (self->adjustment, gtk_adjustment_get_value (self->adjustment) + lines);
  return TRUE;
}

static gboolean
on_key (WgHexView *self, guint key, guint code, GdkModifierType modifiers)
{
  gint64 at = self->cursor,
         page = (gint64) gtk_adjustment_get_page_size (self->adjustment) * COLUMNS;
  gboolean whole = modifiers & GDK_CONTROL_MASK;

  switch (modifiers & GDK_ALT_MASK ? 0 : key)
    {
    case GDK_KEY_Left:
      at--;
      break;
    case GDK_KEY_Right:
      at++;
      break;
    case GDK_KEY_Up:
      at -= at >= COLUMNS ? COLUMNS : 0;
      break;
    case GDK_KEY_Down:
      at += COLUMNS;
      break;
    case GDK_KEY_Page_Up:
      at -= page;
      break;
    case GDK_KEY_Page_Down:
      at += page;
      break;
    case GDK_KEY_Home:
      at = whole ? 0 : at - at % COLUMNS;
      break;
    case GDK_KEY_End:
      at = whole ? G_MAXINT64 : at - at % COLUMNS + COLUMNS - 1;
      break;
    default:
      return FALSE;
    }
  move_cursor (self, at, modifiers & GDK_SHIFT_MASK);
  return TRUE;
}

static gboolean
on_query_tooltip (WgHexView *self, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  const WgFieldSpan *span =
      self->source != NULL
          ? wg_field_map_find (wg_selection_get_field_map (self->selection), self->source,
                               keyboard ? self->cursor : (guint64) find_byte (self, x, y))
          : NULL;

  if (span == NULL)
    return FALSE;

  g_autofree char *value = wg_field_format_value (span->field);
  g_autoptr (GString) text = g_string_new (span->field->name);
  for (const WgField *parent = span->field->parent; parent->parent != NULL; parent = parent->parent)
    g_string_prepend (g_string_prepend (text, " › "), parent->name);
  if (*value != '\0' && strlen (value) < 200)
    g_string_append_printf (text, " = %s", value);
  gtk_tooltip_set_text (tooltip, text->str);
  return TRUE;
}

void
wg_hex_view_attach (WgHexView *self, WgSelection *selection, GtkAdjustment *adjustment)
{
  g_return_if_fail (WG_IS_HEX_VIEW (self));

  self->selection = selection;
  self->adjustment = adjustment;
  g_signal_connect_object (selection, "node-changed", G_CALLBACK (follow_node), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "place-changed", G_CALLBACK (follow_place), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "fields-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
}

WgSource *
wg_hex_view_get_source (WgHexView *self)
{
  g_return_val_if_fail (WG_IS_HEX_VIEW (self), NULL);

  return self->source;
}

guint64
wg_hex_view_get_cursor (WgHexView *self)
{
  g_return_val_if_fail (WG_IS_HEX_VIEW (self), 0);

  return self->cursor;
}

WgLocation
wg_hex_view_get_selected (WgHexView *self)
{
  const WgLocation *bytes = &wg_selection_get_place (self->selection)->bytes;

  return bytes->source == self->source ? *bytes : (WgLocation){ NULL };
}

static void
wg_hex_view_class_init (WgHexViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  widget_class->snapshot = wg_hex_view_snapshot;
  widget_class->measure = wg_hex_view_measure;
  widget_class->size_allocate = wg_hex_view_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "hex-view");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);
}

static void
wg_hex_view_init (WgHexView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ()),
                     *keys = gtk_event_controller_key_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);

  self->wanted_line = -1;
  self->line_height = 1;
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                NULL);
  gtk_widget_set_direction (widget, GTK_TEXT_DIR_LTR);
  gtk_widget_set_cursor_from_name (widget, "text");
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
  gtk_widget_add_controller (widget, drag);
  gtk_widget_add_controller (widget, keys);
  gtk_widget_add_controller (widget, scroll);
}
