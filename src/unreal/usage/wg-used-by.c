#include "unreal/usage/wg-used-by.h"

#include "base/wg-text.h"
#include "unreal/usage/wg-uses.h"
#include "unreal/wg-export-address.h"
#include "unreal/wg-neighbours.h"

#include <glib/gi18n.h>

/* More users than this of one kind in one package share a row. */
#define MOST_LOOSE_ROWS 5

static const char *const sections[] = {
  [WG_USE_SURFACE] = N_ ("Surfaces"),       [WG_USE_MOVER_FACE] = N_ ("Movers"),
  [WG_USE_MESH_SLOT] = N_ ("Meshes"),       [WG_USE_MESH_ANIMATION] = N_ ("Meshes"),
  [WG_USE_FONT_PAGE] = N_ ("Fonts"),        [WG_USE_ACTOR] = N_ ("Actors"),
  [WG_USE_DEFAULT] = N_ ("Class defaults"), [WG_USE_PROPERTY] = N_ ("Other objects"),
  [WG_USE_PARENT] = N_ ("Subclasses"),      [WG_USE_INSTANCE] = N_ ("Objects of this class"),
  [WG_USE_DECLARATION] = N_ ("Variables"),  [WG_USE_CODE] = N_ ("Script code"),
};

typedef struct
{
  WgUePackage *package;
  const WgUse *use;
} User;

/* What the target is to its user, when `count` uses like this one are taken together. */
static char *
describe (const WgUse *use, guint count)
{
  switch (use->kind)
    {
    case WG_USE_SURFACE:
      return g_strdup_printf (ngettext ("%u surface", "%u surfaces", count), count);
    case WG_USE_MOVER_FACE:
      return g_strdup_printf (ngettext ("%u face", "%u faces", count), count);
    case WG_USE_MESH_SLOT:
      return g_strdup_printf (_ ("Slot %u"), use->index);
    case WG_USE_MESH_ANIMATION:
      return g_strdup (_ ("Animation"));
    case WG_USE_FONT_PAGE:
      return g_strdup_printf (_ ("Page %u"), use->index);
    case WG_USE_PARENT:
      return g_strdup (_ ("As its parent"));
    case WG_USE_INSTANCE:
      return g_strdup (_ ("As its class"));
    case WG_USE_DECLARATION:
      return g_strdup (_ ("As its type"));
    case WG_USE_CODE:
      return g_strdup_printf (ngettext ("%u time in its code", "%u times in its code", count),
                              count);
    default:
      break;
    }

  g_autofree char *property =
      use->index > 0 ? g_strdup_printf ("%s[%u]", use->property, use->index) : NULL;
  return g_strdup_printf (_ ("As %s"), property ?: use->property);
}

/* Whether one row counts them both. */
static gboolean
are_alike (const WgUse *a, const WgUse *b)
{
  return a->kind == b->kind && a->user == b->user && a->target == b->target &&
         (a->kind <= WG_USE_MOVER_FACE || a->kind == WG_USE_CODE);
}

static int
compare_used (gconstpointer a, gconstpointer b)
{
  const WgUse *first = a, *second = b;

  return ((int) first->kind - (int) second->kind)
             ?: are_alike (first, first) ? first->target - second->target
                                         : 0;
}

void
wg_used_by_list_used (WgGame *game, const WgExport *export, GPtrArray *relations)
{
  g_return_if_fail (game != NULL && export != NULL && relations != NULL);

  g_autoptr (GArray) uses = wg_uses_list_for_export (export->package, export->reference);

  g_array_sort (uses, compare_used);
  for (guint first = 0, end = 1; first < uses->len; first = end++)
    {
      const WgUse *use = &g_array_index (uses, WgUse, first);

      while (end < uses->len && are_alike (use, &g_array_index (uses, WgUse, end)))
        end++;

      WgAddress *address = wg_reference_make_address (game, export->package, use->target);
      /* The engine's own classes are in no package, and so are not missing. */
      if (address == NULL && (use->kind == WG_USE_INSTANCE || use->kind == WG_USE_DECLARATION))
        continue;

      g_autofree char *title = wg_reference_dup_full_path (export->package, use->target),
                      *role = describe (use, end - first);
      g_autofree char *subtitle =
          g_strjoin (" · ", role, address == NULL ? _ ("not found") : NULL, NULL);
      wg_relations_add (relations, title, subtitle, address);
    }
}

/* The references by which `package` knows `export`. */
static GArray *
list_references (WgGame *game, WgUePackage *package, const WgExport *export)
{
  GArray *references = g_array_new (FALSE, FALSE, sizeof (int));
  const char *name = wg_export_get_entry (export)->name;

  if (package == export->package)
    g_array_append_val (references, export->reference);
  for (int reference = -1; reference >= -(int) package->imports->len; reference--)
    {
      WgExport target;

      if (wg_text_case_equal (wg_ue_package_get_entry (package, reference)->name, name) &&
          wg_game_resolve (game, package, reference, &target, NULL, NULL) &&
          target.package == export->package && target.reference == export->reference)
        g_array_append_val (references, reference);
    }
  return references;
}

static void
add_users (GArray *users, WgUePackage *package, const GArray *references)
{
  const GArray *uses = wg_uses_get (package);

  for (guint i = 0; uses != NULL && i < references->len; i++)
    {
      int target = g_array_index (references, int, i);

      for (guint j = wg_uses_find (uses, target);
           j < uses->len && g_array_index (uses, WgUse, j).target == target; j++)
        g_array_append_vals (users, (&(User){ package, &g_array_index (uses, WgUse, j) }), 1);
    }
}

static const WgUeEntry *
get_entry (const User *user)
{
  return wg_ue_package_get_entry (user->package, user->use->user);
}

static WgAddress *
make_address (const User *user)
{
  return wg_export_make_address_at (&(WgExport){ user->package, user->use->user },
                                    &(WgLocation){ NULL, user->use->offset, user->use->size });
}

static int
compare_groups (const User *a, const User *b)
{
  return ((int) a->use->kind - (int) b->use->kind)
             ?: a->package == b->package ? 0
                : wg_text_compare_naturally (a->package->name, b->package->name)
                      ?: strcmp (wg_source_get_path (a->package->source), wg_source_get_path (b->package->source));
}

static int
compare_users (gconstpointer a, gconstpointer b)
{
  return compare_groups (a, b)
             ?: wg_text_compare_naturally (get_entry (a)->path, get_entry (b)->path);
}

/* Adds a row for each user, or for each surface. `file` follows its subtitle, unless it is NULL. */
static void
add_rows (
    GPtrArray *relations, const User *users, guint count, const char *file, const char *section)
{
  for (guint first = 0, end = 1; first < count; first = end++)
    {
      const User *user = &users[first];
      const WgUse *use = user->use;
      gboolean is_surface = use->kind == WG_USE_SURFACE;

      while (!is_surface && end < count && are_alike (use, users[end].use))
        end++;

      g_autofree char *surface = g_strdup_printf (_ ("Surface %u"), use->index),
                      *role = is_surface ? g_strdup ("") : describe (use, end - first),
                      *subtitle = g_strjoin (" · ", role, file, NULL);
      wg_relations_add (relations, is_surface ? surface : get_entry (user)->path, subtitle,
                        make_address (user))
          ->section = section;
    }
}

/* `users` are all of one kind and in one package. */
static void
add_group (GPtrArray *relations, const User *users, guint count)
{
  const char *file = wg_source_get_name (users->package->source),
             *section = _ (sections[users->use->kind]);
  g_autoptr (GPtrArray) parts = wg_relations_new ();

  add_rows (parts, users, count, NULL, NULL);
  if (parts->len <= MOST_LOOSE_ROWS && users->use->kind != WG_USE_SURFACE)
    {
      add_rows (relations, users, count, file, section);
      return;
    }

  g_autofree char *subtitle =
      users->use->kind == WG_USE_SURFACE
          ? describe (users->use, count)
          : g_strdup_printf (ngettext ("%u use", "%u uses", parts->len), parts->len);
  WgRelation *group = wg_relations_add (relations, file, subtitle,
                                        wg_export_make_address (&(WgExport){ users->package }));
  group->section = section;
  group->parts = g_steal_pointer (&parts);
}

/* Returns the users among `neighbours`, sorted. Packages that only import it go to `importers`. */
static GArray *
find_users (WgGame *game,
            const WgExport *export,
            const GPtrArray *neighbours,
            GPtrArray *importers,
            GCancellable *cancellable)
{
  g_autoptr (GPtrArray) packages = g_ptr_array_new ();
  g_autoptr (GPtrArray) references =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  GArray *users = g_array_new (FALSE, FALSE, sizeof (User));

  for (guint i = 0; i < neighbours->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_autoptr (GArray) known = list_references (game, neighbours->pdata[i], export);

      if (known->len == 0)
        continue;
      g_ptr_array_add (packages, neighbours->pdata[i]);
      g_ptr_array_add (references, g_steal_pointer (&known));
    }
  wg_uses_gather (packages, cancellable);
  for (guint i = 0; i < packages->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      guint before = users->len;

      add_users (users, packages->pdata[i], references->pdata[i]);
      if (users->len == before && packages->pdata[i] != export->package)
        g_ptr_array_add (importers, packages->pdata[i]);
    }
  g_array_sort (users, compare_users);
  return users;
}

WgAddress *
wg_used_by_find_surface (WgGame *game, const WgExport *export, GCancellable *cancellable)
{
  g_return_val_if_fail (game != NULL && export != NULL, NULL);

  g_autoptr (GPtrArray) neighbours = wg_neighbours_load (game, export->package, cancellable),
                        importers = g_ptr_array_new ();
  g_autoptr (GArray) users = find_users (game, export, neighbours, importers, cancellable);
  const User *first = users->len > 0 ? &g_array_index (users, User, 0) : NULL;

  return first != NULL && first->use->kind == WG_USE_SURFACE ? make_address (first) : NULL;
}

void
wg_used_by_list_users (WgGame *game,
                       const WgExport *export,
                       GPtrArray *relations,
                       GCancellable *cancellable)
{
  g_return_if_fail (game != NULL && export != NULL && relations != NULL);

  g_autoptr (GPtrArray) neighbours = wg_neighbours_load (game, export->package, cancellable),
                        importers = g_ptr_array_new ();
  g_autoptr (GArray) users = find_users (game, export, neighbours, importers, cancellable);

  for (guint first = 0, end = 1; first < users->len; first = end++)
    {
      while (end < users->len && compare_groups (&g_array_index (users, User, first),
                                                 &g_array_index (users, User, end)) == 0)
        end++;
      add_group (relations, &g_array_index (users, User, first), end - first);
    }
  for (guint i = 0; i < importers->len; i++)
    {
      WgUePackage *importer = importers->pdata[i];

      wg_relations_add (relations, wg_source_get_name (importer->source), _ ("Imports it"),
                        wg_export_make_address (&(WgExport){ importer }))
          ->section = _ ("Other packages");
    }
}
