#include "bsp/ui/wg-layout-bar.h"

#include "base/table/wg-strides.h"
#include "bsp/records/wg-table-work.h"
#include "bsp/ui/wg-stride-list.h"
#include "bsp/wg-map-content.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>
#include <inttypes.h>

typedef struct
{
  char *text;
  guint64 skip;
} Draft;

struct _WgLayoutBar
{
  GtkBox parent_instance;
  GtkTextBuffer *layout;
  GtkWidget *frame, *editor, *placeholder, *revert;
  WgStrideList *strides;
  GtkSpinButton *skip;

  const WgInspection *inspection;
  char *key;          /* stands for the bytes on show */
  WgGuess stored;     /* what layouts.ini has for them */
  GHashTable *drafts; /* by key: each preview that has been left without being remembered */
  char *saving;       /* the key for which layouts.ini is being changed, or NULL */
  char *text;         /* what is typed */
  gboolean filling;
  GCancellable *proposing;
};

G_DEFINE_FINAL_TYPE (WgLayoutBar, wg_layout_bar, GTK_TYPE_BOX)

static guint changed_signal, saved_signal;

static void
draft_free (gpointer draft)
{
  g_free (((Draft *) draft)->text);
  g_free (draft);
}

/* The result borrows its layout. */
static WgGuess
get_built_in (WgLayoutBar *self)
{
  const WgTable *table = wg_map_content_get (self->inspection)->table;

  return table != NULL && table->layout != NULL
             ? (WgGuess){ table->layout, table->data.offset - self->inspection->bytes.offset }
             : (WgGuess){ NULL };
}

/* What is shown before anything is typed. The result borrows its layout. */
static WgGuess
get_settled (WgLayoutBar *self)
{
  WgGuess stored = { self->stored.layout, MIN (self->stored.skip, self->inspection->bytes.size) };

  return stored.layout != NULL ? stored : get_built_in (self);
}

static guint64
get_skip (WgLayoutBar *self)
{
  return gtk_spin_button_get_value (self->skip);
}

/* It has no layout while the entry is empty or wrong. */
static WgGuess
parse_typed (WgLayoutBar *self, GError **error)
{
  const char *text = self->text;
  gboolean big_endian = wg_map_content_get (self->inspection)->bsp->family->big_endian;

  return (WgGuess){ *text != '\0' ? wg_record_layout_parse (text, big_endian, error) : NULL,
                    get_skip (self) };
}

static gboolean
is_preview (WgLayoutBar *self)
{
  g_autoptr (GError) error = NULL;
  g_auto (WgGuess) typed = parse_typed (self, &error);
  WgGuess settled = get_settled (self);

  return error != NULL || !wg_guess_equal (&typed, &settled);
}

static void
update_arrow (WgLayoutBar *self)
{
  const char *tooltip = self->stored.layout != NULL ? _ ("Back to the Remembered Layout")
                                                    : _ ("Discard This Preview");

  gtk_widget_set_sensitive (self->revert, is_preview (self));
  gtk_widget_set_tooltip_text (self->revert, tooltip);
  wg_widgets_set_label (self->revert, tooltip);
}

WgLocation
wg_layout_bar_get_bytes (WgLayoutBar *self)
{
  g_return_val_if_fail (WG_IS_LAYOUT_BAR (self) && self->inspection != NULL, (WgLocation){ NULL });

  const WgLocation *all = &self->inspection->bytes;
  guint64 skip = MIN (all->size, get_skip (self));
  return (WgLocation){ all->source, all->offset + skip, all->size - skip };
}

static gboolean
is_big_endian (WgLayoutBar *self)
{
  return wg_map_content_get (self->inspection)->bsp->family->big_endian;
}

WgTable *
wg_layout_bar_make_table (WgLayoutBar *self, GError **error)
{
  g_return_val_if_fail (WG_IS_LAYOUT_BAR (self), NULL);

  g_auto (WgGuess) typed = parse_typed (self, error);
  WgGuess built_in = get_built_in (self);
  gboolean is_wrong = *self->text != '\0' && typed.layout == NULL;

  WgLocation bytes = wg_layout_bar_get_bytes (self);

  wg_stride_list_set_bytes (self->strides, &bytes, is_big_endian (self), G_MAXUINT);
  wg_widgets_set_class (self->frame, "wrong", is_wrong);
  update_arrow (self);
  if (is_wrong)
    return NULL;
  if (typed.layout != NULL && !wg_guess_equal (&typed, &built_in))
    return wg_map_content_new_records (self->inspection, typed.layout, typed.skip);
  return built_in.layout != NULL ? wg_table_ref (wg_map_content_get (self->inspection)->table)
                                 : NULL;
}

static void
on_changed (WgLayoutBar *self)
{
  g_clear_pointer (&self->text, g_free);
  g_object_get (self->layout, "text", &self->text, NULL);
  gtk_widget_set_visible (self->placeholder, *self->text == '\0');
  wg_job_cancel (&self->proposing);
  if (!self->filling && self->inspection != NULL)
    g_signal_emit (self, changed_signal, 0);
}

/* It is one step for Ctrl+Z, which setting the buffer's text would not be. */
static void
replace_text (WgLayoutBar *self, const char *text, guint64 skip)
{
  GtkTextIter start, end;

  self->filling = TRUE;
  gtk_spin_button_set_value (self->skip, skip);
  gtk_text_buffer_begin_user_action (self->layout);
  gtk_text_buffer_get_bounds (self->layout, &start, &end);
  gtk_text_buffer_delete (self->layout, &start, &end);
  gtk_text_buffer_insert (self->layout, &start, text, -1);
  gtk_text_buffer_end_user_action (self->layout);
  self->filling = FALSE;
  on_changed (self);
}

/* Setting the text empties its history, or Ctrl+Z would bring back another lump's. */
static void
fill (WgLayoutBar *self, const char *text, guint64 skip)
{
  self->filling = TRUE;
  gtk_spin_button_set_range (self->skip, 0, self->inspection->bytes.size);
  gtk_spin_button_set_value (self->skip, skip);
  gtk_text_buffer_set_text (self->layout, text, -1);
  self->filling = FALSE;
}

static const char *
get_text (const WgGuess *guess)
{
  return guess->layout != NULL ? guess->layout->text : "";
}

static void
keep_draft (WgLayoutBar *self)
{
  const char *text = self->text;

  if (*text != '\0' && is_preview (self))
    g_hash_table_insert (self->drafts, g_strdup (self->key),
                         g_memdup2 (&(Draft){ g_strdup (text), get_skip (self) }, sizeof (Draft)));
  else
    g_hash_table_remove (self->drafts, self->key);
}

void
wg_layout_bar_show (WgLayoutBar *self, const WgInspection *inspection, gboolean is_new)
{
  g_return_if_fail (WG_IS_LAYOUT_BAR (self));

  if (self->inspection != NULL)
    keep_draft (self);
  self->inspection = inspection;
  wg_job_cancel (&self->proposing);
  wg_stride_list_set_bytes (self->strides, NULL, FALSE, 0);
  if (inspection == NULL)
    return;

  if (is_new)
    {
      wg_guess_clear (&self->stored);
      self->stored = wg_guess_copy (&wg_map_content_get (inspection)->guess);
    }
  g_free (self->key);
  self->key = g_strdup_printf (
      "%s\n%d\n%" PRIu64, wg_source_get_path (inspection->bytes.source),
      wg_map_content_get (inspection)->lump != NULL ? wg_map_content_get (inspection)->lump->index
                                                    : WG_NO_LUMP,
      wg_map_content_get (inspection)->lump != NULL ? 0 : inspection->bytes.offset);

  const Draft *draft = g_hash_table_lookup (self->drafts, self->key);
  WgGuess settled = get_settled (self);
  fill (self, draft != NULL ? draft->text : get_text (&settled),
        draft != NULL ? draft->skip : settled.skip);
}

void
wg_layout_bar_set_text (WgLayoutBar *self, const char *text)
{
  g_return_if_fail (WG_IS_LAYOUT_BAR (self));

  replace_text (self, text, get_skip (self));
}

const char *
wg_layout_bar_get_text (WgLayoutBar *self)
{
  g_return_val_if_fail (WG_IS_LAYOUT_BAR (self), NULL);

  return self->text;
}

static void
on_proposed (gpointer self, GArray *guesses, const GError *error)
{
  if (guesses != NULL && guesses->len > 0)
    wg_layout_bar_set_text (self, g_array_index (guesses, WgStrideGuess, 0).layout);
}

void
wg_layout_bar_propose_types (WgLayoutBar *self, guint stride)
{
  g_return_if_fail (WG_IS_LAYOUT_BAR (self) && self->inspection != NULL);

  WgLocation bytes = wg_layout_bar_get_bytes (self);
  wg_table_work_guess (&bytes, stride, is_big_endian (self), self, &self->proposing, on_proposed);
}

/* Ctrl+Z brings the preview back. */
void
wg_layout_bar_revert (WgLayoutBar *self)
{
  g_return_if_fail (WG_IS_LAYOUT_BAR (self));

  if (self->inspection == NULL)
    return;

  WgGuess settled = get_settled (self);
  replace_text (self, get_text (&settled), settled.skip);
  gtk_widget_grab_focus (self->editor);
}

gboolean
wg_layout_bar_is_remembered (WgLayoutBar *self)
{
  g_return_val_if_fail (WG_IS_LAYOUT_BAR (self), FALSE);

  return self->inspection != NULL && self->stored.layout != NULL && !is_preview (self);
}

static gboolean
can_save (WgLayoutBar *self)
{
  return self->inspection != NULL && wg_map_content_get (self->inspection)->lump != NULL &&
         self->saving == NULL;
}

gboolean
wg_layout_bar_can_remember (WgLayoutBar *self)
{
  g_return_val_if_fail (WG_IS_LAYOUT_BAR (self), FALSE);

  g_auto (WgGuess) typed = can_save (self) ? parse_typed (self, NULL) : (WgGuess){ NULL };

  return typed.layout != NULL && is_preview (self);
}

gboolean
wg_layout_bar_can_forget (WgLayoutBar *self)
{
  g_return_val_if_fail (WG_IS_LAYOUT_BAR (self), FALSE);

  return can_save (self) && self->stored.layout != NULL;
}

static void
on_saved (gpointer owner, const WgGuess *stored, const GError *error)
{
  WgLayoutBar *self = owner;
  g_autofree char *key = g_steal_pointer (&self->saving);

  if (g_str_equal (key, self->key))
    {
      wg_guess_clear (&self->stored);
      self->stored = wg_guess_copy (stored);
    }
  if (self->inspection != NULL)
    update_arrow (self);
  g_signal_emit (self, saved_signal, 0, error != NULL ? error->message : NULL);
}

static void
save (WgLayoutBar *self, const WgGuess *guess)
{
  self->saving = g_strdup (self->key);
  wg_table_work_remember (wg_map_content_get (self->inspection)->bsp,
                          wg_map_content_get (self->inspection)->lump, guess, &self->stored, self,
                          on_saved);
}

void
wg_layout_bar_remember (WgLayoutBar *self)
{
  g_return_if_fail (wg_layout_bar_can_remember (self));

  g_auto (WgGuess) typed = parse_typed (self, NULL);

  save (self, &typed);
}

void
wg_layout_bar_forget (WgLayoutBar *self)
{
  g_return_if_fail (wg_layout_bar_can_forget (self));

  save (self, &(WgGuess){ NULL });
}

static void
wg_layout_bar_finalize (GObject *object)
{
  WgLayoutBar *self = WG_LAYOUT_BAR (object);

  g_hash_table_unref (self->drafts);
  wg_guess_clear (&self->stored);
  g_clear_object (&self->proposing);
  g_free (self->text);
  g_free (self->saving);
  g_free (self->key);
  G_OBJECT_CLASS (wg_layout_bar_parent_class)->finalize (object);
}

static void
wg_layout_bar_class_init (WgLayoutBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  changed_signal = g_signal_new ("changed", WG_TYPE_LAYOUT_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  saved_signal = g_signal_new ("saved", WG_TYPE_LAYOUT_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_STRING);
  G_OBJECT_CLASS (class)->finalize = wg_layout_bar_finalize;
  g_type_ensure (WG_TYPE_STRIDE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("layout-bar"));
  gtk_widget_class_bind_template_child (widget_class, WgLayoutBar, layout);
  gtk_widget_class_bind_template_child (widget_class, WgLayoutBar, frame);
  gtk_widget_class_bind_template_child (widget_class, WgLayoutBar, editor);
  gtk_widget_class_bind_template_child (widget_class, WgLayoutBar, placeholder);
  gtk_widget_class_bind_template_child (widget_class, WgLayoutBar, revert);
  gtk_widget_class_bind_template_child (widget_class, WgLayoutBar, strides);
  gtk_widget_class_bind_template_child (widget_class, WgLayoutBar, skip);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, wg_layout_bar_revert);
}

static void
wg_layout_bar_init (WgLayoutBar *self)
{
  self->drafts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, draft_free);
  self->text = g_strdup ("");
  gtk_widget_init_template (GTK_WIDGET (self));
}
