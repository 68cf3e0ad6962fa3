#include "unreal/fonts/ui/wg-font-page.h"

#include "base/wg-job.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-table-view.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/widgets/wg-zoom-button.h"
#include "unreal/fonts/wg-font-view.h"

#include <glib/gi18n.h>

struct _WgFontPage
{
  WgPage parent_instance;
  GtkEditable *text;
  GtkToggleButton *outlines;
  WgZoomButton *zoom_button;
  WgViewport *viewport;
  WgTableView *table;
  WgProbeBar *probe;

  GSimpleActionGroup *actions;
  WgFontSheet *sheet; /* NULL until it has loaded */
  char *sample;       /* the sheet's own text, for when the user has typed none */
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (WgFontPage, wg_font_page, WG_TYPE_PAGE)

typedef struct
{
  WgNode *node;
  WgInspection *inspection;
  WgProblems *problems;
  WgFontSheet *sheet;
  WgTable *table;
} Load;

static const WgUeGlyph *
get_glyph (const WgFont *font, guint position)
{
  return g_array_index (font->characters, WgCharacter, position).glyph;
}

static void
follow_controls (WgFontPage *self)
{
  const char *typed = gtk_editable_get_text (self->text);

  if (self->sheet != NULL)
    {
      g_free (self->sheet->text);
      self->sheet->text = g_strdup (*typed != '\0' ? typed : self->sample);
      self->sheet->outlines = gtk_toggle_button_get_active (self->outlines);
    }
  wg_viewport_show (self->viewport, wg_font_view_type.view, self->sheet,
                    wg_workspace_get_settings (wg_page_get_workspace (self)));
}

/* Several characters may share a record, so the one that is selected stays if it can. */
static void
follow_place (WgFontPage *self)
{
  const WgLocation *bytes = &wg_selection_get_place (wg_page_get_selection (self))->bytes;
  WgFontSheet *sheet = self->sheet;
  int found = -1;

  if (sheet == NULL)
    return;
  for (int i = 0; bytes->source != NULL && i < (int) sheet->font->characters->len; i++)
    if ((found < 0 || i == sheet->selected) &&
        wg_location_contains (&get_glyph (sheet->font, i)->record, bytes->source, bytes->offset))
      found = i;
  sheet->selected = found;
  if (found != wg_table_view_get_selected (self->table))
    wg_table_view_select (self->table, found, -1);

  const WgUeGlyph *glyph = found >= 0 ? get_glyph (sheet->font, found) : NULL;
  WgSpot spot = glyph != NULL ? (WgSpot){ glyph->page, glyph->x, glyph->y } : WG_NO_SPOT;
  wg_viewport_refresh (self->viewport);
  wg_viewport_pin (self->viewport, spot);
  if (glyph != NULL)
    wg_viewport_reveal (self->viewport, spot);
}

static void
select_character (WgFontPage *self, gint64 position)
{
  gboolean exists = (guint64) position < self->sheet->font->characters->len;

  self->sheet->selected = exists ? position : -1;
  wg_selection_select_bytes (wg_page_get_selection (self),
                             exists ? &get_glyph (self->sheet->font, position)->record : NULL);
}

static void
on_picked (WgFontPage *self, const WgSpot *spot)
{
  if (self->sheet != NULL)
    select_character (self,
                      wg_font_find_character (self->sheet->font, spot->panel, spot->x, spot->y));
}

static void
on_nudged (WgFontPage *self, int dx, int dy)
{
  if (self->sheet != NULL)
    select_character (self, MIN (MAX (self->sheet->selected + dx + dy, 0),
                                 (int) self->sheet->font->characters->len - 1));
}

static void
on_row_picked (WgFontPage *self, gint64 row)
{
  if (self->sheet != NULL)
    select_character (self, row);
}

static void
on_font_text (GSimpleAction *action, GVariant *text, gpointer self)
{
  gtk_editable_set_text (WG_FONT_PAGE (self)->text, g_variant_get_string (text, NULL));
}

static WgTable *
list_glyphs (const WgFont *font)
{
  WgTable *table = wg_table_new_list ("s:glyph q:code q:page q:x q:y s:size");

  for (guint i = 0; i < font->characters->len; i++)
    {
      WgCharacter character = g_array_index (font->characters, WgCharacter, i);
      const WgUeGlyph *glyph = character.glyph;
      g_autofree char *label = wg_character_dup_label (character.code),
                      *size = g_strdup_printf ("%d × %d", glyph->width, glyph->height);

      wg_table_add_row (table, NULL);
      wg_table_add_text (table, label, NULL);
      wg_table_add_number (table, character.code, NULL);
      wg_table_add_number (table, glyph->page, NULL);
      wg_table_add_number (table, glyph->x, NULL);
      wg_table_add_number (table, glyph->y, NULL);
      wg_table_add_text (table, size, NULL);
    }
  return table;
}

static void
load_run (gpointer data, WgJob *job)
{
  Load *load = data;
  g_autoptr (GVariantDict) options = g_variant_dict_new (NULL);

  load->sheet = wg_font_view_type.load (
      &(WgRequest){ load->node, load->inspection, options, load->problems, job->cancellable },
      &job->error);
  load->table = load->sheet != NULL ? list_glyphs (load->sheet->font) : NULL;
}

static void
load_done (gpointer owner, gpointer data, const GError *error)
{
  WgFontPage *self = owner;
  Load *load = data;
  WgDocument *document = wg_selection_get_document (wg_page_get_selection (self));
  g_autoptr (GPtrArray) problems = wg_problems_list (load->problems);

  self->sheet = g_steal_pointer (&load->sheet);
  self->sample = self->sheet != NULL ? g_strdup (self->sheet->text) : NULL;
  wg_problems_add_all (wg_document_get_problems (document), load->problems);
  wg_document_publish (document);
  wg_page_set_busy (self, FALSE);
  wg_page_set_problem (self, error != NULL ? error->message : NULL);
  wg_page_set_warning (self,
                       problems->len > 0 ? ((WgProblem *) problems->pdata[0])->message : NULL);
  wg_table_view_show (self->table, load->table, FALSE);
  follow_controls (self);
  follow_place (self);
}

static void
load_clear (gpointer data)
{
  Load *load = data;

  g_clear_pointer (&load->sheet, wg_font_view_type.free);
  g_clear_pointer (&load->table, wg_table_unref);
  wg_problems_unref (load->problems);
  wg_inspection_unref (load->inspection);
  g_object_unref (load->node);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  static const WgJobType type = { load_run, load_done, load_clear };
  WgFontPage *self = WG_FONT_PAGE (page);
  WgSelection *selection = wg_page_get_selection (page);
  Load load = { g_object_ref (wg_selection_get_node (selection)),
                wg_inspection_ref (wg_selection_get_inspection (selection)), wg_problems_new () };

  if (is_new)
    wg_viewport_set_zoom (self->viewport, 0);
  wg_page_set_busy (self, TRUE);
  wg_job_start (&type, self, &self->loading, g_memdup2 (&load, sizeof load));
  wg_workspace_lend_actions (wg_page_get_workspace (page), self->actions, TRUE);
}

static void
leave (WgPage *page)
{
  WgFontPage *self = WG_FONT_PAGE (page);

  wg_job_cancel (&self->loading);
  g_clear_pointer (&self->sheet, wg_font_view_type.free);
  g_clear_pointer (&self->sample, g_free);
  follow_controls (self);
  wg_table_view_show (self->table, NULL, FALSE);
  wg_page_set_busy (self, FALSE);
  wg_page_set_problem (self, NULL);
  wg_page_set_warning (self, NULL);
  wg_workspace_lend_actions (wg_page_get_workspace (page), self->actions, FALSE);
}

static void
set_up (WgPage *page)
{
  WgFontPage *self = WG_FONT_PAGE (page);

  wg_zoom_button_follow (self->zoom_button, self->viewport);
  wg_probe_bar_follow (self->probe, self->viewport, _ ("Point at a glyph to see its character"));
  g_signal_connect_object (wg_page_get_selection (page), "place-changed", G_CALLBACK (follow_place),
                           page, G_CONNECT_SWAPPED);
}

static WgViewport *
get_viewport (WgPage *page)
{
  return WG_FONT_PAGE (page)->viewport;
}

static void
wg_font_page_dispose (GObject *object)
{
  g_clear_object (&WG_FONT_PAGE (object)->actions);
  G_OBJECT_CLASS (wg_font_page_parent_class)->dispose (object);
}

static void
wg_font_page_class_init (WgFontPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  WgPageClass *page_class = WG_PAGE_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_font_page_dispose;
  page_class->set_up = set_up;
  page_class->show_node = show_node;
  page_class->leave = leave;
  page_class->get_viewport = get_viewport;
  g_type_ensure (WG_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("font-page"));
  gtk_widget_class_bind_template_child (widget_class, WgFontPage, text);
  gtk_widget_class_bind_template_child (widget_class, WgFontPage, outlines);
  gtk_widget_class_bind_template_child (widget_class, WgFontPage, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, WgFontPage, viewport);
  gtk_widget_class_bind_template_child (widget_class, WgFontPage, table);
  gtk_widget_class_bind_template_child (widget_class, WgFontPage, probe);
  gtk_widget_class_bind_template_callback (widget_class, follow_controls);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_nudged);
  gtk_widget_class_bind_template_callback (widget_class, on_row_picked);
}

static void
wg_font_page_init (WgFontPage *self)
{
  static const GActionEntry actions[] = { { "font-text", on_font_text, "s" } };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), actions, G_N_ELEMENTS (actions),
                                   self);
}

const WgPageInfo wg_font_page_info = {
  .layout = WG_LAYOUT_WIDE,
  .get_type = wg_font_page_get_type,
  .view = &wg_font_view_type,
};
