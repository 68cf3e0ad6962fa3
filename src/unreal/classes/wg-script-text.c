#include "unreal/classes/wg-script-text.h"

#include "unreal/wg-export-address.h"
#include "unreal/wg-neighbours.h"

#include <glib/gi18n.h>

#define SPACE " \t\r\n"

WgTextContent *
wg_script_text_read (WgUePackage *package, int reference)
{
  g_return_val_if_fail (package != NULL, NULL);

  g_autoptr (WgUeObject) buffer =
      reference > 0 ? wg_ue_object_read (package, reference, NULL) : NULL;
  g_autoptr (GError) error = buffer != NULL ? g_steal_pointer (&buffer->error) : NULL;
  WgTextContent *content =
      buffer != NULL && buffer->text != NULL && error == NULL
          ? wg_text_content_read (&buffer->text->characters, buffer->text->encoding, &error)
          : NULL;

  if (content == NULL || content->text[strspn (content->text, SPACE)] == '\0')
    {
      g_clear_pointer (&content, wg_text_content_free);
      content = wg_text_content_new ("");
      content->absence = g_strdup (
          error != NULL ? error->message
                        : _ ("The script text was taken out of the package, as some games and mods "
                             "do. That is no damage: the game needs only the compiled code."));
    }
  content->language = "unrealscript";
  return content;
}

typedef struct
{
  WgTextContent *content;
  WgGame *game;
  WgUePackage *package;
  GHashTable *by_name; /* the first reference with each name */
  int *next;           /* the next with the same name, by place in the two tables together */
} Linker;

static int *
get_next (const Linker *linker, int reference)
{
  return &linker->next[reference + (int) linker->package->imports->len];
}

/* A script may leave out the package and the groups, and say Mesh for a LodMesh. */
static int
find_object (const Linker *linker, const char *class_name, const char *path)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *folded_path = g_ascii_strdown (path, -1);
  int best = 0, best_score = 0;

  for (int reference =
               GPOINTER_TO_INT (g_hash_table_lookup (linker->by_name, dot ? dot + 1 : path)),
           tries = 0;
       reference != 0 && tries < 100; reference = *get_next (linker, reference), tries++)
    {
      const char *class = wg_ue_package_get_entry (linker->package, reference)->class_name;
      g_autofree char *full = wg_reference_dup_full_path (linker->package, reference),
                      *folded = g_ascii_strdown (full, -1);
      int score = strcasestr (class, class_name) == NULL ? 0
                  : dot == NULL || g_str_has_suffix (folded, folded_path)
                      ? 2
                      : strncmp (folded, folded_path, strcspn (folded_path, ".") + 1) == 0;

      if (score > best_score)
        {
          best = reference;
          best_score = score;
        }
    }
  return best;
}

static void
link_object (const Linker *linker, const char *class_name, const char *start, const char *end)
{
  g_autofree char *path = g_strndup (start, end - start);
  WgAddress *address = wg_reference_make_address (linker->game, linker->package,
                                                  find_object (linker, class_name, path));

  if (address != NULL)
    wg_text_content_add_link (linker->content, start - linker->content->text,
                              end - linker->content->text, address);
}

static const char *
skip_name (const char *at)
{
  while (g_ascii_isalnum (*at) || *at == '_')
    at++;
  return at;
}

/* Returns the end of the word at `at`, or of the object's name that follows it. */
static const char *
take_word (const Linker *linker, const char *at)
{
  const char *end = skip_name (at), *next = end + strspn (end, SPACE);
  g_autofree char *word = g_strndup (at, end - at);

  if (wg_text_case_equal (word, "extends") || wg_text_case_equal (word, "expands"))
    {
      end = skip_name (next);
      end = *end == '.' ? skip_name (end + 1) : end;
      if (end > next)
        link_object (linker, "Class", next, end);
    }
  else if (*next == '\'')
    {
      end = next + 1 + strcspn (next + 1, "'\r\n");
      if (*end == '\'' && end > next + 1)
        link_object (linker, word, next + 1, end);
      end += *end == '\'';
    }
  return end;
}

/* Returns the end of the comment, string or name at `at`, or else the next character. */
static const char *
skip_other (const char *at)
{
  const char *end = at + 1;

  if (g_str_has_prefix (at, "//") || *at == '#')
    return at + strcspn (at, "\r\n");
  if (g_str_has_prefix (at, "/*"))
    return (end = strstr (at + 2, "*/")) != NULL ? end + 2 : at + strlen (at);
  if (*at != '"' && *at != '\'')
    return end;
  while (*end != '\0' && *end != *at && *end != '\n')
    end += *end == '\\' && end[1] != '\0' ? 2 : 1;
  return end + (*end != '\0');
}

void
wg_script_text_add_links (WgTextContent *content, WgGame *game, WgUePackage *package)
{
  g_return_if_fail (content != NULL && game != NULL && package != NULL);

  g_autoptr (GHashTable) by_name = g_hash_table_new (wg_text_case_hash, wg_text_case_equal);
  g_autofree int *next = g_new (int, package->imports->len + 1 + package->exports->len);
  Linker linker = { content, game, package, by_name, next };

  for (int reference = -(int) package->imports->len; reference <= (int) package->exports->len;
       reference++)
    {
      const WgUeEntry *entry = wg_ue_package_get_entry (package, reference);

      /* Variables and functions have many names in common with objects, and are never quoted. */
      if (entry == NULL || g_str_has_suffix (entry->class_name, "Property") ||
          wg_ue_entry_is_a (entry, "Function") || wg_ue_entry_is_dead (entry))
        continue;
      *get_next (&linker, reference) = GPOINTER_TO_INT (g_hash_table_lookup (by_name, entry->name));
      g_hash_table_insert (by_name, (gpointer) entry->name, GINT_TO_POINTER (reference));
    }
  for (const char *at = content->text; *at != '\0' && content->links->len < WG_MAX_TEXT_MATCHES;)
    at = skip_name (at) > at ? take_word (&linker, at) : skip_other (at);
}

static int
compare_classes (gconstpointer a, gconstpointer b)
{
  const WgExport *first = a, *second = b;

  return g_ascii_strcasecmp (first->package->name, second->package->name)
             ?: g_ascii_strcasecmp (wg_export_get_entry (first)->path,
                                    wg_export_get_entry (second)->path);
}

static GArray *
list_classes (WgGame *game, WgUePackage *package, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) packages = wg_neighbours_load (game, package, cancellable);
  GArray *classes = g_array_new (FALSE, FALSE, sizeof (WgExport));

  for (guint i = 0; i < packages->len; i++)
    for (WgExport export = { packages->pdata[i], 1 };
         export.reference <= (int) export.package->exports->len; export.reference++)
      if (wg_ue_entry_is_class (wg_export_get_entry (&export)))
        g_array_append_val (classes, export);
  g_array_sort (classes, compare_classes);
  return classes;
}

char *
wg_script_text_search (WgGame *game,
                       WgUePackage *package,
                       const char *phrase,
                       GPtrArray *matches,
                       GCancellable *cancellable)
{
  g_return_val_if_fail (game != NULL && package != NULL && phrase != NULL && matches != NULL, NULL);

  g_autoptr (GArray) classes = list_classes (game, package, cancellable);
  guint n_searched = 0, n_blank = 0;

  for (guint i = 0; i < classes->len && matches->len < WG_MAX_TEXT_MATCHES &&
                    !g_cancellable_is_cancelled (cancellable);
       i++)
    {
      const WgExport *export = &g_array_index (classes, WgExport, i);
      g_autoptr (WgUeObject) class = wg_ue_object_read (export->package, export->reference, NULL);
      g_autoptr (WgTextContent) content =
          wg_script_text_read (export->package, class->script != NULL ? class->script->text : 0);
      g_autoptr (WgAddress) address = wg_export_make_address (export);
      g_autofree char *name = wg_export_dup_full_path (export);

      wg_text_content_search (content, phrase, name, address, matches);
      n_searched += content->absence == NULL;
      n_blank += content->absence != NULL;
    }

  g_autofree char *searched = g_strdup_printf (
      ngettext ("%u script was searched.", "%u scripts were searched.", n_searched), n_searched);
  g_autofree char *blank = g_strdup_printf (
      ngettext ("%u class has no script text.", "%u classes have no script text.", n_blank),
      n_blank);
  return g_strjoin (" ", searched, n_blank > 0 ? blank : NULL, NULL);
}
