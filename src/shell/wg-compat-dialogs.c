/* Libadwaita 1.5 replaced its dialog windows by dialogs that lie inside their parent. */
#include "config.h"

#include "shell/wg-compat.h"

#include <glib/gi18n.h>

#if ADW_CHECK_VERSION(1, 5, 0)

#define SHOW_ABOUT(parent, ...) adw_show_about_dialog (GTK_WIDGET (parent), __VA_ARGS__)

static void
add_answer (gpointer dialog, const WgAnswer *answer)
{
  adw_alert_dialog_add_response (dialog, answer->name, _ (answer->label));
  adw_alert_dialog_set_response_appearance (dialog, answer->name, answer->appearance);
}

static gpointer
new_question (GtkWindow *parent, const char *heading, const char *body)
{
  return adw_alert_dialog_new (heading, body);
}

static void
present_question (gpointer dialog, GtkWindow *parent)
{
  adw_dialog_present (dialog, GTK_WIDGET (parent));
}

#else

#define SHOW_ABOUT adw_show_about_window

static void
add_answer (gpointer dialog, const WgAnswer *answer)
{
  adw_message_dialog_add_response (dialog, answer->name, _ (answer->label));
  adw_message_dialog_set_response_appearance (dialog, answer->name, answer->appearance);
}

/* Libadwaita 1.2 goes on using the parent when that is gone, and the answer may close it. */
static void
leave_parent (GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, NULL);
}

static void
go_with_parent (GtkWindow *dialog)
{
  leave_parent (dialog);
  gtk_window_destroy (dialog);
}

static gpointer
new_question (GtkWindow *parent, const char *heading, const char *body)
{
  GtkWidget *dialog = adw_message_dialog_new (parent, heading, body);

  g_signal_connect (dialog, "response", G_CALLBACK (leave_parent), NULL);
  g_signal_connect_object (parent, "unrealize", G_CALLBACK (go_with_parent), dialog,
                           G_CONNECT_SWAPPED);
  return dialog;
}

static void
present_question (gpointer dialog, GtkWindow *parent)
{
  gtk_window_present (dialog);
}

#endif

GObject *
wg_compat_ask (GtkWindow *parent,
               const char *heading,
               const char *body,
               const WgAnswer *answers,
               GCallback answered,
               gpointer owner)
{
  g_return_val_if_fail (GTK_IS_WINDOW (parent) && answers != NULL, NULL);

  gpointer dialog = new_question (parent, heading, body);
  for (const WgAnswer *answer = answers; answer->name != NULL; answer++)
    {
      add_answer (dialog, answer);
      if (answer == answers || answer->appearance == ADW_RESPONSE_SUGGESTED)
        g_object_set (dialog, "default-response", answer->name, NULL);
    }
  g_object_set (dialog, "close-response", answers->name, NULL);
  g_signal_connect_object (dialog, "response", answered, owner, G_CONNECT_SWAPPED);
  present_question (dialog, parent);
  return dialog;
}

void
wg_compat_show_about (GtkWindow *parent)
{
  SHOW_ABOUT (parent, "application-name", "Waterglass", "application-icon", WG_APP_ID, "version",
              WG_VERSION, "developer-name", _ ("The Waterglass contributors"), "comments",
              _ ("See what is inside game files"),
              /* Translators: say here who or what made the translation. */
              "translator-credits", _ ("translator-credits"), "license-type", GTK_LICENSE_MIT_X11,
              NULL);
}
