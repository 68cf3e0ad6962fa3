#include "shell/window/wg-problems-button.h"

#include "base/wg-path.h"
#include "core/wg-check.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>
#include <inttypes.h>

struct _WgProblemsButton
{
  AdwBin parent_instance;
  GtkMenuButton *button;
  GtkLabel *count, *summary;
  GtkListView *list;
  WgWorkspace *workspace;
  WgProblems *problems; /* those on show, and the same in order */
  GPtrArray *items;
};

G_DEFINE_FINAL_TYPE (WgProblemsButton, wg_problems_button, ADW_TYPE_BIN)

static WgDocument *
get_document (WgProblemsButton *self)
{
  return wg_selection_get_document (wg_workspace_get_selection (self->workspace));
}

static GtkWidget *
create_row (gpointer data)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10),
            *lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  gtk_box_append (GTK_BOX (lines), wg_widgets_new_label (NULL, "caption-heading", 0));
  gtk_box_append (GTK_BOX (lines),
                  g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                PANGO_WRAP_WORD_CHAR, "hexpand", TRUE, NULL));
  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_IMAGE, "valign", GTK_ALIGN_START, NULL));
  gtk_box_append (GTK_BOX (row), lines);
  return row;
}

static void
bind_row (GtkWidget *row, GtkListItem *item, gpointer data)
{
  const WgProblem *problem =
      WG_PROBLEMS_BUTTON (data)->items->pdata[gtk_list_item_get_position (item)];
  gboolean is_problem = problem->severity == WG_SEVERITY_PROBLEM;
  GtkWidget *icon = gtk_widget_get_first_child (row), *lines = gtk_widget_get_last_child (row);
  g_autofree char *name = wg_path_display_name (problem->file);
  g_autoptr (GString) place = g_string_new (name);

  if (problem->node != NULL)
    g_string_append_printf (place, " › %s", problem->node);
  if (problem->offset != WG_NO_OFFSET)
    g_string_append_printf (place, _ (" › byte 0x%" PRIX64), problem->offset);
  gtk_image_set_from_icon_name (GTK_IMAGE (icon),
                                is_problem ? "dialog-error-symbolic" : "dialog-warning-symbolic");
  wg_widgets_set_label (icon, is_problem ? _ ("Problem") : _ ("Warning"));
  wg_widgets_set_class (icon, "error", is_problem);
  wg_widgets_set_class (icon, "warning", !is_problem);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (lines)), place->str);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (lines)), problem->message);
}

static void
forget (WgProblemsButton *self)
{
  g_clear_pointer (&self->items, g_ptr_array_unref);
  g_clear_pointer (&self->problems, wg_problems_unref);
}

/* The list has rows only while it is open. */
static void
on_shown (WgProblemsButton *self)
{
  GtkStringList *placeholders = gtk_string_list_new (NULL);
  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (placeholders));

  gtk_list_view_set_model (self->list, NULL);
  forget (self);
  self->problems = wg_problems_ref (wg_document_get_problems (get_document (self)));
  self->items = wg_problems_list (self->problems);
  for (guint i = 0; i < self->items->len; i++)
    gtk_string_list_append (placeholders, "");
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (model));
}

static void
on_activate (WgProblemsButton *self, guint position)
{
  const WgProblem *problem = self->items->pdata[position];

  gtk_menu_button_popdown (self->button);
  wg_selection_go_to_bytes (wg_workspace_get_selection (self->workspace),
                            &(WgAddress){ problem->file, problem->node }, MAX (0, problem->offset),
                            problem->offset != WG_NO_OFFSET);
}

static void
update (WgProblemsButton *self)
{
  WgProblems *problems = wg_document_get_problems (get_document (self));
  guint n_problems = wg_problems_count (problems, WG_SEVERITY_PROBLEM),
        n_warnings = wg_problems_count (problems, WG_SEVERITY_WARNING);
  g_autofree char *count = g_strdup_printf ("%u", n_problems + n_warnings);
  g_autofree char *first =
      g_strdup_printf (ngettext ("%u problem", "%u problems", n_problems), n_problems);
  g_autofree char *second =
      g_strdup_printf (ngettext ("%u warning", "%u warnings", n_warnings), n_warnings);
  g_autofree char *summary = g_strjoin (", ", first, second, NULL);

  gtk_widget_set_visible (GTK_WIDGET (self), n_problems + n_warnings > 0);
  gtk_label_set_text (self->count, count);
  gtk_label_set_text (self->summary, summary);
  wg_widgets_set_label (self->button, summary);
}

static void
follow_document (WgProblemsButton *self)
{
  gtk_menu_button_popdown (self->button);
  g_signal_connect_object (get_document (self), "problems-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
}

static void
show_problems (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (gtk_widget_get_mapped (self))
    gtk_menu_button_popup (WG_PROBLEMS_BUTTON (self)->button);
}

static void
copy_problems (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgProblemsButton *self = data;
  g_autoptr (GPtrArray) items = wg_problems_list (wg_document_get_problems (get_document (self)));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < items->len; i++)
    {
      g_autofree char *line = wg_problem_format (items->pdata[i]);
      g_string_append_printf (text, "%s\n", line);
    }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (data), text->str);
  gtk_menu_button_popdown (self->button);
  wg_workspace_say (self->workspace, "%s", _ ("Copied"));
}

typedef struct
{
  WgDocument *document;
  guint n_files;
} Check;

static void
check_run (gpointer data, WgJob *job)
{
  Check *check = data;
  g_autoptr (GPtrArray) roots = wg_document_list_roots (check->document);

  check->n_files = wg_check_run (roots, TRUE, wg_document_get_problems (check->document),
                                 &job->progress, job->cancellable);
}

static void
check_done (gpointer workspace, gpointer data, const GError *error)
{
  Check *check = data;
  WgProblems *problems = wg_document_get_problems (check->document);
  guint n_problems = wg_problems_count (problems, WG_SEVERITY_PROBLEM);
  guint n_warnings = wg_problems_count (problems, WG_SEVERITY_WARNING);
  g_autofree char *text = g_strdup_printf (_ ("Files checked: %u. Problems: %u. Warnings: %u."),
                                           check->n_files, n_problems, n_warnings);

  wg_document_publish (check->document);
  wg_workspace_report (workspace, text, n_problems + n_warnings > 0);
}

static void
check_clear (gpointer data)
{
  g_object_unref (((Check *) data)->document);
}

static void
check_all (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  static const WgJobType type = { check_run, check_done, check_clear };
  WgProblemsButton *self = data;

  gtk_menu_button_popdown (self->button);
  wg_workspace_start_job (
      self->workspace, _ ("Checking every file"), &type,
      g_memdup2 (&(Check){ g_object_ref (get_document (self)) }, sizeof (Check)));
}

void
wg_problems_button_attach (WgProblemsButton *self, WgWorkspace *workspace)
{
  g_return_if_fail (WG_IS_PROBLEMS_BUTTON (self));

  static const GActionEntry actions[] = { { "show-problems", show_problems },
                                          { "copy-problems", copy_problems },
                                          { "check", check_all } };

  self->workspace = workspace;
  wg_workspace_add_document_actions (workspace, actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_object (wg_workspace_get_selection (workspace), "document-changed",
                           G_CALLBACK (follow_document), self, G_CONNECT_SWAPPED);
}

static void
wg_problems_button_finalize (GObject *object)
{
  forget (WG_PROBLEMS_BUTTON (object));
  G_OBJECT_CLASS (wg_problems_button_parent_class)->finalize (object);
}

static void
wg_problems_button_class_init (WgProblemsButtonClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_problems_button_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("problems-button"));
  gtk_widget_class_bind_template_child (widget_class, WgProblemsButton, button);
  gtk_widget_class_bind_template_child (widget_class, WgProblemsButton, count);
  gtk_widget_class_bind_template_child (widget_class, WgProblemsButton, summary);
  gtk_widget_class_bind_template_child (widget_class, WgProblemsButton, list);
  gtk_widget_class_bind_template_callback (widget_class, on_shown);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
wg_problems_button_init (WgProblemsButton *self)
{
  static const WgRowType row = { create_row, bind_row };
  g_autoptr (GtkListItemFactory) factory = wg_widgets_new_factory (&row, self);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_view_set_factory (self->list, factory);
}
